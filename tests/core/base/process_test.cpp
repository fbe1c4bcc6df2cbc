#include "core/base/parallel.h"
#include "core/base/shell.h"
#include "core/packages/recipes.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class ProcessTest : public QObject {
    Q_OBJECT

    static bool isAlive(const QString& id)
    {
        const QByteArray status = readFile("/proc/" + id + "/stat");
        return !status.isEmpty() && !status.contains(") Z ");
    }

private Q_SLOTS:
    void givesWholeLinesOfBothStreams()
    {
        QStringList lines;
        const Command command{
            "sh",
            {"-c", R"(printf 'caf'; sleep .2; printf 'é\r\n'; echo err >&2; printf end; exit 3)"}};
        const ProcessResult outcome =
            runProgram(command, CancelToken::never(), [&](const QString& line) { lines << line; });
        QCOMPARE(lines, (QStringList{"café", "err", "end"}));
        QCOMPARE(outcome.code, 3);
    }

    void tellsTheWaysToEndApart()
    {
        const auto endOf = [](const Command& command) {
            return runProgram(command, CancelToken::never()).end;
        };
        QCOMPARE(endOf({"/no/such/program"}), ProcessResult::End::NotStarted);
        QCOMPARE(endOf({"sh", {"-c", "kill -9 $$"}}), ProcessResult::End::Crashed);
        QCOMPARE(endOf({.program = "sleep", .arguments = {"600"}, .timeoutSeconds = 1}),
                 ProcessResult::End::TimedOut);
    }

    void cancelStopsAStubbornGrandchildInAnotherGroup()
    {
        CancelToken cancel;
        QString grandchild;
        const Command command{
            "bash", {"-c", R"(set -m; sh -c 'trap "" TERM; echo $$; exec sleep 600' & wait)"}};
        const auto cancelOnceStarted = [&](const QString& line) {
            grandchild = line;
            QVERIFY(isAlive(grandchild));
            cancel.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, runProgram(command, cancel, cancelOnceStarted));
        QVERIFY(!isAlive(grandchild));
    }

    void nothingOutlivesASigkill()
    {
        const Sandbox box;
        // The script's parent is Opwright; its grandchild ignores all that is polite.
        const QString python =
            box.script("python", "trap '' TERM HUP; bash -c 'set -m; sleep 600 & echo $! >" +
                                     box.path("id") + "'; sleep 1; kill -9 $PPID");
        QCOMPARE(runCli({"check", "--python", python}).status, -1);
        const QString grandchild = readFile(box.path("id")).trimmed();
        QVERIFY(!grandchild.isEmpty());
        QTRY_VERIFY(!isAlive(grandchild));
    }

    void threadsCanStartTheSameCommandAtOnce()
    {
        // Many values keep the threads in the same code for long enough to meet there.
        constexpr int count = 5000;
        const QString value(60, 'x');
        for (int round = 0; round < 30; ++round) {
            Command command{"printenv", {"SHARED_" + QString::number(count - 1)}};
            for (int index = 0; index < count; ++index)
                command.environment.insert("SHARED_" + QString::number(index), value);
            const QStringList expected(4, value + '\n');
            const auto run = [&](const QString&) {
                return runProgram(command, CancelToken::never()).output;
            };
            QCOMPARE(mapInParallel(expected, 4, run), expected);
        }
    }

    void aChildInheritsBytesThatAreNoText()
    {
        const Sandbox box;
        qputenv("LATIN1", "caf\xe9");
        qputenv("DROPPED", "set");
        Command command{"sh", {"-c", R"(printf %s "$LATIN1${DROPPED+!}${EMPTY+.}" | od -An -tx1)"}};
        command.environment.remove("DROPPED");
        command.environment.insert("EMPTY", {});
        QCOMPARE(runProgram(command, CancelToken::never()).output.trimmed(), "63 61 66 e9 2e");
    }

    void credentialsInUrlsNeverLeaveAChild()
    {
        QCOMPARE(
            outputOf("echo", {"https://me:p@ss@example.org/t/abc/x?token=t1&a=b me@example.org"}),
            "https://<hidden>@example.org/t/<hidden>/x?token=<hidden>&a=b me@example.org");
    }

    void quotedWordsSurviveTheShell()
    {
        const QStringList words{"a b", "it's", "$(date)", "`id`", "é;*", "\"", "~", "", "x"};
        const QString line = commandLine(QStringList{"printf", "%s|"} + words);
        QCOMPARE(outputOf("sh", {"-c", line}), words.join('|') + '|');
    }

    void straySettingsGoAndIndexAccessStays()
    {
        const Sandbox sandbox;
        const QStringList stray{"DS_BUILD_OPS", "TORCH_CUDA_ARCH_LIST", "PIP_GLOBAL_OPTION",
                                "PIP_TARGET", "PYTHONHOME"};
        const QStringList needed{"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_CERT", "https_proxy"};
        for (const QString& name : stray + needed)
            setVariable(name.toUtf8(), "set");
        const Variables clean =
            here().cleanVariables(defaultPackage().recipe.build.variables.prefix);
        for (const QString& name : stray + needed)
            QVERIFY2((clean.value(name) == "set") == needed.contains(name), qPrintable(name));
    }

    void containerLimitsBoundTheResources_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::newRow("cgroup 2, limits on a parent")
            << QStringList{"proc/self/cgroup=0::/job/step",
                           "sys/fs/cgroup/job/cpu.max=50000 100000",
                           "sys/fs/cgroup/job/step/memory.max=max",
                           "sys/fs/cgroup/job/memory.max=9000",
                           "sys/fs/cgroup/job/memory.current=5000",
                           "sys/fs/cgroup/job/memory.stat=inactive_file 2000"};
        QTest::newRow("cgroup 1") << QStringList{"proc/self/cgroup=3:cpu,cpuacct:/\n2:memory:/",
                                                 "sys/fs/cgroup/cpu/cpu.cfs_quota_us=100000",
                                                 "sys/fs/cgroup/cpu/cpu.cfs_period_us=100000",
                                                 "sys/fs/cgroup/memory/memory.limit_in_bytes=7000",
                                                 "sys/fs/cgroup/memory/memory.usage_in_bytes=1000"};
    }

    void containerLimitsBoundTheResources()
    {
        QFETCH(QStringList, files);
        const Sandbox sandbox;
        sandbox.write("proc/meminfo", "MemAvailable: 1000 kB\n");
        QCOMPARE(platform::resources(sandbox.path()).freeMemory, 1024000);
        for (const QString& file : files)
            sandbox.write(file.section('=', 0, 0), file.section('=', 1));
        QCOMPARE(platform::resources(sandbox.path()).cores, 1);
        QCOMPARE(platform::resources(sandbox.path()).freeMemory, 6000);
    }
};

OPWRIGHT_SUITE(ProcessTest)

} // namespace opwright::test

#include "process_test.moc"
