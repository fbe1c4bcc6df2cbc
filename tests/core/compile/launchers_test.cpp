#include "core/base/text.h"
#include "core/compile/fast/launcher.h"
#include "core/compile/fast/steps.h"
#include "core/wording/wording.h"
#include "tests/support/small_project.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <QTcpServer>

namespace opwright::test {

/// With the real programs, whose servers listen on loopback.
class LaunchersTest : public QObject {
    Q_OBJECT

    std::optional<SmallProject> m_project;

    static QString freePort()
    {
        QTcpServer server;
        server.listen(QHostAddress::LocalHost);
        return QString::number(server.serverPort());
    }

    static QString sccache()
    {
        return qEnvironmentVariable("OPWRIGHT_DEV_CACHE") + "/sccache/bin/sccache";
    }

    /// So that Opwright's own cache has nothing.
    bool buildsInNewHome(const QString& name)
    {
        setVariable("OPWRIGHT_HOME", m_project->sandbox.path(name));
        return m_project->build().isEmpty();
    }

private Q_SLOTS:
    void init()
    {
        m_project.emplace().addOp("op",
                                  {{"a", "#include <value.h>\nint answer() { return VALUE; }"}});
        m_project->sandbox.write("src/include/value.h", "#define VALUE 6");
        m_project->recipes[0].cxxFlags << "-march=native";
    }

    void cleanup() { m_project.reset(); }

    void twoHomesShareObjectsThroughACcacheServer()
    {
        const Sandbox& box = m_project->sandbox;
        const Command python{Sandbox::systemPython(),
                             {"-u", OPWRIGHT_SOURCE_DIR "/tests/python/storage_server.py"}};
        ChildProcess server(python, CancelToken::never());
        setVariable("CCACHE_REMOTE_STORAGE", "http://127.0.0.1:" + server.nextLine().value_or(""));
        m_project->plan.launcher = "ccache";
        QStringList misses;
        for (const QString home : {"first", "second"}) {
            setVariable("CCACHE_DIR", box.path(home + "/ccache"));
            QVERIFY(buildsInNewHome(home));
            QCOMPARE(m_project->answerOf("op"), 6);
            misses << captured(outputOf("ccache", {"--print-stats"}), R"(^cache_miss\t(\d+))");
        }
        QCOMPARE(misses, (QStringList{"1", "0"}));
    }

    void aLauncherSeesAllThatShapesAnObject()
    {
        const Sandbox& box = m_project->sandbox;
        m_project->plan.toolchain.toolkit = CudaToolkit{"/usr/local/cuda"};
        m_project->plan.launcher = "ccache";
        JobContext context(here(), {}, textOf);
        WheelBuild build{m_project->plan, context, box.path(), Variables::inherited()};
        build.variables.insert("NVCC_APPEND_FLAGS", "-gencode arch=compute_120,code=sm_120");
        const auto commandOf = [&](const Compile& compile, const QString& processor) {
            return compileSteps({Unit{{compile}}}, {.processor = processor}, build, 1)
                .first()
                .command;
        };
        QVERIFY(commandOf({"a.cu"}, {}).contains("arch=compute_120,code=sm_120"));
        QVERIFY(!placeForSteps(build).environment.contains("NVCC_APPEND_FLAGS"));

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

    void distccsWorkerCompilesForThisProcessorWithMoreJobsThanItsCores()
    {
        const Sandbox& box = m_project->sandbox;
        const QString port = freePort();
        ChildProcess worker({"distccd",
                             {"--daemon", "--no-detach", "--log-stderr", "--log-level", "info",
                              "--listen", "127.0.0.1", "--allow", "127.0.0.1", "--port", port}},
                            CancelToken::never());
        while (!worker.nextLine().value_or("started").contains("started")) {
        }
        setVariable("DISTCC_HOSTS", "127.0.0.1:" + port + "/7");
        setVariable("DISTCC_DIR", box.path());
        setVariable("DISTCC_FALLBACK", "0");
        setVariable("DISTCC_LOG", box.path("distcc.log"));
        setVariable("DISTCC_VERBOSE", "1");
        m_project->plan.launcher = "distcc";
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->answerOf("op"), 6);
        QCOMPARE(m_project->logged("shortcuts"), QStringList());
        VERIFY_CONTAINS(readText(box.path("distcc.log")),
                        "on 127.0.0.1:" + port + "/7 completed ok");
        JobContext context(here(), {}, textOf);
        const WheelBuild build{m_project->plan, context, box.path(), Variables::inherited()};
        QCOMPARE(Launcher(build, {}).remoteJobs(), 7);
    }

    void sccacheServesAnotherHomeAndOutlivesTheJob()
    {
        const Sandbox& box = m_project->sandbox;
        setVariable("SCCACHE_SERVER_PORT", freePort());
        setVariable("SCCACHE_DIR", box.path("sccache"));
        const auto stop = qScopeGuard([] { outputOf(sccache(), {"--stop-server"}); });
        m_project->plan.launcher = sccache();
        QVERIFY(buildsInNewHome("first"));
        removeEntry(box.path("build 1"));
        QVERIFY(buildsInNewHome("second"));
        QCOMPARE(m_project->answerOf("op"), 6);
        const QString counts = outputOf(sccache(), {"--show-stats"});
        QCOMPARE(allCaptured(counts, R"(^Cache (?:hits|misses) +(\d+))"), (QStringList{"1", "1"}));
        QVERIFY(m_project->build().isEmpty());
        QCOMPARE(m_project->logged("cached"), QStringList{"op"});
    }

    void sccacheSeesAKernelAtOnePathFromEveryWorkFolder()
    {
        m_project->plan.launcher = sccache();
        m_project->plan.toolchain.toolkit.emplace();
        JobContext context(here(), {}, textOf);
        const auto commandIn = [&](const QString& folder) {
            const WheelBuild build{m_project->plan, context, m_project->sandbox.path(folder), {}};
            return compileSteps({Unit{{Compile{"src/a.cu"}}}}, {}, build, 1).first().command;
        };
        const QString stub = commandIn("one").last();
        QCOMPARE(commandIn("two").last(), stub);
        QVERIFY(QDir::isAbsolutePath(stub));
        VERIFY_CONTAINS(readText(stub), "\"src/a.cu\"");
    }
};

OPWRIGHT_SUITE(LaunchersTest)

} // namespace opwright::test

#include "launchers_test.moc"
