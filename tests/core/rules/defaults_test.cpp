#include "core/projects/saved_choices.h"
#include "core/rules/new_environment.h"
#include "core/rules/validation.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// The release and the hardware that are chosen where the user names none.
class DefaultsTest : public QObject {
    Q_OBJECT

    static Situation loginNode()
    {
        Situation situation = healthyWorkstation();
        situation.machine.gpus.clear();
        return situation;
    }

    static QString targetOf(const Situation& situation)
    {
        const Toolchain toolchain = toolchainFor(situation);
        return QStringList{nameOf(toolchain.accelerator), toolchain.architectures.join(';'),
                           toolchain.cpuLevel}
            .join(' ')
            .simplified();
    }

    static QString reasonsFor(const Situation& situation)
    {
        return textsOf(toolchainFor(situation).reasons).join(' ');
    }

private Q_SLOTS:
    void theReleaseIsNamedElseLockedElseInstalledElseNewest()
    {
        Situation situation = healthyWorkstation();
        const auto release = [&] { return judged(situation).situation.package.release(); };
        const Version newest = release();
        installDeepSpeed(situation, {"0.16.4"});
        QCOMPARE(release(), Version(0, 16, 4));
        situation.environment.installed["deepspeed"].version = "0.6.1";
        QCOMPARE(release(), newest);

        Project& project = situation.project.emplace(Project{.lockFile = "/p/uv.lock"});
        project.demands = {{"/p/pyproject.toml", "deepspeed", ">=0.17,<=0.18.2"}};
        QVERIFY(satisfies(release(), ">=0.17,<=0.18.2"));
        VERIFY_CONTAINS(reasonsFor(situation), "/p/pyproject.toml");
        project.locked["deepspeed"] = QStringList{"0.17.1"};
        QCOMPARE(release(), Version(0, 17, 1));
        VERIFY_CONTAINS(reasonsFor(situation), "/p/uv.lock");

        situation.wanted.release = "0.19.5";
        QCOMPARE(release(), Version(0, 19, 5));
        QVERIFY(causesOf(judged(situation).findings).contains("lock-file-would-undo"));
        situation.wanted.release = "latest";
        QCOMPARE(release(), newest);
    }

    void aProjectsForkIsNotReplacedUnasked()
    {
        Situation situation = healthyWorkstation();
        situation.project = Project{.tool = ProjectTool::Uv,
                                    .lockFile = "uv.lock",
                                    .syncsEnvironment = true,
                                    .otherSource = "git+https://git.example/fork",
                                    .program = "uv"};
        QCOMPARE(causesOf(errorsAmong(judged(situation).findings)),
                 QStringList{"project-source-differs"});
        situation.wanted.release = "latest";
        QVERIFY(isReady(judged(situation)));
    }

    void aNewEnvironmentHasTheProjectsPythonAndTorch()
    {
        Project project{.demands = {{"", "python", "==3.11.*"}, {"", "torch", "<2.6"}}};
        const auto torchFor = [&](int minor) {
            return chooseTorchFor(project, Version(3, minor), healthyWorkstation().machine)
                .value_or(TorchOffer());
        };
        QCOMPARE(torchFor(12).version, "");
        QVERIFY(!torchFor(11).version.isEmpty() &&
                isOlder(versionOf(torchFor(11).version), Version(2, 6)));
        project.locked["torch"] = QStringList{"2.5.1+cpu", "2.5.1+cu121"};
        project.torchIndex = "https://torch.example/whl/cu121";
        QCOMPARE(torchFor(11).version, "2.5.1+cu121");
        QCOMPARE(torchFor(11).cuda, Version(12, 1));
        QCOMPARE(torchFor(11).index, project.torchIndex);
    }

    void gpusGoByTheirNames()
    {
        const QMap<QString, QString> meant{{"A100", "8.0"},
                                           {"rtx4090", "8.9"},
                                           {"sm_80", "8.0"},
                                           {"sm_90a", "9.0a"},
                                           {"compute_86", "8.6+PTX"},
                                           {"NVIDIA GeForce RTX 3080 Ti", "8.6"},
                                           {"Tesla V100-SXM2-32GB", "7.0"},
                                           {"NVIDIA H100 80GB HBM3", "9.0"},
                                           {"RTX A6000", "8.6"},
                                           {"NVIDIA H200 NVL", "9.0"},
                                           {"NVIDIA RTX 6000 Ada Generation", "8.9"},
                                           {"NVIDIA RTX PRO 6000 Blackwell Server Edition", "12.0"},
                                           {"Ampere+Tegra", "8.7"},
                                           {"sm_120f", "12.0f"},
                                           {"H100, T4 8.0", "7.5;8.0;9.0"},
                                           {"Ampere", "8.0;8.6+PTX"}};
        for (const auto& [text, architectures] : meant.asKeyValueRange())
            QCOMPARE(text + ": " + parseArchitectures(text).join(';'), text + ": " + architectures);
        for (const char* text : {"A101", "NVIDIA", "MI300X", "sm_8"})
            QCOMPARE(causeThrownBy([&] { parseArchitectures(text); }), "bad-option");
    }

    void nativeMeansTheGpusThatAreHere()
    {
        QCOMPARE(parseArchitectures("native", {}, {{"L4", "8.9"}}), QStringList{"8.9"});
        QCOMPARE(parseArchitectures("native"), QStringList());
    }

    void maxJobsLimitsTheJobsUnlessTheyAreGiven()
    {
        Situation situation = healthyWorkstation();
        QVERIFY(planned(situation).packages[0].jobs > 1);
        situation.machine.variables.mostJobs = 1;
        QCOMPARE(planned(situation).packages[0].jobs, 1);
        situation.request.tools.jobs = 3;
        QCOMPARE(planned(situation).packages[0].jobs, 3);
    }

    void aTorchThatOnlyTheIndexKnowsServesANewPython()
    {
        Machine machine = healthyWorkstation().machine;
        machine.gpus.clear();
        QVERIFY(!chooseTorch(Version(3, 40), machine));
        machine.newerTorch = {{"2.90.0", Version(12, 4)}};
        QCOMPARE(chooseTorch(Version(3, 40), machine).value_or(TorchOffer()).version, "2.90.0");
    }

    void aTorchForIntelGpusIsNamed()
    {
        Situation situation = healthyWorkstation();
        TorchBuild torch = situation.environment.torch.value_or(TorchBuild());
        torch.isForIntelGpus = true;
        situation.environment.torch = torch;
        QVERIFY(causesOf(judged(situation).findings).contains("xpu-unsupported"));
    }

    void withoutAGpuTheVariablesDecideAndAreNamed()
    {
        Situation situation = loginNode();
        QCOMPARE(targetOf(situation), "cpu");
        QVERIFY(isReady(judged(situation)) && Assessment{{judged(situation)}}.lacksTarget());
        situation.machine.variables.architectures = "8.0 9.0+PTX";
        QCOMPARE(targetOf(situation), "cuda 8.0;9.0+PTX x86-64-v3");
        VERIFY_CONTAINS(reasonsFor(situation), "TORCH_CUDA_ARCH_LIST");
        situation.machine.variables.accelerators["deepspeed"] = "cpu";
        QCOMPARE(targetOf(situation), "cpu");
        VERIFY_CONTAINS(reasonsFor(situation), "DS_ACCELERATOR");
        situation.machine.gpus = {{"A100", "8.0"}};
        QCOMPARE(targetOf(situation), "cuda 8.0");
    }

    void whereGpusAreElsewhereTheUserMustSay()
    {
        Situation situation = loginNode();
        situation.machine.gpusElsewhere = say(Say::SlurmHasGpus, "gpu:a100");
        QCOMPARE(causesOf(errorsAmong(judged(situation).findings)), QStringList{"target-unknown"});
        situation.request.tools.accelerator = Accelerator::Cpu;
        QVERIFY(isReady(judged(situation)));
        QCOMPARE(targetOf(situation), "cpu x86-64-v3");
        situation.request.tools = {.architectures = "H100", .cpuLevel = "native"};
        QCOMPARE(targetOf(situation), "cuda 9.0");
    }

    void aRebuildOnAGpuNodeLeavesTheCpuUnlessItWasNamed()
    {
        for (const QString named : {"", "cpu"}) {
            Situation before = loginNode();
            before.request.tools.accelerator = acceleratorNamed(named);
            Situation node = healthyWorkstation();
            repeat(planned(before), node);
            QCOMPARE(targetOf(node), named.isEmpty() ? "cuda 8.0" : "cpu");
            QVERIFY(isReady(judged(node)));
        }
    }

    void aRebuildOnALoginNodeKeepsTheGpusOfTheLastBuild()
    {
        Situation situation = loginNode();
        repeat(planned(healthyWorkstation()), situation);
        QCOMPARE(targetOf(situation), "cuda 8.0 x86-64-v3");
        QCOMPARE(choicesToSave(planned(situation).packages[0]).value("arch"), "");
    }

    void cpuOpsAreStaleOnAGpuNode()
    {
        Situation node = healthyWorkstation();
        InstalledPackage& installed =
            installDeepSpeed(node, {"0.20.4", Accelerator::Cpu, {"cpu_adam"}});
        QVERIFY(!loginNode().machine.passesOver(installed.name, installed, node.environment.torch));
        installed.missesGpu =
            node.machine.passesOver(installed.name, installed, node.environment.torch);
        QVERIFY(causesOf(judged(node).findings).contains("accelerator-mismatch"));
    }

    void aProjectsChoicesNameNoProgram()
    {
        const Project project{.choices = {{"ops", QJsonArray{"cpu_lion"}},
                                          {"compiler", "./theirs"},
                                          {"launcher", "./theirs"},
                                          {"cuda", "."}}};
        Request request;
        applySharedChoices(project, deepSpeed(), request, request.first());
        QCOMPARE(request.first().ops, QStringList{"cpu_lion"});
        QCOMPARE(request.tools.compiler + request.tools.launcher + request.tools.cuda, "");
    }
};

OPWRIGHT_SUITE(DefaultsTest)

} // namespace opwright::test

#include "defaults_test.moc"
