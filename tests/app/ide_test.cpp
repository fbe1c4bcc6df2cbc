#include "core/base/json_values.h"
#include "core/formats/relaxed_json.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

// The samples have ' for ", as moc cannot read a raw string with a quote in it.
class IdeTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;
    QString m_project;

    QString writeSample(const QString& name, QString text) const
    {
        return m_box->write(name, text.replace('\'', '"'));
    }

    void pycharmUses(const QString& homePath, const QString& additional = {}) const
    {
        writeSample("my project/.idea/misc.xml",
                    "<?xml version='1.0' encoding='UTF-8'?><project version='4'><component "
                    "name='ProjectRootManager' version='2' project-jdk-name='A &amp; B' "
                    "project-jdk-type='Python SDK' /></project>");
        const QString entry = "<jdk version='2'><name value='%1' /><type value='Python SDK' />"
                              "<homePath value='%2' /><additional>%3</additional></jdk>";
        const QString table = "<application><component name='ProjectJdkTable'>%1</component>"
                              "</application>";
        writeSample(".config/JetBrains/PyCharmCE2023.3/options/jdk.table.xml",
                    table.arg(entry.arg("A &amp; B", "/outdated/python", "")));
        writeSample(".config/JetBrains/PyCharm2025.1/options/jdk.table.xml",
                    table.arg(entry.arg("System", "/usr/bin/python3", "") +
                              entry.arg("A &amp; B", homePath, additional)));
    }

    QString chosenPython() const
    {
        Request request;
        Engine().chooseForProject(request, m_project, true);
        return request.python;
    }

    CliRun ide(const QString& action, const QString& name, const QString& flag = "--yes") const
    {
        return runCli({"ide", action, name, "--project", m_project, flag});
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        m_box->hideUserTools();
        m_project = m_box->path("my project");
        makeFolder(m_project);
    }

    void cleanup() { m_box.reset(); }

    void pycharmsInterpreterAndTheConfigurationAreChosen()
    {
        const QString python = m_box->venv("envs/a");
        m_box->venv("my project/.venv");
        pycharmUses("$USER_HOME$/envs/a/bin/python");
        writeSample("my project/configs/ds_z2.json",
                    "{'zero_optimization': {'stage': 2, 'offload_optimizer': {'device': 'cpu'}}}");
        const CliRun run = runCli({"check", "--project", m_project, "--json"});
        QCOMPARE(run.json["python"], python);
        QVERIFY(run.causes().contains("project-python-differs"));
        QVERIFY(run.causes().contains("project-config"));
        const CliRun plain = runCli({"check", "--project", m_project});
        VERIFY_STATUS(plain, 1);
        VERIFY_CONTAINS(plain.output, "your terminal's Python");

        WizardUser user(m_project);
        VERIFY_CONTAINS(user.card(python), "this project");
        user.clickOnCard(python);
        TRY_CONTAINS(user.text("choice config"), "ds_z2.json");
        QVERIFY(user.find<QAbstractButton>("choice config")->isChecked());

        setVariable("PATH", parentOf(python));
        Request request{.packages = {{.ops = {"cpu_lion"}}}};
        QCOMPARE(causesOf(Engine().chooseForProject(request, m_project, true)), QStringList());
        QCOMPARE(request.first().ops, QStringList{"cpu_lion"});
        writeSample("my project/.idea/a.iml", "<module><orderEntry type='jdk' jdkName='System' "
                                              "jdkType='Python SDK' /></module>");
        QCOMPARE(chosenPython(), "/usr/bin/python3");
        // A module that the project no longer lists.
        writeSample("my project/.idea/modules.xml",
                    "<project><module filepath='$PROJECT_DIR$/.idea/b.iml' /></project>");
        QCOMPARE(chosenPython(), python);
    }

    void aFileThatCannotBeReadIsNamedAndNoOtherEnvironmentIsTaken()
    {
        m_box->venv("my project/.venv");
        for (const auto& [name, text] :
             {std::pair(".vscode/settings.json", "{'a': 1 'b': 2}"),
              {".vscode/settings.json", "{'python.defaultInterpreterPath': '${env:UNSET}/python'}"},
              {".idea/misc.xml", "<project><component"}}) {
            const QString file = writeSample("my project/" + QString(name), text);
            const CliRun run = runCli({"check", "--project", m_project});
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.errors, file);
        }
    }

    void theTasksOfAnEarlierReleaseAreReplaced()
    {
        const QString file = writeSample(
            "my project/.vscode/tasks.json",
            "{'tasks': "
            "[{'args':['--python','${command:python.interpreterPath}'],'command':'/old/"
            "opwright-gui','label':'Opwright: Set up DeepSpeed',"
            "'problemMatcher':{'fileLocation':'absolute','owner':'opwright','pattern':{'column':3,'"
            "file':1,'line':2,'message':4,"
            "'regexp':'^(\\\\S.*?):(\\\\d+):(\\\\d+): error: (.*)$'}},'type':'process'}]}");
        VERIFY_STATUS(ide("install", "vscode"), 0);
        QVERIFY2(!readFile(file).contains("/old/"), readFile(file));
    }

    void aRemoteInterpreterGetsTheCommandToRunThere()
    {
        for (const QString prefix : {"ssh://me@gpu:22", "wsl://Ubuntu", R"(\\wsl$\Ubuntu)",
                                     "docker://lab/train:2.1", ""}) {
            pycharmUses(prefix + "/opt/py/bin/python",
                        prefix.isEmpty() ? "<targetEnvironmentConfiguration type='ssh' />" : "");
            const CliRun run = runCli({"check", "--project", m_project});
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.errors, "opwright install --python /opt/py/bin/python");
        }
    }

    void vscodesSettingIsExpandedAndAStaleOneIsPassedOver()
    {
        const QString own = m_box->venv("my project/.venv");
        const QString other = m_box->venv("b");
        setVariable("ENV_NAME", "b");
        writeSample("my project/.vscode/settings.json",
                    "{ // ours\n'python.defaultInterpreterPath': "
                    "'${workspaceFolder}/../${env:ENV_NAME}/bin/python',}");
        QCOMPARE(chosenPython(), other);
        setVariable("ENV_NAME", "gone");
        Request request;
        QCOMPARE(idOf(Engine().chooseForProject(request, m_project, true).value(0).cause),
                 "ide-interpreter-missing");
        QCOMPARE(request.python, own);
    }

    void tasksComeAndGoAndTheRestStays_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("usersTasks");
        QTest::newRow("empty list") << "{'tasks': []}" << 0;
        QTest::newRow("the user's own task for Opwright")
            << "{'tasks': [{'label': 'Opwright: wheel', 'type': 'process', // for the "
               "cluster\n'command': 'opwright', 'args': ['build']}]}"
            << 1;
        QTest::newRow("comments, BOM and CRLF")
            << QChar(0xfeff) + QString("{ // 'tasks': [\r\n'inputs': [{'id': 'é]'}],\r\n'tasks': [ "
                                       "// mine\r\n{'label': 'a\\'}', 'args': ['x']}, /* } */ ]}")
            << 1;
    }

    void tasksComeAndGoAndTheRestStays()
    {
        QFETCH(QString, text);
        const QString file = writeSample("my project/.vscode/tasks.json", text);
        const QByteArray before = readFile(file);
        QCOMPARE(ide("install", "vscode", "--json").status, 1);
        QCOMPARE(ide("install", "vscode", "--dry-run").status, 0);
        QCOMPARE(readFile(file), before);
        QCOMPARE(ide("install", "vscode").status, 0);
        VERIFY_CONTAINS(ide("install", "vscode").output, "already");
        const QJsonArray tasks = parseRelaxedJson(readFile(file)).object.value("tasks").toArray();
        QTEST(static_cast<int>(tasks.size()) - 3, "usersTasks");
        QVERIFY(isProgram(tasks[1]["command"].toString()));
        QCOMPARE(ide("remove", "vscode").status, 0);
        QCOMPARE(readFile(file), before);
    }

    void aMissingListIsMadeAndABrokenFileIsLeft()
    {
        const QString file = m_project + "/.vscode/tasks.json";
        for (const char* text : {"{}", "{'version': '2.0.0'}"}) {
            writeSample("my project/.vscode/tasks.json", text);
            QCOMPARE(ide("install", "vscode").status, 0);
            QCOMPARE(readJson(file).value("tasks").toArray().size(), 3);
        }
        writeFile(file, "{ oops");
        QCOMPARE(ide("install", "vscode").status, 2);
        QCOMPARE(readFile(file), "{ oops");
    }

    void pycharmsToolsAreAddedFromTheWizardAndRun()
    {
        QCOMPARE(ide("install", "pycharm").status, 1);
        const QString python = m_box->venv("a");
        pycharmUses(python);
        const QString theirs = m_box->write(".config/JetBrains/PyCharm2025.1/tools/Mine.xml", "x");
        const QString ours = parentOf(theirs) + "/Opwright.xml";
        const WizardUser user;
        user.click("settings");
        for (const bool agrees : {false, true}) {
            user.willAnswer(agrees ? "agree" : "reject");
            user.click("add PyCharm");
            QCOMPARE(QFile::exists(ours), agrees);
        }
        outputOf(python, {"-c",
                          "import shlex, subprocess, sys, xml.etree.ElementTree as xml\n"
                          "program, words, _ = (o.get('value') for o in "
                          "xml.parse(sys.argv[1]).getroot()[2][0])\n"
                          "words = words.replace('$ProjectFileDir$', sys.argv[2])\n"
                          "words = words.replace('$PyInterpreterDirectory$', sys.argv[3])\n"
                          "subprocess.run([program, *shlex.split(words)], check=True)",
                          ours, m_project, parentOf(python)});
        QVERIFY(QFile::exists(m_project + "/deepspeed-setup.html"));
        QCOMPARE(ide("remove", "pycharm").status, 0);
        QCOMPARE(entriesOf(parentOf(theirs)), QStringList{theirs});
    }

    void anEntryThatTheUserHasEditedIsTheirs()
    {
        pycharmUses("/usr/bin/python3");
        for (const auto& [name, file, entry] :
             {std::tuple("vscode", m_project + "/.vscode/tasks.json", "\"label\""),
              {"pycharm", m_box->path(".config/JetBrains/PyCharm2025.1/tools/Opwright.xml"),
               "<tool "}}) {
            setVariable("OPWRIGHT_LANGUAGE", "zh_CN");
            VERIFY_STATUS(ide("install", name), 0);
            setVariable("OPWRIGHT_LANGUAGE", "en");
            VERIFY_STATUS(ide("install", name), 0);
            writeFile(file, readFile(file).replace("deepspeed-setup.html", "mine.html"));
            VERIFY_STATUS(ide("install", name), 0);
            QCOMPARE(readFile(file).count("--out"), 1);
            VERIFY_STATUS(ide("remove", name), 0);
            QVERIFY2(readFile(file).contains("mine.html") && readFile(file).count(entry) == 1,
                     readFile(file));
            VERIFY_CONTAINS(ide("remove", name).output, "no entries");
        }
    }

    void aFileThatChangedWhileTheQuestionWaitedIsLeft()
    {
        const IdeChange change = Engine().ideChangeFor(Ide::Vscode, true, m_project);
        const QString file = m_box->write("my project/.vscode/tasks.json", "{}");
        QCOMPARE(causeThrownBy([&] { Engine::apply(change); }), "changed-since-review");
        QCOMPARE(readFile(file), "{}");
    }
};

OPWRIGHT_SUITE(IdeTest)

} // namespace opwright::test

#include "ide_test.moc"
