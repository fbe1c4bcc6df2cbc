#include "core/base/files.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QApplication>
#include <QClipboard>

namespace opwright::test {

class WizardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadPathIsExplainedAsText()
    {
        const Sandbox box;
        WizardUser user;
        user.type("pythonPath", "/<b>absent</b>");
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
        user.type("pythonPath", box.path("env"));
        QTRY_VERIFY_WITH_TIMEOUT(user.panel().contains(" torch==2."), 60'000);
        QVERIFY(!user.canGoOn());
        user.screenshot("no-torch");
    }

    void aHangingInterpreterDoesNotBlockTheWindow()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.type("pythonPath",
                  box.script("hanging", "touch " + box.path("started") + "; exec sleep 600"));
        QTRY_VERIFY(QFile::exists(box.path("started")));
        VERIFY_CONTAINS(user.panel(), "Checking");
        user.type("pythonPath", "/absent");
        QTRY_VERIFY(user.panel().contains("no interpreter at /absent"));
    }

    void aDroppedConfigurationChoosesItsOps()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.click("makeNew");
        user.type("newFolder", box.path("new"));
        QVERIFY(user.goOn() && user.goOn());
        user.drop(box.write("broken.json", "{\n\"a\": True}"));
        VERIFY_CONTAINS(user.panel(), "broken.json, line 2");
        QVERIFY(user.canGoOn());
        user.drop(box.write("zero.yaml", "deepspeed_config:\n  offload_optimizer_device: cpu\n"));
        QTRY_COMPARE_WITH_TIMEOUT(user.cell("ops", "cpu_adam", 2),
                                  "Needed for offload_optimizer_device: cpu", 60'000);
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
        user.click("makeNew");
        user.type("newFolder", box.path("new"));
        QVERIFY(user.goOn("new-environment") && user.goOn());
        user.click("none");
        QVERIFY(!user.canGoOn());
        user.tick("cpu_lion");
        QVERIFY(user.goOn());
        VERIFY_CONTAINS(user.panel(), "Create a virtual environment in " + box.path("new"));
        VERIFY_CONTAINS(user.panel(), "with these ops: cpu_lion.");
        QVERIFY(!QFile::exists(box.path("new")));
    }
};

OPWRIGHT_SUITE(WizardTest)

} // namespace opwright::test

#include "wizard_test.moc"
