#include "core/compile/fast/steps.h"
#include "core/store/cache.h"
#include "core/store/own_tools.h"
#include "core/store/scratch.h"
#include "core/wording/wording.h"
#include "tests/support/small_project.h"
#include "tests/support/suite.h"

namespace opwright::test {

using ProjectChange = std::function<void(SmallProject&)>;

class CacheTest : public QObject {
    Q_OBJECT

    std::optional<SmallProject> m_project;

    static TorchBuild torchWith(const QString& version, const QString& cuda = {})
    {
        return {version, cuda};
    }

private Q_SLOTS:
    void aNewerCacheIsNotUsedAndARunningJobsFilesStay()
    {
        const Sandbox box;
        writeFile(here().cachePath("format.json"), "{\"format\": 2}");
        QCOMPARE(causeThrownBy([] { prepareCache(here()); }), "stored-file-unreadable");
        emptyCache(here());
        setVariable("OPWRIGHT_CACHE_LIMIT", "0K");
        writeFile(here().cachePath("wheels/0123456789ab/deepspeed-1+torch2.whl"), "in use");
        {
            const ScratchFolder otherJob(here());
            prepareCache(here());
            QVERIFY(QFile::exists(here().cachePath("wheels/0123456789ab/deepspeed-1+torch2.whl")));
        }
        prepareCache(here());
        QVERIFY(!QFile::exists(here().cachePath("wheels/0123456789ab/deepspeed-1+torch2.whl")));
    }

    void init()
    {
        SmallProject& project = m_project.emplace();
        project.plan.toolchain.compiler =
            Compiler{project.sandbox.script("g++", R"(exec g++ "$@")"), {}, "gcc"};
        project.sandbox.write("src/include/value.h", "#define VALUE 6");
        project.addOp("op", {{"a", "#include <value.h>\nint answer() { return VALUE; }"}});
        QVERIFY(project.build().isEmpty());
    }

    void cleanup() { m_project.reset(); }

    void addingAnOpBuildsOnlyThatOp()
    {
        m_project->addOp("more", {{"b", "int answer() { return 1; }"}});
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("compiled"), QStringList{"b.cpp"});
        QCOMPARE(m_project->answerOf("op"), 6);
    }

    void anOpStaysCachedWhenAnotherSharesItsFiles()
    {
        const QString shared = "int forty() { return 40; }";
        m_project->addOp(
            "old", {{"old", "int forty(); int answer() { return forty(); }"}, {"shared", shared}});
        QVERIFY(m_project->build().isEmpty());
        m_project->addOp("new", {{"new", "int answer() { return 1; }"}, {"shared", shared}});
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("cached"), (QStringList{"old", "op"}));
        QCOMPARE(m_project->answerOf("old"), 40);
    }

    void aNewLinkFlagOnlyLinksAgain()
    {
        m_project->recipes[0].linkAfterObjects << "-lm";
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("cached") + m_project->logged("linked"),
                 (QStringList{"a.cpp", "op"}));
    }

    void itMissesAfterAChangeOf_data()
    {
        QTest::addColumn<ProjectChange>("change");
        QTest::addColumn<int>("answer");
        const auto row = [](const char* name, const ProjectChange& change, int answer = 6) {
            QTest::newRow(name) << change << answer;
        };
        row("torch", [](SmallProject& p) { p.plan.environment.torch = torchWith("2.11.1"); });
        row("torch's CUDA",
            [](SmallProject& p) { p.plan.environment.torch = torchWith("2.11.0", "13.0"); });
        row("Python ABI", [](SmallProject& p) { p.plan.environment.abi = "cp312t"; });
        row("compiler", [](SmallProject& p) { p.sandbox.script("g++", R"(exec g++ -O2 "$@")"); });
        row("flag", [](SmallProject& p) { p.recipes[0].cxxFlags << "-O3"; });
        row(
            "source",
            [](SmallProject& p) { p.sandbox.write("src/a.cpp", "int answer() { return 7; }"); }, 7);
        row(
            "header",
            [](SmallProject& p) { p.sandbox.write("src/include/value.h", "#define VALUE 8"); }, 8);
        row("system", [](SmallProject& p) { p.plan.machine.system.name = "rocky 9.4"; });
        row("glibc", [](SmallProject& p) { p.plan.machine.system.glibc = Version(2, 34); });
        row("header of torch, which is trimmed",
            [](SmallProject& p) { p.sandbox.write("ext/torch/torch/all.h", "#pragma once\n"); });
        row("entry, damaged", [](SmallProject&) {
            for (const QString& file : entriesOf(here().cachePath("objects"), "*o"))
                writeFile(file, readFile(file).replace("answer", "rewsna"));
        });
        row("entry, cut short", [](SmallProject&) {
            for (const QString& file : entriesOf(here().cachePath("objects"), "*o"))
                QFile::resize(file, 0);
        });
    }

    void itMissesAfterAChangeOf()
    {
        QFETCH(ProjectChange, change);
        QFETCH(int, answer);
        change(*m_project);
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("compiled"), QStringList{"a.cpp"});
        QCOMPARE(m_project->answerOf("op"), answer);
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("cached"), QStringList{"op"});
    }

    void aFileWithoutTorchOutlivesAnUpgradeButNotAChangeOfItsHeaders()
    {
        const Sandbox& box = m_project->sandbox;
        m_project->addOp("mixed", {{"front", "int given(); int answer() { return given(); }"}});
        m_project->recipes.last().sources << "src/bare.cpp";
        box.write("src/bare.cpp", "#include <site.h>\nint given() { return SITE; }");
        box.write("site/site.h", "#define SITE 1");
        setVariable("CPATH", box.path("site"));
        QVERIFY(m_project->build().isEmpty());

        m_project->plan.environment.torch = torchWith("2.12.0");
        m_project->plan.environment.abi = "cp313";
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("compiled"), (QStringList{"a.cpp", "front.cpp"}));
        box.write("site/site.h", "#define SITE 2");
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->answerOf("mixed"), 2);
    }

    void theDefaultLimitFollowsTheDisk()
    {
        const auto gibibytesWith = [](qint64 free) { return cacheLimitFor(free << 30) >> 30; };
        QCOMPARE((QList{gibibytesWith(0), gibibytesWith(67), gibibytesWith(4000),
                        cacheLimitFor(-1) >> 30}),
                 (QList<qint64>{2, 6, 20, 2}));
    }

    void theLeastRecentlyUsedGoFirst()
    {
        const QString content = m_project->sandbox.write("content", QString(400 << 10, 'x'));
        const QList<CacheEntry> entries{{here(), "objects", hashOf({"used"}) + ".o"},
                                        {here(), "objects", hashOf({"unused"}) + ".o"},
                                        {here(), "sources", "deepspeed-1.0.tar.gz"}};
        int age = 100;
        for (const CacheEntry& entry : entries) {
            entry.store(readFile(content));
            outputOf("touch", {"-d", QString("%1 days ago").arg(age--), entry.path()});
        }
        QVERIFY(!entries[0].intactContent().isEmpty());
        setVariable("OPWRIGHT_CACHE_LIMIT", "1M");
        trimCache(here());
        QCOMPARE(
            (QList{!entries[0].intactContent().isEmpty(), !entries[1].intactContent().isEmpty(),
                   !entries[2].intactContent().isEmpty()}),
            (QList{true, false, true}));
    }

    void trimmingAndClearingSpareRunningJobsAndTheUsersFiles()
    {
        const QStringList theirs{"thesis.tex",
                                 "sources/corpus.jsonl",
                                 "sources/deepspeed-0.9.0.tar.gz",
                                 "objects/model.o",
                                 "wheels/my-1.whl",
                                 "tools/cutlass/README",
                                 "tools/mine/.complete",
                                 "scratch/job-123456/out",
                                 "tasks/todo.py",
                                 "probes/a.json",
                                 "links/a",
                                 "bytecode/a",
                                 "format.json"};
        for (const QString& name : theirs)
            writeFile(here().cachePath(name), "mine");
        outputOf("touch", {"-d", "yesterday", here().cachePath("scratch/job-123456")});
        QCOMPARE(causeThrownBy([] { beginOwnTool(here().toolsFolder() + "/cutlass"); }),
                 "folder-not-empty");
        beginOwnTool(here().toolsFolder() + "/libaio");
        writeFile(here().toolsFolder() + "/libaio/half", "made");
        {
            const ScratchFolder running(here());
            QCOMPARE(causeThrownBy([] { emptyCache(here()); }), "cache-in-use");
        }
        QVERIFY(runCli({"cache", "info", "--json"}).json.value("sections")["objects"].toInt() > 0);
        setVariable("OPWRIGHT_CACHE_LIMIT", "0K");
        prepareCache(here());
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QVERIFY(!QFile::exists(here().toolsFolder() + "/libaio"));
        QCOMPARE(measureCache(here()).bytes, 0);
        for (const QString& name : theirs)
            QVERIFY2(readFile(here().cachePath(name)) == "mine", qPrintable(name));
    }

    void aHeaderOutsideTheSourceCounts_data()
    {
        QTest::addColumn<QString>("launcher");
        QTest::newRow("alone") << "";
        QTest::newRow("with ccache") << "ccache";
    }

    void aHeaderOutsideTheSourceCounts()
    {
        QFETCH(QString, launcher);
        const Sandbox& box = m_project->sandbox;
        const auto answerWith = [&](const QString& name, const QString& code) {
            // ccache keeps nothing that was made from a header of the last seconds.
            outputOf("touch", {"-d", "1 hour ago", box.write(name, code)});
            return m_project->build().isEmpty() ? m_project->answerOf("site") : -1;
        };
        setVariable("CPATH", box.path("first #1") + ':' + box.path("second"));
        setVariable("CCACHE_DIR", box.path("ccache"));
        setVariable("CCACHE_SLOPPINESS", "include_file_ctime,include_file_mtime");
        m_project->plan.launcher = launcher;
        m_project->addOp("site",
                         {{"site", "#include <site/outer.h>\nint answer() { return SITE; }"}});
        box.write("second/site/outer.h", "#include <site/inner.h>");
        box.write("first #1/site/unrelated.h", "");
        QCOMPARE(answerWith("second/site/inner.h", "#define SITE 1"), 1);
        QCOMPARE(answerWith("second/site/inner.h", "#define SITE 2"), 2);
        QCOMPARE(answerWith("first #1/site/inner.h", "#define SITE 3"), 3);
        QCOMPARE(answerWith("first #1/site/inner.h", "#define SITE 4"), 4);
        QCOMPARE(answerWith("first #1/site/unrelated.h", "#define SITE 5"), 4);
        QCOMPARE(m_project->logged("compiled"), QStringList());
    }

    void aHeaderThatIsOnlyAskedForCounts_data()
    {
        QTest::addColumn<QString>("asker");
        QTest::addColumn<QString>("appearing");
        QTest::newRow("outside the source") << "site/asker.h"
                                            << "site/optional/part.h";
        QTest::newRow("in the source") << "src/include/asker.h"
                                       << "src/include/optional/part.h";
    }

    void aHeaderThatIsOnlyAskedForCounts()
    {
        QFETCH(QString, asker);
        QFETCH(QString, appearing);
        const Sandbox& box = m_project->sandbox;
        setVariable("CPATH", box.path("site"));
        box.write(
            asker,
            "#if __has_include(<optional/part.h>)\n#define HAS 2\n#else\n#define HAS 1\n#endif\n");
        m_project->addOp("asks", {{"asks", "#include <asker.h>\nint answer() { return HAS; }"}});
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->answerOf("asks"), 1);
        box.write(appearing, "// It has some content.");
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->answerOf("asks"), 2);
    }

    void aChangedStaticLibraryIsLinkedAgain()
    {
        const Sandbox& box = m_project->sandbox;
        m_project->addOp("user", {{"user", "int given(); int answer() { return given(); }"}});
        m_project->recipes.last().linkAfterObjects = QStringList{"-L" + box.path(), "-lgiven"};
        for (const int value : {1, 2}) {
            const QString source =
                box.write("given.cpp", QString("int given() { return %1; }").arg(value));
            outputOf("g++", {"-fPIC", "-c", source, "-o", box.path("given.o")});
            outputOf("ar", {"rcs", box.path("libgiven.a"), box.path("given.o")});
            QVERIFY(m_project->build().isEmpty());
            QCOMPARE(m_project->answerOf("user"), value);
        }
    }

    void nvccsOwnThreadsStayWithinTheJobs()
    {
        m_project->plan.toolchain.toolkit = CudaToolkit{.version = Version(13, 0)};
        JobContext context(here(), {}, textOf);
        const WheelBuild build{m_project->plan, context, m_project->sandbox.path(), {}};
        m_project->plan.toolchain.architectures = QStringList{"8.0", "9.0"};
        QCOMPARE(compileSteps({Unit{{Compile{"large.cu"}}}}, {}, build, 3)
                     .first()
                     .command.filter(QRegularExpression("threads|split")),
                 QStringList{"--threads=3"});
    }

    void aJobKilledOnAnotherHostHoldsNothing()
    {
        const QString job = here().cachePath("scratch/job-123456");
        writeFile(job + "/lock", "4242\nopwright\nanother-node\n");
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QVERIFY(!QFile::exists(job));
    }

    void clearingIsRefusedAtEveryMomentOfAnotherRun()
    {
        // It is asked in the middle of a run that has no scratch folder.
        const QString python =
            m_project->sandbox.script("python", OPWRIGHT_PROGRAM " cache clear --json >$0.said");
        runCli({"check", "--python", python});
        VERIFY_CONTAINS(readText(python + ".said"), "cache-in-use");
    }
};

OPWRIGHT_SUITE(CacheTest)

} // namespace opwright::test

#include "cache_test.moc"
