#include "core/discovery/environment_probe.h"
#include "core/install/rollback.h"
#include "core/projects/project_change.h"
#include "core/projects/project_folders.h"
#include "core/rules/installed_rules.h"
#include "core/rules/planning.h"
#include "core/store/journal.h"
#include "core/store/setup_record.h"
#include "engine.h"
#include "history.h"

#include <QScopeGuard>

namespace opwright {

void Engine::recover(const Environment& environment, bool andRepeat) const
{
    // If it has been dealt with since, a rollback would undo the install before it.
    if (openInstallIn(environment.sitePackages) == OpenInstall::None)
        return;
    const auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    // A fix is offered again by whatever led to it.
    andRepeat =
        andRepeat && open && open->purpose == Journal::Install && !open->choices.first().isEmpty();
    const Request request =
        andRepeat ? requestToRebuild({.python = environment.python}, false) : Request();
    rollBack(environment);
    forget();
    if (!andRepeat)
        return;
    const Assessment assessment = assess(request);
    const Findings findings = assessment.isReady() ? run(makePlan(assessment)).allFindings()
                                                   : assessment.findingsOfSelection();
    m_cancel->throwIfCancelled();
    throwFirstError(findings);
}

Rollback Engine::rollbackFor(const QString& python, const QString& project,
                             const QString& spec) const
{
    const Context context = newContext();
    const Environment environment = probeEnvironment(python, context, ProbeDepth::Files);
    if (environment.history.openInstall == OpenInstall::Running)
        throw Failure(Cause::EnvironmentBusy, fact::path(environment.prefix));
    const QString package = spec.isEmpty() ? spec : installedNameFor(spec, python);
    Rollback rollback{.environment = environment, .package = package, .leavesEnvironment = true};
    const auto failure = failureOf([&] { rollback = planRollback(environment, package); });
    if (const SetupRecord record = SetupRecord::of(environment);
        package.isEmpty() && environment.history.openInstall == OpenInstall::None &&
        record.madeWith == stampOfContents(environment)) {
        const QStringList journals = rollback.ofProject.value_or(ProjectRollback()).journals +
                                     projectJournalsOf(record.project, environment.prefix, {});
        rollback = {.environment = environment,
                    .ofProject = planProjectRollback(distinct(journals)),
                    .removesEnvironment = true};
        throwFirstError(filesInUseProblem(environment, environment.installed.keys()) +
                        rollback.findings());
        return rollback;
    }
    // The project has journals of its own, which outlive the environment's.
    if (const auto found = findProject(environment, project, context);
        found && failure && failure->finding.is(Cause::NothingToRollBack))
        rollback.ofProject = planProjectRollback(
            projectJournalsOf(found->folder, environment.prefix, package).mid(0, 1));
    if (failure && !rollback.ofProject)
        throw Failure(*failure);
    const QStringList leaving =
        mapped(rollback.removed, [](const QString& release) { return release.section(' ', 0, 0); });
    throwFirstError(filesInUseProblem(environment, leaving) + rollback.findings());
    return rollback;
}

void Engine::apply(const Rollback& rollback) const
{
    const auto changed = qScopeGuard([this] { forget(); });
    const auto& shown = rollback.ofProject;
    if (shown && planProjectRollback(shown->journals) != shown)
        throw Failure(Cause::ChangedSinceReview,
                      fact::path(parentOf(parentOf(shown->journals.first()))));
    notingUndone(Host::current(), rollback.environment, [&] {
        if (rollback.removesEnvironment)
            removeEnvironment(rollback.environment, shown ? shown->journals : QStringList());
        else if (rollback.leavesEnvironment && shown)
            rollBackProject(shown->journals.first());
        else
            rollBack(rollback.environment, rollback.package);
    });
}

} // namespace opwright
