#include "app/gui/text_panel.h"
#include "core/wording/wording.h"
#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

/// Real runs through every page, in each language, for scripts/screenshots. ctest leaves it out.
class ScreenshotsTest : public QObject {
    Q_OBJECT

    using Page = gui::Wizard;

    static QString named(const QString& picture)
    {
        QFETCH_GLOBAL(QString, language);
        return picture + '-' + language;
    }

    std::optional<Sandbox> m_box;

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
        m_box.emplace().venvWithTorch("thesis");
        setVariable("VIRTUAL_ENV", m_box->path("thesis"));
    }

    void healthy()
    {
        WizardUser user;
        for (const char* page : {"1-environment", "2-toolchain", "3-ops", "4-review"})
            QVERIFY(user.goOn(named(page)));
        QVERIFY(user.waitForLog("[cpu_adam]"));
        QTest::qWait(1500);
        user.screenshot(named("5-build"));
        QVERIFY(user.waitForPage(Page::Result));
        user.screenshot(named("6-result"));
    }

    void broken()
    {
        WizardUser user;
        QTRY_VERIFY_WITH_TIMEOUT(user.canGoOn(), 60'000);
        user.type("pythonPath", m_box->venv("bare"));
        QTRY_VERIFY_WITH_TIMEOUT(user.panel().contains("torch=="), 60'000);
        user.screenshot(named("broken-1-environment"));
        user.type("pythonPath", m_box->path("thesis"));
        QVERIFY(user.goOn());
        user.type("source", m_box->write("deepspeed.tar.gz", ""));
        QTRY_VERIFY_WITH_TIMEOUT(user.panel().contains("--source"), 60'000);
        user.screenshot(named("broken-2-toolchain"));
        QTest::keyClick(user.find<QWidget>("source"), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.goOn());
        user.tick("deepspeed_ccl_comm");
        user.screenshot(named("broken-3-ops"));
    }

    void failed()
    {
        const QString checkout = checkoutWithBrokenLion(*m_box);
        WizardUser user;
        QVERIFY(user.goOn());
        user.type("source", checkout);
        QVERIFY(user.goOn());
        user.tick("cpu_lion");
        QVERIFY(user.goOn() && user.goOn());
        QTRY_VERIFY_WITH_TIMEOUT(!user.panel("liveFindings").isEmpty(), 600'000);
        QVERIFY(user.waitForPage(Page::Result));
        user.screenshot(named("failed-6-result"));
        // The job ends too soon after its first error for a picture.
        user.wizard.back();
        user.followLink("liveFindings", gui::TextPanel::tr("Line %1").section('%', 0, 0));
        user.screenshot(named("failed-5-build"));
    }
};

OPWRIGHT_SUITE(ScreenshotsTest)

} // namespace opwright::test

#include "screenshots_test.moc"
