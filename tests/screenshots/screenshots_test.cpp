#include "app/gui/text_panel.h"
#include "core/wording/wording.h"
#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QPlainTextEdit>

namespace opwright::test {

/// Real runs through every page, in each language, for scripts/screenshots. ctest leaves it out.
class ScreenshotsTest : public QObject {
    Q_OBJECT

    static QString named(const QString& picture)
    {
        QFETCH_GLOBAL(QString, language);
        return picture + '-' + language;
    }

    static void pictureOfDialog(WizardUser& user, const QString& name)
    {
        auto* dialog = user.find<QDialog>({});
        user.screenshot(named(name), dialog);
        dialog->close();
    }

    void pictureOfFirstPage(const QString& name) const
    {
        WizardUser user(m_box->path("thesis"));
        QVERIFY(!user.card(m_python).isEmpty());
        user.screenshot(named(name));
    }

    std::optional<Sandbox> m_box;
    QString m_python;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("language");
        for (const QString& code : languages().keys())
            QTest::newRow(qPrintable(code)) << code;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, language);
        useLanguage(language);
        m_python = m_box.emplace().venvWithTorch("thesis/.venv");
        m_box->venvWithTorch("ml");
        setVariable("VIRTUAL_ENV", m_box->path("ml"));
        setVariable("HOME", m_box->path());
    }

    void healthy()
    {
        WizardUser user(m_box->path("thesis"));
        QVERIFY(!user.card(m_python).isEmpty());
        user.screenshot(named("1-home"));
        user.clickOnCard(m_python);
        user.waitForChecks();
        user.screenshot(named("2-goal"));
        user.click("chooseTools");
        user.screenshot(named("2-toolchain"));
        user.click("chooseOps");
        QVERIFY(user.goOn(named("2-ops")) && user.goOn(named("3-review")));
        QVERIFY(user.waitForLog("setup.py"));
        QTest::qWait(8000);
        user.screenshot(named("4-build"));
        QVERIFY(user.waitForPage(gui::Result));
        user.screenshot(named("5-result"));

        user.click("home");
        QVERIFY(!user.card(m_python).isEmpty());
        user.screenshot(named("installed-1-home"));
        user.clickOnCard(m_python, "test");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QWidget>("results")->isVisible(), 300'000);
        pictureOfDialog(user, "installed-test");
        user.clickOnCard(m_python);
        user.waitForChecks();
        user.click("offload");
        user.waitForChecks();
        user.screenshot(named("installed-2-goal"));
        user.click("chooseOps");
        user.screenshot(named("installed-2-ops"));

        const QString installed = sitePackagesOf(m_python) + "/deepspeed";
        const QString record = installed + "/git_version_info_installed.py";
        static const QRegularExpression torch(R"(torch_info.*'version': '\K[^']+)");
        writeFile(record, QString(readFile(record)).replace(torch, "2.1").toUtf8());
        pictureOfFirstPage("stale-1-home");
        outputOf(m_python, {"-m", "pip", "uninstall", "--yes", "deepspeed"});
        pictureOfFirstPage("removed-1-home");
    }

    void broken()
    {
        WizardUser user;
        user.wizard.findChild<QAction*>("showAbout")->trigger();
        pictureOfDialog(user, "about");
        user.useEnvironment(m_box->venv("bare"));
        user.screenshot(named("broken-2-goal"));
        user.click("fixAll");
        pictureOfDialog(user, "broken-fix-all");
        user.click("showReport");
        QTRY_VERIFY_WITH_TIMEOUT(
            user.find<QPlainTextEdit>("reportPreview")->toPlainText().contains("--python"), 60'000);
        pictureOfDialog(user, "report");
        user.click("explainLog");
        user.find<QPlainTextEdit>("pastedLog")->setPlainText("OSError: No space left on device");
        QTRY_VERIFY(user.panel("explanation").contains("No space left"));
        pictureOfDialog(user, "explain");
        user.drop(m_box->path("ml"));
        user.waitForChecks();
        user.click("package");
        user.screenshot(named("package-2-goal"));
        user.click("training");
        user.click("chooseTools");
        user.type("source", m_box->write("deepspeed.tar.gz", ""));
        QTRY_VERIFY_WITH_TIMEOUT(user.panel().contains("deepspeed-VERSION"), 60'000);
        user.screenshot(named("broken-2-toolchain"));
        user.wizard.back();
        user.chooseOps({"deepspeed_ccl_comm"});
        user.screenshot(named("broken-2-ops"));
        user.drop(m_box->write("empty/requirements.txt", "").section('/', 0, -2));
        QTRY_VERIFY(!user.panel().isEmpty());
        if (user.find<QWidget>("unfold")->isVisible())
            user.click("unfold");
        user.screenshot(named("broken-1-home"));
        user.click("makeNew");
        user.waitForChecks();
        user.screenshot(named("new-2-goal"));
    }

    void stopped()
    {
        WizardUser user;
        user.useEnvironment(m_python);
        QVERIFY(user.goOn() && user.goOn() && user.waitForLog("=="));
        QTest::mouseClick(user.wizard.button(QWizard::CancelButton), Qt::LeftButton);
        QVERIFY(user.waitForPage(gui::Result));
        user.screenshot(named("stopped-5-result"));
    }

    void failed()
    {
        const QString checkout = checkoutWithBrokenLion(*m_box);
        WizardUser user;
        user.useEnvironment(m_python);
        user.click("chooseTools");
        user.type("source", checkout);
        QTRY_VERIFY_WITH_TIMEOUT(user.canGoOn(), 120'000);
        user.chooseOps({"cpu_adam", "cpu_lion"});
        QVERIFY(user.goOn() && user.goOn());
        QTRY_VERIFY_WITH_TIMEOUT(!user.panel("liveFindings").isEmpty(), 600'000);
        QVERIFY(user.waitForPage(gui::Result));
        user.screenshot(named("failed-5-result"));
        user.click("showLog");
        pictureOfDialog(user, "failed-log");
        // The job ends too soon after its first error for a picture.
        user.wizard.back();
        user.followLink("liveFindings", gui::TextPanel::tr("Line %1").section('%', 0, 0));
        user.screenshot(named("failed-4-build"));
    }
};

OPWRIGHT_SUITE(ScreenshotsTest)

} // namespace opwright::test

#include "screenshots_test.moc"
#include <QAbstractButton>
#include <QAction>
