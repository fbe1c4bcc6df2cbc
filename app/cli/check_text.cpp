#include "console.h"
#include "core/engine/engine.h"
#include "core/wording/answer_words.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

QStringList cellsOfOp(const OpVerdict& op, const PackageAssessment& assessment)
{
    const Findings errors = errorsAmong(op.findings);
    // The errors of a chosen op stand in full above the table.
    const QString detail = op.verdict == Verdict::Ready
                               ? purposeText(op, assessment.situation.package)
                           : op.selected || errors.isEmpty() ? shortReasonOf(op, assessment)
                                                             : summaryOf(errors.first());
    return {signOf(markOf(op.verdict)) + ' ' + op.name, wordFor(op), detail};
}

/// "ready: 5, not available: 20"
QString tallyOf(const QList<OpVerdict>& ops)
{
    const QList<Verdict> verdicts = mapped(ops, &OpVerdict::verdict);
    QStringList parts;
    for (const Verdict verdict : {Verdict::Ready, Verdict::Fixable, Verdict::Unsupported}) {
        if (verdicts.contains(verdict))
            parts << QString("%1: %2").arg(wordFor(verdict)).arg(verdicts.count(verdict));
    }
    return parts.join(", ");
}

QString describeOpsOf(const PackageAssessment& assessment, OpsShown shown)
{
    if (assessment.ops.isEmpty())
        return {};
    const Package& package = assessment.situation.package;
    const QString title = package.titleWithVersion().section('+', 0, 0);
    const auto rowsOf = [&](const QList<OpVerdict>& ops) {
        return mapped(ops, [&](const OpVerdict& op) { return cellsOfOp(op, assessment); });
    };
    const auto isListed = [&](const OpVerdict& op) {
        return shown == OpsShown::All || op.installed;
    };
    const QList<OpVerdict> unchosen = filtered(assessment.ops, std::not_fn(&OpVerdict::selected));
    const QList<OpVerdict> others = filtered(unchosen, isListed);
    const QList<OpVerdict> folded = filtered(unchosen, std::not_fn(isListed));
    QString text = section(package.choosesOps() ? Text::tr("Chosen ops of %1").arg(title) : title,
                           rowsOf(filtered(assessment.ops, &OpVerdict::selected)));
    if (!others.isEmpty())
        text += section(Text::tr("Not chosen"), rowsOf(others));
    if (shown == OpsShown::Chosen)
        return text;
    const QStringList lines = nonEmpty(
        {folded.isEmpty() ? QString()
                          : Text::tr("%1 more ops are not chosen (%2). --all-ops lists them.")
                                .arg(folded.size())
                                .arg(tallyOf(folded)),
         shown == OpsShown::All || !assessment.blockedOps().isEmpty() ? trainingText(assessment)
                                                                      : QString()});
    return lines.isEmpty() ? text : text + lines.join('\n') + "\n\n";
}

} // namespace

QString describe(const QList<StatusRow>& rows)
{
    return table(mapped(rows, [](const StatusRow& row) {
        // torch's folder follows from the interpreter's.
        const QString path = row.subject == Subject::Torch ? QString() : row.path;
        return QStringList{signOf(row.mark) + ' ' + row.title,
                           nonEmpty({row.value, row.detail, path}).join(" · ")};
    }));
}

QString describeOps(const Assessment& assessment, OpsShown shown)
{
    return concatenated(assessment.packages,
                        [&](const PackageAssessment& each) { return describeOpsOf(each, shown); });
}

QString describeReasons(const Assessment& assessment)
{
    const Environment& environment = assessment.common().environment;
    if (!environment.torchError.isEmpty())
        return {};
    QStringList lines = textsOf(assessment.reasons());
    const Toolchain& toolchain = assessment.fullest().toolchain;
    if (toolchain.accelerator == Accelerator::Cuda && environment.torch)
        lines << describeCudaVersions(assessment.common(), toolchain);
    return bullets(Text::tr("Why these were chosen"), lines);
}

} // namespace opwright::cli
