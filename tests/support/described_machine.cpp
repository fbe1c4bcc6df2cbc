#include "tests/support/described_machine.h"

#include "core/projects/saved_choices.h"
#include "core/rules/planning.h"
#include "core/rules/ranking.h"
#include "core/rules/release_choice.h"
#include "core/rules/verdicts.h"
#include "tests/support/suite.h"

namespace opwright::test {

CudaToolkit describedToolkit(const QString& version, int newestGcc, const QString& architectures)
{
    CudaToolkit toolkit{
        .root = "/opt/cuda-" + version, .version = versionOf(version), .newestGcc = newestGcc};
    for (const QString& name : architectures.split(' '))
        toolkit.architectures << versionOf(name);
    return toolkit;
}

Compiler describedGcc(int major)
{
    const QString suffix = QString::number(major);
    return {"/usr/bin/g++-" + suffix, "/usr/bin/gcc-" + suffix, "gcc", Version(major, 1)};
}

Situation healthyWorkstation()
{
    Situation situation{deepSpeed()};
    situation.machine = {.toolkits = {describedToolkit("12.4", 13, "5.0 7.0 8.0 8.6 9.0")},
                         .compilers = {describedGcc(12)},
                         .gpus = {{"A100", "8.0"}},
                         .driver = {Version(550, 54)},
                         .system = {.processorFeatures = {"avx2", "fma", "f16c"}},
                         .programs = {"apt"},
                         .resources = {8, 64LL << 30}};
    situation.machine.variables.accelerators[deepSpeed().name] = {};
    situation.environment = {.python = "/home/ml/my env/bin/python",
                             .version = Version(3, 11, 4),
                             .prefix = "/home/ml/my env",
                             .torch = TorchBuild{"2.6.0+cu124", "12.4"}};
    for (const QString& name :
         QString("pip setuptools wheel ninja numpy psutil py-cpuinfo packaging "
                 "hjson pydantic tqdm nvidia-ml-py einops msgpack")
             .split(' '))
        situation.environment.packages[name] = "99";
    situation.environment.packages["torch"] = "2.6.0";
    return situation;
}

Situation windowsWorkstation(const QString& torch, const QString& toolkits, const QString& toolsets)
{
    // What the headers of these toolkits and toolsets state.
    const QMap<QString, std::pair<int, int>> accepted{
        {"11.3", {1910, 1929}}, {"11.8", {1910, 1939}}, {"12.1", {1910, 1939}},
        {"12.4", {1910, 1949}}, {"12.8", {1910, 1949}}, {"13.0", {1920, 1949}},
        {"13.2", {1920, 1959}}};
    const QMap<QString, QString> oldestCuda{
        {"14.16", "10.1"}, {"14.29", "10.1"}, {"14.38", "11.6"},
        {"14.39", "11.6"}, {"14.40", "11.6"}, {"14.44", "12.4"},
        {"14.50", "12.4"}, {"14.51", "13.2"}, {"14.52", "13.3"}};
    Situation situation = healthyWorkstation();
    Machine& machine = situation.machine;
    machine = {.gpus = machine.gpus,
               .driver = {Version(595)},
               .system = machine.system,
               .resources = machine.resources,
               .isWindows = true,
               .windows = {{"10.0.22621.0"}}};
    machine.variables.accelerators[deepSpeed().name] = {};
    machine.windows.visualStudioInstaller = "C:/VS/setup.exe";
    machine.variables.torchIndex = "https://torch.example/whl";
    situation.environment.torch = TorchBuild{torch.section('+', 0, 0), torch.section('+', 1)};
    for (const QString& version : toolkits.split(' ', Qt::SkipEmptyParts)) {
        CudaToolkit toolkit = describedToolkit(version, 0, "7.5 8.0 8.6");
        std::tie(toolkit.oldestMsvc, toolkit.newestMsvc) = accepted[version];
        machine.toolkits << toolkit;
    }
    for (const QString& version : toolsets.split(' ', Qt::SkipEmptyParts)) {
        const QString cl = "C:/VS/" + version + "/cl.exe";
        machine.compilers << Compiler{
            cl, cl, "msvc", versionOf(version), "C:/VS", versionOf(oldestCuda[version])};
    }
    return situation;
}

PackageAssessment judged(Situation situation, const LibraryGaps& gaps)
{
    chooseRelease(situation);
    return judge(situation, chooseToolchain(situation), gaps);
}

Plan planned(const Situation& situation)
{
    return makePlan({{judged(situation)}});
}

bool isReady(const PackageAssessment& assessment)
{
    return Assessment{{assessment}}.isReady();
}

Toolchain toolchainFor(const Situation& situation)
{
    return judged(situation).toolchain;
}

InstalledPackage& installDeepSpeed(Situation& situation, const BuildFacts& facts)
{
    InstalledPackage& installed = situation.environment.installed[deepSpeed().name];
    installed = {facts, deepSpeed().name, deepSpeed().title()};
    installed.hasRecord = true;
    return installed;
}

void repeat(const Plan& plan, Situation& situation)
{
    applySavedChoices(choicesToSave(plan.packages[0]), deepSpeed(), situation.request,
                      situation.wanted);
}

Situation fixedBy(const Offer& offer, const PackageAssessment& assessment)
{
    Situation situation = assessment.situation;
    situation.wanted.carried.selectedOps = assessment.selectedOps();
    situation.request.packages = {situation.wanted};
    situation.request = offer.appliedTo(situation.request);
    situation.wanted = situation.request.first();
    situation.package.version.clear();
    return situation;
}

OpVerdict verdictOf(const PackageAssessment& assessment, const QString& op)
{
    return *std::find_if(assessment.ops.begin(), assessment.ops.end(),
                         [&](const OpVerdict& each) { return each.name == op; });
}

} // namespace opwright::test
