#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

class WizardPortableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutVisualStudioThreeClicksLeadToProvenOps()
    {
        const Sandbox box;
        const QString python = box.venvWithTorch("project/.venv");
        WizardUser user(box.path("project"));
        user.clickOnCard(python);
        user.check();
        VERIFY_CONTAINS(user.text("row Compiler"), "to be downloaded");
        QVERIFY(user.install());
        QCOMPARE(user.proof("cpu_adam"), "ran");
        setVariable("USE_LIBUV", "0");
        VERIFY_CONTAINS(
            outputOf(python, {"-B", OPWRIGHT_SOURCE_DIR "/tests/python/train_like_torch.py"}),
            "matches AdamW");

        user.willAnswer("agree");
        user.click("undo");
        QTRY_VERIFY_WITH_TIMEOUT(entriesOf(sitePackagesOf(python), "deepspeed*").isEmpty(),
                                 120'000);
    }
};

OPWRIGHT_SUITE(WizardPortableTest)

} // namespace opwright::test

#include "wizard_portable_test.moc"
