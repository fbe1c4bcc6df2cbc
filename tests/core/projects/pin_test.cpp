#include "core/base/json_values.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/formats/toml_editor.h"
#include "core/projects/pin.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QStringEncoder>

namespace opwright::test {

/// The edits that make a project keep a wheel. In the samples, ` stands for a double quote.
class PinTest : public QObject {
    Q_OBJECT

    QRandomGenerator m_random{16};

    static WheelPin pinFor(const QString& build, const Situation& situation = healthyWorkstation())
    {
        return pinOf("deepspeed-0.20.4+torch" + build + "-cp311-cp311-linux_x86_64.whl", "ab12",
                     situation);
    }

    static QByteArray filledIn(QString text)
    {
        const WheelPin pin = pinFor("1");
        return text.replace('`', '"')
            .replace("ELSE", pin.otherwise)
            .replace("HERE", pin.marker)
            .replace("WHEEL", pin.path())
            .toUtf8();
    }

    static Project projectWith(const QString& tool, const QByteArray& content)
    {
        const auto kind =
            static_cast<ProjectTool>(QStringList{"pip", "uv", "poetry", "pixi"}.indexOf(tool));
        return {.folder = "/p",
                .tool = kind,
                .manifest = tool == "pip"    ? "/p/requirements.txt"
                            : tool == "pixi" ? "/p/pixi.toml"
                                             : "/p/pyproject.toml",
                .lockFile = tool == "pip" ? QString() : "/p/" + tool + ".lock",
                .syncsEnvironment = tool != "pip",
                .program = tool,
                .manifestContent = content};
    }

    static QByteArray pinned(const QString& tool, const QByteArray& content,
                             const WheelPin& pin = pinFor("1"))
    {
        return editsOfPin({healthyWorkstation()}, projectWith(tool, content), pin)
            .first()
            .content.value_or(QByteArray());
    }

    QString anyOf(const QStringList& texts)
    {
        return texts[m_random.bounded(static_cast<int>(texts.size()))];
    }

private Q_SLOTS:
    void onlyWhatThePinNeedsChanges_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const QString source = "deepspeed = [{ path = `WHEEL`, marker = `HERE` }]";
        // uv takes a source that is bound to a group only where that group is asked for.
        const QString group = "\n[dependency-groups]\nopwright = [`deepspeed`]\n";
        const QString inGroup = "{ path = `WHEEL`, group = `opwright`, marker = `HERE` }";
        QTest::newRow("uv") << "uv"
                            << "# é\n[project]\ndependencies = ['DeepSpeed>=0.16'] # why\n"
                            << "# é\n[project]\ndependencies = ['DeepSpeed>=0.16'] # why\n" +
                                   group + "\n[tool.uv.sources]\ndeepspeed = [" + inGroup + "]\n";
        QTest::newRow("uv, which has to require it")
            << "uv"
            << "[project]\r\ndependencies = [\r\n  'torch' # ours\r\n]\r\n[tool.uv.sources] # "
               "mine\r\ntorch = { index = 'cu' }\r\n[tool.ruff]"
            << "[project]\r\ndependencies = [\r\n  'torch', # ours\r\n  `deepspeed ; "
               "HERE`\r\n]\r\n[tool.uv.sources] # mine\r\ntorch = { index = 'cu' }\r\n" +
                   source + "\r\n[tool.ruff]";
        QTest::newRow("uv with another source")
            << "uv"
            << "[project]\ndependencies = ['deepspeed']\n[tool.uv]\nsources.deepspeed = { index = "
               "'lab' }\n"
            << "[project]\ndependencies = ['deepspeed']\n[tool.uv]\nsources.deepspeed = [{ index = "
               "'lab', marker = `ELSE` }, " +
                   inGroup + "]\n" + group;
        QTest::newRow("Poetry's table")
            << "poetry"
            << "[tool.poetry.dependencies]\ndeepspeed = '^0.20' # why\n"
            << "[tool.poetry.dependencies]\ndeepspeed = [{ version = `^0.20`, markers = `ELSE` }, "
               "{ path = `WHEEL`, markers = `HERE` }] # why\n";
        QTest::newRow("pixi")
            << "pixi"
            << "[pypi-dependencies]\ndeepspeed = '*'\n"
            << "[pypi-dependencies]\ndeepspeed = "
               "'*'\n\n[target.linux-64.pypi-dependencies]\ndeepspeed = { path = `WHEEL` }\n";
        QTest::newRow("pip") << "pip"
                             << "torch\nDeepSpeed[aio]==0.16.4  # why"
                             << "torch\nDeepSpeed[aio]==0.16.4  # why\n--find-links "
                                "wheels\ndeepspeed[aio]==0.20.4+torch1 ; HERE\n";
        QTest::newRow("pip with hashes")
            << "pip"
            << "deepspeed==0.16.4 ; os_name == 'posix' \\\r\n  --hash=sha256:00\r\n"
            << "deepspeed==0.16.4 ; (os_name == 'posix') and (ELSE) \\\r\n  "
               "--hash=sha256:00\r\n--find-links wheels\r\ndeepspeed==0.20.4+torch1 ; HERE "
               "--hash=sha256:ab12\r\n";
    }

    void onlyWhatThePinNeedsChanges()
    {
        QFETCH(QString, tool);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QCOMPARE(pinned(tool, filledIn(before)), filledIn(after));
        QCOMPARE(pinned(tool, "\xef\xbb\xbf" + filledIn(before)), "\xef\xbb\xbf" + filledIn(after));
        // The next build takes this one's place.
        QCOMPARE(pinned(tool, filledIn(after), pinFor("2")),
                 filledIn(after).replace("+torch1", "+torch2"));
    }

    void aRequirementsFileKeepsItsEncoding()
    {
        const auto wide = [](const QString& text) -> QByteArray {
            return QStringEncoder(QStringConverter::Utf16LE,
                                  QStringConverter::Flag::WriteBom)(text);
        };
        QCOMPARE(pinned("pip", wide("torch # é\r\n")), wide(pinned("pip", "torch # é\r\n")));
        QVERIFY(pinned("pip", "# caf\xe9\n").startsWith("# caf\xe9\n--find-links"));
    }

    void aColleaguesPinForAnotherPythonStays()
    {
        Situation theirs = healthyWorkstation();
        theirs.environment.version = Version(3, 12);
        for (const char* tool : {"uv", "poetry", "pip"}) {
            const QByteArray both = pinned(tool, pinned(tool, {}, pinFor("2", theirs)));
            QVERIFY2(both.count("+torch1") == 1 && both.count("+torch2") == 1, both);
        }
    }

    void anyLayoutOfTomlKeepsItsBytesAndOtherValues()
    {
        for (int count = 0; count < 500; ++count) {
            QString text =
                anyOf({"", "# 中文\n", "x = '''\n[a]\n'''\n"}) +
                anyOf({"", "[a]\nb = LIST # ]\n", "a.b = LIST\n", "a = { é = 1, b = LIST }\n",
                       "[a.c]\nd = 1\n", "[[z]]\n[ a ] # a\n\t'b'=LIST\n[[a.e]]\n", "a = {}\n"}) +
                anyOf({"", "\n\n", "[y]\nb = 2", "# end"});
            text.replace("é", "'é'")
                .replace("LIST", anyOf({"[]", "['é']", "[ 1, ]", "[\n  1, # ,\n  [2]\n]",
                                        "[\n1 # x\n,\n]", "[\n  'a'\n  # last\n]"}));
            const QByteArray before = text.replace('\n', anyOf({"\n", "\r\n"})).toUtf8();
            TomlEditor file(before, "file");
            const QString item = anyOf({"plain", "a\\b\n", QChar(34) + QString("'#] 中")});
            const QVariantList expected = itemsOf(file.at({"a", "b"})) << item;
            file.append({"a", "b"}, item);
            QVERIFY2(valueAt(parseToml(file.content()).root, {"a", "b"}) == expected,
                     file.content());
            qsizetype kept = 0;
            for (const char byte : file.content())
                kept += kept < before.size() && before[kept] == byte ? 1 : 0;
            QVERIFY2(kept == before.size(), file.content());
        }
    }

    void aValueOfAnotherKindIsNotOverwritten()
    {
        QCOMPARE(causeThrownBy([] { pinned("uv", "tool = 1"); }), "project-not-pinned");
    }

    void markersHoldAsTheyDoForPip()
    {
        const QStringList comparisons{
            "sys_platform == 'linux'",         "sys_platform!='linux'",
            "python_version < '3.9'",          "'3.9' <= python_version",
            "python_full_version >= '3.11.2'", "python_full_version == '3.12.*'",
            "'x86' in platform_machine",       "os_name not in 'nt or (java)'"};
        const std::function<QString(int)> randomMarker = [&](int depth) -> QString {
            return depth == 0 || m_random.bounded(4) == 0
                       ? anyOf(comparisons)
                       : anyOf({"%1 and %2", "%1 or %2", "(%1 or %2)"})
                             .arg(randomMarker(depth - 1), randomMarker(depth - 1));
        };
        QStringList markers;
        while (markers.size() < 300)
            markers << randomMarker(3);
        const auto values = markerValuesOf(Machine(), Version(3, 11, 4));
        const QString ofPip = outputOf(
            providedPython("new-pip"),
            QStringList{"-c",
                        "import json, sys\nfrom pip._vendor.packaging.markers import Marker\n"
                        "print(*(int(Marker(each).evaluate(json.loads(sys.argv[1]))) for each in "
                        "sys.argv[2:]), sep='')",
                        QJsonDocument(objectOf(values)).toJson()} +
                markers);
        for (qsizetype index = 0; index < markers.size(); ++index)
            QVERIFY2(markerHolds(markers[index], values) == (ofPip[index] == '1'),
                     qUtf8Printable(markers[index]));
    }

    void onlyTheExtraThatThePinServesGetsIt()
    {
        const QByteArray after = pinned("uv", "[project.optional-dependencies]\nold = "
                                              "['deepspeed<0.17']\nnew = ['deepspeed>=0.20']\n");
        VERIFY_CONTAINS(after, filledIn("extra = `new`"));
        QCOMPARE(after.count(".whl"), 1);
    }

    void aPinSuitsTheProjectsPythonItsRangesAndItsLockedTorch()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.release = "0.20.4";
        Project& project =
            situation.project.emplace(projectWith("uv", "[project]\ndependencies = ['deepspeed']"));
        const auto errors = [&] { return causesOf(errorsAmong(judged(situation).findings)); };
        QCOMPARE(errors(), QStringList());
        for (const auto& [name, range] :
             {std::pair("python", ">=3.12"), {"torch", ">=2.8"}, {"deepspeed", "<0.20"}}) {
            project.demands = {{project.manifest, name, range}};
            QVERIFY2(errors().contains("project-not-pinned"), name);
        }
        project.demands.clear();
        project.locked["torch"] = {"2.6.0+cu124"};
        QCOMPARE(errors(), QStringList());
        project.locked["torch"] = {"2.6.0+cu118"};
        QCOMPARE(errors(), QStringList{"lock-file-would-undo"});

        project.locked.clear();
        situation.machine.gpus.clear();
        QCOMPARE(errors(), QStringList{"target-unknown"});
    }

    void theReviewShowsEachLineAndWhyThereIsNoPin()
    {
        Situation situation = healthyWorkstation();
        Project& project =
            situation.project.emplace(projectWith("uv", "[project]\ndependencies = ['deepspeed']"));
        project.ignoresWheels = true;
        const QString changes = reviewOf(planned(situation)).changes.join('\n');
        for (const char* part : {"/p/wheels", "[tool.uv.sources]", "!/wheels/deepspeed-*.whl",
                                 "Have uv bring /p/uv.lock", "/p/opwright-choices.json"})
            VERIFY_CONTAINS(changes, part);

        project.program.clear();
        QVERIFY(!planned(situation).packages[0].pinsWheel && isReady(judged(situation)));
        QCOMPARE(causesOf(judged(situation).findings), QStringList{"lock-file-would-undo"});
        situation.request.pinning = Pinning::Always;
        QCOMPARE(causesOf(errorsAmong(judged(situation).findings)),
                 QStringList{"project-not-pinned"});
    }
};

OPWRIGHT_SUITE(PinTest)

} // namespace opwright::test

#include "pin_test.moc"
