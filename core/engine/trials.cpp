#include "trials.h"

#include "core/base/parallel.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/machine_scan.h"
#include "core/rules/ranking.h"
#include "core/rules/verdicts.h"
#include "core/toolchain/commands.h"
#include "core/toolchain/dialect.h"
#include "core/toolchain/library_probes.h"
#include "core/toolchain/trial.h"

namespace opwright {
namespace {

QStringList inputsOf(const QString& trial, const Situation& situation, const Toolchain& toolchain)
{
    return {trial,
            situation.environment.python,
            situation.request.python,
            !situation.installs() ? "build" : "install",

            toolchain.compilerPath(),
            toolchain.toolkitRoot()};
}

bool triesNvcc(const Toolchain& toolchain)
{
    return toolchain.toolkit && !dialectOf(toolchain).traits.compilesKernels &&
           !hasError(toolchain.allFindings());
}

/// Sets the compiler up. Returns what is wrong with it, and with nvcc. What the rules refuse is not
/// tried.
std::pair<Findings, Findings> tryTools(const Situation& situation, Toolchain& toolchain,
                                       const Context& context, ProbeResults& probed)
{
    if (!toolchain.compiler)
        return {};
    Findings unusable;
    std::tie(*toolchain.compiler, unusable) = probed.recall(
        {"set-up", toolchain.compiler->path}, [&, compiler = *toolchain.compiler]() mutable {
            const Findings problems = dialectOf(toolchain).setUp(compiler, context);
            return std::pair(compiler, problems);
        });
    if (hasError(toolchain.findings))
        return {};
    if (!unusable.isEmpty())
        return {unusable, {}};
    auto ofNvcc = startInParallel([&] {
        if (!triesNvcc(toolchain))
            return Findings();
        return probed.recall(inputsOf("nvcc", situation, toolchain) << toolchain.architectures,
                             [&] { return tryNvcc(situation, toolchain, context); });
    });
    const Findings ofCompiler = probed.recall(
        inputsOf("compiler", situation, toolchain) + usersFlags(situation, context).together(),
        [&] { return dialectOf(toolchain).tryCompiler(situation, toolchain, context); });
    return {ofCompiler, ofNvcc.get()};
}

Toolchain chooseWorkingToolchain(const Situation& situation, const Context& context,
                                 ProbeResults& probed)
{
    Toolchain toolchain = chooseToolchain(situation);
    const auto [ofCompiler, ofNvcc] = tryTools(situation, toolchain, context, probed);
    if (ofCompiler.isEmpty() && ofNvcc.isEmpty())
        return toolchain;

    Situation without = situation;
    const QString compiler = toolchain.compilerPath();
    const QString toolkit = toolchain.toolkitRoot();
    const bool compilerFailed = !ofCompiler.isEmpty();
    const qsizetype removed = compilerFailed
                                  ? without.machine.compilers.removeIf(
                                        [&](const Compiler& each) { return each.path == compiler; })
                                  : without.machine.toolkits.removeIf([&](const CudaToolkit& each) {
                                        return each.root == toolkit;
                                    });
    if (removed > 0) {
        Toolchain other = chooseWorkingToolchain(without, context, probed);
        if (!hasError(compilerFailed ? other.findings : other.allFindings())) {
            other.reasons << say(Say::PassedOver, compilerFailed ? compiler : toolkit);
            return other;
        }
    }
    toolchain.reasons.removeIf([&](const Phrase& reason) {
        return compilerFailed ? reason.is(Say::CompilerSuits) || reason.is(Say::CompilerSuitsBoth)
                              : reason.is(Say::ToolkitSuits);
    });
    if (compilerFailed)
        toolchain.findings += ofCompiler;
    else
        toolchain.nvccFindings += ofNvcc;
    return toolchain;
}

LibraryGaps gapsOf(const Situation& situation, const Toolchain& toolchain, const Context& context,
                   ProbeResults& probed)
{

    QStringList inputs =
        inputsOf("libraries", situation, toolchain) + usersFlags(situation, context).together();
    inputs += situation.package.recipe.catalog.needs.keys();
    if (hasUsableCompiler(toolchain))
        inputs << "compiled";
    if (situation.package.has(Trait::FindsWheelHeaders))
        inputs << "with the wheels' headers";
    return probed.recall(
        inputs, [&] { return dialectOf(toolchain).probeLibraries(situation, toolchain, context); });
}

} // namespace

PackageAssessment judgeWithTrials(const Situation& situation, const Context& context,
                                  ProbeResults& probed, const JobObserver& observer)
{
    const auto untried = [&] { return judge(situation, chooseToolchain(situation), {}); };
    const auto noteChecking = [&](const Phrase& title) {
        if (observer.checking)
            observer.checking(title);
    };
    if (!situation.builds())
        return untried();
    if (observer.foreseen)
        observer.foreseen({{untried()}});
    noteChecking(say(Say::TryingCompilers));
    const Toolchain toolchain = chooseWorkingToolchain(situation, context, probed);
    noteChecking(say(Say::LookingForLibraries));
    return judge(situation, toolchain, gapsOf(situation, toolchain, context, probed));
}

void tryNvccAhead(Situation situation, const Context& context)
{
    const std::optional<Environment> guess = guessEnvironment(situation.request.python, context);
    if (!guess || guess->torchCuda().isNull())
        return;
    situation.environment = *guess;
    situation.machine = scanMachine(context);
    addToolsOf(situation.environment, situation.machine, context);
    const Toolchain toolchain = chooseToolchain(situation);
    if (toolchain.accelerator == Accelerator::Cuda && toolchain.compiler && triesNvcc(toolchain))
        tryNvcc(situation, toolchain, context);
}

} // namespace opwright
