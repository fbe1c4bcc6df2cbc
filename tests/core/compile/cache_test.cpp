#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/cache.h"
#include "core/compile/fast/steps.h"
#include "core/runtime/storage.h"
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
        row("system", [](SmallProject& p) { p.plan.machine.system = "rocky 9.4"; });
        row("glibc", [](SmallProject& p) { p.plan.machine.glibc = Version(2, 34); });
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

    void twoHomesShareObjectsThroughACcacheServer()
    {
        const Sandbox& box = m_project->sandbox;
        const Command python{Sandbox::systemPython(),
                             {"-u", OPWRIGHT_SOURCE_DIR "/tests/python/storage_server.py"}};
        ChildProcess server(python, CancelToken::never());
        setVariable("CCACHE_REMOTE_STORAGE", "http://127.0.0.1:" + server.nextLine().value_or(""));
        m_project->plan.launcher = "ccache";
        m_project->recipes[0].cxxFlags << "-march=native";
        QStringList misses;
        for (const QString home : {"first", "second"}) {
            setVariable("OPWRIGHT_HOME", box.path(home));
            setVariable("CCACHE_DIR", box.path(home + "/ccache"));
            QVERIFY(m_project->build().isEmpty());
            QCOMPARE(m_project->answerOf("op"), 6);
            misses << captured(outputOf("ccache", {"--print-stats"}), R"(^cache_miss\t(\d+))");
        }
        QCOMPARE(misses, (QStringList{"1", "0"}));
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
        const Workshop workshop{m_project->plan, context, m_project->sandbox.path(), {}};
        Compile large{"large.cu"};
        large.ownCost = 1000;
        QVERIFY(compileSteps({Unit{{large}}}, {}, workshop, 3)
                    .first()
                    .command.contains("--split-compile=3"));
    }

    void aLauncherSeesAllThatShapesAnObject()
    {
        const Sandbox& box = m_project->sandbox;
        m_project->plan.launcher = "ccache";
        JobContext context(here(), {}, textOf);
        Workshop workshop{m_project->plan, context, box.path(), Variables::inherited()};
        workshop.variables.insert("NVCC_APPEND_FLAGS", "-gencode arch=compute_120,code=sm_120");
        const auto commandOf = [&](const Compile& compile, const QString& processor) {
            return compileSteps({Unit{{compile}}}, {.processor = processor}, workshop, 1)
                .first()
                .command;
        };
        QVERIFY(commandOf({"a.cu"}, {}).contains("arch=compute_120,code=sm_120"));
        QVERIFY(!variablesForSteps(workshop).contains("NVCC_APPEND_FLAGS"));

        setVariable("CCACHE_DIR", box.path("ccache"));
        setVariable("CCACHE_SLOPPINESS", "random_seed");
        makeFolder(box.path("obj"));
        box.write("one.cpp", "int one() { return 1; }");
        for (const char* processor : {"a", "b", "a"}) {
            const QStringList words = commandOf({"one.cpp", {"-march=native"}}, processor);
            QVERIFY(runProgram({words.first(), words.mid(1), Variables::inherited(), box.path()},
                               CancelToken::never())
                        .succeeded());
        }
        QCOMPARE(captured(outputOf("ccache", {"--print-stats"}), R"(^cache_miss\t(\d+))"), "2");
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
