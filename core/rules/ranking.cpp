#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

bool asksForCudaOnlyOp(const Situation& situation, const Version& release)
{
    QStringList names = situation.choices.ops;
    for (const ConfiguredOp& configured : situation.configuration.ops) {
        if (!configured.optional && names.contains(configuredOpsName))
            names << configured.op;
    }
    return std::ranges::any_of(names, [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return op && op->variantFor("cuda", release) && !op->variantFor("cpu", release);
    });
}

void chooseRelease(const Situation& situation, Toolchain& toolchain)
{
    toolchain.release = situation.choices.source.isEmpty() ? versionOf(situation.choices.release)
                                                           : situation.sourceRelease;
    if (!toolchain.release.isNull())
        return;
    toolchain.release = suitableRelease(situation, toolchain);
    if (toolchain.release.isNull()) {
        toolchain.release = situation.package.proven.first();
        return;
    }
    Combination newest = combinationOf(situation.environment, toolchain);
    newest.release = situation.package.proven.first();
    if (toolchain.release == newest.release ||
        !matching(situation.package.limits, newest).isEmpty())
        toolchain.reasons << say(Say::ReleaseSuits, toolchain.release);
    else if (const QList<Limit> limits = limitsOn(situation, newest); !limits.isEmpty())
        toolchain.reasons << say(Say::ReleasePassedOver, newest.release, limits.first().reason);
    else
        toolchain.reasons << say(Say::ReleaseSuitsOthers, toolchain.release);
}

void chooseAccelerator(const Situation& situation, Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    toolchain.accelerator = choices.accelerator;
    if (!toolchain.accelerator.isEmpty())
        return;
    const bool hasGpu = !situation.machine.gpus.isEmpty();
    const bool wantsCuda = !choices.architectures.isEmpty() || !choices.cuda.isEmpty();
    if (situation.environment.torchCuda().isNull() && !wantsCuda) {
        toolchain.accelerator = "cpu";
        if (situation.environment.torch)
            toolchain.reasons << say(Say::TorchHasNoCuda);
    } else if (hasGpu || wantsCuda || asksForCudaOnlyOp(situation, toolchain.release)) {
        toolchain.accelerator = "cuda";
    } else {
        toolchain.accelerator = "cpu";
        if (situation.machine.gpuQueryError.isEmpty())
            toolchain.reasons << say(Say::MachineHasNoGpu);
    }
}

void chooseArchitectures(const Situation& situation, Toolchain& toolchain)
{
    const QList<QString> all = mapped(situation.machine.gpus, &Gpu::capability);
    for (const QString& names :
         {situation.choices.architectures, usableArchitectures(situation, toolchain).join(';'),
          all.join(';')}) {
        if (toolchain.architectures.isEmpty())
            toolchain.architectures = parseArchitectures(names);
    }
}

/// The lowest wins; among equals, the one that the user's shell would find first.
auto drawbacksOf(const Situation& situation, const Toolchain& candidate)
{
    const auto errorsIn = [](const Findings& findings) { return errorsAmong(findings).size(); };
    const bool otherMinor =
        candidate.toolkit && candidate.toolkit->version != situation.environment.torchCuda();
    // torch is built with gcc or MSVC, and warns about clang.
    const bool isClang = candidate.compiler && candidate.compiler->family == "clang";
    return std::tuple(errorsIn(candidate.findings), errorsIn(candidate.cudaFindings),
                      errorsIn(candidate.nvccFindings), otherMinor,
                      isClang || candidate.isPortable());
}

template <typename Tool>
QList<std::optional<Tool>> optionsFor(const std::optional<Tool>& chosen, const QList<Tool>& found)
{
    if (chosen || found.isEmpty())
        return {chosen};
    return {found.begin(), found.end()};
}

Toolchain withBestTools(const Situation& situation, const Toolchain& base)
{
    const auto toolkits = base.accelerator == "cuda"
                              ? optionsFor(situation.chosenToolkit, situation.machine.toolkits)
                              : QList<std::optional<CudaToolkit>>{std::nullopt};
    QList<Compiler> compilers = situation.machine.compilers;
    // On Linux it must be asked for, as gcc can be had there and builds every op.
    if (situation.machine.portable && base.forWindows &&
        situation.choices.method == BuildMethod::Fast)
        compilers << *situation.machine.portable;
    QList<Toolchain> candidates;
    for (const auto& toolkit : toolkits) {
        for (const auto& compiler : optionsFor(situation.chosenCompiler, compilers)) {
            Toolchain candidate = base;
            candidate.toolkit = toolkit;
            candidate.compiler = compiler;
            if (base.accelerator == "cuda")
                chooseArchitectures(situation, candidate);
            judgeToolchain(situation, candidate);
            candidates << candidate;
        }
    }
    return *std::ranges::min_element(candidates, [&](const Toolchain& a, const Toolchain& b) {
        return drawbacksOf(situation, a) < drawbacksOf(situation, b);
    });
}

void explainTools(const Situation& situation, Toolchain& toolchain)
{
    if (hasError(toolchain.allFindings()))
        return;
    if (toolchain.toolkit && !situation.chosenToolkit) {
        toolchain.reasons << say(Say::ToolkitSuits, toolchain.toolkit->version,
                                 toolchain.toolkit->root, situation.environment.torchCuda());
    }
    if (toolchain.isPortable() && !situation.chosenCompiler) {
        toolchain.reasons << say(Say::NoMsvcSuits);
    } else if (toolchain.compiler && !situation.chosenCompiler) {
        const QString name = toolchain.compiler->name();
        toolchain.reasons << (toolchain.toolkit ? say(Say::CompilerSuitsBoth, name)
                                                : say(Say::CompilerSuits, name));
    }
}

} // namespace

Toolchain chooseToolchain(const Situation& situation)
{
    Toolchain base{.forWindows = situation.machine.isWindows};
    chooseRelease(situation, base);
    chooseAccelerator(situation, base);

    Toolchain toolchain = withBestTools(situation, base);
    explainTools(situation, toolchain);
    return toolchain;
}

QStringList usableArchitectures(const Situation& situation, const Toolchain& toolchain)
{
    const Version oldest = toolchain.toolkit.value_or(CudaToolkit()).architectures.value(0);
    const auto isUsable = [&](const Gpu& gpu) {
        return torchRunsOn(situation.environment.torch.value_or(TorchBuild()), gpu) &&
               !isOlder(versionOf(gpu.capability), oldest);
    };
    return mapped(filtered(situation.machine.gpus, isUsable), &Gpu::capability);
}

Combination combinationOf(const Environment& environment, const Toolchain& toolchain)
{
    return {toolchain.release,
            environment.torchVersion(),
            environment.version,
            toolchain.accelerator,
            toolchain.compiler.value_or(Compiler()).family,
            toolchain.forWindows ? "windows" : "linux",
            toolchain.lacksToolkit};
}

} // namespace opwright
