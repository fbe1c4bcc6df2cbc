#include "core/base/lists.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QProcess>
#include <QTest>
#include <csignal>

namespace opwright::test {

/// `run` and `env` give any command the environment and the toolchain.
class RunCommandTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("my env");

    QStringList running(const QStringList& words,
                        const QStringList& choices = {"--accelerator", "cpu"}) const
    {
        return QStringList{"run", "--python", m_python} + choices + QStringList{"--"} + words;
    }

private Q_SLOTS:
    void wordsInputAndStatusPassThrough()
    {
        const QString script = "import sys; print(sys.executable, sys.argv[1:], input()); "
                               "print('aside', file=sys.stderr); sys.exit(7)";
        QProcess process;
        process.start(OPWRIGHT_PROGRAM, running({"python", "-c", script, "--json", "$a b", ""}));
        process.write("typed\n");
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.readAllStandardOutput(),
                 (m_python + " ['--json', '$a b', ''] typed\n").toUtf8());
        QCOMPARE(process.readAllStandardError(), "aside\n");
        QCOMPARE(process.exitCode(), 7);
        VERIFY_STATUS(runCli(running({"no-such-program"})), 127);
    }

    void withoutTorchTheCommandRunsAndNoPackageIsOffered()
    {
        const CliRun run = runCli({"run", "--python", m_box.venv("bare"), "--", "python", "-V"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.errors, "has no torch");
        QVERIFY2(!run.errors.contains("opwright install"), qUtf8Printable(run.errors));
    }

    void aSignalReachesTheCommand()
    {
        QProcess process;
        process.start(OPWRIGHT_PROGRAM,
                      running({"python", "-uc",
                               "import signal, sys; signal.signal(15, lambda *_: sys.exit(9)); "
                               "print('waiting'); signal.pause()"}));
        QVERIFY(process.waitForReadyRead(120'000));
        process.terminate();
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 9);

        process.start(OPWRIGHT_PROGRAM, running({"sh", "-c", "kill -USR1 $$"}));
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
    }

    void aFailureIsExplained()
    {
        const CliRun run = runCli(running(
            {"sh", "-c",
             "echo 'op.cpp:1:10: fatal error: Python.h: No such file or directory' >&2; exit 3"}));
        VERIFY_STATUS(run, 3);
        VERIFY_CONTAINS(run.errors, "headers");
    }

    void aShellGetsTheSameVariables()
    {
        setVariable("SHELL", "/bin/bash");
        const QString lines = runCli({"env", "--python", m_python, "--accelerator", "cpu"}).output;
        const QString show = "command -v python; printenv CXX VIRTUAL_ENV MAX_JOBS PYTHONPATH";
        const QString shown = outputOf("bash", {"-c", lines + '\n' + show});
        QCOMPARE(shown, runCli(running({"bash", "-c", show})).output.trimmed());
        QVERIFY(shown.startsWith(m_python));
    }

    void runTimeCompilersAreTried()
    {
        const auto works = [&] {
            QMap<QString, bool> found;
            for (const QJsonValue each : runCli({"verify", "--all", "--python", m_python, "--json"})
                                             .json["run_time_compilers"]
                                             .toArray())
                found[each["name"].toString()] = each["works"].toBool();
            return found;
        };
        QVERIFY(works().value("torch.compile"));
        const KeptVariables kept;
        setVariable("CXX", m_box.script("broken", "echo 'error: no licence' >&2; exit 1"));
        QVERIFY(!works().value("torch.compile", true));
    }

    /// Its flags are those of a script from 2020, and neither today's torch nor nvcc takes them.
    void oldKernelsCompileWithNoToolOnThePath()
    {
        const QString script = m_box.write("kernels.py", R"(
import ctypes, shutil, sys
from torch.utils.cpp_extension import load_inline
code = """
#include <c10/util/C++17.h>
extern "C" int answer() { return 42; }
"""
load_inline("old", code, "__global__ void kernel() {}", extra_cflags=["-std=c++14"], build_directory=sys.argv[1],
            extra_cuda_cflags=["-gencode", "arch=compute_35,code=sm_35"], is_python_module=False, no_implicit_headers=True)
print(ctypes.CDLL(sys.argv[1] + "/old.so").answer())
)");
        makeFolder(m_box.path("built"));
        const QStringList bare{"env", "-u", "CUDA_HOME", "-u",
                               "CXX", "-u", "CC",        "PATH=" + m_box.path("empty")};
        const QStringList words{"python", script, m_box.path("built")};
        const CliRun run = runCli(running(words, {"--arch", "9.0"}), bare);
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.output, "42\n");
        VERIFY_CONTAINS(readText(m_box.path("built/build.ninja")), "sm_90");
        // gcc is passed over if it cannot find its assembler.
        VERIFY_CONTAINS(readText(m_box.path("built/build.ninja")), "/usr/bin/g++");
    }
};

OPWRIGHT_SUITE(RunCommandTest)

} // namespace opwright::test

#include "run_command_test.moc"
