#include "toolchain.h"

#include "core/catalog/catalog.h"
#include "core/common/text.h"
#include "tables.h"
#include "toolchain_rules.h"

namespace opwright {
namespace {

bool asksForCudaOnlyOp(const Situation& situation, const Version& release)
{
    QStringList names = situation.choices.ops;
    for (const ConfiguredOp& configured : situation.configuredOps) {
        if (!configured.optional && names.contains(configuredOpsName))
            names << configured.op;
    }
    return std::any_of(names.begin(), names.end(), [&](const QString& name) {
        const Op* op = catalog().find(name);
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
        toolchain.release = provenReleases().first();
        return;
    }
    toolchain.reasons
        << Text::tr("DeepSpeed %1 is the newest proven release that suits this Python and torch.")
               .arg(toolchain.release.toString());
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
            toolchain.reasons << Text::tr(
                "The ops are built for the CPU, as this torch has no CUDA.");
    } else if (hasGpu || wantsCuda || asksForCudaOnlyOp(situation, toolchain.release)) {
        toolchain.accelerator = "cuda";
    } else {
        toolchain.accelerator = "cpu";
        toolchain.reasons << Text::tr("The ops are built for the CPU, as this machine has no GPU.");
    }
}

void chooseArchitectures(const Situation& situation, Toolchain& toolchain)
{
    toolchain.architectures = parseArchitectures(situation.choices.architectures);
    if (!toolchain.architectures.isEmpty())
        return;
    QStringList capabilities;
    for (const Gpu& gpu : situation.machine.gpus)
        capabilities << gpu.capability;
    toolchain.architectures = parseArchitectures(capabilities.join(';'));
}

/// The lowest wins; among equals, the one that the user's shell would find first.
auto drawbacksOf(const Situation& situation, const Toolchain& candidate)
{
    const auto errorsIn = [](const Findings& findings) { return errorsAmong(findings).size(); };
    const bool otherMinor =
        candidate.toolkit && candidate.toolkit->version != situation.environment.torchCuda();
    // torch is built with gcc, and warns about clang.
    const bool isClang = candidate.compiler && candidate.compiler->family == "clang";
    return std::tuple(errorsIn(candidate.findings), errorsIn(candidate.cudaFindings),
                      errorsIn(candidate.nvccFindings), otherMinor, isClang);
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
    QList<Toolchain> candidates;
    for (const auto& toolkit : toolkits) {
        for (const auto& compiler :
             optionsFor(situation.chosenCompiler, situation.machine.compilers)) {
            Toolchain candidate = base;
            candidate.toolkit = toolkit;
            candidate.compiler = compiler;
            judgeToolchain(situation, candidate);
            candidates << candidate;
        }
    }
    return *std::min_element(candidates.begin(), candidates.end(),
                             [&](const Toolchain& a, const Toolchain& b) {
                                 return drawbacksOf(situation, a) < drawbacksOf(situation, b);
                             });
}

void explainTools(const Situation& situation, Toolchain& toolchain)
{
    if (hasError(toolchain.findings + toolchain.cudaFindings + toolchain.nvccFindings))
        return;
    if (toolchain.toolkit && !situation.chosenToolkit) {
        toolchain.reasons << Text::tr("The CUDA %1 toolkit in %2 suits torch's CUDA %3 and the "
                                      "GPU architectures.")
                                 .arg(toolchain.toolkit->version.toString(),
                                      toolchain.toolkit->root,
                                      situation.environment.torchCuda().toString());
    }
    if (toolchain.compiler && !situation.chosenCompiler) {
        const QString sentence =
            toolchain.toolkit ? Text::tr("%1 is new enough for torch, and the toolkit accepts it.")
                              : Text::tr("%1 is new enough for torch.");
        toolchain.reasons << sentence.arg(toolchain.compiler->name());
    }
}

} // namespace

Toolchain chooseToolchain(const Situation& situation)
{
    Toolchain base;
    chooseRelease(situation, base);
    chooseAccelerator(situation, base);
    if (base.accelerator == "cuda")
        chooseArchitectures(situation, base);
    Toolchain toolchain = withBestTools(situation, base);
    explainTools(situation, toolchain);
    return toolchain;
}

Combination combinationOf(const Environment& environment, const Toolchain& toolchain)
{
    return {toolchain.release,
            environment.torchVersion(),
            environment.version,
            toolchain.accelerator,
            toolchain.compiler.value_or(Compiler()).family,
            toolchain.lacksToolkit};
}

QString describeCudaVersions(const Situation& situation, const Toolchain& toolchain)
{
    const Version& driver = situation.machine.driver;
    QString driverText = Text::tr("none");
    for (int major = 11; !driver.isNull() && !oldestDriver(Version(major)).isNull(); ++major) {
        if (major == 11 || !isOlder(driver, oldestDriver(Version(major))))
            driverText = Text::tr("%1, runs CUDA up to %2.x").arg(driver.toString()).arg(major);
    }
    const auto orNone = [](const Version& version) {
        return version.isNull() ? Text::tr("none") : version.toString();
    };
    return Text::tr(
               "Driver: %1. torch's CUDA: %2. Toolkit: %3. The toolkit compiles the ops and "
               "needs torch's major version; the driver runs them and must be new enough for it.")
        .arg(driverText, orNone(situation.environment.torchCuda()),
             orNone(toolchain.toolkit ? toolchain.toolkit->version : Version()));
}

} // namespace opwright
