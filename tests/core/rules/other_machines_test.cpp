#include "core/rules/fixes.h"
#include "core/rules/new_environment.h"
#include "core/rules/planning.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Containers, clusters and mixed hardware, as descriptions.
class OtherMachinesTest : public QObject {
    Q_OBJECT

    static Situation withCuda13()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits = {describedToolkit("13.0", 15, "7.5 8.0 8.6 9.0 12.0")};
        situation.machine.driver.version = Version(580);
        situation.environment.torch =
            TorchBuild{.version = "2.11.0",
                       .cuda = "13.0",
                       .architectures = {"7.5", "8.0", "9.0", "12.0+PTX"}};
        return situation;
    }

    static QList<Situation> describedMachines()
    {
        QList<Situation> all{healthyWorkstation(), withCuda13(),
                             windowsWorkstation("2.6.0+12.4", "12.4 12.1", "14.44 14.38"),
                             windowsWorkstation("2.1.2+12.1", "12.1", "14.44")};
        const auto vary = [&all](const auto& values, auto set) {
            all = concatenated(all, [&](Situation situation) {
                return mapped(values, [&](const auto& value) {
                    set(situation, value);
                    return situation;
                });
            });
        };
        vary(QStringList{"", "3.5", "6.1", "7.5", "8.6", "6.1 8.6", "7.5 12.0", "12.0"},
             [](Situation& situation, const QString& gpus) {
                 situation.machine.gpus =
                     mapped(gpus.split(' ', Qt::SkipEmptyParts), [](const QString& each) {
                         return Gpu{each, each};
                     });
             });
        vary(QStringList{"", "6.1", "8.6", "6.1;9.0", "8.9a", "12.0"},
             [](Situation& situation, const QString& names) {
                 situation.request.tools.architectures = names;
             });
        vary(QStringList{"", "0.16.4"}, [](Situation& situation, const QString& release) {
            situation.wanted.release = release;
            situation.wanted.ops = QStringList{"fused_adam", "transformer_inference"};
        });
        return all;
    }

    /// Follows every fix that changes a choice. Returns the first circle, or nothing.
    static QString circleFrom(const Situation& situation,
                              QList<std::pair<ToolChoices, Wanted>> path, const QString& story)
    {
        if (path.contains(std::pair(situation.request.tools, situation.wanted)))
            return story;
        path << std::pair(situation.request.tools, situation.wanted);
        for (const Offer& offer : offersOf(errorsAmong(judged(situation).findingsOfSelection()))) {
            // A tool that is chosen is looked at by the engine, and the other accelerator needs
            // --allow.
            if (offer.fix.remedy.kind != Remedy::Kind::Choose ||
                !QStringList{"arch", "release", "cpu-level"}.contains(offer.fix.remedy.option))
                continue;
            const Situation next = fixedBy(offer, judged(situation));
            if (QString circle = circleFrom(next, path, story + " > " + textOf(offer.fix.title));
                !circle.isEmpty())
                return circle;
        }
        return {};
    }

private Q_SLOTS:
    void noFixLeadsBackToItselfOrItsOpposite()
    {
        for (const Situation& situation : describedMachines()) {
            const QString story = "torch " + situation.environment.torchVersion().toString() +
                                  ", GPUs " + mapped(situation.machine.gpus, &Gpu::name).join(' ') +
                                  ", --arch " + situation.request.tools.architectures;
            QCOMPARE(circleFrom(situation, {}, story), QString());
        }
    }

    void anOldDisplayCardIsAWarning()
    {
        Situation situation = withCuda13();
        situation.machine.gpus = {{"P620", "6.1"}, {"A6000", "8.6"}};
        const PackageAssessment assessment = judged(situation);
        QVERIFY(isReady(assessment));
        QCOMPARE(assessment.toolchain.architectures, QStringList{"8.6"});
        VERIFY_CONTAINS(summaryOf(assessment.findingsOfSelection().value(0)), "P620");
        situation.machine.gpus.removeLast();
        QVERIFY(!isReady(judged(situation)));
    }

    void theToolkitsDownloadHasWhatTorchHasNotBrought()
    {
        Situation situation = withCuda13();
        situation.machine.toolkits.clear();
        situation.environment.cudaWheels.parts =
            QStringList{"cublas", "cusolver", "cusparse", "cufile"};
        QCOMPARE(
            offersOf(judged(situation).findingsOfSelection()).value(0).fix.remedy.words.value(0),
            "cuda-toolkit[nvcc,cccl,profiler,cudart,curand]==13.0.*");
    }

    void aNewEnvironmentsTorchSuitsTheProcessorAndTheCLibrary()
    {
        const auto torchFor = [](const QString& processor, const char* glibc,
                                 const QList<Gpu>& gpus, int driver = 580) {
            const Machine machine{.gpus = gpus,
                                  .driver = {Version(driver)},
                                  .system = {.processor = processor, .glibc = versionOf(glibc)}};
            return chooseTorch(Version(3, 11), machine).value_or(TorchOffer()).version;
        };
        QCOMPARE(torchFor("x86_64", "2.17", {}), "2.6.0");
        QCOMPARE(torchFor("arm64", "2.17", {}), "2.4.1");
        QCOMPARE(torchFor("arm64", "2.35", {{"GH200", "9.0"}}), "2.11.0");
        QCOMPARE(torchFor("arm64", "2.35", {{"GH200", "9.0"}}, 550), "");
        QCOMPARE(torchFor("x86_64", "2.35", {{"P620", "6.1"}, {"RTX 5090", "12.0"}}), "2.11.0");
    }

    void constraintsAndInstalledPackagesChooseTheRelease()
    {
        Situation situation = healthyWorkstation();
        situation.environment.demands = {{"trainer", "deepspeed", "<=0.16.9"}};
        QCOMPARE(judged(situation).situation.package.release(), Version(0, 16, 4));
        situation.environment.installer.constraints = {{"limits.txt", "deepspeed", "==0.17.2"}};
        QCOMPARE(judged(situation).situation.package.release(), Version(0, 17, 2));
        QCOMPARE(causesOf(judged(situation).findings), QStringList{"breaks-other-package"});
        situation.wanted.release = "0.16.4";
        VERIFY_CONTAINS(summaryOf(errorsAmong(judged(situation).findings).value(0)), "limits.txt");
    }

    void whatWouldFailLaterIsAnErrorNow()
    {
        const auto errorsWith = [](const std::function<void(Situation&)>& change) {
            Situation situation = healthyWorkstation();
            change(situation);
            const Findings errors = errorsAmong(judged(situation).findingsOfSelection());
            return mapped(errors,
                          [](const Finding& each) { return QString(entryOf(each.cause).key); })
                .join(' ');
        };
        QCOMPARE(errorsWith([](Situation& s) { s.environment.installer.allowsPrograms = false; }),
                 "environment-noexec");
        QCOMPARE(errorsWith([](Situation& s) {
                     s.environment.installer.unwritablePackages << "deepspeed";
                 }),
                 "environment-read-only/package");
        QCOMPARE(
            errorsWith([](Situation& s) { s.environment.installer.unwritablePackages << "numpy"; }),
            "");
        QCOMPARE(errorsWith([](Situation& s) { s.request.tools.architectures = "8.0;8.6a"; }),
                 "nvcc-too-old-for-gpu");
        QCOMPARE(errorsWith([](Situation& s) {
                     s.machine.system.processor = "arm64";
                     s.request = {.goal = Goal::Build, .tools = {.cpuLevel = "x86-64-v3"}};
                 }),
                 "cpu-simd-flag-mismatch/arm");
        QCOMPARE(errorsWith([](Situation& s) {
                     s.environment.torch.reset();
                     s.environment.torchError = "failed to map segment";
                     s.machine.resources.addressSpace = 2LL << 30;
                 }),
                 "torch-import-failed/limit");
        QCOMPARE(errorsWith([](Situation& s) {
                     s.requirementStates["pydantic>=2"] = RequirementState::Unmet;
                     s.environment.installer.constraints = {{"limits.txt", "pydantic", "<2"}};
                 }),
                 "constraint-not-met");
    }

    void aLockFileThatTorchNoLongerWaitsForIsNotMentioned()
    {
        Situation situation = healthyWorkstation();
        situation.machine.oldJitLocks << "/jit/lock";
        QCOMPARE(causesOf(judged(situation).findings), QStringList{"stale-jit-lock"});
        situation.environment.torch =
            TorchBuild{.version = "2.6.0", .cuda = "12.4", .locksWithFile = false};
        QCOMPARE(judged(situation).findings, Findings());
    }

    void condaForgeIsNotAskedForAToolkitThatItLacks()
    {
        const auto offersConda = [](const char* cuda) {
            const Facts facts =
                fact::foreign(true) + fact::conda("conda install") + fact::wanted(cuda);
            return !mapped(fixesOf(findingFromData(Cause::CudaToolkitNotFoundLog, facts)),
                           &Fix::command)
                        .filter("conda install")
                        .isEmpty();
        };
        QVERIFY(offersConda("12.4") && !offersConda("11.8"));
    }

    void aJobsMemoryIsWhatItsGroupsLeave()
    {
        const Sandbox box;
        constexpr qint64 gib = 1LL << 30;
        const auto write = [&](const QString& name, qint64 value) {
            box.write("sys/fs/cgroup/" + name, QString::number(value));
        };
        box.write("proc/meminfo", "MemAvailable: 900000000 kB");
        // Slurm sets its limit on the job, and the page cache is that of a step below it.
        box.write("proc/self/cgroup", "4:memory:/job/step");
        write("memory/job/memory.limit_in_bytes", 16 * gib);
        write("memory/job/memory.usage_in_bytes", 16 * gib);
        box.write("sys/fs/cgroup/memory/job/memory.stat",
                  QString("inactive_file 0\ntotal_inactive_file %1\n").arg(12 * gib));
        QCOMPARE(platform::resources(box.path()).freeMemory, 12 * gib);

        box.write("proc/self/cgroup", "0::/pod");
        write("pod/memory.high", 6 * gib);
        platform::Resources pod = platform::resources(box.path());
        pod.cores = 8;
        QCOMPARE(jobsFor(pod), 3);
        write("pod/memory.oom.group", 1);
        pod.oneKillEndsAll = platform::resources(box.path()).oneKillEndsAll;
        QCOMPARE(jobsFor(pod), 2);
    }
};

OPWRIGHT_SUITE(OtherMachinesTest)

} // namespace opwright::test

#include "other_machines_test.moc"
