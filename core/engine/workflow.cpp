#include "core/install/remedies.h"
#include "core/rules/fixes.h"
#include "core/rules/planning.h"
#include "core/store/journal.h"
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
            pathExists(Journal::folder(situation.environment.sitePackages, Journal::Open)))
            throw Failure(Cause::InstallInterrupted, fact::python(situation.environment.python) +
                                                         fact::detail(summaryOf(failure->finding)));
        if (failure)
            throw Failure(*failure);
    } else {
        JobContext context(newContext(), m_observer, textOf);
        applyRemedy(remedy, situation, elevation, context);
    }
}

std::optional<Request> Engine::fixOne(const Findings& findings, const Situation& situation,
                                      FixChooser& chooser, bool isNeeded) const
{
    const QList<Offer> offers = filtered(offersOf(findings), [&](const Offer& offer) {
        return chooser.trail.allows(offer, situation.request);
    });
    const std::optional<Offer> offer =
        offers.isEmpty() ? std::nullopt : chooser.chooseFix(findings, offers, isNeeded);
    if (!offer)
        return std::nullopt;
    chooser.trail.add(*offer);
    apply(*offer, situation, chooser.elevation);
    chooser.noteApplied(*offer);
    if (offer->fix.dropsOps())
        chooser.note(makeFinding(Cause::OpLeftOut, fact::ops(offer->finding.ops)));
    return offer->appliedTo(situation.request);
}

Assessment Engine::settleTarget(Assessment assessment, User& user) const
{
    Findings problems;
    while (assessment.lacksTarget()) {
        const QString answer = user.chooseTarget(assessment, problems);
        if (answer.isEmpty())
            break;
        Request request = assessment.common().request;
        const bool isCpu = acceleratorNamed(answer.toLower()) == Accelerator::Cpu;
        request.tools.accelerator = isCpu ? Accelerator::Cpu : Accelerator::Cuda;
        request.tools.architectures = isCpu ? QString() : answer;
        const auto failure = failureOf([&] { assessment = assess(request); });
        problems = failure ? Findings{failure->finding} : Findings();
    }
    return assessment;
}

Assessment Engine::mend(Assessment assessment, FixChooser& chooser) const
{
    while (true) {
        std::optional<Request> request =
            fixOne(assessment.findingsOfSelection(), assessment.common(), chooser);
        if (!request && !hasError(assessment.findings())) {
            const Findings obstacles = assessment.gather(&PackageAssessment::obstacles);
            if (const auto failure = failureOf(
                    [&] { request = fixOne(obstacles, assessment.common(), chooser, false); })) {
                // The op stays out, as it would have without the try, and the others go on.
                chooser.note(failure->finding.withSeverity(Severity::Warning));
                continue;
            }
        }
        if (!request)
            return assessment;
        assessment = assess(*request);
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
        if (hasCause(result.findings, Cause::ReviewNeeded)) {
            assessment = assess(result.situationAfter(plan).request);
            continue;
        }
        const auto request = result.status == Status::Failed && !result.delivered
                                 ? fixOne(result.allFindings(), result.situationAfter(plan), user)
                                 : std::nullopt;
        if (!request)
            return result;
        assessment = assess(*request);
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
