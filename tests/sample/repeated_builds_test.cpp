#include "core/base/json_values.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

using SampleChange = std::function<void(const Sample&)>;

/// One cache goes through these in order. The op's module holds a text that is made of its inputs.
class RepeatedBuildsTest : public QObject {
    Q_OBJECT

    Sample m_sample;

    CliRun run(const QString& command, const QString& ops = "cpu_adam") const
    {
        QStringList words{command, "--source", m_sample.box.path("index/deepspeed-0.20.4.tar.gz")};
        if (command == "build")
            words += QStringList{"--out", m_sample.box.path("out")};
        return m_sample.run(words + QStringList{"--accelerator", "cpu", "--ops", ops, "--yes"});
    }

    static bool ranSetup(const CliRun& job) { return job.errors.contains("Asking setup.py"); }

    QString moduleOf(const CliRun& job) const
    {
        const QString folder = m_sample.box.path("unpacked");
        outputOf(m_sample.python, {"-m", "zipfile", "-e", job.json["wheel"].toString(), folder});
        return QString::fromLatin1(
            readFile(entriesOf(folder + "/deepspeed/ops/adam", "cpu_adam*.so").value(0)));
    }

    static void writeOp(const Sample& sample, const QString& own)
    {
        sample.box.write("deepspeed-0.20.4/csrc/cpu_adam.cpp",
                         "#include <site.h>\n#include \"module.h\"\nSAMPLE_MODULE(cpu_adam_op, 1)\n"
                         "#define QUOTE(...) #__VA_ARGS__\n#define TEXT(...) QUOTE(__VA_ARGS__)\n"
                         "const char* inputs = TEXT(" +
                             own + " HEADER SETUP);\n");
        sample.publishIn("index");
    }

private Q_SLOTS:
    void initTestCase()
    {
        const Sandbox& box = m_sample.box;
        box.write("second/site.h", "#define HEADER header1");
        box.write("first/other.h", "");
        box.write("setting.txt", "file1");
        box.write("env/lib/helper/site_helper.py", "WORD = 'module1'");
        writeFile(m_sample.packages + "/helper.pth", box.path("env/lib/helper").toUtf8());
        setVariable("CPATH", box.path("first") + ':' + box.path("second"));
        setVariable("SAMPLE_WORD", "variable1");
        setVariable("SAMPLE_FILE", box.path("setting.txt"));
        const QString builder = m_sample.source + "/op_builder/builder.py";
        writeFile(
            builder,
            readFile(builder).replace("\"-g0\"", "'-DSETUP=' + '_'.join(WORDS)") +
                "import importlib.util, os, site_helper\n"
                "WORDS = [os.environ['SAMPLE_WORD'], open(os.environ['SAMPLE_FILE']).read()]\n"
                "found = importlib.util.find_spec('newcomer')\n"
                "WORDS += [site_helper.WORD, 'package2' if found else 'package1']\n");
        writeOp(m_sample, "source1");
        const CliRun first = run("install");
        VERIFY_STATUS(first, 0);
        VERIFY_CONTAINS(moduleOf(first), "source1 header1 variable1_file1_module1_package1");
    }

    void afterItsOwnInstallAndInAnotherTerminalSetupDoesNotRun()
    {
        setVariable("SSH_TTY", "/dev/pts/9");
        setVariable("OLDPWD", "/elsewhere");
        const CliRun again = run("install");
        VERIFY_STATUS(again, 0);
        QVERIFY2(!ranSetup(again), qUtf8Printable(again.errors));
        QCOMPARE(again.ops().value("cpu_adam"), "ran");
    }

    void theRecordListsEveryFileOfTheWheel()
    {
        const QString wheel = run("install").json["wheel"].toString();
        // It checks each hash, and refuses a file that has none.
        const QString said = outputOf(m_sample.python, {"-m", "wheel", "unpack", "--dest",
                                                        m_sample.box.path("whole"), wheel});
        VERIFY_CONTAINS(said, "OK");
        QCOMPARE(readFile(wheel).count(".dist-info/RECORD"), 2);
    }

    void theWheelIsMadeAgainAfterAChangeOf_data()
    {
        QTest::addColumn<SampleChange>("change");
        QTest::addColumn<QString>("word");
        const auto row = [](const char* word, const SampleChange& change) {
            QTest::newRow(word) << change << QString(word);
        };
        const auto writing = [](const QString& name, const QString& content) {
            return [=](const Sample& sample) { sample.box.write(name, content); };
        };
        row("source2", [](const Sample& sample) { writeOp(sample, "source2"); });
        row("variable2", [](const Sample&) { setVariable("SAMPLE_WORD", "variable2"); });
        row("file2", writing("setting.txt", "file2"));
        row("module2", writing("env/lib/helper/site_helper.py", "WORD = 'module2'"));
        row("package2", writing("env/lib/helper/newcomer.py", ""));
        row("header2", writing("second/site.h", "#define HEADER header2"));
        row("header3", writing("first/site.h", "#define HEADER header3"));
    }

    void theWheelIsMadeAgainAfterAChangeOf()
    {
        QFETCH(SampleChange, change);
        QFETCH(QString, word);
        // Otherwise this would show nothing.
        if (ranSetup(run("build")))
            QVERIFY(!ranSetup(run("build")));
        change(m_sample);
        const CliRun changed = run("build");
        VERIFY_STATUS(changed, 0);
        QVERIFY(moduleOf(changed).contains(word));
    }

    void aHeaderInSharedMemoryCounts()
    {
        const QTemporaryDir folder("/dev/shm/opwright-test-XXXXXX");
        QVERIFY(folder.isValid());
        const KeptVariables kept;
        setVariable("CPATH", folder.path());
        for (const QByteArray word : {"shared1", "shared2"}) {
            writeFile(folder.filePath("site.h"), "#define HEADER " + word);
            QVERIFY(moduleOf(run("build")).contains(word));
        }
    }

    void aDamagedWheelIsMadeAgain()
    {
        const QStringList wheels = entriesOf(here().cachePath("objects"), "*.whl");
        QVERIFY(!wheels.isEmpty());
        for (const QString& wheel : wheels)
            QFile::resize(wheel, 100);
        const CliRun again = run("build");
        VERIFY_STATUS(again, 0);
        QVERIFY(ranSetup(again));
    }

    void anotherReleaseUnderTheSameNameIsReadAgain()
    {
        m_sample.box.write("deepspeed-0.20.4/version.txt", "0.20.2");
        m_sample.publishIn("index");
        const CliRun other = run("build");
        VERIFY_STATUS(other, 0);
        QCOMPARE(readJson(other.json["wheel"].toString() + ".json")["deepspeed"], "0.20.2");
    }

    void torchIsImportedAgainOnlyWhenAnotherPackageChanges()
    {
        const QString counter = m_sample.box.path("imports");
        setVariable("SAMPLE_COUNTER", counter);
        writeFile(
            m_sample.packages + "/counter.pth",
            "import atexit, os, sys; atexit.register(lambda: 'torch' in __import__('sys').modules "
            "and open(__import__('os').environ['SAMPLE_COUNTER'], 'a').write('x'))\n");
        const auto importsAfterCheck = [&] {
            m_sample.run({"check", "--accelerator", "cpu"});
            return readFile(counter).size();
        };
        const qsizetype first = importsAfterCheck();
        QVERIFY(first > 0);
        removeEntry(m_sample.packages + "/deepspeed");
        QCOMPARE(importsAfterCheck(), first);
        writeFile(m_sample.packages + "/stranger.py", "");
        QCOMPARE(importsAfterCheck(), 2 * first);
    }
};

OPWRIGHT_SUITE(RepeatedBuildsTest)

} // namespace opwright::test

#include "repeated_builds_test.moc"
