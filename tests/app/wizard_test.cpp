#include "core/store/preferences.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>

namespace opwright::test {

class WizardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadPathIsExplainedAsText()
    {
        const Sandbox box;
        WizardUser user;
        user.useEnvironment("/<b>absent</b>");
        QTRY_VERIFY(user.panel().contains("/<b>absent</b>."));
        QVERIFY(!user.canGoOn());
    }

    void anyExceptionOnAWorkerBecomesAFinding()
    {
        gui::Background work;
        QStringList summaries;
        const auto failed = [&](const Finding& finding) { summaries << summaryOf(finding); };
        work.start([](const auto&...) { throw std::out_of_range("no such row"); }, failed);
        QTRY_COMPARE(summaries, QStringList{"Opwright itself failed: no such row."});
        work.start([](const auto&...) { throw WriteError("/a", true); }, failed);
        QTRY_COMPARE(summaries.size(), 2);
        VERIFY_CONTAINS(summaries[1], "no room left");
    }

    void anEnvironmentWithoutTorchComesWithItsFix()
    {
        const Sandbox box;
        WizardUser user;
        box.venv("env");
        user.useEnvironment(box.path("env"));
        VERIFY_CONTAINS(user.panel(), "Install torch 2.");
        QVERIFY2(!user.panel().contains("opwright "), qUtf8Printable(user.panel()));
        QVERIFY(!user.canGoOn());
        user.click("fixAll");
        VERIFY_CONTAINS(user.panel("fixDetails"), "It can be undone. The download is up to about");
        QVERIFY(!user.panel("fixDetails").contains("present one"));
    }

    void theFixOfANewEnvironmentNeedsNoTerminal()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.useEnvironment(box.venv("env"));
        user.followLink("goalDetails", "Apply", 1);
        QVERIFY(user.goOn());
        VERIFY_CONTAINS(user.panel(), "Create a virtual environment in");
    }

    void theUsersOwnEnvironmentsComeFirstAndThoseWithoutTorchAreFolded()
    {
        LINUX_ONLY;
        const Sandbox box;
        box.hideUserTools();
        const auto withTorch = [&](const QString& name) {
            const QString python = box.venv(name);
            writeFile(sitePackagesOf(python) + "/torch/version.py", "__version__ = '2.11.0'");
            return python;
        };
        const QStringList order{withTorch("thesis/.venv"), withTorch("active"), withTorch("last"),
                                withTorch("earlier"), withTorch("venvs/a")};
        const QString bare = box.venv("venvs/bare");
        setVariable("VIRTUAL_ENV", box.path("active"));
        for (const QString& used : {order[0], order[3], box.path("deleted/bin/python"), order[2]})
            rememberEnvironment(here(), {used});
        WizardUser user(box.path("thesis"));
        VERIFY_CONTAINS(user.card(order[4]), "[Set up]");
        VERIFY_CONTAINS(user.card(order[2]), "used before");
        VERIFY_CONTAINS(user.card(order[0]), "this project");
        QTRY_VERIFY(std::ranges::is_sorted(
            order, {}, [&](const QString& python) { return user.find<QFrame>(python)->y(); }));
        QCOMPARE(user.wizard.findChildren<gui::EnvironmentCard*>().size(), order.size());
        // Only its version is there, which shows once it is started.
        QTRY_VERIFY_WITH_TIMEOUT(user.card(order[0]).contains("[Repair]"), 60'000);
        user.click("unfold");
        VERIFY_CONTAINS(user.card(bare), "no torch");
    }

    void aDamagedOrNewerListOfEnvironmentsIsNotLost()
    {
        const Sandbox box;
        const QString file = here().dataPath("environments.json");
        writeFile(file, "{oops");
        rememberEnvironment(here(), {box.path("python")});
        QCOMPARE(usedEnvironments(here()).value(0).python, box.path("python"));
        QCOMPARE(readFile(file + ".old"), "{oops");
        writeFile(file, "{\"format\": 2}");
        rememberEnvironment(here(), {box.path("python")});
        QCOMPARE(readFile(file), "{\"format\": 2}");
    }

    void theProjectAroundIsListedButNotStarted()
    {
        LINUX_ONLY;
        const Sandbox box;
        box.write("cloned/.venv/pyvenv.cfg", "version = 3.11.2");
        const QString python =
            box.script("cloned/.venv/bin/python", "touch " + box.path("started"));
        const auto back = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(box.path("cloned"));
        const WizardUser user;
        VERIFY_CONTAINS(user.card(python), "this project");
        QTRY_VERIFY(user.find<QLabel>("noEnvironments")->text().startsWith("No environment"));
        QCoreApplication::processEvents();
        user.waitForChecks();
        QVERIFY(!QFile::exists(box.path("started")));
        user.clickOnCard(python);
        QTRY_VERIFY(QFile::exists(box.path("started")));
    }

    void whatIsDroppedGoesWhereItBelongs()
    {
        const Sandbox box;
        const QString python = box.venv("thesis/.venv");
        WizardUser user;
        user.drop(box.path("thesis"));
        VERIFY_CONTAINS(user.card(python), "this project");
        user.drop(box.write("deepspeed-1-py3-none-any.whl", "no zip"));
        VERIFY_CONTAINS(user.panel(), "Now choose the environment for deepspeed-1");
        user.clickOnCard(python);
        user.waitForChecks();
        QVERIFY(user.find<QAbstractButton>("wheel")->isChecked());
        VERIFY_CONTAINS(user.panel(), "deepspeed-1-py3-none-any.whl");
        user.drop(box.write("slurm-7.out", "fatal error: Python.h: No such file or directory"));
        QTRY_VERIFY(user.panel("explanation").contains("headers"));
    }

    void aHangingInterpreterDoesNotBlockTheWindow()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.drop(box.script("python3", "touch " + box.path("started") + "; exec sleep 600"));
        QTRY_VERIFY(QFile::exists(box.path("started")));
        QTRY_COMPARE(user.find<QLabel>("checking")->text(), "Importing torch…");
        user.wizard.back();
        user.useEnvironment("/absent");
        VERIFY_CONTAINS(user.panel(), "no interpreter at /absent");
    }

    void aDroppedConfigurationChoosesItsOps()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.drop(box.write("broken.json", "{\n\"a\": True}"));
        QTRY_VERIFY(user.panel().contains("broken.json, line 2"));
        QVERIFY(!user.canGoOn());
        user.drop(box.write("zero.yaml", "deepspeed_config:\n  offload_optimizer_device: cpu\n"));
        user.waitForChecks();
        VERIFY_CONTAINS(user.panel(), "cpu_adam (ready): Needed for offload_optimizer_device: cpu");
        QVERIFY(user.goOn("configuration"));
        VERIFY_CONTAINS(user.panel(), "with these ops: cpu_adam");
        user.click("copyCommand");
        VERIFY_CONTAINS(QApplication::clipboard()->text(),
                        "--new-env " + box.path("new") + " --ops cpu_adam");
    }

    void aNewEnvironmentReachesTheReviewWithoutBeingMade()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.chooseOps({});
        QVERIFY(!user.canGoOn());
        user.tick("cpu_lion");
        QVERIFY(user.goOn());
        VERIFY_CONTAINS(user.panel(), "Create a virtual environment in " + box.path("new"));
        VERIFY_CONTAINS(user.panel(), "with these ops: cpu_lion.");
        QVERIFY(!QFile::exists(box.path("new")));
    }

    void anyReleaseCanBeTyped()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.click("inference");
        user.waitForChecks();
        VERIFY_CONTAINS(user.panel(), "will not speed that up");
        user.click("chooseTools");
        QLineEdit* release = user.find<QComboBox>("release")->lineEdit();
        release->selectAll();
        QTest::keyClicks(release, "0.19.6");
        QVERIFY(user.goOn());
        VERIFY_CONTAINS(user.panel(), "Install DeepSpeed 0.19.6");
    }

    void theAboutBoxHasTheLicence()
    {
        const Sandbox box;
        const WizardUser user;
        user.wizard.findChild<QAction*>("showAbout")->trigger();
        VERIFY_CONTAINS(user.panel("about"), "LGPL-3.0-only");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("licence")->toPlainText(), "END OF TERMS");
    }
};

OPWRIGHT_SUITE(WizardTest)

} // namespace opwright::test

#include "wizard_test.moc"
