#include "core/store/journal.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

#include <QDir>

namespace opwright::test {

/// No stand-in: real Windows CPython, torch, DeepSpeed and the portable compiler.
class WindowsPortableTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("my env (1) & 环境");
    QString m_packages = sitePackagesOf(m_python);
    QStringList m_before = entriesOf(m_packages);

private Q_SLOTS:
    void initTestCase()
    {
        setVariable("OPWRIGHT_HOME", m_box.path("家 & (home)"));
        // Neither git nor bash is on it.
        setVariable("PATH", here().places.programs.first());
        // Python reads this in the code page, in which it is valid.
        writeFile(m_packages + "/torch.pth", "# caf\xe9\n" + readFile(m_packages + "/torch.pth"));
    }

    void cpuAdamIsBuiltAndProvenWithoutVisualStudio()
    {
        const CliRun run =
            runCli({"install", "--python", m_python, "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.errors, "Download the portable compiler");
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
    }

    void zeroOffloadMatchesAdamW()
    {
        setVariable("USE_LIBUV", "0");
        const QString output =
            outputOf(m_python, {"-B", OPWRIGHT_SOURCE_DIR "/tests/python/train_like_torch.py"});
        VERIFY_CONTAINS(output, "matches AdamW");
        qInfo().noquote() << output.trimmed().section('\n', -1);
    }

    void itsLauncherStarts()
    {
        const Command report{.program = "cmd",
                             .arguments = {"/d", "/c", "ds_report.bat", "--hide_operator_status"},
                             .directory = parentOf(m_python)};
        VERIFY_CONTAINS(runProgram(report, CancelToken::never()).output, "deepspeed install path");
    }

    void theThinHeadersDoWhatTorchDoes()
    {
        THOROUGH_ONLY;
        QCOMPARE(testThinProbe(m_box, m_python, "portable"), "passed");
    }

    void aModuleThatAPythonHoldsIsFoundBeforeInstalling()
    {
        const QString module = m_packages + "/deepspeed/ops/held.pyd";
        writeFile(module, readFile(parentOf(Sandbox::systemPython()) + "/DLLs/select.pyd"));
        // A new package is what makes Opwright look at the environment again.
        makeFolder(m_packages + "/changed");
        const QStringList install{"install", "--python", m_python, "--dry-run", "--json"};
        {
            ChildProcess holder(
                {m_python,
                 {"-u", "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1]); print(); input()",
                  module}},
                CancelToken::never());
            QCOMPARE(holder.nextLine(), QString());
            const CliRun held = runCli(install);
            VERIFY_STATUS(held, 1);
            QVERIFY(held.causes().contains("files-in-use"));
        }
        VERIFY_STATUS(runCli(install), 0);
        QVERIFY(QFile::remove(module) && QDir().rmdir(m_packages + "/changed"));
    }

    void rollbackWaitsForAScannerAndRestoresTheEnvironment()
    {
        const QString script =
            "import sys, time; file = open(sys.argv[1]); print(); "
            "import os\nwhile os.path.exists(sys.argv[2]): time.sleep(0.05)\ntime.sleep(3)";
        // It lets go 3 seconds after the rollback has begun.
        ChildProcess scanner({Sandbox::systemPython(),
                              {"-u", "-c", script, m_packages + "/deepspeed/__init__.py",
                               Journal::folder(m_packages, Journal::Last)}},
                             CancelToken::never());
        QCOMPARE(scanner.nextLine(), QString());
        VERIFY_STATUS(runCli({"rollback", "--python", m_python, "--yes"}), 0);
        QCOMPARE(entriesOf(m_packages), m_before);
        QVERIFY(!QFile::exists(parentOf(m_python) + "/ds_report.bat"));
    }
};

OPWRIGHT_SUITE(WindowsPortableTest)

} // namespace opwright::test

#include "windows_portable_test.moc"
