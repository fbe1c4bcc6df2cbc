#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// What a source's setup.py, or another installer at work, can do to an install.
class InstallMishapsTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sample m_sample;

private Q_SLOTS:
    void init() { m_sample.startOver(); }

    void anOpThatSetupDropsFailsAndNothingChanges()
    {
        const QString ops = m_sample.source + "/op_builder/all_ops.py";
        writeFile(ops, readFile(ops) + "ALL_OPS['cpu_adam'].is_compatible = lambda: False\n");
        const QString before = snapshotOf(m_sample.source) + snapshotOf(m_sample.packages);
        const CliRun run = m_sample.install("cpu_adam,fused_adam");
        QCOMPARE(run.ops(), (States{{"cpu_adam", "failed"}, {"fused_adam", "built"}}));
        QCOMPARE(run.causes(), (QStringList{"op-dropped", "some-ops-failed"}));
        QCOMPARE(snapshotOf(m_sample.source) + snapshotOf(m_sample.packages), before);
    }

    void aSetupThatTheFastEngineDoesNotKnowOffersTheStockOne()
    {
        const QString setup = m_sample.source + "/setup.py";
        writeFile(setup, readFile(setup).replace("cmdclass=cmdclass", "cmdclass={}"));
        const CliRun run = m_sample.install("cpu_lion");
        QCOMPARE(run.causes(), QStringList{"fast-engine-unsupported"});
        VERIFY_CONTAINS(run.output, "--engine stock");
    }

    void aLinkThatDoesNotGoThroughPopenIsRecordedToo()
    {
        // As Python 3.8's own distutils starts it.
        const QString setup = m_sample.source + "/setup.py";
        writeFile(
            setup,
            "import os, distutils.ccompiler as c\n"
            "c.CCompiler.spawn = lambda _, words, **__: os.spawnvp(os.P_WAIT, words[0], words)\n" +
                readFile(setup));
        VERIFY_STATUS(m_sample.install("cpu_lion"), 0);
    }

    void anotherPackagesInstallWhileTheQuestionWaitsAsksAgain()
    {
        ChildProcess terminal({"script",
                               {"-qefc",
                                posixCommandLine({OPWRIGHT_PROGRAM, "install", "--python",
                                                  m_sample.python, "--source", m_sample.source,
                                                  "--accelerator", "cpu", "--ops", "cpu_lion"}),
                                "/dev/null"},
                               Variables::inherited(),
                               {},
                               300},
                              CancelToken::never());
        while (!terminal.nextLine().value_or("Keep what").contains("Keep what")) {
        }
        writeFile(m_sample.packages + "/deepspeed/__init__.py", "mine");
        writeFile(m_sample.packages + "/deepspeed-0.1.dist-info/METADATA", "Name: deepspeed");
        terminal.send("y\nn\n");
        const ProcessResult outcome = terminal.finish();
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.output.section("has changed since", 1),
                        "Remove the installed DeepSpeed");
        QCOMPARE(readFile(m_sample.packages + "/deepspeed/__init__.py"), "mine");
    }
};

OPWRIGHT_SUITE(InstallMishapsTest)

} // namespace opwright::test

#include "install_mishaps_test.moc"
