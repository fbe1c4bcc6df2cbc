#include "verdicts.h"

#include "demand_rules.h"
#include "environment_rules.h"
#include "fix_facts.h"
#include "fixes.h"
#include "installed_rules.h"
#include "machine_rules.h"
#include "project_rules.h"
#include "ranking.h"
#include "requirements.h"
#include "siblings.h"
#include "source_rules.h"
#include "target_choice.h"
#include "wheel_rules.h"

namespace opwright {
namespace {

bool isMet(const Need& need, const Situation& situation, const LibraryGaps& gaps)
{
    if (need.isCompiled())
        return !gaps.contains(need.id);
    if (!need.processorFeatures.isEmpty())
        return without(need.processorFeatures, situation.machine.system.processorFeatures)
            .isEmpty();
    const QString installed = situation.environment.packages.value(need.pythonPackage);
    return (!installed.isEmpty() && need.packageVersions.contains(versionOf(installed))) ||
           (!need.variables.isEmpty() && !gaps.contains(need.id));
}

Finding unmetNeed(const Need& need, const LibraryGap& gap, const Toolchain& toolchain)
{
    const auto facts = fact::header(gap.header) + fact::library(gap.library) +
                       fact::version(gap.cxxVersion) + fact::root(toolchain.toolkitRoot()) +
                       fact::from(need.packageVersions.from) +
                       fact::before(need.packageVersions.before);
    if (need.cause)
        return findingFromData(*need.cause, facts);
    if (gap.atLoad)
        return makeFinding(Cause::CudaLibraryMissingAtLoad, facts);
    return gap.header.isEmpty() ? makeFinding(Cause::CudaLibraryNotFoundAtLink, facts)
                                : makeFinding(Cause::CudaHeaderMissing, facts);
}

Finding whyAbsent(const Op& op, const Situation& situation, const Toolchain& toolchain)
{
    const Version release = situation.package.release();
    const auto facts = fact::release(release);
    if (situation.machine.isWindows && op.notOnWindows)
        return findingFromData(*op.notOnWindows, facts);
    if (op.variantFor(toolchain.accelerator, release)) {
        if (!situation.package.choosesOps())
            return makeFinding(Cause::OpNotPortableExtension);
        return toolchain.forWindows ? makeFinding(Cause::OpNotPortableWindows, facts)
                                    : makeFinding(Cause::OpNotPortable, facts);
    }
    if (op.variantFor(Accelerator::Cpu, release))
        return makeFinding(Cause::OpNotForAcceleratorCpuOnly);
    if (!op.variantFor(Accelerator::Cuda, release))
        return makeFinding(Cause::OpNotInRelease, facts);
    const Environment& environment = situation.environment;
    return environment.torch && environment.torchCuda().isNull()
               ? makeFinding(Cause::CpuOnlyTorchOp)
               : makeFinding(Cause::OpNotForAccelerator, facts);
}

std::optional<Finding> whyNotOnTheseGpus(const Op& op, const QStringList& architectures)
{
    const auto suits = [&](const QString& name) { return op.gpus.contains(versionOf(name)); };
    if (architectures.isEmpty() || std::ranges::any_of(architectures, suits))
        return std::nullopt;
    const bool tooOld = isOlder(versionOf(architectures.last()), op.gpus.from);
    const auto facts = fact::oldest(op.gpus.from) + fact::arch(architectures.last());
    return tooOld ? makeFinding(Cause::GpuTooOldForOp, facts)
                  : makeFinding(Cause::GpuTooNewForOp, facts);
}

Findings oldArchitectureFindings(const Op& op, const PackageAssessment& assessment)
{
    const Toolchain& toolchain = assessment.toolchain;
    if (toolchain.architectures.isEmpty() || !toolchain.toolkit)
        return {};
    const auto facts = fact::arch(toolchain.architectures.first()) +
                       fact::cuda(toolchain.toolkit->version) +
                       fact::release(assessment.situation.package.release());
    Findings findings;
    const Situation& situation = assessment.situation;
    for (const Limit& limit : matching(situation.package.recipe.releases.architectureLimits,
                                       combinationOf(situation, toolchain))) {
        if (limit.ops.contains(op.name) && limit.toolkits.contains(toolchain.toolkit->version) &&
            limit.architectures.contains(versionOf(toolchain.architectures.first())))
            findings << findingFromData(limit.cause, facts);
    }
    return findings;
}

void markWhatTheConfigLoads(PackageAssessment& assessment)
{
    for (const ConfiguredOp& configured : assessment.situation.configuration.ops) {
        if (configured.optional &&
            !assessment.variantOf(*assessment.situation.package.find(configured.op)))
            continue;
        for (OpVerdict& op : assessment.ops) {
            if (op.name == configured.op)
                op.neededBy += configured.keys.isEmpty()
                                   ? Phrases{say(Say::EveryRun)}
                                   : Phrases(configured.keys.begin(), configured.keys.end());
        }
    }
}

void markInstalled(PackageAssessment& assessment)
{
    const Package& package = assessment.situation.package;
    const auto installed = assessment.situation.installed();
    if (!installed || installed->accelerator != assessment.toolchain.accelerator ||
        installed->isStale())
        return;
    for (OpVerdict& op : assessment.ops)
        op.installed = installed->hasRecord ? installed->ops.contains(op.name)
                                            : installed->holds(*package.find(op.name));
}

void selectChosen(PackageAssessment& assessment)
{
    const Situation& situation = assessment.situation;
    const Package& package = situation.package;
    QStringList names = package.opsMeant(opsForAccelerator(situation, assessment.toolchain));
    assessment.select(names);
    if (situation.wanted.ops == QStringList{configuredOpsName} &&
        assessment.selectedOps().isEmpty()) {
        assessment.findings << makeFinding(Cause::ConfigNeedsNoOps,
                                           fact::path(situation.wanted.config));
        names.clear();
    }
    if (names.isEmpty())
        names << trainingName;
    const QStringList kept = package.opsMeant(situation.wanted.carried.keptOps);
    assessment.select(names + filtered(kept, [&](const QString& name) {
                          const Op* op = package.find(name);
                          return op && assessment.variantOf(*op);
                      }));
}

/// Warns of each chosen preset that comes to no more than training needs.
Findings presetsWithoutOps(const PackageAssessment& assessment)
{
    const Package& package = assessment.situation.package;
    const auto addsOp = [&](const QString& name) {
        return assessment.variantOf(*package.find(name)) && !package.usualOps().contains(name);
    };
    Findings findings;
    for (const QString& name : assessment.situation.wanted.ops) {
        const Preset* preset = package.findPreset(name);
        if (preset && preset->name != trainingName && std::ranges::none_of(preset->ops, addsOp))
            findings << makeFinding(Cause::OpNotForAcceleratorPreset,
                                    fact::name(preset->title) +
                                        fact::value(nameOf(assessment.toolchain.accelerator)) +
                                        fact::release(assessment.situation.package.release()));
    }
    return findings;
}

OpVerdict judgeOp(const Op& op, const PackageAssessment& assessment, const LibraryGaps& gaps)
{
    const Toolchain& toolchain = assessment.toolchain;
    const OpVariant* variant = assessment.variantOf(op);
    if (!variant)
        return {op.name, Verdict::Unsupported, {whyAbsent(op, assessment.situation, toolchain)}};
    if (const auto unsuitable = whyNotOnTheseGpus(op, toolchain.architectures))
        return {op.name, Verdict::Unsupported, {*unsuitable}};

    OpVerdict result{op.name};
    if (variant->needs.contains("cuda") && !(variant->toolkitIsOptional && toolchain.lacksToolkit))
        result.findings += toolchain.cudaFindings;
    if (variant->needs.contains("nvcc"))
        result.findings += toolchain.nvccFindings;
    result.findings += oldArchitectureFindings(op, assessment);
    for (const QString& id : variant->needs) {
        const Need need = assessment.situation.package.recipe.catalog.needs.value(id);
        // What a toolkit of the wrong version lacks is beside the point.
        if ((need.fromToolkit && toolchain.lacksToolkit) || isMet(need, assessment.situation, gaps))
            continue;
        const Finding finding = unmetNeed(need, gaps.value(id), toolchain);
        if (!need.obtainable)
            return {op.name, Verdict::Unsupported, {finding}};
        // nvcc's trial fails on the same missing file.
        if (id != "nvcc" || !hasError(toolchain.nvccFindings))
            result.findings << finding;
    }
    if (hasError(result.findings) || hasError(assessment.findings))
        result.verdict = Verdict::Fixable;
    return result;
}

void judgeOps(PackageAssessment& assessment, const LibraryGaps& gaps)
{
    const Package& package = assessment.situation.package;
    // The modules for the other accelerator are of no interest, unless the package has no others.
    QList<Op> shown = filtered(package.ops, [&](const Op& op) {
        return op.variantFor(assessment.toolchain.accelerator, package.release()) != nullptr;
    });
    if (package.choosesOps() || shown.isEmpty())
        shown = package.ops;
    for (const Op& op : shown)
        assessment.ops << judgeOp(op, assessment, gaps);
    if (!package.choosesOps()) {
        assessment.select(mapped(assessment.ops, &OpVerdict::name));
        return;
    }
    for (OpVerdict& op : assessment.ops)
        offerToDrop(op.findings);
    markWhatTheConfigLoads(assessment);
    markInstalled(assessment);
    selectChosen(assessment);
    assessment.findings += presetsWithoutOps(assessment);
}

} // namespace

PackageAssessment judge(const Situation& situation, const Toolchain& toolchain,
                        const LibraryGaps& gaps)
{
    PackageAssessment assessment{situation, toolchain};
    const QList<Requirement> missing = missingRequirements(situation, toolchain);
    assessment.ofEnvironment = judgeEnvironment(situation, toolchain, missing);
    Findings& findings = assessment.findings;
    if (situation.wheel)
        findings = judgeWheel(situation, *situation.wheel);
    findings += assessment.ofEnvironment + judgeReplacement(situation, toolchain) +
                judgeProject(situation, toolchain) + judgeDemands(situation, missing) +
                judgeSiblings(situation) + toolchain.findings + judgeMachine(situation) +
                judgeSource(situation);
    if (situation.wheel) {
        for (const Op& op : situation.package.ops) {
            if (situation.wheel->built.ops.contains(op.name))
                assessment.ops << OpVerdict{
                    op.name, hasError(findings) ? Verdict::Fixable : Verdict::Ready, {}, true};
        }
    } else {
        judgeOps(assessment, gaps);
    }

    const Facts fixFacts = fixFactsOf(situation, toolchain);
    for (Findings* each : {&findings, &assessment.ofEnvironment, &assessment.toolchain.findings,
                           &assessment.toolchain.cudaFindings, &assessment.toolchain.nvccFindings})
        *each = withFacts(*each, fixFacts);
    for (OpVerdict& op : assessment.ops)
        op.findings = withFacts(op.findings, fixFacts);
    return assessment;
}

} // namespace opwright
