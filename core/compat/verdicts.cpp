#include "verdicts.h"

#include "core/catalog/catalog.h"
#include "core/common/text.h"
#include "core/fixes/offers.h"
#include "environment_rules.h"
#include "machine_rules.h"
#include "surroundings.h"

namespace opwright {
namespace {

template <typename Predicate>
bool anyOf(const QStringList& items, Predicate matches)
{
    return std::any_of(items.begin(), items.end(), matches);
}

bool isMet(const Need& need, const Situation& situation, const LibraryGaps& gaps)
{
    const Machine& machine = situation.machine;
    if (need.isCompiled())
        return !gaps.contains(need.id);
    if (!need.processorFeatures.isEmpty()) {
        return !anyOf(need.processorFeatures, [&](const QString& name) {
            return !machine.processorFeatures.contains(name);
        });
    }
    const QString installed = situation.environment.packages.value(need.pythonPackage);
    return (!installed.isEmpty() && need.packageVersions.contains(versionOf(installed))) ||
           (!need.variables.isEmpty() && !gaps.contains(need.id));
}

Finding unmetNeed(const Need& need, const LibraryGap& gap)
{
    QString cause = need.cause;
    if (cause.isEmpty() && gap.atLoad)
        cause = "cuda-library-missing-at-load";
    if (cause.isEmpty())
        cause = gap.header.isEmpty() ? "cuda-library-not-found-at-link" : "cuda-header-missing";
    return makeFinding(cause, {{"header", gap.header},
                               {"library", gap.library},
                               {"version", gap.cxxVersion},
                               {"from", need.packageVersions.from.toString()},
                               {"before", need.packageVersions.before.toString()}});
}

/// Null if this release does not have it for this accelerator and system.
const OpVariant* variantOf(const Op& op, const Assessment& assessment)
{
    if (assessment.situation.machine.isWindows && !op.notOnWindows.isEmpty())
        return nullptr;
    return op.variantFor(assessment.toolchain.accelerator, assessment.toolchain.release);
}

Finding whyAbsent(const Op& op, const Assessment& assessment)
{
    const Toolchain& toolchain = assessment.toolchain;
    const Facts facts{{"release", toolchain.release.toString()}};
    if (assessment.situation.machine.isWindows && !op.notOnWindows.isEmpty())
        return makeFinding(op.notOnWindows);
    if (op.variantFor("cpu", toolchain.release))
        return makeFinding("op-not-for-accelerator/cpu-only");
    if (!op.variantFor("cuda", toolchain.release))
        return makeFinding("op-not-in-release", facts);
    const bool torchHasCuda = !assessment.situation.environment.torchCuda().isNull();
    return makeFinding(torchHasCuda ? "op-not-for-accelerator" : "cpu-only-torch/op");
}

std::optional<Finding> whyNotOnTheseGpus(const Op& op, const QStringList& architectures)
{
    const auto suits = [&](const QString& name) { return op.gpus.contains(versionOf(name)); };
    if (architectures.isEmpty() || anyOf(architectures, suits))
        return std::nullopt;
    const bool tooOld = isOlder(versionOf(architectures.last()), op.gpus.from);
    return makeFinding(tooOld ? "gpu-too-old-for-op" : "gpu-too-new-for-op",
                       {{"oldest", op.gpus.from.toString()}, {"arch", architectures.last()}});
}

Findings oldArchitectureFindings(const Op& op, const Assessment& assessment)
{
    const Toolchain& toolchain = assessment.toolchain;
    if (toolchain.architectures.isEmpty() || !toolchain.toolkit)
        return {};
    const Facts facts{{"arch", toolchain.architectures.first()},
                      {"cuda", toolchain.toolkit->version.toString()},
                      {"release", toolchain.release.toString()}};
    Findings findings;
    for (const QString& cause :
         oldArchitectureCauses(combinationOf(assessment.situation.environment, toolchain), op.name,
                               versionOf(facts["arch"]), toolchain.toolkit->version))
        findings << makeFinding(cause, facts);
    return findings;
}

void markWhatTheConfigLoads(Assessment& assessment)
{
    for (const ConfiguredOp& configured : assessment.situation.configuredOps) {
        if (configured.optional && !variantOf(*catalog().find(configured.op), assessment))
            continue;
        for (OpVerdict& op : assessment.ops) {
            if (op.name == configured.op)
                op.neededBy += configured.keys.isEmpty() ? QStringList{Text::tr("every run")}
                                                         : configured.keys;
        }
    }
}

OpVerdict judgeOp(const Op& op, const Assessment& assessment, const LibraryGaps& gaps)
{
    const Toolchain& toolchain = assessment.toolchain;
    const OpVariant* variant = variantOf(op, assessment);
    if (!variant)
        return {op.name, Verdict::Unsupported, {whyAbsent(op, assessment)}};
    if (const auto unsuitable = whyNotOnTheseGpus(op, toolchain.architectures))
        return {op.name, Verdict::Unsupported, {*unsuitable}};

    OpVerdict result{op.name};
    if (variant->needs.contains("cuda") && !(variant->toolkitIsOptional && toolchain.lacksToolkit))
        result.findings += toolchain.cudaFindings;
    if (variant->needs.contains("nvcc"))
        result.findings += toolchain.nvccFindings;
    result.findings += oldArchitectureFindings(op, assessment);
    for (const QString& id : variant->needs) {
        const Need need = catalog().needs.value(id);
        // What a toolkit of the wrong version lacks is beside the point.
        if ((need.fromToolkit && toolchain.lacksToolkit) || isMet(need, assessment.situation, gaps))
            continue;
        const Finding finding = unmetNeed(need, gaps.value(id));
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

/// An op that is out already cannot be left out.
Findings withoutDropFixes(Findings findings)
{
    for (Finding& finding : findings)
        finding.fixes.removeIf(
            [](const Fix& fix) { return fix.remedy.kind == Remedy::Kind::Drop; });
    return findings;
}

} // namespace

Assessment judge(const Situation& situation, const Toolchain& toolchain, const LibraryGaps& gaps)
{
    Assessment assessment{situation, toolchain};
    assessment.missingRequirements = missingRequirements(situation, toolchain);
    assessment.findings = judgeEnvironment(situation, assessment.missingRequirements) +
                          judgeReplacement(situation, toolchain) + toolchain.findings +
                          judgeMachine(situation);
    for (const Op& op : catalog().ops)
        assessment.ops << judgeOp(op, assessment, gaps);
    const Facts surroundings = surroundingsOf(situation, toolchain);
    for (Findings* findings :
         {&assessment.findings, &assessment.toolchain.findings, &assessment.toolchain.cudaFindings,
          &assessment.toolchain.nvccFindings})
        addFacts(*findings, surroundings);
    for (OpVerdict& op : assessment.ops) {
        addFacts(op.findings, surroundings);
        offerToDrop(op.findings);
    }
    markWhatTheConfigLoads(assessment);
    select(assessment, situation.choices.ops);
    const bool onlyConfig = situation.choices.ops == QStringList{configuredOpsName};
    if (onlyConfig && assessment.selectedOps().isEmpty())
        assessment.findings << makeFinding("config-needs-no-ops",
                                           {{"path", situation.choices.config}});
    if (situation.choices.ops.isEmpty() || (onlyConfig && assessment.selectedOps().isEmpty()))
        select(assessment, {"recommended"});
    return assessment;
}

void select(Assessment& assessment, const QStringList& names)
{
    QStringList wanted;
    for (const OpVerdict& op : assessment.ops) {
        const OpVariant* variant = variantOf(*catalog().find(op.name), assessment);
        const auto includesOp = [&](const QString& name) {
            if (name == configuredOpsName)
                return !op.neededBy.isEmpty();
            if (const Preset* preset = catalog().findPreset(name))
                return variant && preset->ops.contains(op.name);
            // Not by its verdict: a fault of the whole environment must not empty the selection.
            return name == "all" ? !hasError(op.findings) : name == op.name;
        };
        if (anyOf(names, includesOp))
            wanted << op.name << (variant ? variant->companions : QStringList());
    }
    for (OpVerdict& op : assessment.ops) {
        op.selected = wanted.contains(op.name);
        op.leftOut = !op.selected && names.contains("all");
    }
}

QStringList Assessment::selectedOps() const
{
    QStringList names;
    for (const OpVerdict& op : ops) {
        if (op.selected)
            names << op.name;
    }
    return names;
}

bool Assessment::isReady() const
{
    return !selectedOps().isEmpty() && !hasError(findingsOfSelection());
}

Findings Assessment::findingsOfSelection() const
{
    Findings all = findings;
    for (const OpVerdict& op : ops) {
        if (op.selected)
            addMissing(all, op.findings, op.name);
    }
    return all;
}

Findings Assessment::obstacles() const
{
    Findings first;
    for (const OpVerdict& op : ops) {
        if (op.leftOut && op.verdict == Verdict::Fixable)
            addMissing(first, withoutDropFixes(errorsAmong(op.findings).mid(0, 1)), op.name);
    }
    return first;
}

Findings Assessment::omissions() const
{
    Findings reasons;
    QStringList names;
    QStringList recommended;
    for (const OpVerdict& op : ops) {
        if (!op.leftOut)
            continue;
        addMissing(reasons, withoutDropFixes(errorsAmong(op.findings)), op.name);
        names << op.name;
        if (variantOf(*catalog().find(op.name), *this) &&
            catalog().findPreset("recommended")->ops.contains(op.name))
            recommended << op.name;
    }
    if (names.isEmpty())
        return {};
    for (Finding& reason : reasons)
        reason.severity = Severity::Warning;
    reasons.prepend(makeFinding("op-left-out/all", {{"ops", names.join(", ")}}));
    reasons.first().ops = names;
    if (!recommended.isEmpty())
        reasons << makeFinding("op-left-out/recommended", {{"ops", recommended.join(", ")}});
    return reasons;
}

QString nameOf(Verdict verdict)
{
    if (verdict == Verdict::Ready)
        return "ready";
    return verdict == Verdict::Fixable ? "fixable" : "unsupported";
}

} // namespace opwright
