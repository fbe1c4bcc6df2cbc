#include "core/compile/fast/module_commands.h"
#include "core/compile/fast/progress_meter.h"
#include "core/model/time_left.h"
#include "core/rules/estimate.h"
#include "core/rules/planning.h"
#include "core/store/probe_cache.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class PlanTest : public QObject {
    Q_OBJECT

    static ModuleCommands asyncIoRecipe(const Situation& situation)
    {
        const QJsonObject json{
            {"module", "deepspeed.ops.aio.async_io_op"},
            {"cxx_flags", QJsonArray{"-g", "-O3", "-I/job dir/src/csrc", "-std=c++17",
                                     "-march=native", "-D__AVX512__"}},
            {"link_after_objects", QJsonArray{"-ltorch"}}};
        return adaptCommands(json, planned(situation).packages[0], {{"src", "/job dir/src"}},
                             situation.package.recipe.build.flags);
    }

private Q_SLOTS:
    void jobsFollowCoresAndMemory()
    {
        QCOMPARE(jobsFor({16, 128LL << 30}), 16);
        QCOMPARE(jobsFor({64, 9LL << 30}), 4);
        QCOMPARE(jobsFor({8, 0}), 1);
    }

    void theReviewNamesEveryChange()
    {
        Situation situation = healthyWorkstation();
        situation.environment.packages.remove("ninja");
        situation.environment.packages["pydantic"] = "1.10";
        situation.requirementStates["pydantic>=2"] = RequirementState::Unmet;
        installDeepSpeed(situation, {"0.15.0", Accelerator::Cuda, {"fused_adam", "quantizer"}});
        const QStringList changes = reviewOf(planned(situation)).changes;
        QCOMPARE(changes.size(), 5);
        VERIFY_CONTAINS(changes[0], "into /home/ml/my env: ninja.");
        QCOMPARE(changes[1], "Replace pydantic 1.10 with pydantic>=2.");
        VERIFY_CONTAINS(changes[2], "no longer be prebuilt: quantizer.");
        VERIFY_CONTAINS(changes[3], "with these ops: fused_adam, cpu_adam.");
        VERIFY_CONTAINS(changes[4], "/.opwright");
    }

    void consentCoversOnlyTheChangesThatWereShown()
    {
        Situation situation = healthyWorkstation();
        const Phrases agreed = planned(situation).changes;
        situation.request.tools.jobs = 1;
        QVERIFY(planned(situation).isCoveredBy(agreed));
        situation.environment.packages.remove("ninja");
        QVERIFY(!planned(situation).isCoveredBy(agreed));
    }

    void aBuildNeedsNoRunTimePackages()
    {
        Situation situation = healthyWorkstation();
        situation.request.goal = Goal::Build;
        situation.environment.packages.remove("pydantic");
        QVERIFY(!planned(situation).changesEnvironment());
    }

    void optimisationStaysAndDebugInformationGoes()
    {
        Situation situation = healthyWorkstation();
        QCOMPARE(asyncIoRecipe(situation).cxxFlags.join(' '),
                 "-O3 -Isrc/csrc -std=c++17 -march=native -D__AVX512__");
        situation.request.tools.debugInfo = true;
        situation.request.tools.cpuLevel = "x86-64-v3";
        QCOMPARE(asyncIoRecipe(situation).cxxFlags.join(' '),
                 "-g -O3 -Isrc/csrc -std=c++17 -march=x86-64-v3 -D__AVX256__");
    }

    void correctionsReachTheCommandsAndTheReview()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"async_io"};
        situation.machine.toolkits[0].stubsDir = "/stubs";
        QCOMPARE(asyncIoRecipe(situation).linkAfterObjects, QStringList{"-ltorch"});
        situation.wanted.release = "0.19.5";
        situation.environment.torch = TorchBuild{"2.12.0", "12.4"};
        QCOMPARE(asyncIoRecipe(situation).linkAfterObjects.join(' '), "-ltorch -laio -L/stubs");
        QVERIFY(asyncIoRecipe(situation).cxxFlags.contains("-std=c++20"));
        VERIFY_CONTAINS(reviewOf(planned(situation)).corrections.join(' '), "with libaio");
    }

    void clangLinksItsOwnOpenMp()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"async_io"};
        situation.chosenCompiler = Compiler{"clang++", "clang", "clang", Version(16)};
        QCOMPARE(asyncIoRecipe(situation).linkAfterObjects.join(' '), "-ltorch -fopenmp");
    }

    void theLongestChainStartsFirst()
    {
        const QList<Step> steps = longestFirst({{.output = "middle", .cost = 8},
                                                {.output = "user", .inputs = {"header"}, .cost = 7},
                                                {.output = "header", .cost = 2}});
        QCOMPARE(steps.first().output, "header");
    }

    void theBarKeepsMovingWhenWorkIsOverdue()
    {
        TimeLeft job({.seconds = 100, .secondsCompiling = 70, .secondsAfter = 20});
        const ProgressMeter meter({{.output = "a", .cost = 70}}, {}, 1);
        job.advanceTo(5);
        QCOMPARE(job.seconds(), 95);
        QCOMPARE(job.fraction(), 0.05);
        for (int now = 10; now < 200; now += 10) {
            const double before = job.fraction();
            job.note(meter.at(now - 10), now);
            job.advanceTo(now);
            QVERIFY(job.fraction() > before && job.fraction() < 1 && job.seconds() >= 20);
        }
    }

    void aSlowDownloadHoldsTheWholeBarBack()
    {
        TimeLeft job({.seconds = 20, .secondsAfter = 15});
        for (int now = 0; now <= 100; ++now) {
            job.noteDownload(now, 200, now);
            job.advanceTo(now);
        }
        QCOMPARE(job.seconds(), 115);
        QVERIFY(0.4 < job.fraction() && job.fraction() < 0.5);
    }

    void aSlowerMachineGetsALongerEstimate()
    {
        const Sandbox box;
        rememberPace(here(), "deepspeed", 3);
        rememberPace(here(), "deepspeed", 0.01);
        PackagePlan plan{{.package = deepSpeed()}};
        plan.ops = QStringList{"cpu_adam"};
        const int usual = estimateOf({{plan}}).seconds;
        plan.pace = rememberedPace(here(), "deepspeed");
        QCOMPARE(estimateOf({{plan}}).seconds / usual, 3);
    }

    void timeLeftFollowsTheMeasuredPace()
    {
        const QList<Step> steps{{.output = "a", .ops = {"first"}, .cost = 10},
                                {.output = "b", .ops = {"second"}, .cost = 30}};
        ProgressMeter meter(steps, {"first", "second", "cached"}, 1);
        QCOMPARE(meter.at(1).secondsLeft, 39);
        QCOMPARE(ProgressMeter(steps, {}, 1, 3).at(1).secondsLeft, 119);
        meter.finish(steps[0], 20);
        const CompileProgress progress = meter.at(50);
        QCOMPARE(progress.secondsLeft, 30);
        QCOMPARE(progress.fraction, 25.0 / 40);
        QMap<QString, double> fractions;
        for (const OpProgress& each : progress.ops)
            fractions[each.op] = each.fraction;
        QCOMPARE(fractions, (QMap<QString, double>{{"first", 1}, {"second", 0.5}, {"cached", 1}}));
    }
};

OPWRIGHT_SUITE(PlanTest)

} // namespace opwright::test

#include "plan_test.moc"
