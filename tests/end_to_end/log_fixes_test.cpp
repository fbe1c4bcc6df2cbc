#include "tests/support/logs.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Each breaks an environment, has a real command fail in it, fixes it from that output alone, and
/// runs the command again.
class LogFixesTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvLacking("env", {"hjson", "cpuinfo", "py_cpuinfo", "ninja"});

    static ProcessResult run(const QString& python, const QStringList& arguments)
    {
        Command command{python, arguments, here().cleanVariables(), "/"};
        command.environment.insert("TORCH_EXTENSIONS_DIR",
                                   qEnvironmentVariable("TORCH_EXTENSIONS_DIR"));
        // Only the environment's own ninja counts.
        command.environment.insert("PATH", parentOf(python) + ':' + qEnvironmentVariable("TOOLS"));
        return runProgram(command, CancelToken::never());
    }

    void verifyFixed(const QString& cause, const QString& python,
                     const QStringList& arguments) const
    {
        const ProcessResult broken = run(python, arguments);
        QVERIFY2(!broken.succeeded(), qUtf8Printable(broken.output));
        const CliRun fix = runCli({"diagnose", m_box.write("failure.log", broken.output),
                                   "--python", python, "--fix", "--yes", "--json"});
        VERIFY_STATUS(fix, 0);
        QVERIFY2(fix.causes().value(0) == cause,
                 qUtf8Printable(fix.causes().join(' ') + broken.output));
        QCOMPARE(fix.json["applied"][0]["cause"], cause);
        const ProcessResult mended = run(python, arguments);
        QVERIFY2(mended.succeeded(), qUtf8Printable(mended.output));
        QCOMPARE(errorsOfLog(mended.output.toUtf8()), QStringList());
    }

private Q_SLOTS:
    void initTestCase()
    {
        makeFolder(m_box.path("tools"));
        for (const QString& program : entriesOf("/usr/bin")) {
            if (!program.endsWith("/ninja"))
                QFile::link(program, m_box.path("tools") + program.mid(8));
        }
        setVariable("TOOLS", m_box.path("tools"));
        setVariable("TORCH_EXTENSIONS_DIR", m_box.path("jit"));
        const CliRun install =
            runCli({"install", "--python", m_python, "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(install, 0);
        QCOMPARE(errorsOfLog(readFile(install.json["log"].toString())), QStringList());
    }

    void aPackageIsMissingOrWrong_data()
    {
        QTest::addColumn<QString>("pip");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* cause, const char* pip, const char* code) {
            QTest::newRow(cause) << pip << code;
        };
        row("pydantic-mismatch", "install pydantic<2", "import deepspeed");
        row("python-package-missing", "uninstall -y hjson", "import deepspeed");
        row("py-cpuinfo-missing", "uninstall -y py-cpuinfo",
            "import deepspeed.ops.adam as adam, torch\n"
            "adam.DeepSpeedCPUAdam([torch.ones(2, requires_grad=True)])");
        row("ninja-missing", "uninstall -y ninja",
            "from torch.utils import cpp_extension; cpp_extension.verify_ninja_availability()");
        row("dskernels-missing", "list",
            "from deepspeed.ops.op_builder.ragged_ops import RaggedOpsBuilder as B; "
            "B().extra_ldflags()");
    }

    void aPackageIsMissingOrWrong()
    {
        QFETCH(QString, pip);
        QFETCH(QString, code);
        THOROUGH_ONLY_IF(!pip.contains("pydantic") && !pip.contains("hjson"));
        outputOf(m_python, QStringList{"-m", "pip"} + pip.split(' '));
        verifyFixed(QTest::currentDataTag(), m_python, {"-c", code});
    }

    void pipHasNothingToBuildWith()
    {
        THOROUGH_ONLY;
        outputOf(Sandbox::systemPython(), {"-m", "venv", m_box.path("bare")});
        const QString python = m_box.path("bare/bin/python");
        outputOf(python, {"-m", "pip", "uninstall", "-y", "setuptools"});
        verifyFixed("build-tools-missing", python,
                    {"-m", "pip", "install", "-v", "--no-build-isolation", "--no-deps",
                     "--no-cache-dir", "deepspeed==0.16.4"});
    }

    void aRunWaitsForAKilledBuildsLock()
    {
        outputOf("touch", {"-d", "yesterday", m_box.write("jit/small/lock", "")});
        const QString code =
            "import faulthandler, os, sys\n"
            "from torch.utils.cpp_extension import load\n"
            "if os.path.exists(sys.argv[2]): faulthandler.dump_traceback_later(3, exit=True)\n"
            "load('small', [sys.argv[1]], is_python_module=False, verbose=True)";
        verifyFixed("stale-jit-lock", m_python,
                    {"-c", code, m_box.write("small.cpp", "int one() { return 1; }"),
                     m_box.path("jit/small/lock")});
    }

    void theReportOfAHealthyInstallIsNoError()
    {
        const ProcessResult report = run(m_python, {"-m", "deepspeed.env_report"});
        VERIFY_CONTAINS(report.output, "DeepSpeed general environment info");
        QCOMPARE(errorsOfLog(report.output.toUtf8()), QStringList());
    }
};

OPWRIGHT_SUITE(LogFixesTest)

} // namespace opwright::test

#include "log_fixes_test.moc"
