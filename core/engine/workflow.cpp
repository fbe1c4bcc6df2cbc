#include "core/install/install.h"
#include "core/rules/rules.h"
#include "core/runtime/journal.h"
#include "core/wording/wording.h"
#include "engine.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace opwright {

void Engine::apply(const Offer& offer, const Situation& situation, Elevation elevation) const
{
    const Remedy& remedy = offer.fix.remedy;
    if (remedy.kind == Remedy::Kind::Choose || remedy.kind == Remedy::Kind::Drop)
        return;
    const auto changed = qScopeGuard([this] { forget(); });
    if (remedy.kind == Remedy::Kind::Recover) {
        const auto failure =
            failureOf([&] { recover(situation.environment, remedy.words.contains("rebuild")); });
        // What matters most is that the environment is still half changed.
        if (failure &&
            (failure->finding.is(Cause::DiskFull) ||
             failure->finding.is(Cause::CacheDirNotWritable)) &&
            QFileInfo::exists(Journal::folder(situation.environment.sitePackages, Journal::Open)))
            throw Failure(Cause::InstallInterrupted, fact::python(situation.environment.python) +
                                                         fact::detail(summaryOf(failure->finding)));
        if (failure)
            throw Failure(*failure);
    } else {
        JobContext context(newContext(), m_observer, textOf);
        applyRemedy(remedy, situation, elevation, context);
    }
}

QList<Offer> Engine::applyAll(const QList<Offer>& offers, Situation situation,
                              Elevation elevation) const
{
    QList<Offer> applied;
    for (const Offer& offer : offers) {
        if (!applied.isEmpty()) {
            const Assessment now =
                assess(applied.last().appliedTo(situation.choices, situation.choices.ops));
            situation = now.situation;
            if (!offersOf(now.findingsOfSelection()).contains(offer))
                continue;
        }
        apply(offer, situation, elevation);
        applied << offer;
    }
    return applied;
}

std::optional<Choices> Engine::fixOne(const Findings& findings, const Situation& situation,
                                      const QStringList& ops, User& user, bool isNeeded) const
{
    QList<Offer> offers = offersOf(findings);
    offers.removeIf([&](const Offer& offer) { return !user.trail.allows(offer, ops); });
    const std::optional<Offer> offer =
        offers.isEmpty() ? std::nullopt : user.chooseFix(findings, offers, isNeeded);
    if (!offer)
        return std::nullopt;
    user.trail.add(*offer);
    apply(*offer, situation, user.elevation);
    user.noteApplied(*offer);
    if (offer->fix.dropsOps())
        user.note(makeFinding(Cause::OpLeftOut, fact::ops(offer->finding.ops)));
    return offer->appliedTo(situation.choices, ops);
}

Assessment Engine::settleTarget(Assessment assessment, User& user) const
{
    Findings problems;
    while (assessment.lacksTarget()) {
        const QString answer = user.chooseTarget(assessment, problems);
        if (answer.isEmpty())
            break;
        Choices choices = assessment.situation.choices;
        const bool isCpu = answer.compare("cpu", Qt::CaseInsensitive) == 0;
        choices.accelerator = isCpu ? "cpu" : "cuda";
        choices.acceleratorIsDefault = false;
        choices.architectures = isCpu ? QString() : answer;
        const auto failure = failureOf([&] { assessment = assess(choices); });
        problems = failure ? Findings{failure->finding} : Findings();
    }
    return assessment;
}

Assessment Engine::mend(Assessment assessment, User& user) const
{
    while (true) {
        const auto fix = [&](const Findings& findings, bool isNeeded) {
            return fixOne(findings, assessment.situation, assessment.selectedOps(), user, isNeeded);
        };
        std::optional<Choices> choices = fix(assessment.findingsOfSelection(), true);
        if (!choices && !hasError(assessment.findings)) {
            if (const auto failure =
                    failureOf([&] { choices = fix(assessment.obstacles(), false); })) {
                // Its op stays out, as it would have without the try, and the others go on.
                user.note(failure->finding.withSeverity(Severity::Warning));
                continue;
            }
        }
        if (!choices)
            return assessment;
        assessment = assess(*choices);
    }
}

std::optional<JobResult> Engine::carryOut(Assessment& assessment, User& user) const
{
    while (true) {
        assessment = mend(assessment, user);
        if (!assessment.isReady())
            return std::nullopt;
        const Plan plan = makePlan(assessment);
        user.review(assessment, plan);
        if (plan.needsConsent())
            user.requireConsent();

        JobResult result = run(plan);
        if (result.findings.value(0).is(Cause::ChangedSinceReview))
            throw Failure(result.findings.first());
        const auto choices =
            result.status == Status::Failed && !result.delivered
                ? fixOne(result.allFindings(), result.situationAfter(plan), plan.ops, user)
                : std::nullopt;
        if (!choices)
            return result;
        assessment = assess(*choices);
    }
}

void Engine::whileChanging(User& user, const std::function<void()>& step)
{
    while (const auto failure = failureOf(step)) {
        if (!failure->finding.is(Cause::ChangedSinceReview))
            throw Failure(*failure);
        user.noteChanged(failure->finding);
    }
}

} // namespace opwright
