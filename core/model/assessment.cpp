#include "assessment.h"

namespace opwright {
namespace {

/// Of an op that is out already, and so cannot be left out.
Findings reasonsAgainst(const OpVerdict& op)
{
    Findings errors = errorsAmong(op.findings);
    for (Finding& error : errors)
        error.facts.remove(Fact::Droppable);
    return errors;
}

} // namespace

const OpVariant* Assessment::variantOf(const Op& op) const
{
    if ((situation.machine.isWindows && op.notOnWindows) ||
        (toolchain.isPortable() && !op.buildsPortably(toolchain.release)))
        return nullptr;
    return op.variantFor(toolchain.accelerator, toolchain.release);
}

void Assessment::select(const QStringList& names)
{
    QStringList wanted;
    for (const OpVerdict& op : ops) {
        const OpVariant* variant = variantOf(*situation.package.find(op.name));
        const auto includesOp = [&](const QString& name) {
            if (name == configuredOpsName)
                return !op.neededBy.isEmpty();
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

void Assessment::withdrawReadiness(const Findings& reasons, bool kernelsOnly)
{
    if (!kernelsOnly)
        findings += reasons;
    for (OpVerdict& op : ops) {
        const bool hasKernels =
            situation.package.opNeeds(op.name, "nvcc", toolchain.accelerator, toolchain.release);
        if (op.verdict != Verdict::Ready || (kernelsOnly && !hasKernels))
            continue;
        op.verdict = Verdict::Fixable;
        if (kernelsOnly)
            op.findings += reasons;
    }
}

QStringList Assessment::selectedOps() const
{
    return mapped(filtered(ops, &OpVerdict::selected), &OpVerdict::name);
}

QStringList Assessment::blockedOps() const
{
    const auto isBlocked = [](const OpVerdict& op) {
        return op.selected && op.verdict != Verdict::Ready;
    };
    return mapped(filtered(ops, isBlocked), &OpVerdict::name);
}

bool Assessment::isReady() const
{
    return !selectedOps().isEmpty() && !hasError(findingsOfSelection());
}

bool Assessment::lacksTarget() const
{
    return toolchain.guessesCpu ||
           std::ranges::any_of(findingsOfSelection(), [](const Finding& finding) {
               return finding.is(Cause::NoGpuAtBuildTime);
           });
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
            addMissing(first, reasonsAgainst(op).mid(0, 1), op.name);
    }
    return first;
}

Findings Assessment::omissions() const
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
            situation.package.findPreset(trainingName)->ops.contains(op.name))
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
