#include "estimate.h"

#include "capacity.h"

#include <QFileInfo>

namespace opwright {
namespace {

constexpr qint64 mebibyte = 1 << 20;
constexpr double secondsBeforeCompiling = 6;
constexpr double secondsToInstall = 6;
constexpr double secondsPerProof = 2;
constexpr double stockSecondsPerFast = 7;
constexpr double stockKernelsPerFast = 1.3;
// The objects, the module, and the wheel before and after its stamp, in the cache and outside it.
constexpr int copiesOfCompiledCode = 5;
constexpr qint64 sourceAndHeaderBytes = 500 * mebibyte;
constexpr qint64 workBytesPerOp = 30 * mebibyte;
constexpr qint64 unpackedCompilerBytes = 330 * mebibyte;
constexpr qint64 packageBytes = 25 * mebibyte;
constexpr qint64 bytesPerModule = 2 * mebibyte;
constexpr qint64 bytesPerStockModule = 20 * mebibyte;
constexpr qint64 bytesPerRequirement = 10 * mebibyte;
constexpr qint64 cudaTorchBytes = 5000 * mebibyte;
constexpr qint64 cpuTorchBytes = 700 * mebibyte;
constexpr qint64 leastWorkBytes = 20 * mebibyte;
constexpr qint64 workBytesPerFile = 5 * mebibyte;
constexpr int unpackedPerWheelByte = 3;

struct Room {
    qint64 work = 0;
    qint64 environment = 0;
};

/// A package whose source is not surveyed is taken to be as large as the default one.
Room roomFor(const PackagePlan& plan)
{
    const bool isLarge = plan.usesStockEngine() || plan.request.tools.debugInfo;
    const qint64 perModule = isLarge ? bytesPerStockModule : bytesPerModule;
    if (!plan.builds())
        return {plan.search.awaitsDownload() ? plan.search.chosen->bytes : 0,
                unpackedPerWheelByte * (plan.search.chosen ? plan.search.chosen->bytes
                                                           : QFileInfo(plan.wanted.wheel).size())};
    if (plan.package.recipe.knowsSetup)
        return {sourceAndHeaderBytes + plan.ops.size() * workBytesPerOp,
                packageBytes + plan.ops.size() * perModule};
    const Survey& survey = plan.package.survey;
    qint64 known = 0;
    for (const Op& op : plan.chosenPart().ops)
        known +=
            op.megabytes * mebibyte * std::max<qsizetype>(1, plan.toolchain.architectures.size());
    if (known > 0)
        return {2 * survey.sourceBytes + copiesOfCompiledCode * known +
                    plan.jobs * plan.package.recipe.build.scratchPerJob,
                known + perModule};
    const qint64 files = survey.cxxFiles + survey.cudaFiles * plan.toolchain.architectures.size();
    return {leastWorkBytes + 2 * survey.sourceBytes + files * (workBytesPerFile + perModule),
            std::min(survey.sourceBytes, packageBytes) + files * perModule};
}

} // namespace

double scaleOfKernels(const PackagePlan& plan)
{
    const auto more =
        static_cast<double>(std::max<qsizetype>(0, plan.toolchain.architectures.size() - 1));
    double scale = 1 + plan.package.recipe.build.shareOfAnotherArchitecture * more;
    for (const Correction& correction : plan.corrections)
        scale *= correction.shareOfTime;
    return scale;
}

int secondsToCompile(const PackagePlan& plan)
{
    if (!plan.builds())
        return 0;
    double total = 0;
    double longest = 0;
    for (const Op& op : plan.chosenPart().ops) {
        // A part that is only kept comes from the cache, if a pace shows that it was compiled here.
        if (op.isPart() && plan.wanted.carried.keptOps.contains(op.name) && plan.pace != 1 &&
            !plan.usesStockEngine())
            continue;
        const double seconds =
            op.seconds * (plan.opNeeds(op.name, "nvcc") ? scaleOfKernels(plan) : 1);
        total += seconds;
        longest = std::max(longest, seconds / op.cores);
    }
    // An op of a catalog has few files, so more cores soon stop helping it.
    const double fast =
        std::max(total / jobsWith(nodesFor(plan), plan), plan.package.choosesOps() ? longest : 0);
    // The stock engine's time goes into torch's headers, unless the kernels outweigh them.
    const bool isMostlyKernels = !plan.package.recipe.build.sources.kernelFamilies.isEmpty();
    const double stock = isMostlyKernels ? fast * stockKernelsPerFast : total * stockSecondsPerFast;
    return static_cast<int>(plan.pace * (plan.usesStockEngine() ? stock : fast));
}

Estimate estimateOf(const Plan& plan)
{
    const Situation& common = plan.common();
    Estimate estimate{.environmentBytes = plan.requirements.size() * bytesPerRequirement};
    qint64 download = 0;
    for (const PackagePlan& each : plan.packages) {
        const qint64 ops = each.ops.size();
        const qint64 roundsOfProofs = each.installs() ? (ops + each.jobs - 1) / each.jobs : 0;
        const int after = static_cast<int>(
            each.pace * (secondsToInstall + secondsPerProof * static_cast<double>(roundsOfProofs)));
        estimate.seconds +=
            static_cast<int>(each.pace * secondsBeforeCompiling) + secondsToCompile(each) + after;
        estimate.secondsCompiling += each.usesStockEngine() ? 0 : secondsToCompile(each);
        estimate.secondsAfter += each.builds() ? after : 0;
        const Room room = roomFor(each);
        estimate.workBytes += room.work;
        estimate.environmentBytes += each.installs() ? room.environment : 0;
        download = std::max(download, each.compilerDownload());
    }
    if (download > 0)
        estimate.workBytes += download + unpackedCompilerBytes;
    const QList<Dependency> plain =
        plan.groundwork ? plan.groundwork->pendingPlain() : QList<Dependency>();
    estimate.environmentBytes += plain.size() * bytesPerRequirement;
    if ((common.createsEnvironment() && common.environment.torch) ||
        mapped(plain, &Dependency::name).contains("torch"))
        estimate.environmentBytes +=
            common.environment.torchCuda().isNull() ? cpuTorchBytes : cudaTorchBytes;
    return estimate;
}

} // namespace opwright
