#include "core/discovery/gpus.h"
#include "core/rules/planning.h"
#include "core/wording/answer_words.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class StatusRowsTest : public QObject {
    Q_OBJECT

    /// Each is "title|mark|value|detail".
    static QStringList linesOf(const QList<StatusRow>& rows)
    {
        return mapped(rows, [](const StatusRow& row) {
            const QString mark = QStringList{"good", "warning", "error", "off"}[int(row.mark)];
            return nonEmpty({row.title, mark, row.value, row.detail}).join('|');
        });
    }

    static QStringList checked(const Situation& situation)
    {
        return linesOf(checkRows({{judged(situation)}}));
    }

    static JobResult resultOf(const Plan& plan, OpState state, const QString& wheel = "a.whl")
    {
        const bool failed = state == OpState::Failed;
        JobResult result{.status = failed ? Status::Failed : Status::Done, .delivered = !failed};
        result.packages << PackageResult{.package = plan.packages[0].package,
                                         .supply = Supply::Built,
                                         .wheel = wheel,
                                         .ops = {{"cpu_adam", state}},
                                         .hasFailed = failed};
        result.packages[0].package.version = "0.20.3+torch2.6.cpu.h5ab101f5";
        return result;
    }

private Q_SLOTS:
    void theTilesNameWhatWasDetected()
    {
        Machine machine{.toolkits = {describedToolkit("11.8", 11, "8.9")}};
        readGpuListing(QString("NVIDIA GeForce RTX 4090, 8.9, 580.65.06, 24564 MiB\n").repeated(2),
                       machine);
        QCOMPARE(
            linesOf(machineRows(machine, TorchBuild{"2.11.0", "13.0"})),
            (QStringList{"GPU|good|2 × RTX 4090|24 GB each", "Driver|good|580.65.06|Up to CUDA 13",
                         "CUDA toolkit|warning|11.8|torch needs 13",
                         "Compiler|warning|None found|Opwright can fetch one"}));
        QCOMPARE(linesOf(machineRows(machine, TorchBuild{"2.11.0"}))[0],
                 "GPU|warning|2 × RTX 4090|This torch cannot use it");
        QCOMPARE(mapped(machineRows({.compilers = {describedGcc(12)}}, {}), &StatusRow::mark),
                 (QList<Mark>{Mark::Off, Mark::Off, Mark::Off, Mark::Good}));
        QCOMPARE(gpusText({{"NVIDIA A100-SXM4-80GB"}, {"Tesla T4"}}), "A100 + T4");
    }

    void theCheckSaysWhatWillBeUsed()
    {
        Situation situation = healthyWorkstation();
        situation.machine.freeDisk = 310'000'000'000;
        QStringList lines = checked(situation);
        QVERIFY(lines.takeLast().contains(
            QRegularExpression(R"(^Disk\|good\|Needs \d+ MB of 310 GB free$)")));
        QCOMPARE(lines,
                 (QStringList{"Python|good|3.11.4, with its headers",
                              "torch|good|2.6.0 for CUDA 12.4", "GPU|good|A100, architecture 8.0",
                              "CUDA toolkit|good|12.4", "Compiler|good|gcc 12.1"}));
        situation.request.tools.accelerator = Accelerator::Cpu;
        QCOMPARE(checked(situation)[3], "CUDA toolkit|off|Not needed");
    }

    void eachProblemIsInItsRowAndInItsOps()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits = {describedToolkit("11.8", 13, "8.0")};
        QCOMPARE(checked(situation)[3], "CUDA toolkit|error|11.8, but torch needs 12");
        const auto reason = [&](const char* op, const LibraryGaps& gaps = {}) {
            const PackageAssessment assessment = judged(situation, gaps);
            return shortReasonOf(verdictOf(assessment, op), assessment);
        };
        QCOMPARE(reason("fused_adam"), "Needs CUDA 12");
        QCOMPARE(reason("cpu_adam"), "Ready");
        QCOMPARE(reason("async_io", {{"libaio", {}}}), "Needs libaio");
        QCOMPARE(reason("deepspeed_shm_comm"), "Only without a GPU");

        situation.machine.compilers.clear();
        situation.machine.driver.version = DriverVersion("470.82.01");
        QCOMPARE(reason("cpu_adam"), "Needs a compiler");
        const QList<StatusRow> rows = checkRows({{judged(situation)}});
        QCOMPARE(
            mapped(rows, [](const StatusRow& row) { return causesOf(row.findings).join(' '); }),
            (QStringList{"", "", "driver-too-old", "cuda-torch-version-mismatch",
                         "cxx-toolchain-missing", ""}));
        VERIFY_CONTAINS(summaryOf(rows[2].findings[0]), "470.82.01");
    }

    void nothingIsClaimedWithoutTorch()
    {
        Situation situation = healthyWorkstation();
        situation.environment.torch.reset();
        situation.environment.torchError = "libcudnn.so.9 is missing";
        QCOMPARE(checked(situation).mid(1, 4),
                 (QStringList{"torch|error|Does not import", "GPU|off|A100, architecture 8.0",
                              "CUDA toolkit|off|Not checked",
                              "Compiler|off|gcc 12.1|Not checked against torch"}));
        const PackageAssessment assessment = judged(situation);
        QCOMPARE(shortReasonOf(verdictOf(assessment, "quantizer"), assessment),
                 "Needs a working torch");
    }

    void aWarningOfSeveralPackagesStandsOnce()
    {
        const auto of = [](const char* title, const char* needed) {
            return findingFromData(Cause::TorchRequirementUnmet,
                                   fact::title(title) + fact::needed(needed) + fact::torch("2.6"));
        };
        const Findings kept =
            eachOnce({of("a", "torch>3"), of("b", "torch>3"), of("c", "torch<2")});
        QCOMPARE(mapped(kept, [](const Finding& each) { return each.facts.text(Fact::Title); }),
                 (QStringList{"a, b", "c"}));
    }

    void anEnvironmentHasAName()
    {
        QCOMPARE(environmentName("/ml/thesis/.venv/bin/python"), "thesis");
        QCOMPARE(environmentName("/ml/thesis/venv/bin/python", "/ml/thesis"), "thesis");
        QCOMPARE(environmentName("/ml/envs/train/bin/python", "/ml/thesis"), "train");
        QVERIFY(environmentName(Sandbox::systemPython()).startsWith("Python 3."));
    }

    void aPlanIsOneSentence()
    {
        Situation situation = healthyWorkstation();
        situation.package.version = situation.wanted.release = "0.20.3";
        situation.wanted.ops = {"cpu_adam", "fused_adam"};
        situation.environment.packages.remove("hjson");
        QCOMPARE(summaryOf(planned(situation)),
                 "Builds 2 ops of DeepSpeed 0.20.3 and installs them in my env with 1 requirement. "
                 "It can be undone.");
        situation.environment.packages["hjson"] = "99";
        situation.request.goal = Goal::Build;
        QCOMPARE(summaryOf(planned(situation)),
                 "Makes a wheel of 2 ops of DeepSpeed 0.20.3. The environment is not changed.");
    }

    void aResultNamesWhatHappened()
    {
        const Plan plan = planned(healthyWorkstation());
        QCOMPARE(titleOf(plan, resultOf(plan, OpState::Ran)),
                 "DeepSpeed 0.20.3 is ready in my env");
        const JobResult loaded = resultOf(plan, OpState::Loaded);
        QCOMPARE(titleOf(plan, loaded), "DeepSpeed 0.20.3 is installed in my env");
        VERIFY_CONTAINS(outcomeOf(plan, loaded), "could not be proven");
        QCOMPARE(titleOf(plan, resultOf(plan, OpState::Failed)), "DeepSpeed failed the proof");

        JobResult failed = resultOf(plan, OpState::Failed, {});
        QCOMPARE(titleOf(plan, failed), "DeepSpeed did not compile");
        VERIFY_CONTAINS(outcomeOf(plan, failed), "is as it was");
        failed.status = Status::Cancelled;
        failed.findings << makeFinding(Cause::InstallInterrupted);
        QCOMPARE(titleOf(plan, failed), "The build was stopped");
        VERIFY_CONTAINS(outcomeOf(plan, failed), "could not be put back");
    }

    void undoingNamesReleasesReadably()
    {
        Rollback undo{.removed = {"a 2+torch2.6.cpu.h1", "b 1+torch2.6.cpu.h2", "torch 2.6+cpu"},
                      .restored = {"b 1+torch2.6.cpu.h4", "torch 2.6+cu124"}};
        QCOMPARE(changesOf(undo),
                 (QStringList{"Remove a 2, b 1, torch 2.6+cpu.",
                              "Put back the earlier build of b 1, torch 2.6+cu124."}));
        undo.environment.python = "/nowhere/thesis/bin/python";
        undo.environment.installed["b"].title = "B";
        QCOMPARE(outcomeOf(undo), "Opwright has undone the install of B 1 in thesis. It has put "
                                  "back what was there before: B 1.");
    }
};

OPWRIGHT_SUITE(StatusRowsTest)

} // namespace opwright::test

#include "status_rows_test.moc"
