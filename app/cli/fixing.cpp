#include "fixing.h"

#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/fixes/apply.h"
#include "core/job/assess.h"
#include "plain_text.h"

#include <QScopedValueRollback>

namespace opwright::cli {
namespace {

QString describeOffer(const Offer& offer)
{
    QStringList lines{offer.fix.title, offer.fix.command, consequenceOf(offer.fix.remedy)};
    if (offer.fix.remedy.kind == Remedy::Kind::Drop)
        lines.first() += ": " + offer.finding.ops.join(", ");
    lines.removeAll(QString());
    return lines.join("\n     ");
}

} // namespace

Fixer::Fixer(const Invocation& invocation, Console& console, const CancelToken& cancel)
    : m_invocation(invocation), m_console(console), m_cancel(cancel)
{
}

std::optional<Offer> Fixer::ask(const QList<Offer>& offers)
{
    for (qsizetype index = 0; index < offers.size(); ++index) {
        if (index == 0 || offers[index].finding != offers[index - 1].finding)
            m_console.say(offers[index].finding.summary);
        m_console.say(QString("  %1. ").arg(index + 1) + describeOffer(offers[index]));
    }
    const int number =
        m_console.ask(Text::tr("Apply which fix? [a number, or Enter for none]")).toInt();
    return number >= 1 && number <= offers.size() ? std::optional(offers[number - 1])
                                                  : std::nullopt;
}

std::optional<Offer> Fixer::firstAllowed(const QList<Offer>& offers)
{
    for (const Offer& offer : offers) {
        const QString& grant = offer.fix.remedy.grant;
        if (m_invocation.yes && (grant.isEmpty() || m_invocation.grants.contains(grant))) {
            m_console.say(offer.finding.summary + "\n  " +
                          Text::tr("Fix: %1").arg(describeOffer(offer)));
            return offer;
        }
    }
    Finding refusal = makeFinding(m_invocation.yes ? "consent-missing/grant" : "consent-missing",
                                  {{"grant", offers.first().fix.remedy.grant}});
    refusal.severity = m_refusal;
    if (!m_invocation.yes || offers.first().finding.severity == Severity::Error)
        m_console.addFinding(refusal);
    return std::nullopt;
}

std::optional<Choices> Fixer::applyOne(const Findings& findings, const Situation& situation,
                                       const QStringList& ops)
{
    const bool canAsk = platform::isInteractive() && !m_invocation.yes;
    const bool changesThings = m_invocation.buildsOrInstalls();
    const bool anyFix = m_invocation.fix || (canAsk && changesThings && hasError(findings));
    if (m_invocation.dryRun || !(anyFix || (changesThings && m_invocation.yes)))
        return std::nullopt;
    QList<Offer> offers = offersOf(findings);
    // A killed run must not block the next one, so undoing it needs no --fix.
    offers.removeIf([&](const Offer& offer) {
        return !anyFix && offer.fix.remedy.kind != Remedy::Kind::Recover;
    });
    offers.removeIf([&](const Offer& offer) {
        if (offer.fix.remedy.kind == Remedy::Kind::Drop)
            return offer.finding.ops.isEmpty() || choicesAfter(offer, {}, ops).ops.isEmpty() ||
                   m_tried.contains({.words = offer.finding.ops});
        return m_tried.contains(offer.fix.remedy);
    });
    // Unasked, a plan is changed only to get past an error.
    if (!canAsk) {
        offers.removeIf([](const Offer& offer) {
            return offer.finding.severity != Severity::Error &&
                   offer.fix.remedy.kind == Remedy::Kind::Choose;
        });
    }
    if (offers.isEmpty())
        return std::nullopt;
    const std::optional<Offer> offer = canAsk ? ask(offers) : firstAllowed(offers);
    if (!offer)
        return std::nullopt;

    const Remedy& remedy = offer->fix.remedy;
    const bool drops = remedy.kind == Remedy::Kind::Drop;
    m_tried << (drops ? Remedy{.words = offer->finding.ops} : remedy);
    applyRemedy(remedy, situation,
                platform::isInteractive() ? Elevation::Terminal : Elevation::Unattended,
                m_console.observer(), m_cancel);
    m_console.noteApplied(offer->finding.cause, offer->fix);
    if (drops)
        m_console.addFinding(makeFinding("op-left-out", {{"ops", offer->finding.ops.join(", ")}}));
    return choicesAfter(*offer, situation.choices, ops);
}

Assessment Fixer::withFixes(Assessment assessment)
{
    while (true) {
        const Situation& situation = assessment.situation;
        auto choices =
            applyOne(assessment.findingsOfSelection(), situation, assessment.selectedOps());
        if (!choices && !hasError(assessment.findings)) {
            try {
                const QScopedValueRollback onlyWarn(m_refusal, Severity::Warning);
                choices = applyOne(assessment.obstacles(), situation, assessment.selectedOps());
            } catch (Failure& failure) {
                // Its op stays out, as it would have without the try, and the others go on.
                failure.finding.severity = Severity::Warning;
                m_console.addFinding(failure.finding);
                continue;
            }
        }
        if (!choices)
            return assessment;
        assessment = assess(*choices, m_cancel);
    }
}

} // namespace opwright::cli
