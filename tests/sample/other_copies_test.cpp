#include "tests/support/sample.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"

#include <QDir>

namespace opwright::test {

/// Another DeepSpeed, or another index, is never taken for the one that was asked for.
class OtherCopiesTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sample m_sample;

    CliRun installFromIndex() const
    {
        return m_sample.run({"install", "--accelerator", "cpu", "--ops", "cpu_lion", "--yes"});
    }

private Q_SLOTS:
    void init() { m_sample.startOver(); }

    void theProofIsAboutTheInstalledFilesWhateverPythonPathLeadsTo()
    {
        VERIFY_STATUS(m_sample.install("cpu_lion"), 0);
        const QString other = m_sample.box.path("other");
        makeFolder(other);
        outputOf("cp", {"-r", m_sample.packages + "/deepspeed", other});
        const QStringList untouched = treeListing(other);
        setVariable("PYTHONPATH", other);

        const CliRun sound = m_sample.run({"verify"});
        VERIFY_STATUS(sound, 0);
        QCOMPARE(sound.causes(), QStringList{"package-shadowed"});

        m_sample.setFactor("cpu_lion", "2");
        const CliRun wrong = m_sample.install("cpu_lion");
        QCOMPARE(wrong.ops(), (States{{"cpu_lion", "failed"}}));
        QCOMPARE(treeListing(other), untouched);

        QFile::resize(m_sample.packages + "/deepspeed/ops/lion/cpu_lion_op.so", 10);
        QCOMPARE(m_sample.run({"verify"}).ops(), (States{{"cpu_lion", "failed"}}));

        setVariable("PYTHONPATH", ".");
        const CliRun relative =
            runCli({"check", "--python", m_sample.python, "--json"}, {"env", "--chdir", other});
        QVERIFY2(relative.causes().contains("package-shadowed"), qUtf8Printable(relative.output));
    }

    void aRequirementThatPythonPathHidesStopsTheInstall()
    {
        m_sample.box.write("site/pydantic-1.10.dist-info/METADATA",
                           "Name: pydantic\nVersion: 1.10\n");
        setVariable("PYTHONPATH", m_sample.box.path("site"));
        const CliRun run = m_sample.install("cpu_lion");
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.causes().value(0), "package-shadowed");
        VERIFY_CONTAINS(run.output, "out of PYTHONPATH");
    }

    void eachIndexGivesItsOwnSource()
    {
        m_sample.publishIn("public");
        VERIFY_STATUS(installFromIndex(), 0);
        m_sample.setFactor("cpu_lion", "2");
        m_sample.publishIn("company");
        QCOMPARE(installFromIndex().causes(), QStringList{"op-wrong-result"});

        // The same index, with another file under the same name.
        m_sample.setFactor("cpu_lion", "undeclared");
        m_sample.publishIn("company");
        QCOMPARE(installFromIndex().causes(), QStringList{"compile-failed"});

        // An index that does not answer gets its own last copy, and no other's.
        QDir(m_sample.box.path("public")).removeRecursively();
        setVariable("PIP_FIND_LINKS", m_sample.box.path("public"));
        VERIFY_STATUS(installFromIndex(), 0);
        setVariable("PIP_FIND_LINKS", m_sample.box.path("third"));
        QCOMPARE(installFromIndex().causes(), QStringList{"index-unreachable"});
    }
};

OPWRIGHT_SUITE(OtherCopiesTest)

} // namespace opwright::test

#include "other_copies_test.moc"
