#include "tests/support/logs.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QApplication>
#include <QClipboard>

namespace opwright::test {

class DiagnoseTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    CliRun piped(const QString& producer) const
    {
        return runCli({"diagnose", "-", "--json"}, {m_box.script("pipe", producer + " | \"$@\"")});
    }

    QString oldLock() const
    {
        setVariable("TORCH_EXTENSIONS_DIR", m_box.path("jit"));
        QString lock = m_box.write("jit/fused_adam/lock", "");
        QFile file(lock);
        file.open(QIODevice::Append);
        file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime);
        return lock;
    }

private Q_SLOTS:
    void theAnswerHasTheContractsFields()
    {
        const CliRun run = runCli({"diagnose", casePath("019.log"), "--json"});
        VERIFY_STATUS(run, 0);
        const QJsonValue finding = run.json["findings"][0];
        QCOMPARE(finding["cause"], "python-headers-missing");
        QCOMPARE(finding["severity"], "error");
        QCOMPARE(finding["line"], 11);
        QCOMPARE(finding["ops"][0], "cpu_adam");
        VERIFY_CONTAINS(finding["fixes"][0]["title"].toString(), "Python 3.8");
        QCOMPARE(finding["fixes"][0]["applicable"], false);
        VERIFY_CONTAINS(runCli({"diagnose", casePath("044.log")}).output,
                        "The log shows no error.");
    }

    void whatIsNoLogGetsAClearAnswer()
    {
        for (const QString& path :
             {m_box.path("absent"), m_box.path(), QString(OPWRIGHT_PROGRAM)}) {
            const CliRun run = runCli({"diagnose", path, "--json"});
            VERIFY_STATUS(run, 2);
            QCOMPARE(run.causes(), QStringList{"log-unreadable"});
        }
        VERIFY_CONTAINS(runCli({"diagnose", m_box.write("empty", "")}).output, "The log is empty.");
    }

    void standardInputIsReadAndAnEndlessOneGivenUp()
    {
        QCOMPARE(piped("cat " + casePath("007.log")).causes(), QStringList{"ninja-missing"});
        for (const char* endless : {"cat /dev/zero", "cat /dev/urandom", "yes | tr -d '\\n'"}) {
            const CliRun run = piped(endless);
            VERIFY_STATUS(run, 2);
            QCOMPARE(run.causes(), QStringList{"log-unreadable"});
        }
    }

    void aFixNeedsItsConsent()
    {
        const QString lock = oldLock();
        const QStringList command{"diagnose", casePath("034.log"), "--python", m_box.venv("env"),
                                  "--json"};
        for (const char* half : {"--yes", "--fix"}) {
            QVERIFY(!runCli(command + QStringList{half}).json.contains("applied"));
            QVERIFY(QFile::exists(lock));
        }
        QCOMPARE(runCli(command + QStringList{"--fix", "--yes"}).json.value("applied")[0]["cause"],
                 "stale-jit-lock");
        QVERIFY(!QFile::exists(lock));
    }

    void yesCoversNeitherTheSystemNorTorch()
    {
        const QString python = m_box.venv("env");
        for (const auto& [log, grant] : {std::pair("019.log", "system"), {"002.log", "torch"}}) {
            const CliRun run =
                runCli({"diagnose", casePath(log), "--python", python, "--fix", "--yes", "--json"});
            QVERIFY(!run.json.contains("applied"));
            QCOMPARE(run.json["findings"][0]["fixes"][0]["grant"], grant);
            QCOMPARE(run.causes().last(), "consent-missing");
        }
    }

    void theWizardExplainsWhatIsPastedOrDropped()
    {
        WizardUser user;
        user.click("explainLog");
        user.type("pastedLog", readFile(casePath("019.log")) + "<b>x</b>: No space left on device");
        TRY_CONTAINS(user.text("explanation"), "headers of Python 3.8");
        VERIFY_CONTAINS(user.text("explanation"), "<b>x</b>: No space");
        user.click("copy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "install python3.8-dev");
        user.drop(casePath("071.log"), user.dialog());
        TRY_CONTAINS(user.text("diagnosis"), "The log shows no error.");
    }

    void theWizardAppliesAFixOnlyOnConsent()
    {
        const QString lock = oldLock();
        WizardUser user;
        user.makeEnvironment(m_box.path("new"));
        user.check();
        VERIFY_CONTAINS(user.text("checks"), lock);
        VERIFY_CONTAINS(user.text("checks"), "It deletes that file");
        for (const QString answer : {"reject", "agree"}) {
            user.willAnswer(answer);
            user.click("fix");
            user.waitForChecks();
            QCOMPARE(QFile::exists(lock), answer == "reject");
        }
        QVERIFY(user.canGoOn() && !user.text().contains(lock));
    }
};

OPWRIGHT_SUITE(DiagnoseTest)

} // namespace opwright::test

#include "diagnose_test.moc"
