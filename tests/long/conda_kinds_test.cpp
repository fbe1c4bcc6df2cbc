#include "core/discovery/environment_probe.h"
#include "core/python/package_tools.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// The other ways in which people meet conda-forge's torch.
class CondaKindsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_pixiPython = m_box.path("project/.pixi/envs/default/bin/python");

private Q_SLOTS:
    void aPixiProject()
    {
        const QString pixi = parentOf(providedPython("pixi")) + "/pixi";
        outputOf(pixi, {"init", m_box.path("project")});
        outputOf(pixi, {"add", "--manifest-path", m_box.path("project/pixi.toml"), "python=3.12",
                        "pytorch=2.10.0=cpu*"});
        // conda would change it behind pixi's lock file.
        QCOMPARE(condaInstaller({.programs = {.conda = "conda"}},
                                probeEnvironment(m_pixiPython, here(), ProbeDepth::Files)),
                 QStringList());
        const CliRun run =
            runCli({"install", "--python", m_pixiPython, "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
        const CliRun deep = runCli({"check", "--python", m_pixiPython, "--deep", "--json"});
        QCOMPARE(deep.json["canary"]["state"], "ran");
    }

    void aPythonInWhichDistutilsDoesNotImport()
    {
        const QString python = m_box.venvOver("layer", m_pixiPython);
        QVERIFY(
            !runProgram({python, {"-c", "import distutils"}}, CancelToken::never()).succeeded());
        const CliRun run = runCli({"install", "--python", python, "--ops", "cpu_adam",
                                   "--deepspeed", "0.16.4", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
        outputOf(python, {"-c", "import deepspeed"});
    }

    void theCudaBuildOfTorch()
    {
        const QString python = m_box.venvOver("cuda", providedPython("conda-cuda-torch"));
        hideGpus();
        const CliRun run = runCli({"install", "--python", python, "--ops", "fused_adam", "--arch",
                                   "8.0", "--fix", "--yes", "--json"});
        removeOwnTools();
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("fused_adam"), "loaded");
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));
    }
};

OPWRIGHT_SUITE(CondaKindsTest)

} // namespace opwright::test

#include "conda_kinds_test.moc"
