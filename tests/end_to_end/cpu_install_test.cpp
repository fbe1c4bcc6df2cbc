#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// One environment goes through these steps in order.
class CpuInstallTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("my envé");

    static CliRun install(const QString& python, const QStringList& choices)
    {
        return runCli(QStringList{"install", "--python", python, "--accelerator", "cpu", "--json"} +
                      choices);
    }

    QString runScript(const QString& name) const
    {
        setVariable("DS_ACCELERATOR", "cpu");
        return outputOf(m_python, {OPWRIGHT_SOURCE_DIR "/tests/python/" + name});
    }

private Q_SLOTS:
    void nothingChangesWithoutConsent()
    {
        const QString before = snapshotOf(m_box.path());
        const CliRun run = install(m_python, {"--ops", "cpu_adam"});
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.causes(), QStringList{"consent-missing"});
        VERIFY_CONTAINS(run.errors, "ninja");
        QCOMPARE(snapshotOf(m_box.path()), before);
    }

    void cpuAdamComesFromTheIndexAndRunsDespiteStraySettings()
    {
        const KeptVariables kept;
        setVariable("DS_BUILD_OPS", "1");
        setVariable("DS_BUILD_CPU_LION", "1");
        setVariable("TORCH_CUDA_ARCH_LIST", "9.0a");
        setVariable("PIP_TARGET", m_box.path("elsewhere"));
        const CliRun run = install(m_box.path("my envé"), {"--ops", "cpu_adam", "--yes"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops(), (States{{"cpu_adam", "ran"}}));
        QCOMPARE(runCli({"verify", "--python", m_python, "--json"}).ops(), run.ops());
        QVERIFY(readFile(run.json["log"].toString()).contains("[cpu_adam] linked"));
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/torch"));
    }

    void theReportHasTheProofAndTheBuildsLog()
    {
        const QString bundle = m_box.path("report.zip");
        const CliRun run = runCli({"report", "--python", m_python, "--out", bundle, "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.json["report"]["proof"]["ops"][0]["state"], "ran");
        VERIFY_CONTAINS(run.json["report"]["command"].toString(), " --ops cpu_adam --deepspeed ");
        outputOf(m_python, {"-m", "zipfile", "-e", bundle, m_box.path("report")});
        VERIFY_CONTAINS(readFile(m_box.path("report/report.md")), "| cpu_adam | installed, ran |");
        QByteArray logs;
        for (const QString& log : entriesOf(m_box.path("report/logs")))
            logs += readFile(log);
        QVERIFY(logs.contains("[cpu_adam] linked"));
    }

    void recommendedIsEnoughToTrain()
    {
        const CliRun run = install(m_python, {"--yes"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.errors, "[cpu_adam] cached");
        const QString output = runScript("train_step.py");
        VERIFY_CONTAINS(output, "trained with FusedAdam");
        VERIFY_CONTAINS(output, "trained with DeepSpeedCPUAdam");
    }

    void anOpThatWasNotBuiltIsNotCompiledToProveIt()
    {
        const CliRun run = runCli({"verify", "--python", m_python, "--ops", "cpu_lion", "--json"});
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.causes().value(0), "op-not-prebuilt");
    }

    void eachCheckFailsOnAWrongResult()
    {
        VERIFY_CONTAINS(runScript("test_checks.py"), "cpu_adam: op-wrong-result");
    }

    void aDamagedModuleFailsVerification()
    {
        QFile::resize(
            entriesOf(sitePackagesOf(m_python) + "/deepspeed/ops/adam", "fused_adam*.so").value(0),
            10);
        const CliRun run =
            runCli({"verify", "--python", m_python, "--ops", "fused_adam,cpu_adam", "--json"});
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.ops(), (States{{"cpu_adam", "ran"}, {"fused_adam", "failed"}}));
    }
};

OPWRIGHT_SUITE(CpuInstallTest)

} // namespace opwright::test

#include "cpu_install_test.moc"
