#include "toolchain_rules.h"

#include "core/formats/tables.h"
#include "msvc_rules.h"
#include "ranking.h"
#include "release_choice.h"

namespace opwright {
namespace {

void judgeRelease(const Situation& situation, Toolchain& toolchain)
{
    for (const Limit& limit :
         limitsOn(situation, situation.package.version, combinationOf(situation, toolchain)))
        toolchain.findings << findingFromData(
            limit.cause, fact::release(situation.package.release()) + fact::reason(limit.reason));
    if (!situation.package.recipe.releases.proven.isEmpty() &&
        isOlder(versionOf(situation.package.recipe.releases.proven.first()),
                situation.package.release())) {
        toolchain.findings << makeFinding(
            Cause::PackageReleaseUnproven,
            fact::release(situation.package.release()) +
                fact::newest(situation.package.recipe.releases.proven.first()));
    }
}

void judgeCompiler(const Situation& situation, Toolchain& toolchain)
{
    if (!toolchain.compiler) {
        toolchain.findings << makeFinding(Cause::CxxToolchainMissing);
        return;
    }
    const Compiler& compiler = *toolchain.compiler;
    const int major = compiler.version.majorVersion();
    const int oldest = oldestCompiler(situation.environment.torchVersion(), compiler.family);
    if (major < oldest) {
        toolchain.findings << makeFinding(Cause::GccTooOld, fact::compiler(compiler.name()) +
                                                                fact::oldest(oldest) +
                                                                fact::gcc(std::max(oldest, 11)));
    }
    if (!toolchain.toolkit)
        return;
    const CudaToolkit& toolkit = *toolchain.toolkit;
    const auto newestOf = [&](const QString& family) {
        const int ofToolkit = family == "gcc" ? toolkit.newestGcc : toolkit.newestClang;
        const TorchBuild torch = situation.environment.torch.value_or(TorchBuild());
        const int ofTorch =
            torch.newestCompilers.value(family + ' ' + toolkit.version.toString(), ofToolkit);
        return ofToolkit > 0 ? std::min(ofToolkit, ofTorch) : ofTorch;
    };
    const int newest = newestOf(compiler.family);
    if (newest > 0 && major > newest) {
        // A newer one than 11 would ask more of the libstdc++ that Python loads.
        const int gcc = std::min(newestOf("gcc"), 11);
        toolchain.nvccFindings << makeFinding(
            Cause::GccTooNewForCuda, fact::compiler(compiler.name()) + fact::cuda(toolkit.version) +
                                         fact::newest(newest) + fact::gcc(gcc));
    }
}

void judgePortable(const Situation& situation, Toolchain& toolchain)
{
    const Environment& environment = situation.environment;
    if (const auto torch = VersionRange::fromJson(portableTable("torch"));
        environment.torch && !torch.contains(environment.torchVersion()))
        toolchain.findings << makeFinding(Cause::PortableUnsuitableTorch, fact::oldest(torch.from));
    if (!toolchain.toolkit)
        return;
    const auto toolkits = VersionRange::fromJson(portableTable("toolkits"));
    toolchain.nvccFindings << (toolkits.contains(toolchain.toolkit->version)
                                   ? makeFinding(Cause::PortableKernelsUnsupported)
                                   : makeFinding(Cause::PortableUnsuitableToolkit,
                                                 fact::cuda(toolchain.toolkit->version) +
                                                     fact::from(toolkits.from) +
                                                     fact::before(toolkits.before)));
}

void judgeToolkit(const Situation& situation, Toolchain& toolchain)
{
    const Version wanted = situation.environment.torchCuda();
    const QString& home = situation.machine.variables.cudaHomeWithoutNvcc;
    toolchain.lacksToolkit =
        !toolchain.toolkit || toolchain.toolkit->version.majorVersion() != wanted.majorVersion();
    if (!toolchain.toolkit) {
        toolchain.cudaFindings << (home.isEmpty() ? makeFinding(Cause::CudaToolkitNotFound)
                                                  : makeFinding(Cause::NvccMissingInCudaHome,
                                                                fact::home(home)));
        return;
    }
    const Version& actual = toolchain.toolkit->version;
    const auto facts = fact::wanted(wanted) + fact::cuda(actual) +
                       fact::root(toolchain.toolkit->root) +
                       fact::release(situation.package.release());
    if (toolchain.toolkit->isOwn && !toolchain.lacksToolkit &&
        situation.package.has(Trait::NeedsNvccToImport))
        toolchain.findings << makeFinding(Cause::CudaToolkitNotFoundAtRunTime, facts);
    if (!toolchain.lacksToolkit && actual.majorVersion() < 11)
        toolchain.nvccFindings << makeFinding(Cause::NvccTooOldForCppStandard, facts);
    if (toolchain.lacksToolkit)
        toolchain.cudaFindings << makeFinding(Cause::CudaTorchVersionMismatch, facts);
    else if (actual.minorVersion() != wanted.minorVersion())
        toolchain.cudaFindings << makeFinding(Cause::CudaTorchVersionMismatchMinor, facts);
}

void judgeArchitecture(const QString& name, Toolchain& toolchain, const Package& package)
{
    const Version architecture = versionOf(name);
    const auto facts = fact::arch(name) + fact::release(package.release());
    if (architecture.majorVersion() >= 10 && package.has(Trait::MisreadsBlackwell))
        toolchain.nvccFindings << makeFinding(Cause::BlackwellArchMisparsed, facts);
    if (name.contains('a') && package.has(Trait::MisreadsArchitectureSuffix))
        toolchain.cudaFindings << makeFinding(Cause::TorchUnknownArchSuffix, facts);
    if (!toolchain.toolkit || toolchain.lacksToolkit || toolchain.toolkit->architectures.isEmpty())
        return;
    const QList<Version>& known = toolchain.toolkit->architectures;
    // Only Hopper and later ones have features of their own, and Blackwell began the families.
    const int oldest = name.contains('f') ? 10 : name.contains('a') ? 9 : 0;
    if (known.contains(architecture) && architecture.majorVersion() >= oldest)
        return;
    const auto all = facts + fact::cuda(toolchain.toolkit->version) +
                     fact::known(mapped(known, &Version::toString));
    toolchain.nvccFindings << (architecture < known.first()
                                   ? makeFinding(Cause::NvccDroppedOldArch, all)
                                   : makeFinding(Cause::NvccTooOldForGpu, all));
}

void judgeLocalGpus(const Situation& situation, Toolchain& toolchain)
{
    const Machine& machine = situation.machine;
    if (!situation.installs())
        return;
    const Version cuda = situation.environment.torchCuda();
    if (!machine.driver.version.isNull() && isOlder(machine.driver.version, oldestDriver(cuda)) &&
        !machine.driver.torchStartsCuda) {
        toolchain.findings << makeFinding(Cause::DriverTooOld,
                                          fact::driver(machine.driver.version) + fact::cuda(cuda) +
                                              fact::oldest(oldestDriver(cuda)));
    }
    const TorchBuild torch = situation.environment.torch.value_or(TorchBuild());
    Findings uncovered;
    bool anyWorks = false;
    for (const Gpu& gpu : machine.gpus) {
        const auto facts =
            fact::torch(torch.version) + fact::gpu(gpu.name) + fact::arch(gpu.capability);
        if (!torchRunsOn(torch, gpu))
            addMissing(uncovered, {makeFinding(Cause::NoKernelImageTorch, facts)});
        else if (!builtCodeRunsOn(toolchain.architectures, gpu, situation.package))
            addMissing(uncovered, {makeFinding(Cause::NoKernelImagePlanned, facts)});
        else
            anyWorks = true;
    }
    for (const Finding& finding : uncovered)
        toolchain.nvccFindings << (anyWorks ? findingFromData(Cause::NoKernelImageOtherGpu,
                                                              finding.facts)
                                            : finding);
}

} // namespace

void judgeToolchain(const Situation& situation, Toolchain& toolchain)
{
    judgeRelease(situation, toolchain);
    if (toolchain.compiler && toolchain.compiler->isPortable())
        judgePortable(situation, toolchain);
    else if (situation.machine.isWindows)
        judgeMsvc(situation, toolchain);
    else
        judgeCompiler(situation, toolchain);
    const Environment& environment = situation.environment;
    if (!environment.torch)
        return;
    const auto facts = fact::torch(environment.torch->version);
    const bool torchHasCuda = !environment.torchCuda().isNull();
    const Phrase& elsewhere = situation.machine.gpusElsewhere;
    if (toolchain.guessesCpu && !elsewhere.isEmpty())
        toolchain.findings << makeFinding(Cause::TargetUnknown, fact::reason(elsewhere));
    // A login node often has the tool without the device.
    if (const Phrase& error = situation.machine.driver.queryError;
        torchHasCuda && !error.isEmpty() && elsewhere.isEmpty()) {
        const bool isGuess = toolchain.guessesCpu;
        toolchain.findings << makeFinding(Cause::GpuQueryFailed,
                                          fact::detail(error) + fact::guessedCpu(isGuess))
                                  .withSeverity(isGuess ? Severity::Error : Severity::Warning);
    }
    if (toolchain.accelerator == Accelerator::Cpu) {
        if (!situation.machine.gpus.isEmpty() &&
            (!torchHasCuda || situation.package.recipe.picksAccelerator())) {
            toolchain.findings << (torchHasCuda ? makeFinding(Cause::CpuAcceleratorSelected)
                                                : makeFinding(Cause::CpuOnlyTorchGpuUnused, facts));
        }
        return;
    }
    if (!torchHasCuda) {
        toolchain.findings << makeFinding(Cause::CpuOnlyTorch, facts);
        return;
    }
    judgeToolkit(situation, toolchain);
    if (toolchain.architectures.isEmpty())
        toolchain.nvccFindings << makeFinding(Cause::NoGpuAtBuildTime);
    for (const QString& architecture : toolchain.architectures)
        judgeArchitecture(architecture, toolchain, situation.package);
    judgeLocalGpus(situation, toolchain);
}

bool torchRunsOn(const TorchBuild& torch, const Gpu& gpu)
{
    return torch.architectures.isEmpty() || codeRunsOn(torch.architectures, gpu);
}

bool builtCodeRunsOn(const QStringList& architectures, const Gpu& gpu, const Package& package)
{
    return codeRunsOn(architectures, gpu, package.has(Trait::AddsPtx));
}

} // namespace opwright
