#include "tests/support/broken_tools.h"
#include "tests/support/fix_scene.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Each breaks a real toolchain, and lets Opwright's best fix mend it.
class ToolchainFixesTest : public QObject {
    Q_OBJECT

    FixScene m_scene;

private Q_SLOTS:
    void init() { m_scene.startOver(); }

    void anIncompleteToolkitGivesWayToAWholeOne_data()
    {
        QTest::addColumn<QString>("part");
        QTest::newRow("cuda-header-missing") << "include/cusparse.h";
        QTest::newRow("cuda-library-not-found-at-link") << "lib/libcurand.so.10";
        QTest::newRow("nvcc-broken") << "nvvm";
    }

    void anIncompleteToolkitGivesWayToAWholeOne()
    {
        QFETCH(QString, part);
        THOROUGH_ONLY_IF(!part.endsWith(".h"));
        m_scene.verifyFixed(QTest::currentDataTag(), "check",
                            {"--ops", "random_ltd", "--arch", "9.0", "--compiler",
                             bareCompiler(m_scene.box), "--cuda",
                             toolkitWithout(m_scene.box, part)});
    }

    void anArchitectureThatNvccRefusesIsReplaced_data()
    {
        QTest::addColumn<QString>("architecture");
        QTest::newRow("nvcc-dropped-old-arch") << "7.0";
        QTest::newRow("nvcc-too-old-for-gpu") << "13.0";
    }

    void anArchitectureThatNvccRefusesIsReplaced()
    {
        QFETCH(QString, architecture);
        const Command nvcc{
            wheelToolkit() + "/bin/nvcc",
            {"-arch=sm_" + QString(architecture).remove('.'), m_scene.box.write("a.cu", "")}};
        QCOMPARE(errorsOfLog(runProgram(nvcc, CancelToken::never()).output.toUtf8()),
                 QStringList{QTest::currentDataTag()});
        m_scene.verifyFixed(
            QTest::currentDataTag(), "check",
            {"--ops", "fused_adam", "--cuda", wheelToolkit(), "--arch", "9.0;" + architecture});
    }

    void cutlassIsFetched()
    {
        m_scene.verifyFixed("cutlass-missing", "check",
                            {"--ops", "evoformer_attn", "--arch", "9.0"});
    }

    void aFailedDownloadLeavesNothingAndSaysWhy()
    {
        setVariable("PIP_NO_INDEX", "1");
        const CliRun failed =
            m_scene.run("check", {"--ops", "evoformer_attn", "--arch", "9.0", "--fix", "--yes"});
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(failed.json["findings"][0]["summary"].toString(), "nvidia-cutlass");
        QCOMPARE(entriesOf(here().toolsFolder()), QStringList());
    }

    void anOpIsLeftOutOnlyWhereThatIsAllowed()
    {
        const QStringList choices{"--accelerator",      "cpu",   "--ops",
                                  "cpu_adam,quantizer", "--fix", "--yes"};
        VERIFY_STATUS(m_scene.run("install", choices), 1);
        const CliRun rest = m_scene.run("install", choices + QStringList{"--allow", "drop"});
        VERIFY_STATUS(rest, 0);
        QCOMPARE(rest.ops().keys(), QStringList{"cpu_adam"});
        QVERIFY(rest.causes().contains("op-left-out"));
    }

    void allSaysWhatItLeavesOutAndFixMendsWhatItCan()
    {
        const QStringList choices{"--ops",      "all",
                                  "--arch",     "9.0",
                                  "--compiler", bareCompiler(m_scene.box),
                                  "--cuda",     toolkitWithout(m_scene.box, "nvvm")};
        // Those fixes that would download something fail, and their ops stay out.
        setVariable("PIP_NO_INDEX", "1");
        const CliRun shrunk = m_scene.run("check", choices);
        VERIFY_STATUS(shrunk, 1);
        QVERIFY(shrunk.causes().contains("nvcc-broken"));
        VERIFY_STATUS(m_scene.run("install", choices + QStringList{"--dry-run"}), 1);

        const CliRun mended = m_scene.run("check", choices + QStringList{"--fix", "--yes"});
        VERIFY_STATUS(mended, 0);
        QCOMPARE(mended.ops("verdict").value("fused_adam"), "ready");
        QVERIFY(mended.causes().contains("cutlass-missing") &&
                mended.causes().contains("op-left-out"));
    }
};

OPWRIGHT_SUITE(ToolchainFixesTest)

} // namespace opwright::test

#include "toolchain_fixes_test.moc"
