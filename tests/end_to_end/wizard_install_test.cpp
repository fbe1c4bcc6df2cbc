#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QAbstractButton>
#include <QLabel>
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
        user.willAnswer(false);
        user.wizard.close();
        QVERIFY(user.waitForLog("== Installing the packages") && user.wizard.isVisible());
        user.willAnswer(true);
        user.key(Qt::Key_Escape);
        QTRY_VERIFY_WITH_TIMEOUT(!user.wizard.isVisible(), 60'000);
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/deepspeed"));
    }

    void stopsRetriesAndInstalls()
    {
        WizardUser user;
        user.useEnvironment(m_python);
        user.click("chooseTools");
        user.click("testToolchain");
        QVERIFY(!user.canGoOn());
        QTRY_VERIFY_WITH_TIMEOUT(user.panel().contains("its C++ code matches plain torch"),
                                 300'000);
        user.click("chooseOps");
        QCOMPARE(user.cell("ops", "cpu_adam", 1), "ready");
        user.click("none");
        user.tick("cpu_adam");
        QVERIFY(user.goOn());
        VERIFY_CONTAINS(user.panel(), "thèse env, with these ops: cpu_adam.");
        QVERIFY(user.goOn());

        VERIFY_CONTAINS(user.find<QLabel>("timeLeft")->text(), " left");
        QVERIFY(user.waitForLog("Asking setup.py"));
        QTest::mouseClick(user.wizard.button(QWizard::CancelButton), Qt::LeftButton);
        VERIFY_CONTAINS(user.find<QLabel>("stage")->text(), "Stopping");
        QVERIFY(!user.wizard.button(QWizard::CancelButton)->isEnabled());
        QVERIFY(user.waitForPage(gui::Result));
        QCOMPARE(user.find<QLabel>("headline")->text(), "The job was stopped.");
        const auto marks = user.find<QWidget>("steps")->findChildren<QLabel*>();
        QCOMPARE(mapped(marks, &QLabel::accessibleName).count("done"), 3);
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/deepspeed"));

        user.click("retry");
        QVERIFY(user.goOn());
        QVERIFY(user.waitForLog("Packing"));
        QVERIFY(user.waitForPage(gui::Result));
        QCOMPARE(user.cell("results", "cpu_adam", 1), "ran");
        QCOMPARE(entriesOf(sitePackagesOf(m_python) + "/deepspeed/ops/adam", "*.so").size(), 1);
    }

    void threeClicksAndNoTypingLeadToProvenOps()
    {
        WizardUser user;
        user.clickOnCard(m_python);
        QVERIFY(user.goOn() && user.goOn());
        QVERIFY(user.waitForPage(gui::Result));
        QCOMPARE(user.find<QLabel>("headline")->text(), "Every op ran and matched plain torch.");
        VERIFY_CONTAINS(user.cell("results", "fused_adam", 2), "match");
        VERIFY_CONTAINS(user.panel(), "What to do next");
        QTest::mouseClick(user.wizard.button(QWizard::FinishButton), Qt::LeftButton);
        QCOMPARE(user.wizard.result(), QDialog::Accepted);
    }

    void theKeyboardIsEnough()
    {
        WizardUser user;
        const auto enterLeadsTo = [&](int page) {
            if (QTest::qWaitFor([&] { return user.canGoOn(); }, 120'000))
                user.key(Qt::Key_Return);
            return user.wizard.currentId() == page;
        };
        QVERIFY(!user.card(m_python).isEmpty());
        user.key(Qt::Key_Return);
        QTRY_COMPARE(user.wizard.currentId(), gui::Goal);
        user.waitForChecks();
        user.key(Qt::Key_O, Qt::AltModifier);
        QTRY_COMPARE(user.wizard.currentId(), gui::Ops);
        QVERIFY(user.tabTo("none"));
        user.key(Qt::Key_Space);
        user.key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(user.wizard.focusWidget(), "cpu_lion");
        QVERIFY(user.tabTo("ops"));
        user.key(Qt::Key_Home);
        user.key(Qt::Key_Down);
        user.key(Qt::Key_Space);
        QVERIFY(enterLeadsTo(gui::Review));
        user.key(Qt::Key_I, Qt::AltModifier);
        QVERIFY(user.waitForPage(gui::Result));
        QCOMPARE(user.cell("results", "cpu_lion", 1), "ran");
        user.key(Qt::Key_Return);
        QTRY_COMPARE(user.wizard.result(), QDialog::Accepted);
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
        QVERIFY(user.goOn() && user.goOn() && user.waitForPage(gui::Result));
        VERIFY_CONTAINS(user.panel(), "no working C++ compiler");

        user.followLink("resultDetails", "Apply");
        QVERIFY(user.waitForPage(gui::Build) && user.waitForPage(gui::Result));
        QCOMPARE(user.cell("results", "pin_memory", 1), "ran");
        qunsetenv("CXX");
    }

    void installsTheRestAfterOneOpFails()
    {
        THOROUGH_ONLY;
        const QString checkout = checkoutWithBrokenLion(m_box);
        WizardUser user;
        user.useEnvironment(m_python);
        user.click("chooseTools");
        user.type("source", checkout);
        QTRY_VERIFY_WITH_TIMEOUT(user.canGoOn(), 120'000);
        user.chooseOps({"cpu_adam", "cpu_lion"});
        QVERIFY(user.goOn() && user.goOn() && user.waitForPage(gui::Result));
        QCOMPARE(user.cell("results", "cpu_lion", 1), "failed");
        VERIFY_CONTAINS(user.panel(), "<b>broken</b> on purpose");
        const auto* log = user.find<QTableView>("log");
        user.followLink("liveFindings", "Line");
        const QString error = checkout + "/csrc/lion/cpu_lion";
        QTRY_VERIFY(log->currentIndex().data().toString().contains(error));
        user.followLink("resultDetails", "Line");
        auto* dialog = user.wizard.currentPage()->findChild<QDialog*>();
        QTRY_VERIFY(
            dialog->findChild<QTableView*>()->currentIndex().data().toString().contains(error));
        dialog->close();

        user.click("installRest");
        QVERIFY(user.goOn() && user.waitForPage(gui::Result));
        QCOMPARE(user.find<QLabel>("headline")->text(), "Every op ran and matched plain torch.");
    }
};

OPWRIGHT_SUITE(WizardInstallTest)

} // namespace opwright::test

#include "wizard_install_test.moc"
