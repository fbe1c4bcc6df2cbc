#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QDir>

namespace opwright::test {

/// Coming back to an environment: adding to it, repairing it and undoing.
class DailyUseTest : public QObject {
    Q_OBJECT

    Sample m_sample;

    QStringList installedOps() const { return m_sample.run({"verify"}).ops().keys("ran"); }

    static bool installs(const WizardUser& user)
    {
        return user.install() && user.text("subtitle").startsWith("Every op ran");
    }

private Q_SLOTS:
    void init()
    {
        m_sample.startOver();
        m_sample.publishIn("index");
    }

    void addingKeepsTheInstalledOps()
    {
        const QString log = m_sample.box.path("inhibited");
        const QString tool =
            m_sample.box.script("bin/systemd-inhibit", "echo $$ $1 >" + log + "; exec cat");
        setVariable("PATH", parentOf(tool) + ':' + qEnvironmentVariable("PATH"));
        setVariable("XDG_CURRENT_DESKTOP", "KDE");
        VERIFY_STATUS(m_sample.install("cpu_adam"), 0);
        VERIFY_CONTAINS(readFile(log), "--what=sleep");
        QVERIFY(!QFile::exists("/proc/" + readFile(log).split(' ').first()));

        QVERIFY(runCli({"check", "--python", m_sample.python, "--source", m_sample.source})
                    .output.contains(QRegularExpression("cpu_adam +installed")));
        VERIFY_CONTAINS(runCli({"report", "--python", m_sample.python, "--dry-run"}).output,
                        "| cpu_adam | installed, ran |");
        VERIFY_CONTAINS(runCli({"install", "--python", m_sample.python, "--source", m_sample.source,
                                "--ops", "cpu_lion", "--dry-run"})
                            .output,
                        "--add");
        VERIFY_STATUS(m_sample.run({"install", "--add", "--ops", "cpu_lion", "--yes"}), 0);
        QCOMPARE(installedOps(), (QStringList{"cpu_adam", "cpu_lion"}));
        VERIFY_STATUS(m_sample.run({"install", "--add", "--package", "gsplat"}), 2);
    }

    void theWizardAddsUndoesRepairsAndRebuilds()
    {
        const QString& python = m_sample.python;
        VERIFY_STATUS(m_sample.install("cpu_lion"), 0);
        WizardUser user;
        VERIFY_CONTAINS(user.card(python), "used before");
        VERIFY_CONTAINS(user.card(python), "[Add ops]");
        user.clickOnCard(python);
        user.waitForChecks();
        user.drop(m_sample.box.write("zero.yaml",
                                     "deepspeed_config:\n  offload_optimizer_device: cpu\n"));
        user.check();
        VERIFY_CONTAINS(user.text("op cpu_lion"), "Installed");
        user.click("tick deepspeed_shm_comm");
        QVERIFY(installs(user));
        QCOMPARE(installedOps(), (QStringList{"cpu_adam", "cpu_lion"}));

        user.click("history");
        TRY_CONTAINS(user.text("job"), "DeepSpeed 0.20.4 in env\nInstalled");
        QCOMPARE(user.text("jobs").count("Undo…"), 1);
        user.click("showLog", "job");
        QVERIFY(user.find("log"));
        user.key(Qt::Key_Escape);
        user.willAnswer("agree");
        user.click("undo", "job");
        TRY_CONTAINS(user.text("notice"), "undone the install of DeepSpeed 0.20.4 in env");
        TRY_CONTAINS(user.text("job"), "Undone");
        QCOMPARE(installedOps(), QStringList{"cpu_lion"});

        const QString record = m_sample.packages + "/deepspeed/git_version_info_installed.py";
        const QByteArray before = readFile(record);
        // The record of a build for the torch before stands in for upgrading torch.
        writeFile(record, QByteArray(before).replace("'2.11'", "'2.10'"));
        WizardUser later;
        VERIFY_CONTAINS(later.card(python), "[Rebuild]");
        later.clickOnCard(python);
        QVERIFY(installs(later));

        outputOf(python, {"-m", "pip", "uninstall", "--yes", "deepspeed"});
        QVERIFY(later.goOn());
        VERIFY_CONTAINS(later.card(python), "[Repair]");
        later.clickOnCard(python);
        QVERIFY(installs(later));
        QVERIFY(later.goOn());
        later.chooseInCardMenu(python, "test");
        TRY_CONTAINS(later.text("proofHeadline"), "Every op ran and matched plain torch.");
        QCOMPARE(later.proof("cpu_lion"), "ran");
    }

    void oneButtonAppliesAllFixes()
    {
        qunsetenv("PIP_NO_INDEX");
        outputOf(m_sample.python,
                 {"-m", "pip", "install", "--ignore-installed", "--no-deps", "einops", "tqdm"});
        for (const char* name : {"einops", "tqdm"})
            writeFile(m_sample.packages + '/' + name + "/__init__.py",
                      "raise ImportError('spoilt')");
        WizardUser user;
        user.useEnvironment(m_sample.python);
        user.check();
        QCOMPARE(user.title(), "2 things are in the way");
        QCOMPARE(user.text("checks").count("It can be undone."), 2);
        QVERIFY(user.goOn());
        user.waitForChecks();
        QVERIFY2(user.find("fixed") && user.canGoOn(), qUtf8Printable(user.text()));
        outputOf(m_sample.python, {"-c", "import einops, tqdm"});
    }

    void theGuideAsksTheSameQuestions()
    {
        setVariable("VIRTUAL_ENV", m_sample.box.path("env"));
        // With --yes there is no fourth question, and the typist has no answer for one.
        const CliRun run =
            runCli({"guide", "--yes", "--jobs", "1"},
                   {"python3", OPWRIGHT_SOURCE_DIR "/tests/python/typist.py", "0", ",cpu_lion,"});
        VERIFY_STATUS(run, 0);
        qsizetype place = 0;
        for (const QString text :
             {"[1/5] Environment", "Compiler", "env · activated · Set up", "[2/5] Packages",
              "ready: fused_adam, cpu_adam", "Where will the ops run?", "[3/5] Check",
              "is ready to build", "fast, 1 at a time", "[4/5] Build", "[5/5] Result",
              "DeepSpeed 0.20.4 is ready in env. Every op ran"}) {
            place = run.output.indexOf(text, place);
            QVERIFY2(place >= 0, qUtf8Printable(text + '\n' + run.output));
        }
        QCOMPARE(installedOps(), QStringList{"cpu_lion"});

        for (const QStringList& again : {QStringList{"install", "--add"}, {"rebuild"}}) {
            const CliRun later =
                runCli(again + QStringList{"--dry-run"},
                       {"python3", OPWRIGHT_SOURCE_DIR "/tests/python/typist.py", "0", ""});
            VERIFY_STATUS(later, 0);
            QVERIFY2(!later.output.contains("Where will"), qUtf8Printable(later.output));
        }

        VERIFY_CONTAINS(runCli({"history"}).output,
                        "DeepSpeed 0.20.4 in env\n    Installed, and 1 of 1 ops ran");
        const auto latest = [] { return runCli({"history", "--json"}).json.value("jobs")[0]; };
        QVERIFY(latest()["state"] == "done" && latest()["can_undo"].toBool());
        QVERIFY(pathExists(latest()["log"].toString()));
        const CliRun undo = runCli({"rollback", "--yes"});
        VERIFY_CONTAINS(undo.errors, "This undoes the install of DeepSpeed 0.20.4 in env.");
        VERIFY_CONTAINS(undo.output, "has undone the install of DeepSpeed 0.20.4 in env.");
        QVERIFY2(!undo.errors.contains("+torch"), qUtf8Printable(undo.errors));
        QVERIFY(latest()["undone"].toBool() && !latest()["can_undo"].toBool());
    }
};

OPWRIGHT_SUITE(DailyUseTest)

} // namespace opwright::test

#include "daily_use_test.moc"
