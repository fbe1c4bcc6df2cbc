#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

class PortableTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");

private Q_SLOTS:
    void theThinHeadersDoWhatTorchsOwnDo()
    {
        QCOMPARE(testThinProbe(m_box, m_python, "g++"), "passed");
        QCOMPARE(testThinProbe(m_box, m_python, "portable"), "passed");
    }

    void itBuildsProvesAndTrainsWithoutAnyOtherCompiler()
    {
        THOROUGH_ONLY;
        hideGpus();
        setVariable("PATH", m_box.path("bin"));
        makeFolder(m_box.path("bin"));
        for (const QString name : {"bash", "ninja", "mv", "uname", "lscpu", "df"})
            QFile::link("/bin/" + name, m_box.path("bin/" + name));
        const QStringList choices{"--python", m_python, "--compiler", "portable", "--json"};
        const CliRun run = runCli(QStringList{"install", "--yes"} + choices);
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops(), (QMap<QString, QString>{{"cpu_adam", "ran"}, {"fused_adam", "ran"}}));
        VERIFY_CONTAINS(
            outputOf(m_python, {OPWRIGHT_SOURCE_DIR "/tests/python/train_like_torch.py"}),
            "matches AdamW");

        const CliRun check = runCli(QStringList{"check", "--deep"} + choices);
        VERIFY_STATUS(check, 0);
        QCOMPARE(check.json["canary"]["state"], "ran");
        QCOMPARE(check.ops("verdict").value("deepspeed_shm_comm"), "unsupported");
    }
};

OPWRIGHT_SUITE(PortableTest)

} // namespace opwright::test

#include "portable_test.moc"
