#include "core/base/json_values.h"
#include "core/compile/compile.h"
#include "core/discovery/discovery.h"
#include "core/install/transaction.h"
#include "core/rules/judges.h"
#include "core/rules/rules.h"
#include "core/runtime/distributions.h"
#include "core/runtime/storage.h"
#include "engine.h"

#include <QScopeGuard>

namespace opwright {
namespace {

QJsonObject choicesOfInstalled(const Environment& environment)
{
    if (!environment.installed)
        throw Failure(Cause::PackageNotInstalled, fact::python(environment.python));
    const InstalledPackage& installed = *environment.installed;
    for (const QString& metadata :
         distributionsIn(environment.sitePackages).values(environment.package)) {
        if (QJsonObject saved = readStored(metadata + '/' + savedChoicesName, savedChoicesFormat);
            !saved.isEmpty())
            return saved;
    }
    const QString parent = installed.folder.section('/', 0, -2);
    const QJsonObject manifest = readStored(installed.folder + manifestName, manifestFormat);
    return {{"ops", arrayOf(installed.ops)},
            {environment.package, versionOf(installed.version).toString()},
            {"source", installed.isEditable() ? parent : QString()},
            // Without ops, it was built for whatever pip happened to see.
            {"accelerator", installed.ops.isEmpty() ? QString() : installed.accelerator},
            {"arch", manifest["architectures"].toVariant().toStringList().join(';')}};
}

} // namespace

Choices Engine::choicesToRebuild(const Choices& given, bool methodIsGiven) const
{
    const Environment environment = probeEnvironment(given.python, newContext());
    auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    if (open && open->purpose == Journal::Fix)
        open.reset();
    const QJsonObject saved = open ? open->choices : choicesOfInstalled(environment);
    if (const QString wheel = saved["wheel"].toString(); open && !wheel.isEmpty())
        return {.python = given.python, .wheel = wheel, .skipFailed = given.skipFailed};
    Choices choices = given;
    if (!methodIsGiven && saved["engine"] == "stock")
        choices.method = BuildMethod::Stock;
    if (saved["goal"] == "build") {
        choices.goal = Goal::Build;
        choices.outputFolder = saved["out"].toString();
    }
    return withSavedChoices(choices, saved, package());
}

void Engine::recover(const Environment& environment, bool andRepeat) const
{
    // If it has been dealt with since, a rollback would undo the install before it.
    if (openInstallIn(environment.sitePackages) == OpenInstall::None)
        return;
    const auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    // A fix is offered again by whatever led to it.
    andRepeat = andRepeat && open.value_or(Journal()).purpose == Journal::Install;
    const Choices choices =
        andRepeat ? choicesToRebuild({.python = environment.python}, false) : Choices();
    rollBack(environment, package());
    forget();
    if (!andRepeat)
        return;
    const Assessment assessment = assess(choices);
    const Findings findings = assessment.isReady() ? run(makePlan(assessment)).allFindings()
                                                   : assessment.findingsOfSelection();
    m_cancel->throwIfCancelled();
    throwFirstError(findings);
}

Rollback Engine::rollbackFor(const QString& python) const
{
    const Environment environment = probeEnvironment(python, newContext(), ProbeDepth::Files);
    if (environment.openInstall == OpenInstall::Running)
        throw Failure(Cause::EnvironmentBusy, fact::path(environment.prefix));
    throwFirstError(filesInUseProblem(environment));
    return planRollback(environment, package());
}

void Engine::apply(const Rollback& rollback) const
{
    const auto changed = qScopeGuard([this] { forget(); });
    rollBack(rollback.environment, package());
}

} // namespace opwright
