#include "core/base/files.h"
#include "core/base/json_values.h"
#include "tests/support/project_lab.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

/// A project keeps the address of a published wheel, and its real tool installs from there.
class PublishedPinsTest : public QObject {
    Q_OBJECT

    static QStringList filesThatName(const ProjectLab& lab, const QString& text)
    {
        const QStringList naming = filtered(entriesOf(lab.project), [&](const QString& file) {
            return QFileInfo(file).isFile() && readText(file).contains(text);
        });
        return mapped(naming, fileNameOf);
    }

private Q_SLOTS:
    void theProjectNamesTheAddressAndAColleagueGetsTheSameBytes_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("manifest");
        QTest::addColumn<QString>("content");
        QTest::addColumn<QStringList>("sync");
        QTest::newRow("uv") << "uv"
                            << "pyproject.toml"
                            << "[project]\nname = 'paper'\nversion = '1'\nrequires-python = "
                               "'==3.11.*'\ndependencies = ['torch==2.11.0', 'kern<2']\n"
                               "[[tool.uv.index]]\nurl = 'INDEX'\ndefault = true\n"
                            << QStringList{"uv", "sync", "--locked"};
        QTest::newRow("poetry") << "poetry"
                                << "pyproject.toml"
                                << "[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]"
                                   "\npython = '~3.11'\ntorch = '2.11.0'\nkern = '^1.0'\n"
                                   "[[tool.poetry.source]]\nname = 'lab'\nurl = 'INDEX'\n"
                                << QStringList{"poetry", "install"};
        QTest::newRow("pixi") << "pixi"
                              << "pixi.toml"
                              << "[workspace]\nchannels = ['conda-forge']\nplatforms = ['linux-64']"
                                 "\nconda-pypi-map = { conda-forge = 'names.json' }\n[dependencies]"
                                 "\npython = '3.11.*'\nsetuptools = '*'\n[pypi-options]\nindex-url "
                                 "= 'INDEX'\n[pypi-dependencies]\ntorch = '==2.11.0'\nkern = '<2'\n"
                              << QStringList{"pixi", "install", "--locked"};
        QTest::newRow("pip") << ""
                             << "requirements.txt"
                             << "torch==2.11.0\nkern<2\n"
                             << QStringList{".venv/bin/python", "-m", "pip",
                                            "install",          "-r", "requirements.txt"};
    }

    void theProjectNamesTheAddressAndAColleagueGetsTheSameBytes()
    {
        QFETCH(QString, tool);
        QFETCH(QString, manifest);
        QFETCH(QString, content);
        QFETCH(QStringList, sync);
        THOROUGH_ONLY_IF(tool != "uv");
        const ProjectLab lab(tool);
        const QString prefix = tool == "pixi" ? ".pixi/envs/default" : ".venv";
        const QString wheel = publishedWheel(lab.box, "kern", "torch2.11cpu", "index/team");
        const QString hash = sha256OfFile(wheel);
        lab.write("names.json", "{}");
        lab.write(manifest, content);
        lab.write("opwright-choices.json", R"({"format": 1, "wheels_from": "INDEX/team/"})");
        if (!tool.isEmpty())
            lab.tool({"env", "POETRY_VIRTUALENVS_CREATE=false", tool, "lock"});
        const auto verifyTaken = [&](const CliRun& run, const QString& kind) {
            VERIFY_STATUS(run, 0);
            QCOMPARE(run.json["packages"][0]["published"]["kind"], kind);
            QCOMPARE(run.json["packages"][0]["published"]["sha256"], hash);
        };
        verifyTaken(lab.setUp({"--pin"}), "own");
        QVERIFY(!pathExists(lab.project + "/wheels"));
        // pixi keeps no hash for an address.
        QVERIFY(filesThatName(lab, hash).contains(tool.isEmpty()   ? manifest
                                                  : tool == "pixi" ? "opwright-choices.json"
                                                                   : tool + ".lock"));
        QCOMPARE(distinct(needStates(lab.run({"setup"})).values()), QStringList{"met"});

        // The project's own tool needs no Opwright.
        for (const QString& entry :
             entriesOf(lab.project + '/' + prefix + "/lib/python3.11/site-packages", "kern*"))
            removeEntry(entry);
        lab.tool(sync);
        QCOMPARE(lab.printed("import kern._C; print(kern._C.f())", prefix), "1.0");
        QCOMPARE(distinct(needStates(lab.run({"setup"})).values()), QStringList{"met"});

        // A colleague gets the pinned bytes, although the place now has a wheel that ranks higher.
        publishedWheel(lab.box, "kern", "a.torch2.11", "index/team");
        removeEntry(lab.project + '/' + prefix.section('/', 0, 0));
        removeEntry(lab.box.path("opwright/cache/downloads"));
        const QByteArray pinned = readFile(lab.project + '/' + manifest);
        verifyTaken(lab.setUp(), "pinned");
        QCOMPARE(readFile(lab.project + '/' + manifest), pinned);

        VERIFY_STATUS(lab.run({"unpin", "--package", "kern", "--yes"}), 0);
        QCOMPARE(filesThatName(lab, hash), QStringList());
        QVERIFY(readJson(lab.project + "/opwright-choices.json").contains("wheels_from"));
    }
};

OPWRIGHT_SUITE(PublishedPinsTest)

} // namespace opwright::test

#include "published_pins_test.moc"
