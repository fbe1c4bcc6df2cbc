#include "tests/support/broken_tools.h"
#include "tests/support/fix_scene.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

/// The wizard on a machine that lacks what it takes, with real downloads.
class WizardFixesTest : public QObject {
    Q_OBJECT

    /// The wizard is part of this program, so that is started again where those files are hidden.
    static bool runsAgainWithout(const QStringList& hidden)
    {
        if (qEnvironmentVariableIsSet("OPWRIGHT_TEST_IS_HIDING"))
            return false;
        const Sandbox box;
        setVariable("OPWRIGHT_TEST_IS_HIDING", "1");
        const QStringList words =
            hiding(box, hidden) + QStringList{QCoreApplication::applicationFilePath(),
                                              "wizard_fixes", QTest::currentTestFunction()};
        if (QProcess::execute(words.first(), words.mid(1)) != 0)
            QTest::qFail("It has failed in its own process.", __FILE__, __LINE__);
        return true;
    }

private Q_SLOTS:
    void aMissingCompilerAndAWrongToolkitAreFixedOnTheWayToRan()
    {
        if (runsAgainWithout(entriesOf("/usr/bin", "*++*") + entriesOf("/opt", "cuda*") +
                             QStringList{"/usr/local", "/opt/rh", "/usr/bin/nvcc",
                                         wheelToolkit() + "/bin", wheelToolkit() + "/nvvm",
                                         wheelToolkit() + "/include/crt"}))
            return;
        const Sandbox box;
        const QString python = box.venvWithRequirements("train");
        const QString older = parentOf(parentOf(providedPython("cuda-12.6")));
        box.hideUserTools();
        hideGpus();
        setVariable("CUDA_HOME", older);
        setVariable("VIRTUAL_ENV", box.path("train"));
        WizardUser user;
        TRY_CONTAINS(user.text("tile CUDA toolkit"), "12.6");
        VERIFY_CONTAINS(user.text("tile Compiler"), "None");
        user.screenshot("lacking-environment");
        user.clickOnCard(python);
        user.check();
        user.pick("target", "RTX4090");
        user.chooseOps({"cpu_adam", "fused_adam"});
        user.click("allOps");
        user.screenshot("lacking-check");
        QCOMPARE(user.title(), "2 things are in the way");
        VERIFY_CONTAINS(user.text("row CUDA toolkit"), "Get CUDA 13.0 · ");

        user.click("fix", "row Compiler");
        TRY_CONTAINS(user.text("fixState"), " MB");
        user.screenshot("lacking-fixing");
        user.waitForChecks();
        VERIFY_CONTAINS(user.text("row Compiler"), "Fixed");
        user.screenshot("lacking-fixed");
        QCOMPARE(user.text("main"), "Fix and install");
        QVERIFY(user.goOn() && user.waitFor(PageId::Result));
        user.screenshot("lacking-result");
        QCOMPARE(user.proof("cpu_adam"), "ran");
        // Its kernels need a GPU to run.
        QCOMPARE(user.proof("fused_adam"), "loaded");
    }

    void aMachineWithoutPythonGetsAnEnvironment()
    {
        const Sandbox box;
        box.hideUserTools();
        hideGpus();
        setVariable("OPWRIGHT_PYTHON_PATH", box.path("none"));
        WizardUser user;
        TRY_CONTAINS(user.text("noEnvironments"), "Create an environment");
        TRY_CONTAINS(user.text("tile Compiler"), "gcc");
        user.screenshot("no-python-environment");
        user.key(Qt::Key_Return);
        user.type("newFolder", box.path("first"));
        user.key(Qt::Key_Return);
        user.addPackage(OPWRIGHT_SOURCE_DIR "/tests/data/extension");
        user.check();
        user.screenshot("no-python-check");
        VERIFY_CONTAINS(user.text("row Python"), "Get Python 3.");
        user.key(Qt::Key_Return);
        user.waitForChecks();
        VERIFY_CONTAINS(user.text("row Python"), "Fixed");
        user.screenshot("no-python-fixed");
        user.key(Qt::Key_Return);
        QVERIFY(user.waitFor(PageId::Result));
        QCOMPARE(user.proof("twice._C"), "ran");
        user.key(Qt::Key_Return);
        VERIFY_CONTAINS(user.card(box.path("first/bin/python")), "twice");
    }
};

OPWRIGHT_SUITE(WizardFixesTest)

} // namespace opwright::test

#include "wizard_fixes_test.moc"
