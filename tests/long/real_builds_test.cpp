#include "core/base/json_values.h"
#include "tests/support/broken_tools.h"
#include "tests/support/logs.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// The builds of real DeepSpeed that take minutes. One environment goes through them in order.
class RealBuildsTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("my envé");

    /// Without a launcher, so that the precompiled header is used.
    static CliRun install(const QString& python, const QStringList& choices)
    {
        return runCli(QStringList{"install", "--python", python, "--accelerator", "cpu",
                                  "--launcher", "none", "--json"} +
                      choices);
    }

private Q_SLOTS:
    void pipCannotSeeATorchThatImports()
    {
        Command pip{m_python,
                    {"-m", "pip", "install", "--use-pep517", "--no-cache-dir",
                     "--no-binary=deepspeed", "deepspeed"},
                    here().cleanVariables()};
        pip.environment.insert("DS_BUILD_CPU_ADAM", "1");
        const ProcessResult outcome = runProgram(pip, CancelToken::never());
        QVERIFY(!outcome.succeeded());
        VERIFY_CONTAINS(outcome.output, "Unable to import torch");
        QCOMPARE(errorsOfLog(outcome.output.toUtf8()), QStringList{"build-isolation-hides-torch"});
        const CliRun install =
            runCli({"install", "--python", m_python, "--json", "--ops", "cpu_adam", "--yes"});
        VERIFY_STATUS(install, 0);
        QCOMPARE(install.ops().value("cpu_adam"), "ran");
    }

    void theCanaryProvesAToolchainAndChangesNothing()
    {
        hideGpus();
        const QString before = snapshotOf(m_box.path("my envé"));
        const CliRun check = runCli({"check", "--python", m_python, "--json", "--deep", "--arch",
                                     "8.0;9.0", "--cuda", wheelToolkit()});
        VERIFY_STATUS(check, 0);
        QCOMPARE(check.json["canary"]["state"], "loaded");
        QCOMPARE(snapshotOf(m_box.path("my envé")), before);
    }

    void everyOpThatIsReadyRuns()
    {
        const CliRun run = install(m_python, {"--ops", "all", "--yes"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().keys("ran"), run.ops().keys());
        QVERIFY(run.ops().size() >= 7);
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));
    }

    void eachCheckFailsOnAWrongResult()
    {
        setVariable("DS_ACCELERATOR", "cpu");
        VERIFY_CONTAINS(outputOf(m_python, {OPWRIGHT_SOURCE_DIR "/tests/python/test_checks.py"}),
                        "cpu_lion: op-wrong-result");
    }

    void theStockEngineWorksToo()
    {
        const CliRun run = install(m_python, {"--engine", "stock", "--ops", "fused_adam", "--yes"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops(), (States{{"fused_adam", "ran"}}));
    }

    void uvInstallsWhereThereIsNoPip()
    {
        const QString python = m_box.venv("no pip", qEnvironmentVariable("OPWRIGHT_TEST_PYTHON"));
        const QString packages = sitePackagesOf(python);
        const QStringList entries =
            entriesOf(sitePackagesOf(qEnvironmentVariable("OPWRIGHT_TEST_PYTHON")));
        for (const QString& entry : entries.filter(QRegularExpression("/(?!pip)[^/]+$")))
            QFile::link(entry, packages + '/' + QFileInfo(entry).fileName());
        const CliRun run = install(python, {"--ops", "cpu_adam", "--yes"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops(), (States{{"cpu_adam", "ran"}}));
        QCOMPARE(readFile(entriesOf(packages, "deepspeed-*").value(0) + "/INSTALLER"), "uv");
    }

    void anOpThatSetupDropsFailsAndTheCheckoutStaysUntouched()
    {
        const QString checkout = unpackedCheckout(m_box);
        const QString builder = checkout + "/op_builder/cpu/cpu_adam.py";
        writeFile(builder,
                  readFile(builder) + "\nCPUAdamBuilder.is_compatible = lambda *_: False\n");
        const QString before = snapshotOf(checkout) + snapshotOf(m_box.path("my envé"));
        const CliRun run =
            install(m_python, {"--source", checkout, "--ops", "cpu_adam,fused_adam", "--yes"});
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.ops(), (States{{"cpu_adam", "failed"}, {"fused_adam", "built"}}));
        QCOMPARE(run.causes(), (QStringList{"op-dropped", "some-ops-failed"}));
        QCOMPARE(snapshotOf(checkout) + snapshotOf(m_box.path("my envé")), before);
    }

    void aSetupThatTheFastEngineDoesNotKnowOffersTheStockOne()
    {
        const QString setup = m_box.path("checkout/setup.py");
        writeFile(setup, readFile(setup).replace("cmdclass=cmdclass", "cmdclass={}"));
        const CliRun run =
            install(m_python, {"--source", parentOf(setup), "--ops", "fused_adam", "--yes"});
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.causes(), QStringList{"fast-engine-unsupported"});
        VERIFY_CONTAINS(run.output, "--engine stock");
    }

    void aRunnerWithoutAGpuBuildsForTheTargetsThatItIsTold()
    {
        const CliRun told =
            runCli({"build", "--python", m_python, "--ops", "transformer_inference", "--arch",
                    "8.6", "--out", m_box.path("out"), "--yes", "--json"});
        VERIFY_STATUS(told, 0);
        QCOMPARE(readJson(told.json["wheel"].toString() + ".json").value("accelerator"), "cuda");
        QVERIFY(!told.errors.contains("fewer shortcuts"));
    }

    void lionIsCorrectedAndWithoutThatTheRestIsInstalled()
    {
        const QStringList words{"install", "--python", m_python, "--yes", "--json", "--ops"};
        const CliRun corrected = runCli(words + QStringList{"cpu_lion", "--deepspeed", "0.19.5"});
        VERIFY_STATUS(corrected, 0);
        QCOMPARE(corrected.ops(), (States{{"cpu_lion", "ran"}}));
        VERIFY_CONTAINS(corrected.errors, "Correct cpu_lion's AVX code");

        // The same fault, spelt so that the correction does not find it.
        outputOf("tar", {"-C", m_box.path(), "-xf", downloadedSource("0.19.5")});
        const QString header = m_box.path("deepspeed-0.19.5/csrc/includes/cpu_lion.h");
        writeFile(header, readFile(header).replace("= -1.0f;", "= -1.f;"));
        const QStringList faulty =
            words + QStringList{"cpu_lion,cpu_adagrad", "--source", m_box.path("deepspeed-0.19.5")};
        const CliRun undone = runCli(faulty);
        VERIFY_STATUS(undone, 1);
        QVERIFY(undone.json["rolled_back"].toBool());
        const CliRun rest = runCli(faulty + QStringList{"--skip-failed"});
        VERIFY_STATUS(rest, 1);
        QCOMPARE(rest.ops(), (States{{"cpu_adagrad", "ran"}, {"cpu_lion", "failed"}}));
        QVERIFY(!rest.errors.contains("compiled:"));
        QCOMPARE(runCli({"verify", "--python", m_python, "--json"}).ops(),
                 (States{{"cpu_adagrad", "ran"}}));
    }
};

OPWRIGHT_SUITE(RealBuildsTest)

} // namespace opwright::test

#include "real_builds_test.moc"
