#include "assessment.h"

namespace opwright {
namespace {

/// The op is out already, so no fix may offer to leave it out.
Findings reasonsAgainst(const OpVerdict& op)
{
    Findings errors = errorsAmong(op.findings);
    for (Finding& error : errors)
        error.facts.remove(Fact::Droppable);
    return errors;
}

} // namespace

const OpVariant* PackageAssessment::variantOf(const Op& op) const
{
    if ((situation.machine.isWindows && op.notOnWindows) ||
        (toolchain.usesThinHeaders() && !op.buildsPortably(situation.package.release())))
        return nullptr;
    return op.variantFor(toolchain.accelerator, situation.package.release());
}

void PackageAssessment::select(const QStringList& names)
{
    QStringList wanted;
    for (const OpVerdict& op : ops) {
        const OpVariant* variant = variantOf(*situation.package.find(op.name));
        const auto includesOp = [&](const QString& name) {
            if (name == configuredOpsName)
                return !op.neededBy.isEmpty();
            if (name == trainingName)
                return variant && situation.package.usualOps().contains(op.name);
            if (const Preset* preset = situation.package.findPreset(name))
                return variant && preset->ops.contains(op.name);
            // Not by its verdict: a fault of the whole environment must not empty the selection.
            return name == "all" ? !hasError(op.findings) : name == op.name;
        };
        if (std::ranges::any_of(names, includesOp))
            wanted << op.name << (variant ? variant->companions : QStringList());
    }
    for (OpVerdict& op : ops) {
        op.selected = wanted.contains(op.name);
        op.leftOut = !op.selected && names.contains("all");
    }
}

void PackageAssessment::withdrawReadiness(const Findings& reasons, bool kernelsOnly)
{
    if (!kernelsOnly)
        findings += reasons;
    for (OpVerdict& op : ops) {
        const bool hasKernels = situation.package.opNeeds(op.name, "nvcc", toolchain.accelerator);
        if (op.verdict != Verdict::Ready || (kernelsOnly && !hasKernels))
            continue;
        op.verdict = Verdict::Fixable;
        if (kernelsOnly)
            op.findings += reasons;
    }
}

QStringList PackageAssessment::selectedOps() const
{
    return mapped(filtered(ops, &OpVerdict::selected), &OpVerdict::name);
}

QStringList PackageAssessment::blockedOps() const
{
    const auto isBlocked = [](const OpVerdict& op) {
        return op.selected && op.verdict != Verdict::Ready;
    };
    return mapped(filtered(ops, isBlocked), &OpVerdict::name);
}

Findings Assessment::gather(const std::function<Findings(const PackageAssessment&)>& part) const
{
    Findings all = packages.isEmpty() ? Findings() : part(packages.first());
    for (const PackageAssessment& each : packages.mid(1))
        addMissing(all, part(each));
    return all;
}

bool Assessment::isReady() const
{
    const auto hasOps = [](const PackageAssessment& each) { return !each.selectedOps().isEmpty(); };
    return std::ranges::all_of(packages, hasOps) && !hasError(findingsOfSelection());
}

bool Assessment::guessesCpu() const
{
    return std::ranges::any_of(
        packages, [](const PackageAssessment& each) { return each.toolchain.guessesCpu; });
}

bool Assessment::lacksTarget() const
{
    return guessesCpu() || hasCause(findingsOfSelection(), Cause::NoGpuAtBuildTime);
}

void Assessment::share(Request request)
{
    for (const PackageAssessment& each : packages)
        request.wanted(each.situation.package.name).carried.selectedOps = each.selectedOps();
    for (PackageAssessment& each : packages) {
        each.situation.request = request;
        each.situation.wanted = request.wanted(each.situation.package.name);
    }
}

Findings PackageAssessment::findingsOfSelection() const
{
    Findings all = findings;
    for (const OpVerdict& op : ops) {
        if (op.selected)
            addMissing(all, op.findings, op.name);
    }
    return all;
}

Findings PackageAssessment::obstacles() const
{
    Findings first;
    for (const OpVerdict& op : ops) {
        if (op.leftOut && op.verdict == Verdict::Fixable)
            addMissing(first, reasonsAgainst(op).mid(0, 1), op.name);
    }
    return first;
}

Findings PackageAssessment::omissions() const
{
    Findings reasons;
    QStringList names;
    QStringList forTraining;
    for (const OpVerdict& op : ops) {
        if (!op.leftOut)
            continue;
        addMissing(reasons, reasonsAgainst(op), op.name);
        names << op.name;
        if (variantOf(*situation.package.find(op.name)) &&
            situation.package.usualOps().contains(op.name))
            forTraining << op.name;
    }
    if (names.isEmpty())
        return {};
    for (Finding& reason : reasons)
        reason.severity = Severity::Warning;
    reasons.prepend(makeFinding(Cause::OpLeftOutAll, fact::ops(names)));
    reasons.first().ops = names;
    if (!forTraining.isEmpty())
        reasons << makeFinding(Cause::OpLeftOutRecommended, fact::ops(forTraining));
    return reasons;
}

QString nameOf(Verdict verdict)
{
    return std::array{"ready", "fixable", "unsupported"}[static_cast<size_t>(verdict)];
}

} // namespace opwright
