#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

class ProofsTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sample m_sample;
    const States m_allRan{{"cpu_adam", "ran"}, {"cpu_lion", "ran"}, {"fused_adam", "ran"}};

    /// With this code at the end of one of the installed package's files.
    CliRun verifyWith(const QString& file, const QByteArray& code) const
    {
        const QString path = m_sample.packages + "/deepspeed/" + file;
        const QByteArray original = readFile(path);
        writeFile(path, original + '\n' + code + '\n');
        CliRun run = m_sample.run({"verify"});
        writeFile(path, original);
        return run;
    }

    static qsizetype countInLog(const CliRun& run, const char* text)
    {
        return readFile(run.json["log"].toString()).count(text);
    }

private Q_SLOTS:
    void initTestCase() { VERIFY_STATUS(m_sample.install("cpu_adam,cpu_lion,fused_adam"), 0); }

    void thePackageIsImportedOnceAndEachOpHasItsOwnProcess()
    {
        const CliRun run = verifyWith("__init__.py", R"(import os, sys
print("imported now")
def note(event, values):
    if event == "import" and values[0].endswith("_op"):
        print("alone" if not any("deep" in name and name.endswith("_op") for name in sys.modules) else "in company")
sys.addaudithook(note))");
        QCOMPARE(run.ops(), m_allRan);
        QCOMPARE(countInLog(run, "imported now"), 1);
        QVERIFY(countInLog(run, "] alone") >= 3);
        QCOMPARE(countInLog(run, "in company"), 0);
    }

    void anImportsTemporaryFolderIsNotLeftBehind()
    {
        const KeptVariables kept;
        const QTemporaryDir temp;
        setVariable("TMPDIR", temp.path());
        // As torch.distributed.nn does in older releases.
        const QByteArray code = "import tempfile; kept = tempfile.TemporaryDirectory()";
        QCOMPARE(verifyWith("__init__.py", code).ops(), m_allRan);
        QCOMPARE(entriesOf(temp.path()), QStringList());
    }

    void aCrashIsOneOps()
    {
        const CliRun run = verifyWith("ops/lion/__init__.py", "import os; os.abort()");
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.ops(),
                 (States{{"cpu_adam", "ran"}, {"cpu_lion", "failed"}, {"fused_adam", "ran"}}));
        VERIFY_CONTAINS(run.output, "signal 6");
    }

    void anImportThatStartsAThreadIsLeftToEachProof()
    {
        const CliRun run = verifyWith("__init__.py", R"(import threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
print("imported now"))");
        QCOMPARE(run.ops(), m_allRan);
        QCOMPARE(countInLog(run, "] imported now"), 3);
    }

    void anImportThatFailsIsEachOpsFailure()
    {
        const CliRun run = verifyWith("__init__.py", "raise RuntimeError('no such luck')");
        QCOMPARE(run.ops().values(), QStringList(3, "failed"));
        VERIFY_CONTAINS(run.output, "no such luck");
    }

    void whenTheParentIsKilledFreshProcessesGoOn()
    {
        const QByteArray once = "import os\nif os.path.basename(os.getcwd()).isdigit():\n"
                                "    os.kill(os.getppid(), 9); os._exit(0)";
        QCOMPARE(verifyWith("ops/lion/__init__.py", once).ops(), m_allRan);
    }

    void theCopyThatAHookImportedEarlierIsNotWhatIsProven_data()
    {
        QTest::addColumn<QString>("ops");
        QTest::newRow("forked") << "cpu_adam,cpu_lion";
        QTest::newRow("alone") << "cpu_adam";
    }

    void theCopyThatAHookImportedEarlierIsNotWhatIsProven()
    {
        QFETCH(QString, ops);
        writeFile(m_sample.packages + "/zz.pth", "import sys; 'verify' in sys.argv[-1] and "
                                                 "__import__('deepspeed.ops.adam.cpu_adam_op')\n");
        m_sample.setFactor("cpu_adam", "2");
        const CliRun run = m_sample.install(ops);
        QCOMPARE(run.ops().value("cpu_adam"), "failed");
        QCOMPARE(run.causes().value(0), "op-wrong-result");
    }
};

OPWRIGHT_SUITE(ProofsTest)

} // namespace opwright::test

#include "proofs_test.moc"
