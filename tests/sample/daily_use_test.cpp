#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QDir>
#include <QLabel>

namespace opwright::test {

/// Coming back to an environment: adding to it, repairing it and undoing.
class DailyUseTest : public QObject {
    Q_OBJECT

    Sample m_sample;

    QStringList installedOps() const { return m_sample.run({"verify"}).ops().keys("ran"); }

    static bool installs(WizardUser& user)
    {
        return user.goOn() && user.waitForPage(gui::Result) &&
               user.find<QLabel>("headline")->text().startsWith("Every op ran");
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
        user.waitForChecks();
        VERIFY_CONTAINS(user.panel(), "cpu_lion (installed)");
        user.click("chooseOps");
        user.tick("deepspeed_shm_comm");
        QVERIFY(user.goOn() && installs(user));
        user.click("home");
        VERIFY_CONTAINS(user.card(python), "cpu_adam, cpu_lion");

        user.willAnswer(true);
        user.clickOnCard(python, "undoLast");
        QTRY_COMPARE_WITH_TIMEOUT(user.panel(), "The last change is undone.", 60'000);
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
        later.click("home");
        VERIFY_CONTAINS(later.card(python), "[Repair]");
        later.clickOnCard(python);
        QVERIFY(installs(later));
        later.click("home");
        later.clickOnCard(python, "test");
        QTRY_COMPARE_WITH_TIMEOUT(later.find<QLabel>("proofHeadline")->text(),
                                  "Every op ran and matched plain torch.", 120'000);
        QCOMPARE(later.cell("results", "cpu_lion", 1), "ran");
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
        QVERIFY(!user.canGoOn());
        user.click("fixAll");
        QCOMPARE(user.panel("fixDetails").count("It can be undone."), 2);
        user.click("applyFix");
        QTRY_VERIFY_WITH_TIMEOUT(user.canGoOn(), 120'000);
        VERIFY_CONTAINS(user.panel(), "cpu_adam (ready)");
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
