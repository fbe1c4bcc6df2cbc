#include "core/rules/fixes.h"
#include "core/rules/new_environment.h"
#include "core/rules/planning.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

namespace opwright::test {

using Spoil = std::function<void(Situation&)>;

class VerdictsTest : public QObject {
    Q_OBJECT

    static void useTorch(Situation& situation, const QString& version, const QString& cuda)
    {
        situation.environment.torch = TorchBuild{version, cuda};
    }

private Q_SLOTS:
    void aHealthyWorkstationIsReady()
    {
        const PackageAssessment assessment = judged(healthyWorkstation());
        QCOMPARE(causesOf(assessment.findingsOfSelection()), QStringList());
        QCOMPARE(assessment.selectedOps(), (QStringList{"fused_adam", "cpu_adam"}));
        QCOMPARE(assessment.toolchain.accelerator, Accelerator::Cuda);
        QCOMPARE(assessment.toolchain.architectures, QStringList{"8.0"});
    }

    void aGoalNamesTheOpsThatItHasToDoWithout()
    {
        Situation situation = healthyWorkstation();
        const auto leftOut = [&] { return selectionLines(judged(situation)).filter("left out"); };
        situation.wanted.ops = {"inference"};
        QCOMPARE(leftOut(), QStringList());
        situation.request.tools.accelerator = Accelerator::Cpu;
        QCOMPARE(leftOut().filter("transformer_inference").size(), 1);
    }

    void oneFaultGivesOneCause_data()
    {
        QTest::addColumn<Spoil>("spoil");
        QTest::addColumn<bool>("blocksCpuAdam");
        const auto row = [](const char* cause, bool blocksAll, const Spoil& spoil) {
            QTest::newRow(cause) << spoil << blocksAll;
        };
        row("python-headers-missing", true,
            [](Situation& s) { s.environment.headers.areThere = false; });
        row("environment-read-only", true,
            [](Situation& s) { s.environment.installer.writable = false; });
        row("environment-externally-managed", true,
            [](Situation& s) { s.environment.installer.externallyManaged = true; });
        row("pip-missing", true, [](Situation& s) { s.environment.packages.remove("pip"); });
        row("torch-not-installed", true, [](Situation& s) { s.environment.torch.reset(); });
        row("cxx-toolchain-missing", true, [](Situation& s) { s.machine.compilers.clear(); });
        row("gcc-too-old", true, [](Situation& s) { s.machine.compilers = {describedGcc(7)}; });
        row("driver-too-old", true, [](Situation& s) { s.machine.driver.version = Version(470); });
        row("cpu-simd-flag-mismatch", true,
            [](Situation& s) { s.request.tools.cpuLevel = "x86-64-v4"; });
        row("cpu-only-torch", true, [](Situation& s) {
            useTorch(s, "2.6.0+cpu", {});
            s.request.tools.accelerator = Accelerator::Cuda;
        });
        row("deepspeed-too-old-for-torch", true, [](Situation& s) {
            useTorch(s, "2.16.0", "12.4");
            s.wanted.release = "0.16.4";
        });
        row("disk-full", true, [](Situation& s) { s.machine.freeDisk = 1 << 20; });
        row("out-of-memory", true, [](Situation& s) { s.machine.resources.freeMemory = 1 << 20; });
        row("ninja-missing", true, [](Situation& s) {
            s = windowsWorkstation("2.6.0+12.4", "12.4", "14.40");
            s.request.tools.method = BuildMethod::Stock;
            s.environment.hasWorkingNinja = false;
        });
        row("git-or-bash-missing", true, [](Situation& s) { s.machine.programs.hasBash = false; });
        row("setuptools-too-new", true, [](Situation& s) {
            s.environment.torch = TorchBuild{
                .version = "2.6.0", .cuda = "12.4", .buildHelpersError = "No pkg_resources"};
        });
        row("gcc-too-new-for-cuda", false,
            [](Situation& s) { s.chosenCompiler = describedGcc(14); });
        row("cuda-toolkit-not-found", false, [](Situation& s) { s.machine.toolkits.clear(); });
        row("cuda-torch-version-mismatch", false,
            [](Situation& s) { useTorch(s, "2.6.0", "11.8"); });
        row("nvcc-too-old-for-gpu", false, [](Situation& s) {
            s.machine.gpus = {{"RTX 5090", "12.0"}};
        });
        row("nvcc-dropped-old-arch", false, [](Situation& s) {
            s.machine.gpus = {{"K80", "3.7"}};
        });
        row("no-kernel-image", false, [](Situation& s) { s.request.tools.architectures = "9.0"; });
        row("no-gpu-at-build-time", false, [](Situation& s) {
            s.machine.gpus.clear();
            s.request.tools.accelerator = Accelerator::Cuda;
        });
    }

    void oneFaultGivesOneCause()
    {
        QFETCH(Spoil, spoil);
        QFETCH(bool, blocksCpuAdam);
        Situation situation = healthyWorkstation();
        spoil(situation);
        const PackageAssessment assessment = judged(situation);
        QCOMPARE(causesOf(assessment.findingsOfSelection()), QStringList{QTest::currentDataTag()});
        QVERIFY(!fixesOf(assessment.findingsOfSelection().first()).isEmpty());
        QVERIFY(!isReady(assessment));
        QCOMPARE(verdictOf(assessment, "fused_adam").verdict, Verdict::Fixable);
        QCOMPARE(verdictOf(assessment, "cpu_adam").verdict,
                 blocksCpuAdam ? Verdict::Fixable : Verdict::Ready);
    }

    void theToolsThatSuitWinOverTheFirstOnPath()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits.prepend(describedToolkit("12.8", 14, "8.0"));
        situation.machine.toolkits.prepend(describedToolkit("11.8", 11, "8.0"));
        situation.machine.compilers.prepend(describedGcc(15));
        const Toolchain toolchain = toolchainFor(situation);
        QCOMPARE(toolchain.toolkit.value_or(CudaToolkit()).root, "/opt/cuda-12.4");
        QCOMPARE(toolchain.compiler.value_or(Compiler()).path, "/usr/bin/g++-12");
    }

    void theReleaseSuitsThisPythonAndTorch()
    {
        Situation situation = healthyWorkstation();
        useTorch(situation, "2.1.2", "12.1");
        QCOMPARE(judged(situation).situation.package.version,
                 deepSpeed().recipe.releases.proven.first());
        situation.wanted.release = "0.19.5";
        QVERIFY(causesOf(judged(situation).findings).contains("deepspeed-release-unsuitable"));
        situation.wanted.release.clear();
        situation.environment.version = Version(3, 8);
        QCOMPARE(judged(situation).situation.package.release(), Version(0, 17, 6));
    }

    void torchsOwnLimitsCount()
    {
        Situation situation = healthyWorkstation();
        situation.environment.torch = TorchBuild{.version = "2.6.0",
                                                 .cuda = "12.4",
                                                 .architectures = {"5.0", "7.5"},
                                                 .newestCompilers = {{"gcc 12.4", 11}}};
        QCOMPARE(causesOf(judged(situation).findingsOfSelection()),
                 (QStringList{"gcc-too-new-for-cuda", "no-kernel-image"}));
    }

    void anOldArchitectureBreaksOnlyTheReleasesThatItBreaks()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits = {describedToolkit("12.6", 13, "7.0 8.0")};
        situation.request.tools.architectures = "7.0;8.0";
        QCOMPARE(verdictOf(judged(situation), "transformer_inference").verdict, Verdict::Ready);
        situation.wanted.release = "0.16.4";
        QVERIFY(causesOf(verdictOf(judged(situation), "transformer_inference").findings)
                    .contains("bf16-redefinition"));
        QCOMPARE(verdictOf(judged(situation), "quantizer").verdict, Verdict::Ready);
    }

    void troubleForLaterRunsIsMentionedAndBlocksNothing()
    {
        Situation situation = healthyWorkstation();
        situation.machine.gpus.clear();
        situation.machine.system.enclosure = "wsl";
        situation.machine.oldJitLocks = QStringList{"/tmp/lock"};
        situation.machine.tritonCacheIsRemote = true;
        situation.environment.packages["triton"] = "3.2.0";
        installDeepSpeed(situation, {"0.16.4", Accelerator::Cuda, {"cpu_adam"}, "2.5"});
        const PackageAssessment assessment = judged(situation);
        QCOMPARE(causesOf(assessment.findings),
                 (QStringList{"built-for-other-torch", "gpu-not-visible", "stale-jit-lock",
                              "triton-autotune-cache"}));
        QVERIFY(isReady(assessment));
    }

    void aMissingHeaderBlocksOnlyTheOpsThatNeedIt()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"all"};
        const PackageAssessment assessment =
            judged(situation, {{"profiler", {"cuda_profiler_api.h"}}});
        QCOMPARE(causesOf(verdictOf(assessment, "transformer").findings),
                 QStringList{"cuda-header-missing"});
        QVERIFY(!assessment.selectedOps().contains("transformer"));
        QVERIFY(assessment.selectedOps().contains("quantizer"));
        QVERIFY(isReady(assessment));
    }

    void anOpWhoseKernelsStopBeforeTheGpuIsUnsupported()
    {
        Situation situation = healthyWorkstation();
        situation.environment.packages["deepspeed-kernels"] = "0.0.1";
        QCOMPARE(verdictOf(judged(situation), "cutlass_ops").verdict, Verdict::Ready);
        situation.machine.gpus = {{"H100", "9.0"}};
        QCOMPARE(causesOf(verdictOf(judged(situation), "cutlass_ops").findings),
                 QStringList{"gpu-too-new-for-op"});
    }

    void theHeadersPackageIsThisInterpreters()
    {
        Situation situation = healthyWorkstation();
        situation.environment.headers.areThere = false;
        situation.environment.abi = ".cpython-311-x86_64-linux-gnu.so";
        situation.environment.headers.folder = "/usr/include/python3.11";
        const auto fixes = [&] { return fixesOf(judged(situation).findings.first()); };
        QCOMPARE(fixes()[0].remedy.words,
                 (QStringList{"python>=3.11,<=3.11.4", "python_abi 3.11.* *_cp311"}));
        QCOMPARE(fixes()[0].remedy.grant, "");
        QCOMPARE(fixes()[1].command, "sudo apt install python3.11-dev");
        situation.environment.headers.folder = "/opt/python/include/python3.11";
        QCOMPARE(fixes()[1].command, "");
    }

    void withoutAGpuRecommendedIsWhatACpuRunLoads()
    {
        Situation situation = healthyWorkstation();
        situation.machine.gpus.clear();
        QCOMPARE(judged(situation).selectedOps(),
                 (QStringList{"fused_adam", "cpu_adam", "deepspeed_shm_comm"}));
        situation.wanted.ops = QStringList{"transformer_inference"};
        QCOMPARE(causesOf(judged(situation).findingsOfSelection()),
                 QStringList{"no-gpu-at-build-time"});
    }

    void anOpBringsTheOpsThatItLoads()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"async_io"};
        QCOMPARE(judged(situation).selectedOps(), (QStringList{"async_io", "pin_memory"}));
    }

    void aNewEnvironmentGetsATorchThatTheMachineCanRun()
    {
        Machine machine = healthyWorkstation().machine;
        const auto torchFor = [&](int minor) {
            return chooseTorch(Version(3, minor), machine).value_or(TorchOffer());
        };
        QCOMPARE(torchFor(12).cuda.majorVersion(), 12);
        QCOMPARE(torchFor(8).version, "2.4.1");
        QCOMPARE(torchFor(7).version, "");
        machine.driver.version = Version(580, 95);
        QCOMPARE(torchFor(12).cuda.majorVersion(), 12); // The installed toolkit still decides.
        machine.toolkits.clear();
        QCOMPARE(torchFor(12).cuda.majorVersion(), 13);
        machine.gpus = {{"V100", "7.0"}};
        QCOMPARE(torchFor(12).cuda.majorVersion(), 12);
    }

    void withoutAToolkitForAnOldTorchTheCpuOptimizersAreReadyAndTheRestHasARoute()
    {
        Situation situation = healthyWorkstation();
        situation.environment.version = Version(3, 8);
        situation.wanted.ops = QStringList{"all"};
        for (const auto& [torch, cuda] : {std::pair("1.13.1", "11.7"), {"1.11.0", "10.2"}}) {
            useTorch(situation, torch, cuda);
            const PackageAssessment assessment = judged(situation);
            QVERIFY(isReady(assessment));
            QCOMPARE(assessment.selectedOps().mid(0, 4),
                     (QStringList{"cpu_adam", "cpu_adagrad", "cpu_lion", "async_io"}));
            QVERIFY(!makePlan({{assessment}}).packages[0].toolchain.toolkit);
            const QList<Fix> fixes = fixesOf(assessment.obstacles().first());
            QCOMPARE(fixes[0].command, "opwright install --new-env deepspeed-env --fix --ops all");
            QCOMPARE(fixes[1].remedy.words, QStringList{"torch==2.4.1"});
        }
    }

    void allNamesEachOpThatItLeavesOutAndLosingARecommendedOneIsAnError()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"all"};
        for (const bool hasToolkit : {true, false}) {
            if (!hasToolkit)
                situation.machine.toolkits.clear();
            const PackageAssessment assessment = judged(situation);
            QStringList accountedFor = assessment.selectedOps();
            for (const Finding& reason : assessment.omissions().mid(1))
                accountedFor += reason.ops;
            accountedFor.removeDuplicates();
            QCOMPARE(accountedFor.size(), deepSpeed().ops.size());
            QCOMPARE(hasError(assessment.omissions()), !hasToolkit);
            QCOMPARE(causesOf(assessment.obstacles()).value(0),
                     hasToolkit ? "dskernels-missing" : "cuda-toolkit-not-found");
        }
    }

    void aJumpBetweenReleasesIsAWarning()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.release = "0.19.5";
        const auto severitiesWith = [&](const QString& installed) {
            installDeepSpeed(situation, {installed});
            QStringList severities;
            for (const Finding& finding : judged(situation).findings)
                severities << nameOf(finding.severity);
            return severities.join(' ');
        };
        QCOMPARE(severitiesWith("0.6.1"), "warning");
        QCOMPARE(severitiesWith("0.19.2"), "note");
        QCOMPARE(severitiesWith("0.19.5+torch2.6"), "");
    }

    void correctionsFollowTheReleaseTheTorchAndThePython()
    {
        const auto has = [](const char* id, const char* release, const char* torch,
                            const char* python) {
            const QList<Correction> all =
                matching(deepSpeed().recipe.build.corrections,
                         {versionOf(release), versionOf(torch), versionOf(python)});
            return std::any_of(all.begin(), all.end(),
                               [&](const Correction& each) { return each.id == id; });
        };
        for (const char* release : {"0.14.5", "0.16.4", "0.19.7"})
            QVERIFY(has("lion-sign-mask", release, "2.6", "3.11"));
        QVERIFY(!has("lion-sign-mask", "0.19.8", "2.6", "3.11"));
        QVERIFY(has("cxx17", "0.16.4", "1.13.1", "3.8") && !has("cxx17", "0.16.4", "2.0", "3.8"));
        QVERIFY(has("distutils-from-setuptools", "0.16.4", "2.6", "3.12"));
    }
};

OPWRIGHT_SUITE(VerdictsTest)

} // namespace opwright::test

#include "verdicts_test.moc"
