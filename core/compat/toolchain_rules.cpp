#include "toolchain_rules.h"

#include "msvc_rules.h"
#include "tables.h"

namespace opwright {
namespace {

void judgeRelease(const Situation& situation, Toolchain& toolchain)
{
    for (const Limit& limit : limitsFor(combinationOf(situation.environment, toolchain))) {
        toolchain.findings << makeFinding(
            limit.cause, {{"release", toolchain.release.toString()}, {"reason", limit.reason}});
    }
    if (isOlder(provenReleases().first(), toolchain.release)) {
        toolchain.findings << makeFinding("deepspeed-release-unproven",
                                          {{"release", toolchain.release.toString()},
                                           {"newest", provenReleases().first().toString()}});
    }
}

void judgeCompiler(const Situation& situation, Toolchain& toolchain)
{
    if (!toolchain.compiler) {
        toolchain.findings << makeFinding("cxx-toolchain-missing");
        return;
    }
    const Compiler& compiler = *toolchain.compiler;
    const int major = compiler.version.majorVersion();
    int oldest = oldestCompiler(situation.environment.torchVersion(), compiler.family);
    if (!situation.choices.cpuLevel.isEmpty())
        oldest = std::max(oldest, compiler.family == "gcc" ? 11 : 12); // They named the levels.
    if (major < oldest) {
        const QString wanted = QString::number(std::max(oldest, 11));
        toolchain.findings << makeFinding(
            "gcc-too-old",
            {{"compiler", compiler.name()}, {"oldest", QString::number(oldest)}, {"gcc", wanted}});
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
        const QString gcc = QString::number(std::min(newestOf("gcc"), 11));
        toolchain.nvccFindings << makeFinding("gcc-too-new-for-cuda",
                                              {{"compiler", compiler.name()},
                                               {"cuda", toolkit.version.toString()},
                                               {"newest", QString::number(newest)},
                                               {"gcc", gcc}});
    }
}

void judgeToolkit(const Situation& situation, Toolchain& toolchain)
{
    const Version wanted = situation.environment.torchCuda();
    Facts facts{{"wanted", wanted.toString()}, {"home", situation.machine.cudaHomeWithoutNvcc}};
    toolchain.lacksToolkit =
        !toolchain.toolkit || toolchain.toolkit->version.majorVersion() != wanted.majorVersion();
    if (!toolchain.toolkit) {
        toolchain.cudaFindings << makeFinding(facts["home"].isEmpty() ? "cuda-toolkit-not-found"
                                                                      : "nvcc-missing-in-cuda-home",
                                              facts);
        return;
    }
    const Version& actual = toolchain.toolkit->version;
    facts["cuda"] = actual.toString();
    facts["root"] = toolchain.toolkit->root;
    facts["release"] = toolchain.release.toString();
    if (toolchain.toolkit->isOwn && !toolchain.lacksToolkit &&
        isOlder(toolchain.release, Version(0, 19, 5)))
        toolchain.findings << makeFinding("cuda-toolkit-not-found/at-run-time", facts);
    if (!toolchain.lacksToolkit && actual.majorVersion() < 11)
        toolchain.nvccFindings << makeFinding("nvcc-too-old-for-cpp-standard", facts);
    if (toolchain.lacksToolkit)
        toolchain.cudaFindings << makeFinding("cuda-torch-version-mismatch", facts);
    else if (actual.minorVersion() != wanted.minorVersion())
        toolchain.cudaFindings << makeFinding("cuda-torch-version-mismatch/minor", facts);
}

void judgeArchitecture(const QString& name, Toolchain& toolchain)
{
    const Version architecture = versionOf(name);
    Facts facts{{"arch", name}, {"release", toolchain.release.toString()}};
    if (architecture.majorVersion() >= 10 && isOlder(toolchain.release, Version(0, 16, 4)))
        toolchain.nvccFindings << makeFinding("blackwell-arch-misparsed", facts);
    if (name.contains('a') && isOlder(toolchain.release, Version(0, 20)))
        toolchain.cudaFindings << makeFinding("torch-unknown-arch/suffix", facts);
    if (!toolchain.toolkit || toolchain.lacksToolkit || toolchain.toolkit->architectures.isEmpty())
        return;
    const QList<Version>& known = toolchain.toolkit->architectures;
    if (known.contains(architecture))
        return;
    QStringList names;
    for (const Version& each : known)
        names << each.toString();
    facts["cuda"] = toolchain.toolkit->version.toString();
    facts["known"] = names.join(", ");
    toolchain.nvccFindings << makeFinding(
        architecture < known.first() ? "nvcc-dropped-old-arch" : "nvcc-too-old-for-gpu", facts);
}

/// Code for 8.0 runs on 8.6; PTX runs on anything newer.
bool runsOn(const QStringList& architectures, const Version& gpu, bool ptxAdded)
{
    return std::any_of(architectures.begin(), architectures.end(), [&](const QString& name) {
        const Version built = versionOf(name);
        if (name.contains('a'))
            return built == gpu;
        return built <= gpu &&
               (built.majorVersion() == gpu.majorVersion() || ptxAdded || name.endsWith("+PTX"));
    });
}

void judgeLocalGpus(const Situation& situation, Toolchain& toolchain)
{
    const Machine& machine = situation.machine;
    if (situation.choices.goal != Goal::Install)
        return;
    const Version cuda = situation.environment.torchCuda();
    if (!machine.driver.isNull() && isOlder(machine.driver, oldestDriver(cuda))) {
        toolchain.findings << makeFinding("driver-too-old",
                                          {{"driver", machine.driver.toString()},
                                           {"cuda", cuda.toString()},
                                           {"oldest", oldestDriver(cuda).toString()}});
    }
    const TorchBuild torch = situation.environment.torch.value_or(TorchBuild());
    for (const Gpu& gpu : machine.gpus) {
        const Finding finding =
            makeFinding("no-kernel-image/planned", {{"gpu", gpu.name}, {"arch", gpu.capability}});
        if (!builtCodeRunsOn(toolchain.architectures, toolchain.release, gpu) &&
            !toolchain.nvccFindings.contains(finding))
            toolchain.nvccFindings << finding;
        if (!torch.architectures.isEmpty() &&
            !runsOn(torch.architectures, versionOf(gpu.capability), false)) {
            const Facts facts{
                {"torch", torch.version}, {"gpu", gpu.name}, {"arch", gpu.capability}};
            addMissing(toolchain.nvccFindings, {makeFinding("no-kernel-image/torch", facts)});
        }
    }
}

} // namespace

Version suitableRelease(const Situation& situation, const Toolchain& toolchain)
{
    Combination combination = combinationOf(situation.environment, toolchain);
    for (const Version& release : provenReleases()) {
        combination.release = release;
        if (limitsFor(combination).isEmpty())
            return release;
    }
    return {};
}

void judgeToolchain(const Situation& situation, Toolchain& toolchain)
{
    judgeRelease(situation, toolchain);
    if (situation.machine.isWindows)
        judgeMsvc(situation, toolchain);
    else
        judgeCompiler(situation, toolchain);
    const Environment& environment = situation.environment;
    if (!environment.torch)
        return;
    const Facts facts{{"torch", environment.torch->version}};
    const bool torchHasCuda = !environment.torchCuda().isNull();
    if (toolchain.accelerator == "cpu") {
        if (!situation.machine.gpus.isEmpty()) {
            toolchain.findings << makeFinding(
                torchHasCuda ? "cpu-accelerator-selected" : "cpu-only-torch/gpu-unused", facts);
        }
        return;
    }
    if (!torchHasCuda) {
        toolchain.findings << makeFinding("cpu-only-torch", facts);
        return;
    }
    judgeToolkit(situation, toolchain);
    if (toolchain.architectures.isEmpty())
        toolchain.nvccFindings << makeFinding("no-gpu-at-build-time");
    for (const QString& architecture : toolchain.architectures)
        judgeArchitecture(architecture, toolchain);
    judgeLocalGpus(situation, toolchain);
}

bool builtCodeRunsOn(const QStringList& architectures, const Version& release, const Gpu& gpu)
{
    const bool ptxAdded = !isOlder(release, Version(0, 20));
    return runsOn(architectures, versionOf(gpu.capability), ptxAdded);
}

} // namespace opwright
