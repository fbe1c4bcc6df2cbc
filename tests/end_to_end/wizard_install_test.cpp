#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QApplication>
#include <QClipboard>
#include <QTableView>

namespace opwright::test {

class WizardInstallTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvLacking("venvs/thèse env", {"hjson"});

private Q_SLOTS:
    void initTestCase()
    {
        setVariable("VIRTUAL_ENV", m_box.path("venvs/thèse env"));
        hideGpus();
    }

    void closingDuringABuildAsksFirst()
    {
        WizardUser user;
        user.clickOnCard(m_python);
        QVERIFY(user.goOn() && user.goOn());
        user.key(Qt::Key_Escape);
        user.willAnswer("reject");
        user.wizard.close();
        QVERIFY(user.waitForLog("== Installing the packages") && user.wizard.isVisible());
        user.willAnswer("agree");
        user.wizard.close();
        QTRY_VERIFY_WITH_TIMEOUT(!user.wizard.isVisible(), 60'000);
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/deepspeed"));
    }

    void stopsResumesAndInstalls()
    {
        WizardUser user;
        user.useEnvironment(m_python);
        user.check();
        user.click("testToolchain");
        QVERIFY(!user.canGoOn());
        user.waitForChecks();
        VERIFY_CONTAINS(user.text("canary"), "its C++ code matches plain torch");
        user.chooseOps({"cpu_adam"});
        VERIFY_CONTAINS(user.text("op cpu_adam"), "Ready");
        VERIFY_CONTAINS(user.text("summary"), "and installs it in thèse env");
        QVERIFY(user.goOn());

        VERIFY_CONTAINS(user.title(), " left");
        QVERIFY(user.waitForLog("Asking setup.py"));
        VERIFY_CONTAINS(user.wizard.windowTitle(), "%");
        user.click("stop");
        QCOMPARE(user.title(), "Stopping…");
        QVERIFY(user.waitFor(PageId::Result));
        QCOMPARE(user.title(), "The build was stopped");
        VERIFY_CONTAINS(user.text("subtitle"), "Your environment is as it was.");
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/deepspeed"));

        QCOMPARE(user.text("main"), "Resume");
        QVERIFY(user.goOn() && user.waitFor(PageId::Result));
        QCOMPARE(user.proof("cpu_adam"), "ran");
        QCOMPARE(entriesOf(sitePackagesOf(m_python) + "/deepspeed/ops/adam", "*.so").size(), 1);
    }

    void threeClicksAndNoTypingLeadToProvenOps()
    {
        WizardUser user;
        user.clickOnCard(m_python);
        QVERIFY(user.goOn() && user.goOn() && user.waitFor(PageId::Result));
        VERIFY_CONTAINS(user.title(), "is ready in thèse env");
        QCOMPARE(user.text("subtitle"), "Every op ran and matched plain torch.");
        VERIFY_CONTAINS(user.text("proof fused_adam"), "match");
        user.click("copy", "nextSteps");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "deepspeed' train.py");
    }

    void theKeyboardIsEnough()
    {
        WizardUser user;
        QVERIFY(!user.card(m_python).isEmpty());
        user.key(Qt::Key_Return);
        QCOMPARE(user.wizard.step(), PageId::Packages);
        user.key(Qt::Key_Return);
        QCOMPARE(user.wizard.step(), PageId::Check);
        user.waitForChecks();
        QVERIFY(user.tabTo("allOps"));
        user.key(Qt::Key_Space);
        QVERIFY(user.tabTo("none"));
        user.key(Qt::Key_Space);
        user.key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(user.wizard.focusWidget(), "cpu_lion");
        QVERIFY(!user.find("tick cpu_adam") && user.tabTo("tick cpu_lion"));
        user.key(Qt::Key_Space);
        user.key(Qt::Key_F, Qt::ControlModifier);
        for (int press = 0; press < 2; ++press)
            user.key(Qt::Key_Escape);
        QVERIFY(user.wizard.isVisible() && user.find("tick cpu_adam"));
        user.key(Qt::Key_I, Qt::AltModifier);
        QTRY_COMPARE(user.wizard.step(), PageId::Build);
        QVERIFY(user.waitFor(PageId::Result));
        QCOMPARE(user.proof("cpu_lion"), "ran");

        user.key(Qt::Key_Y, Qt::AltModifier);
        QTRY_VERIFY(user.find("job"));
        QVERIFY(user.tabTo("undo"));
        user.willAnswer("agree");
        user.key(Qt::Key_Return);
        TRY_CONTAINS(user.text("notice"), "has undone");
    }

    void aFailedBuildResumesAfterItsFix()
    {
        THOROUGH_ONLY;
        // It passes the trials, and loses its headers when it comes to an op.
        setVariable("CXX", m_box.script("odd/g++", "case $* in *TORCH_EXTENSION_NAME*) set -- "
                                                   "-nostdinc++ \"$@\";; esac\nexec g++ \"$@\""));
        WizardUser user;
        user.useEnvironment(m_python);
        user.chooseOps({"pin_memory"});
        QVERIFY(user.install());
        VERIFY_CONTAINS(user.text("findings"), "no working C++ compiler");

        QCOMPARE(user.text("main"), "Fix and continue");
        QVERIFY(user.goOn() && user.waitFor(PageId::Build) && user.waitFor(PageId::Result));
        QCOMPARE(user.proof("pin_memory"), "ran");
        qunsetenv("CXX");
    }

    void installsTheRestAfterOneOpFails()
    {
        THOROUGH_ONLY;
        const QString checkout = checkoutWithBrokenLion(m_box);
        WizardUser user;
        user.useEnvironment(m_python);
        user.setOption("source", checkout);
        user.chooseOps({"cpu_adam", "cpu_lion"});
        QVERIFY(user.install());
        QCOMPARE(user.proof("cpu_lion"), "failed");
        VERIFY_CONTAINS(user.text("findings"), "<b>broken</b> on purpose");
        const auto shownLine = [&] {
            return user.find<QTableView>("log")->currentIndex().data().toString();
        };
        const QString error = checkout + "/csrc/lion/cpu_lion";
        user.click("showLine");
        TRY_CONTAINS(shownLine(), error);
        user.dialog()->close();
        user.click("step4");
        user.click("showLine", "liveFindings");
        TRY_CONTAINS(shownLine(), error);

        user.click("step5");
        user.click("installRest");
        QVERIFY(user.install());
        QCOMPARE(user.text("subtitle"), "Every op ran and matched plain torch.");
    }
};

OPWRIGHT_SUITE(WizardInstallTest)

} // namespace opwright::test

#include "wizard_install_test.moc"
