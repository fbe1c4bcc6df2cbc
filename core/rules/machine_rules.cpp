#include "machine_rules.h"

#include "core/base/text.h"

namespace opwright {
namespace {

// Below the first figure of each pair not even one op builds; below the second, a large one may
// not.
constexpr qint64 leastDisk = 100LL << 20;
constexpr qint64 comfortableDisk = 2LL << 30;
constexpr qint64 leastMemory = 512LL << 20;
constexpr qint64 comfortableMemory = 2LL << 30;
// The folder in which setuptools gathers a wheel.
constexpr int gatheringFolderLength = 34;
// An install is staged in site-packages/.opwright/open/1/new/Lib/site-packages/.
constexpr int stagingFolderLength = 40;

void judgeRoom(CauseWith<Fact::Free> cause, qint64 free, qint64 least, qint64 comfortable,
               Findings& findings)
{
    if (free < 0 || free >= comfortable)
        return;
    findings << makeFinding(cause, fact::free(sizeText(free)))
                    .withSeverity(free < least ? Severity::Error : Severity::Warning);
}

Findings obstaclesToBuilding(const Situation& situation)
{
    const Machine& machine = situation.machine;
    Findings findings;
    judgeRoom(Cause::DiskFullSoon, machine.freeDisk, leastDisk, comfortableDisk, findings);
    if (machine.resources.freeMemory > 0)
        judgeRoom(Cause::OutOfMemorySoon, machine.resources.freeMemory, leastMemory,
                  comfortableMemory, findings);
    if (machine.windows.pathRoom > 0 &&
        machine.windows.pathRoom <
            gatheringFolderLength + situation.package.recipe.build.longestPath)
        findings << makeFinding(Cause::WindowsPathTooLongCache);
    if (!machine.programs.hasBash && situation.package.recipe.knowsSetup)
        findings << makeFinding(Cause::GitOrBashMissing);
    return findings;
}

} // namespace

Findings judgeMachine(const Situation& situation)
{
    const Machine& machine = situation.machine;
    const Environment& environment = situation.environment;
    Findings findings = situation.builds() ? obstaclesToBuilding(situation) : Findings();
    if (!situation.installs())
        return findings;

    if (machine.windows.longestPath > 0 &&
        environment.sitePackages.size() + stagingFolderLength +
                situation.package.recipe.build.longestInstalledPath >
            machine.windows.longestPath)
        findings << makeFinding(Cause::WindowsPathTooLongEnvironment,
                                fact::path(environment.sitePackages));
    const bool missesGpus = machine.gpus.isEmpty() && !environment.torchCuda().isNull();
    if (missesGpus && !machine.driver.hiddenBy.isEmpty())
        findings << makeFinding(Cause::GpuNotVisibleVariable, fact::value(machine.driver.hiddenBy));
    else if (missesGpus && !machine.system.enclosure.isEmpty())
        findings << (machine.system.enclosure == "wsl"
                         ? makeFinding(Cause::GpuNotVisibleWsl)
                         : makeFinding(Cause::GpuNotVisibleContainer));
    if (!environment.torch || environment.torch->locksWithFile) {
        for (const QString& lock : machine.oldJitLocks)
            findings << makeFinding(Cause::StaleJitLock, fact::path(lock) + fact::lock(lock));
    }
    if (machine.tritonCacheIsRemote && environment.packages.contains("triton") &&
        situation.package.has(Trait::TunesTriton))
        findings << makeFinding(Cause::TritonAutotuneCache);
    return findings;
}

} // namespace opwright
