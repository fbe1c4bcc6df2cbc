#include "core/build/cache.h"
#include "core/common/storage.h"
#include "core/common/text.h"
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
        writeFile(cachePath("format.json"), "{\"format\": 2}");
        QCOMPARE(causeThrownBy(prepareCache), "stored-file-unreadable");
        clearCache();
        setVariable("OPWRIGHT_CACHE_LIMIT", "0K");
        writeFile(cachePath("wheels/a.whl"), "in use");
        {
            const ScratchFolder otherJob;
            prepareCache();
            QVERIFY(QFile::exists(cachePath("wheels/a.whl")));
        }
        prepareCache();
        QVERIFY(!QFile::exists(cachePath("wheels/a.whl")));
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
        row("entry, damaged", [](SmallProject&) {
            for (const QString& file : entriesOf(cachePath("objects"), "*o"))
                writeFile(file, readFile(file).replace("answer", "rewsna"));
        });
        row("entry, cut short", [](SmallProject&) {
            for (const QString& file : entriesOf(cachePath("objects"), "*o"))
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
        const QList<CacheEntry> entries{
            {"objects", "used"}, {"objects", "unused"}, {"sources", "newer"}};
        int age = 100;
        for (const CacheEntry& entry : entries) {
            entry.store(content);
            outputOf("touch", {"-d", QString("%1 days ago").arg(age--), entry.path()});
        }
        QVERIFY(entries[0].isIntact());
        setVariable("OPWRIGHT_CACHE_LIMIT", "1M");
        trimCache();
        QCOMPARE((QList{entries[0].isIntact(), entries[1].isIntact(), entries[2].isIntact()}),
                 (QList{true, false, true}));
    }

    void clearingSparesRunningJobsAndOtherFiles()
    {
        writeFile(cachePath("thesis.tex"), "mine");
        {
            const ScratchFolder running;
            QCOMPARE(causeThrownBy(clearCache), "cache-in-use");
        }
        QVERIFY(runCli({"cache", "info", "--json"}).json.value("sections")["objects"].toInt() > 0);
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QCOMPARE(cacheUsage().bytes, 0);
        QCOMPARE(readFile(cachePath("thesis.tex")), "mine");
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
};

OPWRIGHT_SUITE(CacheTest)

} // namespace opwright::test

#include "cache_test.moc"
