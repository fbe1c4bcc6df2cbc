#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class WindowsOwnPythonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMachineWithoutPythonGetsOneThatMakesEnvironments()
    {
        THOROUGH_ONLY;
        const Sandbox box;
        setVariable("OPWRIGHT_PYTHON_PATH", box.path("none"));
        // With no index, the job ends before it downloads torch.
        setVariable("PIP_NO_INDEX", "1");
        const QStringList install{"install", "--new-env", box.path("env"), "--yes", "--json"};
        QCOMPARE(runCli(install).causes(), QStringList{"no-suitable-python"});
        const CliRun fixed = runCli(install + QStringList{"--fix"});
        QVERIFY2(pathExists(here().pythonsFolder() + "/python-3.12/.complete"),
                 qUtf8Printable(fixed.errors.right(1500) + fixed.output));
        const CliRun planned = runCli(install + QStringList{"--dry-run"});
        VERIFY_STATUS(planned, 0);
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);

        outputOf(here().pythonsFolder() + "/python-3.12/python.exe",
                 {"-m", "venv", box.path("env")});
        QCOMPARE(outputOf(box.path("env/Scripts/python.exe"),
                          {"-c", "import ctypes, pip, ssl, sys; print(sys.version_info[:2])"}),
                 "(3, 12)");
    }
};

OPWRIGHT_SUITE(WindowsOwnPythonTest)

} // namespace opwright::test

#include "windows_own_python_test.moc"
