#include "machine_rules.h"

#include "core/common/text.h"

namespace opwright {
namespace {

// Below the first figure of each pair not even one op builds; below the second, a large one may
// not.
constexpr qint64 leastDisk = 100LL << 20;
constexpr qint64 comfortableDisk = 2LL << 30;
constexpr qint64 leastMemory = 512LL << 20;
constexpr qint64 comfortableMemory = 2LL << 30;
// The longest path in DeepSpeed's source, below the folder in which setuptools gathers a wheel.
constexpr int longestInWorkFolder = 126 + 34;

void judgeRoom(const QString& cause, qint64 free, qint64 least, qint64 comfortable,
               Findings& findings)
{
    if (free < 0 || free >= comfortable)
        return;
    findings << makeFinding(cause, {{"free", sizeText(free)}});
    findings.last().severity = free < least ? Severity::Error : Severity::Warning;
}

} // namespace

Findings judgeMachine(const Situation& situation)
{
    const Machine& machine = situation.machine;
    const Environment& environment = situation.environment;
    Findings findings;
    judgeRoom("disk-full/soon", machine.freeDisk, leastDisk, comfortableDisk, findings);
    if (machine.resources.freeMemory > 0)
        judgeRoom("out-of-memory/soon", machine.resources.freeMemory, leastMemory,
                  comfortableMemory, findings);
    if (machine.pathRoom > 0 && machine.pathRoom < longestInWorkFolder)
        findings << makeFinding("windows-path-too-long/cache");
    if (!machine.hasBash)
        findings << makeFinding("git-or-bash-missing");
    if (situation.wheel)
        findings.clear(); // All of that is about building.
    if (situation.choices.goal != Goal::Install)
        return findings;

    if (machine.gpus.isEmpty() && !environment.torchCuda().isNull() && !machine.enclosure.isEmpty())
        findings << makeFinding(machine.enclosure == "wsl" ? "gpu-not-visible/wsl"
                                                           : "gpu-not-visible/container");
    for (const QString& lock : machine.oldJitLocks)
        findings << makeFinding("stale-jit-lock", {{"path", lock}, {"lock", lock}});
    if (machine.tritonCacheIsRemote && environment.packages.contains("triton"))
        findings << makeFinding("triton-autotune-cache");
    return findings;
}

} // namespace opwright
