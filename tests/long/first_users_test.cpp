#include "core/store/own_tools.h"
#include "tests/support/broken_tools.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace opwright::test {

/// The stacks of the reports that Opwright was started for, led only by its own advice. A script
/// stands in for nvidia-smi.
class FirstUsersTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    static QString commandOfFix(const CliRun& run, const QString& part)
    {
        for (const QJsonValue finding : run.json["findings"].toArray()) {
            for (const QJsonValue fix : finding["fixes"].toArray()) {
                if (fix["command"].toString().contains(part))
                    return fix["command"].toString();
            }
        }
        return {};
    }

    /// Python 3.8's own venv, with its setuptools 56, torch 1.11 and DeepSpeed 0.6.1.
    QString oldVenv() const
    {
        QString python = m_box->venvOver("env", providedPython("torch-1.11"));
        outputOf(python,
                 {"-m", "pip", "install", "--no-deps", "--no-build-isolation", "deepspeed==0.6.1"});
        return python;
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        hideGpus();
        setVariable("PATH", m_box->path("bin") + ':' + qEnvironmentVariable("PATH"));
        m_box->script("bin/nvidia-smi", "exit 9");
    }

    void cleanup()
    {
        removeOwnTools();
        m_box.reset();
    }

    void anOldVenvGetsItsOpAndIsToldOfTheNewRelease()
    {
        const QString python = oldVenv();
        QCOMPARE(outputOf(python, {"-c", "import setuptools; print(setuptools.__version__)"}),
                 "56.0.0");
        QVERIFY(runCli({"check", "--python", python, "--json"})
                    .causes()
                    .contains("deepspeed-release-changes"));
        const CliRun run =
            runCli({"install", "--python", python, "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));
    }

    void asyncIoBuildsForTheCpuWithAnOldTorch()
    {
        const QString python = m_box->venvOver("env", providedPython("torch-1.13"));
        const CliRun run = runCli({"install", "--python", python, "--ops", "async_io",
                                   "--accelerator", "cpu", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("async_io"), "ran");
    }

    void itsMissingHeadersAreFetched()
    {
        const QStringList install{"install",  "--python", oldVenv(), "--ops",
                                  "cpu_adam", "--yes",    "--json"};
        const QStringList launcher =
            hiding(*m_box, {parentOf(providedPython("python-3.8")) + "/../include/python3.8"});
        if (runCli({"--version"}, launcher).status != 0)
            QSKIP("This system allows no mount namespace to hide the headers in.");
        const CliRun broken = runCli(install, launcher);
        QVERIFY2(broken.causes().contains("python-headers-missing"), qUtf8Printable(broken.output));
        QCOMPARE(commandOfFix(broken, "python3.8-dev"), "");
        const CliRun fixed = runCli(install + QStringList{"--fix"}, launcher);
        VERIFY_STATUS(fixed, 0);
        QCOMPARE(fixed.ops().value("cpu_adam"), "ran");
        QCOMPARE(entriesOf(ownTools(here(), "python-3.8.*").value(0)).size(), 2); // With its mark.
    }

    void withCuda11TheCpuOptimizersRunAndTheRestHasARoute()
    {
        m_box->script("bin/nvidia-smi", "echo 'NVIDIA A100-SXM4-40GB, 8.0, 535.104.05'");
        setVariable("CUDA_VISIBLE_DEVICES", "0");
        const QString python = m_box->venvOver("env", providedPython("torch-1.13"));
        const CliRun all =
            runCli({"install", "--python", python, "--ops", "all", "--yes", "--json"});
        VERIFY_STATUS(all, 1);
        for (const char* op : {"cpu_adam", "cpu_adagrad", "cpu_lion"})
            QVERIFY2(all.ops().value(op) == "ran", qUtf8Printable(all.output.left(3000)));
        VERIFY_CONTAINS(all.output, "Training needs fused_adam");
        QVERIFY2(!all.errors.contains("fewer shortcuts"), qUtf8Printable(all.errors));

        const QStringList fusedAdam{"install",    "--python", python,  "--ops",
                                    "fused_adam", "--yes",    "--json"};
        const QString advice = commandOfFix(runCli(fusedAdam), "--new-env");
        const CliRun elsewhere =
            runCli(QProcess::splitCommand(advice).mid(1) + QStringList{"--yes", "--json"},
                   {"env", "--chdir", m_box->path()});
        VERIFY_STATUS(elsewhere, 0);
        QCOMPARE(elsewhere.ops().value("fused_adam"), "loaded");

        const CliRun here = runCli(fusedAdam + QStringList{"--fix", "--allow", "torch"});
        VERIFY_STATUS(here, 0);
        QCOMPARE(here.ops().value("fused_adam"), "loaded");
    }

    void aRunnerWithTritonAndNoGpuBuildsAndInstallsTheReleaseThatItNamed()
    {
        const QString python = m_box->venvOver("env", providedPython("torch-2.6"));
        const QStringList build{"build",
                                "--python",
                                python,
                                "--deepspeed",
                                "0.16.4",
                                "--arch",
                                "7.5;8.0",
                                "--out",
                                m_box->path("out"),
                                "--cuda",
                                parentOf(parentOf(providedPython("cuda-12.6"))),
                                "--yes",
                                "--json",
                                "--ops"};
        VERIFY_CONTAINS(runCli(build + QStringList{"all", "--dry-run"}).output,
                        "bf16-redefinition");
        const CliRun built = runCli(build + QStringList{"transformer_inference", "--fix"});
        VERIFY_STATUS(built, 0);
        VERIFY_CONTAINS(built.json["wheel"].toString(), "/deepspeed-0.16.4+");
        const CliRun install = runCli({"install", "--python", python, "--wheel",
                                       built.json["wheel"].toString(), "--yes", "--json"});
        VERIFY_STATUS(install, 0);
        QCOMPARE(install.ops().value("transformer_inference"), "loaded");
        // clang does not know the layout of conda's toolkit by itself.
        VERIFY_STATUS(runCli(build + QStringList{"fused_adam", "--compiler", "portable"}), 0);
    }
};

OPWRIGHT_SUITE(FirstUsersTest)

} // namespace opwright::test

#include "first_users_test.moc"
