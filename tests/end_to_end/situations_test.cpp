#include "tests/support/broken_tools.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Set-ups from users' reports. The one with another version's Python.h is in the verdict table.
class SituationsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");

    CliRun run(const QString& command, const QStringList& choices) const
    {
        return runCli(QStringList{command, "--python", m_python, "--json"} + choices);
    }

    static QString causeOf(const CliRun& check, const QString& name)
    {
        for (const QJsonValue op : check.json["ops"].toArray()) {
            if (op["name"] == name)
                return op["findings"][0]["cause"].toString();
        }
        return {};
    }

private Q_SLOTS:
    void init() { m_box.startOver(); }

    void oldPipHabitsAndBrokenToolsCannotHurt()
    {
        THOROUGH_ONLY;
        const QString python = m_box.venvLacking("habits", {"hjson", "cpuinfo", "py_cpuinfo"});
        m_box.write("habits/pip.conf", "[global]\nglobal-option = build_ext -j8\n");
        setVariable("PIP_GLOBAL_OPTION", "build_ext -j8");
        m_box.script("bin/cmake", "exec python3 -c 'from cmake_is_gone import cmake'");
        m_box.script("bin/nvcc", "exec /gone/bin/nvcc");
        setVariable("PATH", m_box.path("bin") + ':' + qEnvironmentVariable("PATH"));
        const CliRun install =
            runCli({"install", "--python", python, "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(install, 0);
        QVERIFY2(!install.errors.contains(".tar.gz"), qUtf8Printable(install.errors));
    }

    void aMissingProfilerHeaderBlocksJustItsOps()
    {
        THOROUGH_ONLY;
        const QStringList choices{"--arch", "9.0", "--compiler", bareCompiler(m_box), "--cuda"};
        const auto whole = run("check", choices + QStringList{wheelToolkit()}).ops("verdict");
        const CliRun check = run(
            "check", choices + QStringList{toolkitWithout(m_box, "include/cuda_profiler_api.h")});
        QStringList blocked = whole.keys("ready");
        blocked.removeIf(
            [&](const QString& op) { return check.ops("verdict").value(op) == "ready"; });
        QCOMPARE(blocked,
                 (QStringList{"stochastic_transformer", "transformer", "transformer_inference"}));
        QCOMPARE(causeOf(check, "transformer"), "cuda-header-missing");
    }

    void aRunnerWithoutAGpuIsAskedForItsTargets()
    {
        m_box.script("bin/nvidia-smi", "exit 9");
        setVariable("PATH", m_box.path("bin") + ':' + qEnvironmentVariable("PATH"));
        const QStringList choices{"--ops", "transformer_inference", "--out", m_box.path("out"),
                                  "--yes"};
        const CliRun unsure = run("build", choices);
        VERIFY_STATUS(unsure, 1);
        QVERIFY(unsure.causes().contains("no-gpu-at-build-time"));
        VERIFY_STATUS(run("build", choices + QStringList{"--arch", "8.6", "--dry-run"}), 0);
    }

    void eachAlarmingLineGetsItsOwnReason()
    {
        const QStringList choices{"--deepspeed", "0.19.5",
                                  "--arch",      "9.0",
                                  "--compiler",  bareCompiler(m_box),
                                  "--cuda",      toolkitWithout(m_box, "lib/libcufile.so.0")};
        const CliRun check = run("check", choices);
        VERIFY_STATUS(check, 0);
        QCOMPARE(causeOf(check, "async_io"), "libaio-missing");
        QCOMPARE(causeOf(check, "evoformer_attn"), "cutlass-missing");
        QCOMPARE(causeOf(check, "sparse_attn"), "triton-incompatible");
        VERIFY_CONTAINS(check.output, "cufile-link-failure");
        VERIFY_CONTAINS(
            runCli(QStringList{"check", "--all-ops", "--python", m_python} + choices).output,
            "Plain training needs only these ops");
    }

    void theCanaryCatchesWhatOnlyLoadingShows()
    {
        setVariable("CFLAGS", "-D_GLIBCXX_USE_CXX11_ABI=0");
        VERIFY_STATUS(run("check", {"--accelerator", "cpu"}), 0);
        const CliRun check = run("check", {"--accelerator", "cpu", "--deep"});
        VERIFY_STATUS(check, 1);
        VERIFY_CONTAINS(check.json["canary"]["detail"].toString(), "undefined symbol");
        QCOMPARE(check.ops("verdict").keys("ready"), QStringList());
    }
};

OPWRIGHT_SUITE(SituationsTest)

} // namespace opwright::test

#include "situations_test.moc"
