#include "core/base/files.h"
#include "core/base/lists.h"
#include "tests/support/project_lab.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace opwright::test {

/// A fresh clone of each kind of project is set up with its real tool, and mended after a change.
class SetupKindsTest : public QObject {
    Q_OBJECT

    static constexpr const char* showAll =
        "import trainer, helper, kern._C, torch; print(torch.__version__[:4], helper.VERSION, "
        "kern._C.f())";

    static void verifyNothingToDo(const ProjectLab& lab)
    {
        const QStringList files = lab.files();
        const CliRun again = lab.run({"setup"});
        VERIFY_STATUS(again, 0);
        QCOMPARE(distinct(needStates(again).values()), QStringList{"met"});
        QCOMPARE(lab.files(), files);
    }

    static void verifyUnpinning(const ProjectLab& lab, const QStringList& files)
    {
        const auto namesWheel = [&](const QString& name) {
            return readText(lab.project + '/' + name).contains("wheels/");
        };
        QCOMPARE(filtered(files, namesWheel), files);
        VERIFY_STATUS(lab.run({"unpin", "--package", "kern", "--yes"}), 0);
        QCOMPARE(filtered(files, namesWheel), QStringList());
        QVERIFY(entriesOf(lab.project + "/wheels").isEmpty());
    }

private Q_SLOTS:
    void uvKeepsItsPinThroughAnUpgradeOfTorch()
    {
        const ProjectLab lab("uv");
        lab.write("pyproject.toml",
                  "[project]\nname = 'paper'\nversion = '1'\nrequires-python = '==3.11.*'\n"
                  "dependencies = ['torch==2.10.0', 'helper']\n"
                  "[project.optional-dependencies]\ntrain = ['trainer', 'kern<2']\n"
                  "[tool.uv.extra-build-variables]\nkern = { KERN_FAST = '10' }\n"
                  "[[tool.uv.index]]\nurl = 'INDEX'\ndefault = true\n");
        lab.tool({"uv", "lock"});
        // The lock file decides, and not the index.
        lab.publishWheel("helper", "3.0", {{"helper.py", "VERSION = 3"}});
        const CliRun first = lab.setUp({"--extra", "train"});
        VERIFY_STATUS(first, 0);
        QCOMPARE(first.json["next_steps"][0]["command"].toString(), "uv run --extra train python");
        QCOMPARE(lab.tool({"uv", "run", "-q", "--extra", "train", "python", "-c", showAll})
                     .section('\n', -1),
                 "2.10 2.0 11.0");
        verifyNothingToDo(lab);

        const QStringList files = lab.files();
        lab.edit("pyproject.toml", "torch==2.10.0", "torch==2.11.0");
        const QMap<QString, QString> states =
            needStates(lab.run({"check", "--project", ".", "--accelerator", "cpu"}));
        QCOMPARE(states["torch"] + ' ' + states["kern"] + ' ' + states["helper"],
                 "differs stale met");
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(
            lab.tool({"uv", "run", "-q", "--locked", "--extra", "train", "python", "-c", showAll})
                .section('\n', -1),
            "2.11 2.0 11.0");
        QCOMPARE(entriesOf(lab.project + "/wheels").size(), 1);

        // A colleague's clone takes the pinned wheel, and compiles nothing.
        removeEntry(lab.project + "/.venv");
        const QStringList pinned = lab.files();
        const CliRun clone = lab.run({"setup", "--yes", "--extra", "train"});
        VERIFY_STATUS(clone, 0);
        QCOMPARE(clone.json["packages"][0]["supply"].toString(), "published");
        QCOMPARE(lab.files(), pinned);

        verifyUnpinning(lab, {"pyproject.toml", "uv.lock"});
    }

    void uvsLockIsReadWithoutDownloading_data()
    {
        QTest::addColumn<QString>("provider");
        QTest::newRow("newest") << "tools";
        QTest::newRow("oldest") << "old-uv";
    }

    /// The lab's index gives no hashes, like PyG's page of wheels.
    void uvsLockIsReadWithoutDownloading()
    {
        QFETCH(QString, provider);
        const ProjectLab lab("");
        QFile::link(parentOf(providedPython(provider)) + "/uv", lab.box.path("bin/uv"));
        const auto publishIn = [&](const QString& folder, const QString& name) {
            const QString wheel = smallWheel(lab.box, name, "1.0", {{name + ".py", "VERSION = 1"}});
            writeFile(folder + '/' + fileNameOf(wheel), readFile(wheel));
            return fileNameOf(wheel);
        };
        publishIn(lab.box.path("index/page"), "paged");
        publishIn(lab.project + "/links", "linked");
        const QString beside = publishIn(lab.box.path("beside"), "beside");
        lab.write("pyproject.toml", "[tool.uv]\nfind-links = ['INDEX/page/', 'links']\n"
                                    "[tool.uv.workspace]\nmembers = ['paper']\n"
                                    "[tool.uv.sources]\nbeside = { path = '../beside/" +
                                        beside +
                                        "' }\n"
                                        "[[tool.uv.index]]\nurl = 'INDEX'\ndefault = true\n");
        lab.write("paper/pyproject.toml",
                  "[project]\nname = 'paper'\nversion = '1'\nrequires-python = '==3.11.*'\n"
                  "dependencies = ['helper', 'paged', 'linked', 'beside']\n");
        lab.tool({"uv", "lock"});

        const QString requests = lab.box.path("index/requests");
        const QStringList member{"--project", lab.project + "/paper"};
        removeEntry(requests);
        VERIFY_STATUS(lab.setUp(member + QStringList{"--dry-run"}), 0);
        QVERIFY(!pathExists(requests));
        VERIFY_STATUS(lab.setUp(member), 0);
        QCOMPARE(lab.printed("import helper, paged, linked, beside; print(helper.VERSION, "
                             "paged.VERSION, linked.VERSION, beside.VERSION)"),
                 "2.0 1 1 1");
        removeEntry(requests);
        const CliRun again = lab.setUp(member);
        QCOMPARE(distinct(needStates(again).values()), QStringList{"met"});
        QVERIFY(!pathExists(requests));
    }

    void poetryGetsTheVersionsThatAreEditedIn()
    {
        const ProjectLab lab("poetry");
        lab.write("pyproject.toml", "[tool.poetry]\npackage-mode = false\n"
                                    "[tool.poetry.dependencies]\npython = '~3.11'\ntorch = "
                                    "'2.11.0'\ntrainer = '*'\nkern = '^1.0'\n"
                                    "[tool.poetry.group.dev.dependencies]\nhelper = '<2'\n"
                                    "[[tool.poetry.source]]\nname = 'lab'\nurl = 'INDEX'\n");
        lab.tool({"env", "POETRY_VIRTUALENVS_CREATE=false", "poetry", "lock"});
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.tool({"poetry", "run", "python", "-c", showAll}).section('\n', -1),
                 "2.11 1.0 1.0");
        verifyNothingToDo(lab);
        lab.edit("pyproject.toml", "2.11.0", "2.10.0");
        VERIFY_STATUS(lab.setUp(), 0);
        lab.tool({"poetry", "install"});
        QCOMPARE(lab.printed(showAll), "2.10 1.0 1.0");
        lab.edit("pyproject.toml", "^1.0", "^2.0");
        VERIFY_STATUS(lab.setUp(), 0);
        lab.tool({"poetry", "install"});
        QCOMPARE(lab.printed(showAll), "2.10 1.0 2.0");
        verifyNothingToDo(lab);
        verifyUnpinning(lab, {"pyproject.toml", "poetry.lock"});
    }

    void pixiGetsTheVersionThatIsEditedIn()
    {
        const ProjectLab lab("pixi");
        lab.write("names.json", "{}");
        lab.write("pixi.toml",
                  "[workspace]\nchannels = ['conda-forge']\nplatforms = ['linux-64']\n"
                  "conda-pypi-map = { conda-forge = 'names.json' }\n[dependencies]\npython = "
                  "'3.11.*'\nsetuptools = '*'\ntyping-extensions = '*'\n"
                  "[pypi-options]\nindex-url = 'INDEX'\n"
                  "[pypi-dependencies]\ntorch = '==2.11.0'\ntrainer = '*'\nhelper = '<2'\n");
        // Before there is a lock, only the manifest says which folders are declared.
        lab.extension("ops/own", "own", "1");
        const QString spare = lab.extension("ops/spare", "spare", "1");
        lab.edit("pixi.toml", "trainer =", "own = { path = './ops/own' }\ntrainer =");
        QCOMPARE(lab.run({"setup", "--dry-run"}).json.value("project")["undeclared"].toArray(),
                 QJsonArray{spare});
        lab.edit("pixi.toml", "own = { path = './ops/own' }\n", "");
        removeEntry(lab.project + "/ops");
        lab.tool({"pixi", "lock"});
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.tool({"pixi", "run", "python", "-c", showAll}).section('\n', -1),
                 "2.11 1.0 2.0");
        verifyNothingToDo(lab);
        lab.edit("pixi.toml", "helper = '<2'", "helper = '>=2'");
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed(showAll, ".pixi/envs/default"), "2.11 2.0 2.0");
        verifyUnpinning(lab, {"pixi.toml", "pixi.lock"});
    }

    void pipsProjectIsMendedAndUndone()
    {
        const ProjectLab lab("");
        lab.write("requirements.txt", "-r more/base.txt\ntrainer  # It requires kern.\n");
        lab.write("more/base.txt", "torch==2.10.0\nhelper==1.0\n");
        const QStringList files = lab.files();
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed(showAll), "2.10 1.0 2.0");
        QCOMPARE(readText(entriesOf(lab.project + "/.venv/lib/python3.11/site-packages", "helper-*")
                              .value(0) +
                          "/INSTALLER"),
                 "pip\n");
        verifyNothingToDo(lab);

        lab.write("more/base.txt", "torch==2.11.0\nhelper==2.0\n");
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed(showAll), "2.11 2.0 2.0");
        VERIFY_STATUS(lab.run({"rollback", "--yes"}), 0);
        QCOMPARE(lab.printed(showAll), "2.10 1.0 2.0");
    }

    void condaMakesTheEnvironmentAndPipFillsIt()
    {
        const ProjectLab lab("conda");
        lab.write("environment.yml",
                  "name: paper\nchannels: [conda-forge, nodefaults]\ndependencies:\n  - "
                  "python=3.11\n  - pip\n  - six=1.16\n"
                  "  - pip:\n      - torch==2.11.0\n      - helper==1.0\n      - ops/raster\n");
        lab.extension("ops/raster", "raster", "5");
        const QStringList files = lab.files();
        const QString show =
            "import raster._C, helper, six; print(six.__version__, helper.VERSION, raster._C.f())";
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed(show, ".conda"), "1.16.0 1.0 5.0");
        verifyNothingToDo(lab);
        lab.edit("environment.yml", "helper==1.0", "helper==2.0");
        const CliRun mended = lab.setUp();
        VERIFY_STATUS(mended, 0);
        QCOMPARE(mended.json["packages"][0]["supply"].toString(), "kept");
        QCOMPARE(lab.printed(show, ".conda"), "1.16.0 2.0 5.0");

        lab.edit("environment.yml", "helper==2.0", "helper==1.0");
        VERIFY_STATUS(lab.run({"rollback", "--yes"}), 0);
        QCOMPARE(lab.printed("import helper; print(helper.VERSION)", ".conda"), "1.0");
        QCOMPARE(lab.files(), files);
    }
};

OPWRIGHT_SUITE(SetupKindsTest)

} // namespace opwright::test

#include "setup_kinds_test.moc"
