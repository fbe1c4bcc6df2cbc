#include "described_machine.h"

#include "core/rules/rules.h"
#include "suite.h"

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
                         .driver = Version(550, 54),
                         .packageManager = "apt",
                         .processorFeatures = {"avx2", "fma", "f16c"},
                         .resources = {8, 64LL << 30}};
    situation.environment = {.package = deepSpeed().name,
                             .python = "/home/ml/my env/bin/python",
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

Assessment judged(const Situation& situation, const LibraryGaps& gaps)
{
    return judge(situation, chooseToolchain(situation), gaps);
}

OpVerdict verdictOf(const Assessment& assessment, const QString& op)
{
    return *std::find_if(assessment.ops.begin(), assessment.ops.end(),
                         [&](const OpVerdict& each) { return each.name == op; });
}

} // namespace opwright::test
