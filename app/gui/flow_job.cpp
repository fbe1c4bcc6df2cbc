#include "flow.h"

#include "dialogs/log_dialog.h"

#include <QApplication>

namespace opwright::gui {

Situation Flow::situationToFix() const
{
    if (m_lastStep == PageId::Result)
        return job.result().situationAfter(job.plan());
    return setup.assessment() ? setup.assessment()->common()
                              : Situation{.request = setup.request()};
}

FindingActions Flow::findingActions()
{
    FindingActions actions{.fixer = &fixer, .trail = setup.trail()};
    if (!job.isRunning())
        actions.run = [this](const OwnCommand& own) { runOwnCommand(own); };
    const bool isAfterJob = m_step == PageId::Result;
    if (!isAfterJob && (m_step != PageId::Check || setup.isBusy()))
        return actions;
    actions.request = situationToFix().request;
    actions.apply = [this, isAfterJob](const Offer& offer) {
        applyFixes({offer}, isAfterJob && !job.result().delivered
                                ? std::optional(job.plan().changes)
                                : std::nullopt);
    };
    if (isAfterJob) {
        actions.showLine = [this](const LogLine& line) {
            (new LogDialog(job.result().logFile, job.plan().ops(), line.number, m_window))->open();
        };
    }
    return actions;
}

QList<Offer> Flow::fixesAfterJob() const
{
    const Request request = job.result().situationAfter(job.plan()).request;
    return filtered(Engine::recommendedFixes(job.result().allFindings()),
                    [&](const Offer& offer) { return setup.trail().allows(offer, request); });
}

void Flow::applyFixes(const QList<Offer>& offers, const std::optional<Phrases>& agreed)
{
    if (isWorking() || setup.isBusy() || !agreeToFixes(m_window, offers))
        return;
    m_agreed = agreed;
    fixer.apply(offers, situationToFix(), setup.trail());
}

void Flow::finishFixes(const Request& request, const FixTrail& trail)
{
    setup.continueFrom(request, trail);
    if (m_step == PageId::Result)
        goTo(PageId::Check);
}

void Flow::goOnIfAgreed()
{
    if (!m_agreed || setup.isBusy() || fixer.isRunning())
        return;
    const Phrases agreed = *std::exchange(m_agreed, {});
    const std::optional<Plan> plan = setup.plan();
    if (m_step != PageId::Check || !plan || !setup.assessment()->isReady())
        return;
    if (plan->isCoveredBy(agreed))
        install();
    else
        tell({tr("What will change is no longer quite what you agreed to, so please look at it "
                 "again.")});
}

void Flow::install()
{
    const std::optional<Plan> plan = setup.plan();
    if (isWorking() || !plan || !setup.assessment()->isReady())
        return;
    job.start(*plan);
    goTo(PageId::Build);
}

void Flow::finishJob()
{
    // The job may have changed the environment, or made it.
    setup.outdate(job.result().situationAfter(job.plan()).request);
    fixer.forget();
    if (m_step == PageId::Build)
        goTo(PageId::Result);
    else
        m_lastStep = PageId::Result;
    Q_EMIT changed();
    QApplication::alert(m_window);
}

void Flow::tryAgain(bool withoutFailed)
{
    Request request = job.result().situationAfter(job.plan()).request;
    request.skipFailed = withoutFailed;
    for (const PackagePlan& plan : job.plan().packages) {
        if (!plan.builds() || !plan.package.choosesOps())
            continue;
        Wanted& wanted = request.wanted(plan.package.name);
        wanted.ops = plan.ops;
        wanted.carried.keptOps.clear();
        // With a wheel, all its ops are cached. Without one, the failed ones would be compiled
        // again.
        if (const PackageResult result = job.result().packages.value(0);
            withoutFailed && request.packages.size() == 1 && result.wheel.isEmpty()) {
            wanted.ops = result.survivors();
            request.skipFailed = false;
        }
    }
    m_agreed = withoutFailed ? std::nullopt : std::optional(job.plan().changes);
    engine.forget();
    setup.continueFrom(request, setup.trail());
    goTo(PageId::Check);
}

void Flow::finishUndo(const QString& sentence, const QString& python, bool isWhole)
{
    if (job.hasEnded() && job.result().installed &&
        job.plan().common().environment.python == python)
        job.noteUndone(sentence, isWhole);
    if (setup.hasEnvironment())
        setup.outdate(setup.request());
    if (m_step == PageId::Environment)
        discovery.scan(m_project);
    tell({m_step == PageId::Result ? QString() : sentence, Tone::Good});
    Q_EMIT changed();
}

} // namespace opwright::gui
