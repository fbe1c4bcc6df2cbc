#include "terminal_user.h"

#include "plain_text.h"

namespace opwright::cli {
namespace {

QString describeOffer(const Offer& offer)
{
    QStringList lines{textOf(offer.fix.title), consequenceOf(offer), downloadText(offer.fix)};
    if (offer.fix.dropsOps())
        lines.first() += ": " + offer.finding.ops.join(", ");
    if (!offer.fix.command.isEmpty())
        lines.first() += '\n' + QString(commandIndent) + offer.fix.command;
    return nonEmpty(lines).join("\n     ");
}

/// The earlier build has answered where the ops run, unless a pin now needs that said outright.
bool repeatsBuildForCpu(const Assessment& assessment)
{
    return !hasCause(assessment.findings(), Cause::TargetUnknown) &&
           std::ranges::all_of(assessment.packages, [](const PackageAssessment& each) {
               const auto& earlier = each.situation.wanted.carried.earlier;
               return !each.toolchain.guessesCpu ||
                      (earlier && earlier->accelerator == Accelerator::Cpu);
           });
}

} // namespace

TerminalUser::TerminalUser(Invocation invocation, Console& console)
    : m_invocation(std::move(invocation)), m_console(console)
{
    elevation = platform::isInteractive() ? Elevation::Terminal : Elevation::Unattended;
}

bool TerminalUser::canAsk() const
{
    // PyCharm's console is a pipe, in which the user can type.
    const bool canType = platform::isInteractive() || m_invocation.fromIde;
    // The guide is there to ask, so --yes answers only its last question.
    return canType && (!m_invocation.yes || m_invocation.command == "guide");
}

void TerminalUser::beginStep(GuideStep step)
{
    const QStringList titles{Text::tr("Environment"), Text::tr("Packages"), Text::tr("Check"),
                             Text::tr("Build"), Text::tr("Result")};
    const int index = static_cast<int>(step);
    if (m_invocation.command == "guide")
        m_console.say(QString(index == 0 ? "" : "\n") +
                      QString("[%1/%2] %3").arg(index + 1).arg(titles.size()).arg(titles[index]));
}

QString TerminalUser::chooseTarget(const Assessment& assessment, const Findings& problems)
{
    if (!canAsk())
        return {};
    const bool hasDefault =
        assessment.guessesCpu() && assessment.common().machine.gpusElsewhere.isEmpty();
    if (hasDefault && repeatsBuildForCpu(assessment))
        return {};
    if (!problems.isEmpty())
        m_console.say(describe(problems).trimmed());
    return m_console.ask(Text::tr("This machine has no GPU. Where will the ops run?") + '\n' +
                         (hasDefault
                              ? Text::tr("[GPUs such as A100 or RTX4090, or Enter for the CPU]")
                              : Text::tr("[GPUs such as A100 or RTX4090, or cpu]")));
}

std::optional<Offer> TerminalUser::ask(const QList<Offer>& offers)
{
    for (qsizetype index = 0; index < offers.size(); ++index) {
        if (index == 0 || offers[index].finding != offers[index - 1].finding)
            m_console.say(summaryOf(offers[index].finding));
        m_console.say(QString("  %1. ").arg(index + 1) + describeOffer(offers[index]));
    }
    const int number =
        m_console.ask(Text::tr("Apply which fix? [a number, or Enter for none]")).toInt();
    return number >= 1 && number <= offers.size() ? std::optional(offers[number - 1])
                                                  : std::nullopt;
}

std::optional<Offer> TerminalUser::firstAllowed(const QList<Offer>& offers, bool isNeeded)
{
    for (const Offer& offer : offers) {
        const QString& grant = offer.fix.remedy.grant;
        if (m_invocation.yes && (grant.isEmpty() || m_invocation.grants.contains(grant))) {
            m_console.say(summaryOf(offer.finding) + "\n  " +
                          Text::tr("Fix: %1").arg(describeOffer(offer)));
            return offer;
        }
    }
    const Severity severity = isNeeded ? Severity::Error : Severity::Warning;
    if (!m_invocation.yes)
        note(makeFinding(Cause::ConsentMissing).withSeverity(severity));
    else if (offers.first().finding.severity == Severity::Error)
        note(makeFinding(Cause::ConsentMissingGrant, fact::grant(offers.first().fix.remedy.grant))
                 .withSeverity(severity));
    return std::nullopt;
}

std::optional<Offer> TerminalUser::chooseFix(const Findings& findings, QList<Offer> offers,
                                             bool isNeeded)
{
    const bool changesThings = m_invocation.buildsOrInstalls();
    const bool anyFix = m_invocation.fix || (canAsk() && changesThings && hasError(findings));
    offers.removeIf([&](const Offer& offer) {
        const Remedy::Kind kind = offer.fix.remedy.kind;
        // A killed run must not block the next one, so undoing it needs no --fix.
        const bool isWanted =
            anyFix || (kind == Remedy::Kind::Recover && changesThings && m_invocation.yes);
        // Unasked, a plan is changed only to get past an error.
        return !isWanted || (!canAsk() && kind == Remedy::Kind::Choose &&
                             offer.finding.severity != Severity::Error);
    });
    if (m_invocation.dryRun || offers.isEmpty())
        return std::nullopt;
    return canAsk() ? ask(offers) : firstAllowed(offers, isNeeded);
}

void TerminalUser::review(const Assessment& assessment, const Plan& plan)
{
    // The summary is the last thing that is read before the question.
    const QString summary = plan.needsConsent() ? "\n\n" + summaryOf(plan) : "\n";
    m_console.say(describePlan(assessment, reviewOf(plan)).trimmed() + summary);
}

void TerminalUser::requireConsent()
{
    if (!m_invocation.yes && !canAsk())
        throw Failure(Cause::ConsentMissing);
    const QString reply =
        m_invocation.yes ? "y" : m_console.ask(Text::tr("Go ahead? [y/N]")).toLower();
    if (reply != "y" && reply != "yes") {
        m_console.noteDeclined();
        throw Failure(Cause::ConsentMissing);
    }
    beginStep(GuideStep::Build);
}

} // namespace opwright::cli
