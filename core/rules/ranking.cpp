#include "ranking.h"

#include "target_choice.h"
#include "toolchain_rules.h"

namespace opwright {
namespace {

/// The lowest wins; among equals, the one that the user's shell would find first.
auto drawbacksOf(const Situation& situation, const Toolchain& candidate)
{
    const auto errorsIn = [](const Findings& findings) { return errorsAmong(findings).size(); };
    const bool otherMinor =
        candidate.toolkit && candidate.toolkit->version != situation.environment.torchCuda();

    return std::tuple(errorsIn(candidate.findings), errorsIn(candidate.cudaFindings),
                      errorsIn(candidate.nvccFindings), otherMinor,
                      candidate.compiler && !candidate.compiler->isLikeTorchs());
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
    const auto toolkits = base.accelerator == Accelerator::Cuda
                              ? optionsFor(situation.chosenToolkit, situation.machine.toolkits)
                              : QList<std::optional<CudaToolkit>>{std::nullopt};
    QList<Compiler> compilers = situation.machine.compilers;
    // On Linux it must be asked for, as gcc can be had there and builds every op.
    if (situation.machine.portable && base.forWindows && !situation.usesStockEngine())
        compilers << *situation.machine.portable;
    QList<Toolchain> candidates;
    for (const auto& toolkit : toolkits) {
        for (const auto& compiler : optionsFor(situation.chosenCompiler, compilers)) {
            Toolchain candidate = base;
            candidate.toolkit = toolkit;
            candidate.compiler = compiler;
            if (base.accelerator == Accelerator::Cuda)
                chooseArchitectures(situation, candidate);
            judgeToolchain(situation, candidate);
            candidates << candidate;
        }
    }
    return std::ranges::min(candidates, {},
                            [&](const Toolchain& each) { return drawbacksOf(situation, each); });
}

void explainTools(const Situation& situation, Toolchain& toolchain)
{
    if (hasError(toolchain.allFindings()))
        return;
    if (toolchain.toolkit && !situation.chosenToolkit) {
        toolchain.reasons << say(Say::ToolkitSuits, toolchain.toolkit->version,
                                 toolchain.toolkit->root, situation.environment.torchCuda());
    }
    if (toolchain.usesThinHeaders() && !situation.chosenCompiler) {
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
    if (const auto& wheel = situation.wheel)
        return {wheel->built.accelerator, wheel->built.architectures};
    Toolchain base{.reasons = situation.release.reasons, .forWindows = situation.machine.isWindows};
    chooseAccelerator(situation, base);

    Toolchain toolchain = withBestTools(situation, base);
    chooseCpuLevel(situation, toolchain);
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

Combination combinationOf(const Situation& situation)
{
    const Environment& environment = situation.environment;
    return {.release = situation.package.release(),
            .torch = environment.torchVersion(),
            .python = environment.version,
            .system = situation.machine.isWindows ? "windows" : "linux",
            .cuda = environment.torchCuda()};
}

Combination combinationOf(const Situation& situation, const Toolchain& toolchain)
{
    Combination combination = combinationOf(situation);
    combination.accelerator = toolchain.accelerator;
    combination.compiler = toolchain.compiler ? toolchain.compiler->family : QString();
    combination.withoutToolkit = toolchain.lacksToolkit;
    // A package's own build may add architectures of its own.
    if (!situation.usesStockEngine())
        combination.architectures = toolchain.architectures;
    return combination;
}

} // namespace opwright
