#include "trials.h"

#include "core/base/parallel.h"
#include "core/rules/rules.h"
#include "core/toolchain/dialect.h"
#include "core/toolchain/portable.h"
#include "core/toolchain/toolchain.h"

namespace opwright {
namespace {

QStringList inputsOf(const QString& trial, const Situation& situation, const Toolchain& toolchain)
{
    return {trial,
            situation.environment.python,
            situation.request.python,
            !situation.installs() ? "build" : "install",

            toolchain.compiler.value_or(Compiler()).path,
            toolchain.toolkit.value_or(CudaToolkit()).root};
}

/// Sets the compiler up. Returns what is wrong with it, and with nvcc. What the rules refuse is not
/// tried.
std::pair<Findings, Findings> tryTools(const Situation& situation, Toolchain& toolchain,
                                       const Context& context, Memory& memory)
{
    if (!toolchain.compiler)
        return {};
    Findings unusable;
    std::tie(*toolchain.compiler, unusable) = memory.recall(
        {"set-up", toolchain.compiler->path}, [&, compiler = *toolchain.compiler]() mutable {
            const Findings problems = dialectOf(toolchain).setUp(compiler, context);
            return std::pair(compiler, problems);
        });
    if (hasError(toolchain.findings))
        return {};
    if (!unusable.isEmpty())
        return {unusable, {}};
    auto ofNvcc = startInParallel([&] {
        if (!toolchain.toolkit || dialectOf(toolchain).traits.compilesKernels ||
            hasError(toolchain.allFindings()))
            return Findings();
        return memory.recall(inputsOf("nvcc", situation, toolchain) << toolchain.architectures,
                             [&] { return tryNvcc(situation, toolchain, context); });
    });
    const Findings ofCompiler = memory.recall(
        inputsOf("compiler", situation, toolchain) + usersFlags(situation, context).together(),
        [&] {
            return toolchain.isPortable() ? tryPortable(situation.environment, toolchain, context)
                                          : tryCompiler(situation, toolchain, context);
        });
    return {ofCompiler, ofNvcc.get()};
}

Toolchain chooseWorkingToolchain(const Situation& situation, const Context& context, Memory& memory)
{
    Toolchain toolchain = chooseToolchain(situation);
    const auto [ofCompiler, ofNvcc] = tryTools(situation, toolchain, context, memory);
    if (ofCompiler.isEmpty() && ofNvcc.isEmpty())
        return toolchain;

    Situation without = situation;
    const QString compiler = toolchain.compiler.value_or(Compiler()).path;
    const QString toolkit = toolchain.toolkit.value_or(CudaToolkit()).root;
    const bool compilerFailed = !ofCompiler.isEmpty();
    const qsizetype removed = compilerFailed
                                  ? without.machine.compilers.removeIf(
                                        [&](const Compiler& each) { return each.path == compiler; })
                                  : without.machine.toolkits.removeIf([&](const CudaToolkit& each) {
                                        return each.root == toolkit;
                                    });
    if (removed > 0) {
        Toolchain other = chooseWorkingToolchain(without, context, memory);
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
                   Memory& memory)
{
    if (toolchain.isPortable())
        return gapsForPortable(situation, toolchain);
    QStringList inputs =
        inputsOf("libraries", situation, toolchain) + usersFlags(situation, context).together();
    inputs += situation.package.recipe.catalog.needs.keys();
    if (hasUsableCompiler(toolchain))
        inputs << "compiled";
    if (situation.package.has(Trait::FindsWheelHeaders))
        inputs << "with the wheels' headers";
    return memory.recall(inputs, [&] { return probeLibraries(situation, toolchain, context); });
}

} // namespace

PackageAssessment judgeWithTrials(const Situation& situation, const Context& context,
                                  Memory& memory,
                                  const std::function<void(const Phrase&)>& noteChecking)
{
    if (!situation.builds())
        return judge(situation, chooseToolchain(situation), {});
    noteChecking(say(Say::TryingCompilers));
    const Toolchain toolchain = chooseWorkingToolchain(situation, context, memory);
    noteChecking(say(Say::LookingForLibraries));
    return judge(situation, toolchain, gapsOf(situation, toolchain, context, memory));
}

} // namespace opwright
