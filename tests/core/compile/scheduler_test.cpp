#include "core/compile/fast/scheduler.h"
#include "core/job/slurm.h"
#include "core/job/workers.h"
#include "core/rules/capacity.h"
#include "core/wording/wording.h"
#include "core/wording/workers_text.h"
#include "tests/support/small_project.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Memory and nodes. Scripts stand for srun and scontrol; tests/long has the real Slurm.
class SchedulerTest : public QObject {
    Q_OBJECT

    static constexpr qint64 mib = 1 << 20;
    static constexpr qint64 gib = 1 << 30;

    static int bookAll(MemoryLedger& ledger, const RunDemand& demand)
    {
        int count = 0;
        while (count < 100 && ledger.book(demand))
            ++count;
        return count;
    }

    /// Runs three steps that each take 400 MiB, with room for two. Returns the most that have run
    /// at once, and the log.
    static std::pair<int, QStringList> runHungrySteps(qint64 announced)
    {
        const Sandbox box;
        // Each holds its memory for a while, unless another has ended or been stopped.
        const QString script = box.write("hungry.py", R"(import os, sys, time
held = b"x" * (400 << 20)
end = time.time() + 1.5
while time.time() < end and not os.path.exists("enough"):
    time.sleep(0.05)
open(sys.argv[2], "w").close()
)");
        QList<Step> steps;
        for (const QString name : {"a", "b", "c"})
            steps << Step{.output = name,
                          .command = {Sandbox::systemPython(), script},
                          .title = name,
                          .memory = announced};
        QStringList log;
        JobContext context(
            here(), {.logged = [&](const QString&, const QString& line) { log << line; }}, textOf);
        const qint64 own = platform::memoryOfTrees({QCoreApplication::applicationPid()}).first();
        int running = 0;
        int most = 0;
        const auto end = [&](const Step&) {
            --running;
            box.write("enough", {});
        };
        const StepEvents events{[&](const Step& step, const ProcessResult& result, qint64) {
                                    end(step);
                                    log << step.title + (result.succeeded() ? " done" : " failed");
                                },
                                [] {}, [&](const Step&) { most = std::max(most, ++running); }, end};
        runSteps(steps, gccDialect(), {.directory = box.path()},
                 {.here = 3, .shareHere = {.memory = own + 1400 * mib}}, events, context);
        return {most, log};
    }

    /// Two ops, in a job with the nodes n1 and n2. `before` runs on each as $node.
    static void putInJob(SmallProject& project, const QString& before = {})
    {
        project.addOp("op", {{"a", "int answer() { return 5; }"}});
        project.addOp("other", {{"b", "int answer() { return 6; }"}});
        project.sandbox.script("bin/srun", R"(while case $1 in --*) ;; *) false ;; esac; do
case $1 in --nodelist=*) node=${1#*=} ;; esac; shift; done
)" + before + "\nexec \"$@\"");
        setVariable("PATH", project.sandbox.path("bin:") + qEnvironmentVariable("PATH"));
        project.plan.machine.allocation = {.job = "7",
                                           .nodes = {{"n1", 1}, {"n2", 1}},
                                           .compilesHere = false,
                                           .takesShortBuilds = true};
        // Each compile notes its temporary folder, which tells where it has run.
        // The preprocessor for pruning always runs here.
        const QString wrapper = project.sandbox.script(
            "wrapper", "cd=" + posixCommandLine({project.sandbox.path()}) + R"(
[ $(basename $1) != as ] && [ "$2" != -E ] || exec "$@"
[ ! -f "$cd/$TMPDIR.sh" ] || . "$cd/$TMPDIR.sh"
"$@" && echo "$TMPDIR" >>"$cd/places")");
        for (ModuleCommands& module : project.recipes)
            module.cxxFlags << "-march=native"
                            << "-wrapper" << wrapper;
    }

    static QString placesOf(const SmallProject& project)
    {
        QStringList places =
            QString(readFile(project.sandbox.path("places"))).simplified().split(' ');
        places.sort();
        return places.join(' ');
    }

private Q_SLOTS:
    void whatRunningCompilesWillStillTakeIsNotFree()
    {
        MemoryLedger ledger;
        ledger.observe({12 * gib});
        const int first = ledger.book({5 * gib}).value_or(0);
        const int second = ledger.book({5 * gib}).value_or(0);
        QVERIFY(first && second && !ledger.book({5 * gib}));
        // What they have taken is not counted twice.
        ledger.observe({4 * gib, {{first, 4 * gib}, {second, 4 * gib}}});
        QCOMPARE(bookAll(ledger, {gib}), 2);
        // Another program ends.
        ledger.observe({9 * gib, {{first, 4 * gib}, {second, 4 * gib}}});
        QCOMPARE(bookAll(ledger, {5 * gib}), 1);
    }

    void aServersCompilesCountOnce()
    {
        MemoryLedger ledger;
        ledger.observe({8 * gib});
        QVERIFY(ledger.book({.memory = 4 * gib, .isVisible = false}));
        ledger.observe({5 * gib});
        QCOMPARE(bookAll(ledger, {gib}), 4);
    }

    void theLatestStopWhenMemoryRunsOutAndOneAlwaysRuns()
    {
        MemoryLedger ledger;
        ledger.observe({7 * gib});
        const QList<int> all =
            mapped(QList<int>(3), [&](int) { return ledger.book({2 * gib}).value_or(0); });
        const auto stopping = [&] {
            return mapped(all, [&](int number) { return ledger.booking(number).mustStop; });
        };
        const MemoryLook tight{0, {{all[0], 3 * gib}, {all[1], 2 * gib}, {all[2], 2 * gib}}};
        ledger.observe(tight);
        ledger.observe(tight);
        QCOMPARE(stopping(), (QList{false, false, true}));
        QVERIFY(!ledger.book(ledger.afterStop(ledger.release(all[2]))));
        ledger.observe({0});
        QCOMPARE(stopping(), (QList{false, true, false}));
        ledger.release(all[0]);
        ledger.release(all[1]);
        QCOMPARE(bookAll(ledger, {100 * gib}), 1);
    }

    void aKillLowersTheNumberUntilOthersSucceed()
    {
        MemoryLedger ledger;
        const int killed = ledger.book({}).value_or(0);
        QCOMPARE(bookAll(ledger, {.mostTogether = 6}), 5);
        const RunDemand again = ledger.afterKill(ledger.release(killed));
        QCOMPARE(again.mostTogether, 3);
        for (int number = killed + 1; number < killed + 6; ++number)
            ledger.release(number);
        const int retry = ledger.book(again).value_or(0);
        QCOMPARE(bookAll(ledger, {}), 2);
        ledger.release(retry);
        QCOMPARE(bookAll(ledger, {}), 2);
        for (int count = 0; count < 5; ++count)
            ledger.noteSuccess();
        QCOMPARE(bookAll(ledger, {}), 1);
    }

    void theForecastFollowsTheCompilesThatItHasSeen()
    {
        PeakForecast forecast;
        forecast.noteFinished(gib);
        QCOMPARE(forecast.peakOfNext(5 * gib), 5 * gib);
        forecast.noteRunning(6 * gib);
        QCOMPARE(forecast.peakOfNext(5 * gib), 6 * gib);
        for (int count = 0; count < 3; ++count)
            forecast.noteFinished(gib);
        QVERIFY(forecast.peakOfNext(5 * gib) > gib && forecast.peakOfNext(5 * gib) < 2 * gib);
    }

    void realProgramsWaitForMemoryOrGiveItBack()
    {
        const auto [most, log] = runHungrySteps(500 * mib);
        QCOMPARE(most, 2);
        QCOMPARE(log.filter(" done"), log);

        const auto [mostIfMisled, logIfMisled] = runHungrySteps(10 * mib);
        QCOMPARE(mostIfMisled, 3);
        VERIFY_CONTAINS(logIfMisled.first(), "Memory is running short, so c stops");
        QCOMPARE(logIfMisled.filter(" done").size(), 3);
    }

    void theJobIsReadFromSlurm()
    {
        const Sandbox box;
        box.script("bin/srun", "exit 1");
        box.script("bin/scontrol", R"(case "$*" in
*"hostnames n[1-2]") printf 'n1\nn2\n' ;;
*"job 7") cat <<END
JobId=8 ArrayJobId=7 ArrayTaskId=0 JobName=other
   JobState=RUNNING Reason=None Dependency=(null)
     Nodes=other CPU_IDs=0 Mem=2000 GRES=

JobId=7 ArrayJobId=7 ArrayTaskId=1 JobName=wrap
   JobState=RUNNING Reason=None Dependency=(null)
   NumNodes=3 NumCPUs=7 NumTasks=7 CPUs/Task=1 ReqB:S:C:T=0:0:*:*
     Nodes=n[1-2] CPU_IDs=3 Mem=2000 GRES=
     Nodes=n3 CPU_IDs=0-3,8 Mem=9000 GRES=gpu:1(IDX:0)
END
;;
*) echo 'slurm_load_jobs error: Invalid job id specified'; exit 1 ;;
esac)");
        const auto allocationWith = [&](const QMap<QString, QString>& variables) {
            Context context = here();
            context.variables = {};
            context.variables.insert({{"PATH", box.path("bin:/bin")}, {"SLURM_JOB_ID", "7"}});
            context.variables.insert(variables);
            return findAllocation(context);
        };
        const QList<NodeShare> all{
            {"n1", 1, 2000 * mib}, {"n2", 1, 2000 * mib}, {"n3", 5, 9000 * mib}};
        QCOMPARE(allocationWith({}).nodes, all);
        QVERIFY(!allocationWith({}).compilesHere);
        const Allocation batch = allocationWith({{"SLURMD_NODENAME", "n1"},
                                                 {"SLURM_CPUS_ON_NODE", "1"},
                                                 {"SLURM_MEM_PER_CPU", "2000"}});
        QCOMPARE(batch.here, all[0]);
        QCOMPARE(batch.nodes, all.mid(1));
        QVERIFY(batch.compilesHere);
        QCOMPARE(allocationWith({{"SLURMD_NODENAME", "n3"}, {"SLURM_CPUS_ON_NODE", "1"}}).nodes,
                 all);
        const Allocation off =
            allocationWith({{"OPWRIGHT_SLURM", "off"}, {"SLURMD_NODENAME", "n3"}});
        QVERIFY(off.nodes.isEmpty());
        QCOMPARE(off.here.memory, 9000 * mib);
        QVERIFY(allocationWith({{"SLURM_STEP_NUM_TASKS", "3"}}).nodes.isEmpty());
        QCOMPARE(allocationWith({{"SLURM_STEP_NUM_TASKS", "3"}, {"SLURM_PTY_PORT", "1"}}).nodes,
                 all);
        VERIFY_CONTAINS(allocationWith({{"SLURM_JOB_ID", "6"}}).fault, "Invalid job id");
        QCOMPARE(causeThrownBy([&] { allocationWith({{"OPWRIGHT_SLURM", "no"}}); }), "bad-option");
    }

    void thePlanCountsTheNodesAndKeepsShortBuildsHere()
    {
        PackagePlan plan;
        plan.toolchain.compiler = Compiler{.family = "gcc"};
        plan.package.recipe.build.memoryPerJob = 5 * gib;
        plan.machine.resources.cores = 16;
        plan.jobs = 4;
        QCOMPARE(engineTextOf(plan), "fast, 4 at a time, and up to 16 as memory allows");
        plan.machine.allocation = {"7", {"n1"}, {{"n2", 16, 32 * gib}, {"n3", 2, 0}}};
        QCOMPARE(engineTextOf(plan), "fast, about 12 at a time");
        QCOMPARE(nodesTextOf(plan), "job 7 compiles on n1, n2, n3, unless the build is short");
        QVERIFY(isWorthNodes(5, 500, plan) && !isWorthNodes(4, 500, plan) &&
                !isWorthNodes(50, 50, plan));
        plan.machine.allocation.compilesHere = false;
        QVERIFY(isWorthNodes(1, 50, plan) && !isWorthNodes(5, 5, plan));
        plan.machine.variables.mostJobs = 3;
        QCOMPARE(jobsWith(nodesFor(plan), plan), 5);
        plan.launcher = "/usr/bin/distcc";
        QCOMPARE(nodesTextOf(plan), "");
    }

    void theNodesCompile()
    {
        SmallProject project;
        putInJob(project);
        project.sandbox.write("tmp/n1.sh",
                              R"(case "$COLLECT_GCC_OPTIONS" in *=native*) exit 1 ;; esac)");
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.answerOf("op"), 5);
        QCOMPARE(placesOf(project), "tmp/n1 tmp/n2");
        VERIFY_CONTAINS(project.log.join('\n'), "nodes of Slurm job 7: n1, n2.");
    }

    void aNodeThatFailsGivesItsCompileBack_data()
    {
        QTest::addColumn<QString>("onStart");
        QTest::addColumn<QString>("onCompile");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<QString>("places");
        QTest::newRow("no step") << "[ $node = n2 ] || { echo 'srun: error: Step limit'; exit 1; }"
                                 << ""
                                 << "srun: error: Step limit"
                                 << "tmp/n2 tmp/n2";
        QTest::newRow("it dies") << R"sh(echo $$ >"$(dirname "$0")/$node")sh"
                                 << R"sh(kill -9 "$(cat "$cd/bin/n1")"; exit 1)sh"
                                 << "its step has ended"
                                 << "tmp/n2 tmp/n2";
        QTest::newRow("its compiler fails") << ""
                                            << "exit 1"
                                            << ".cpp has failed there"
                                            << "tmp tmp/n2";
    }

    void aNodeThatFailsGivesItsCompileBack()
    {
        QFETCH(QString, onStart);
        QFETCH(QString, onCompile);
        QFETCH(QString, reason);
        QFETCH(QString, places);
        SmallProject project;
        putInJob(project, onStart);
        project.sandbox.write("tmp/n1.sh", onCompile);
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.answerOf("op"), 5);
        VERIFY_CONTAINS(project.logged("Not using node n1").join('\n'), reason);
        QCOMPARE(placesOf(project), places);
    }

    void aFaultInTheSourceIsNotTheNodes()
    {
        SmallProject project;
        putInJob(project);
        project.sandbox.write("src/a.cpp", "int answer() { return typo; }");
        VERIFY_CONTAINS(summaryOf(project.build().value("op").value(0)), "typo");
        QCOMPARE(project.log.filter("Not using"), QStringList());
    }
};

OPWRIGHT_SUITE(SchedulerTest)

} // namespace opwright::test

#include "scheduler_test.moc"
