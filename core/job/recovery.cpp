#include "recovery.h"

#include "assess.h"
#include "core/build/manifest.h"
#include "core/common/stored_file.h"
#include "core/discovery/environment.h"
#include "core/install/distributions.h"
#include "core/install/transaction.h"
#include "core/plan/saved_choices.h"

#include <QJsonArray>

namespace opwright {
namespace {

QJsonObject choicesOfInstalled(const Environment& environment)
{
    if (!environment.deepspeed)
        throw Failure(makeFinding("deepspeed-not-installed", {{"python", environment.python}}));
    const InstalledDeepSpeed& installed = *environment.deepspeed;
    for (const QString& metadata : distributionsIn(environment.sitePackages).values("deepspeed")) {
        if (QJsonObject saved = readStored(metadata + '/' + savedChoicesName, savedChoicesFormat);
            !saved.isEmpty())
            return saved;
    }
    const QString parent = installed.folder.section('/', 0, -2);
    const QJsonObject manifest = readStored(parent + '/' + manifestInWheel, manifestFormat);
    return {{"ops", QJsonArray::fromStringList(installed.ops)},
            {"deepspeed", versionOf(installed.version).toString()},
            {"source", installed.isEditable() ? parent : QString()},
            // Without ops, it was built for whatever pip happened to see.
            {"accelerator", installed.ops.isEmpty() ? QString() : installed.accelerator},
            {"arch", manifest["architectures"].toVariant().toStringList().join(';')}};
}

} // namespace

Choices choicesToRebuild(const Choices& given, bool engineIsGiven, const CancelToken& cancel)
{
    const Environment environment = probeEnvironment(given.python, cancel);
    const auto open = Journal::read(environment.sitePackages, Journal::Open);
    const QJsonObject saved = open ? open->choices : choicesOfInstalled(environment);
    if (const QString wheel = saved["wheel"].toString(); open && !wheel.isEmpty())
        return {.python = given.python, .wheel = wheel, .skipFailed = given.skipFailed};
    Choices choices = given;
    if (!engineIsGiven && saved["engine"] == "stock")
        choices.engine = Engine::Stock;
    if (saved["goal"] == "build") {
        choices.goal = Goal::Build;
        choices.outputFolder = saved["out"].toString();
    }
    return withSavedChoices(choices, saved);
}

void recover(const Environment& environment, bool andRepeat, const JobObserver& observer,
             const CancelToken& cancel)
{
    // If it has been dealt with since, a rollback would undo the install before it.
    if (openInstallIn(environment.sitePackages) == OpenInstall::None)
        return;
    const Choices choices =
        andRepeat ? choicesToRebuild({.python = environment.python}, false, cancel) : Choices();
    rollBack(environment);
    if (!andRepeat)
        return;
    const Assessment assessment = assess(choices, cancel);
    const Findings findings = assessment.isReady()
                                  ? runJob(makePlan(assessment), observer, cancel).allFindings()
                                  : assessment.findingsOfSelection();
    cancel.throwIfCancelled();
    throwFirstError(findings);
}

} // namespace opwright
