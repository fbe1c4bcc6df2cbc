#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QTcpServer>

namespace opwright::test {

/// conda-forge's torch, whose headers and libraries lie outside its package.
class CondaTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = providedPython("conda-torch");

private Q_SLOTS:
    void theRecommendedOpsRunAndTheLauncherTrainsWithThem()
    {
        const CliRun run = runCli({"install", "--python", m_python, "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().keys("ran"),
                 (QStringList{"cpu_adam", "deepspeed_shm_comm", "fused_adam"}));
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));

        QTcpServer unused;
        unused.listen(QHostAddress::LocalHost);
        const QString port = QString::number(unused.serverPort());
        unused.close();
        const QString output =
            outputOf(parentOf(m_python) + "/deepspeed",
                     {"--master_port", port, OPWRIGHT_SOURCE_DIR "/tests/python/train_step.py"});
        VERIFY_CONTAINS(output, "trained with DeepSpeedCPUAdam");
    }

    void aVenvThatSeesItsPackagesBuildsToo()
    {
        outputOf(m_python,
                 {"-m", "venv", "--without-pip", "--system-site-packages", m_box.path("venv")});
        const CliRun run = runCli(
            {"install", "--python", m_box.path("venv"), "--ops", "cpu_adam", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
        VERIFY_CONTAINS(run.errors, "Leave the DeepSpeed in " + sitePackagesOf(m_python));
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));
    }

    void cleanupTestCase()
    {
        VERIFY_STATUS(runCli({"rollback", "--python", m_python, "--yes"}), 0);
    }
};

OPWRIGHT_SUITE(CondaTest)

} // namespace opwright::test

#include "conda_test.moc"
