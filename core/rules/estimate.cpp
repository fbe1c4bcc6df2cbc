#include "rules.h"

namespace opwright {
namespace {

constexpr qint64 mebibyte = 1 << 20;
constexpr double secondsBeforeCompiling = 6;
constexpr double secondsToInstall = 6;
constexpr double secondsPerProof = 2;
constexpr double stockSecondsPerFast = 7;
// Each further architecture repeats only the device's part of a compile.
constexpr double shareOfAnotherArchitecture = 0.5;
constexpr qint64 sourceAndHeaderBytes = 500 * mebibyte;
constexpr qint64 workBytesPerOp = 30 * mebibyte;
constexpr qint64 unpackedCompilerBytes = 330 * mebibyte;
constexpr qint64 packageBytes = 25 * mebibyte;
constexpr qint64 bytesPerModule = 2 * mebibyte;
constexpr qint64 bytesPerStockModule = 20 * mebibyte;
constexpr qint64 bytesPerRequirement = 10 * mebibyte;
constexpr qint64 cudaTorchBytes = 5000 * mebibyte;
constexpr qint64 cpuTorchBytes = 700 * mebibyte;

double compileSeconds(const Plan& plan)
{
    const auto more = std::max<qsizetype>(0, plan.toolchain.architectures.size() - 1);
    double total = 0;
    double longest = 0;
    for (const QString& name : plan.ops) {
        const Op* op = plan.package.find(name);
        const bool hasKernels = plan.opNeeds(name, "nvcc");
        const double seconds =
            op->seconds *
            (1 + (hasKernels ? shareOfAnotherArchitecture * static_cast<double>(more) : 0));
        total += seconds;
        longest = std::max(longest, seconds);
    }
    if (plan.choices.method == BuildMethod::Stock)
        return total * stockSecondsPerFast;
    // An op has few files, so more cores soon stop helping it.
    return std::max(total / plan.jobs, plan.package.isExtension ? 0 : longest / 2);
}

} // namespace

Estimate estimateOf(const Plan& plan)
{
    const qint64 ops = plan.ops.size();
    const bool installs = plan.choices.goal == Goal::Install;
    const bool large = plan.choices.method == BuildMethod::Stock || plan.choices.debugInfo;
    const qint64 roundsOfProofs = installs ? (ops + plan.jobs - 1) / plan.jobs : 0;
    const auto here = [&](double seconds) { return static_cast<int>(seconds * plan.machine.pace); };
    const int compiling = plan.builds() ? here(compileSeconds(plan)) : 0;
    const int after =
        here(secondsToInstall + secondsPerProof * static_cast<double>(roundsOfProofs));
    Estimate estimate{here(secondsBeforeCompiling) + compiling + after,
                      plan.builds() ? sourceAndHeaderBytes + ops * workBytesPerOp : 0,
                      plan.requirements.size() * bytesPerRequirement,
                      plan.choices.method == BuildMethod::Fast ? compiling : 0,
                      plan.builds() ? after : 0};
    if (plan.compilerDownload() > 0)
        estimate.workBytes += plan.compilerDownload() + unpackedCompilerBytes;
    if (installs)
        estimate.environmentBytes +=
            packageBytes + ops * (large ? bytesPerStockModule : bytesPerModule);
    if (plan.createsEnvironment())
        estimate.environmentBytes +=
            plan.environment.torchCuda().isNull() ? cpuTorchBytes : cudaTorchBytes;
    return estimate;
}

} // namespace opwright
