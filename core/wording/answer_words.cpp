#include "answer_words.h"

#include "core/base/files.h"
#include "core/rules/planning.h"

namespace opwright {
namespace {

/// Without the part of its version that names a build.
QString withoutBuildTag(const QString& release)
{
    return release.section('+', 0, 0).trimmed();
}

/// Up to three by their names, or how many they are.
QString namedBriefly(const QStringList& releases)
{
    return releases.size() <= 3 ? mapped(releases, withoutBuildTag).join(", ")
                                : Text::tr("%1 packages").arg(releases.size());
}

QString answerForProject(const Assessment& assessment)
{
    if (!assessment.isReady())
        return Text::tr("The project cannot be set up yet.");
    return makePlan(assessment).changesEnvironment()
               ? Text::tr("The project is ready to be set up.")
               : Text::tr("The project is set up, and there is nothing to do.");
}

QString answerForPackages(const Assessment& assessment)
{
    const QString place = environmentName(assessment.common());
    const QString what =
        namedBriefly(mapped(assessment.packages, [](const PackageAssessment& each) {
            return each.situation.package.titleWithVersion();
        }));
    if (!assessment.isReady())
        return (std::ranges::any_of(assessment.situations(), &Situation::builds)
                    ? Text::tr("%1 cannot be built in %2 yet.")
                    : Text::tr("%1 cannot be installed in %2 yet."))
            .arg(what, place);
    if (hasError(assessment.omissions()))
        return Text::tr("Only a part of %1 can be built in %2.").arg(what, place);
    if (std::ranges::all_of(assessment.situations(), &Situation::isKept))
        return Text::tr("Nothing has to be built: %1 has %2 already.").arg(place, what);
    if (std::ranges::none_of(assessment.situations(), &Situation::builds))
        return Text::tr("Nothing has to be built: %1 can be installed in %2 from a wheel.")
            .arg(what, place);
    if (std::ranges::all_of(concatenated(assessment.packages, &PackageAssessment::ops),
                            [](const OpVerdict& op) { return op.installed || !op.selected; }))
        return Text::tr("The chosen ops are installed in %1, and ready to build again.").arg(place);
    return (assessment.packages.size() == 1 ? Text::tr("%1 is ready to build in %2.")
                                            : Text::tr("%1 are ready to build in %2."))
        .arg(what, place);
}

/// The compiled packages among these releases, as the others came only with them; else all.
QString mainReleasesAmong(const QStringList& releases, const Rollback& rollback)
{
    QStringList compiled;
    for (const QString& release : releases) {
        const QString name = release.section(' ', 0, 0);
        const auto& installed = rollback.environment.installed;
        if (installed.contains(name))
            compiled << installed[name].title + ' ' + release.section(' ', 1);
    }
    return namedBriefly(compiled.isEmpty() ? releases : compiled);
}

/// What a rollback takes back, for the middle of a sentence.
QString changeUndoneBy(const Rollback& rollback)
{
    const QString place = environmentName(rollback.environment.python);
    if (rollback.removesEnvironment)
        return Text::tr("the setup that made %1").arg(place);
    if (rollback.leavesEnvironment)
        return Text::tr("the last changes to the project's files");
    const QString what = mainReleasesAmong(rollback.removed, rollback);
    if (what.isEmpty())
        return Text::tr("the last change to %1").arg(place);
    return (rollback.isOfFix ? Text::tr("the fix that installed %1 in %2")
                             : Text::tr("the install of %1 in %2"))
        .arg(what, place);
}

} // namespace

QString obstaclesText(qsizetype count)
{
    return count == 1 ? Text::tr("One thing is in the way")
                      : Text::tr("%1 things are in the way").arg(count);
}

QStringList counted(const QStringList& names)
{
    return mapped(distinct(names), [&](const QString& name) {
        const qsizetype count = names.count(name);
        return count == 1 ? name : QString("%1 × %2").arg(count).arg(name);
    });
}

QString answerOf(const Assessment& assessment)
{
    const QString answer =
        assessment.groundwork ? answerForProject(assessment) : answerForPackages(assessment);
    const qsizetype errors = errorsAmong(eachOnce(assessment.findingsToShow())).size();
    return errors == 0 ? answer : answer + ' ' + Text::tr("%1.").arg(obstaclesText(errors));
}

QString summaryOf(const Rollback& rollback)
{
    return Text::tr("This undoes %1.").arg(changeUndoneBy(rollback));
}

QString outcomeOf(const Rollback& rollback)
{
    const QString undone = Text::tr("Opwright has undone %1.").arg(changeUndoneBy(rollback));
    return rollback.restored.isEmpty() || rollback.removesEnvironment
               ? undone
               : undone + ' ' +
                     Text::tr("It has put back what was there before: %1.")
                         .arg(mainReleasesAmong(rollback.restored, rollback));
}

QString titleOf(const JobRecord& job)
{
    const QString place = environmentName(job.python, job.project);
    if (job.isOfSetup)
        return Text::tr("Setup of %1").arg(job.project.isEmpty() ? place : fileNameOf(job.project));
    return (job.goal == Goal::Build ? Text::tr("Wheel of %1 for %2") : Text::tr("%1 in %2"))
        .arg(namedBriefly(job.packages), place);
}

QString outcomeOf(const JobRecord& job)
{
    if (job.isUndone)
        return Text::tr("Undone");
    if (job.status == Status::Cancelled)
        return Text::tr("Stopped");
    const int ops = job.opsRan + job.opsLoaded + job.opsFailed;
    if (job.status != Status::Done)
        return job.opsFailed > 0 && job.opsFailed < ops
                   ? Text::tr("%1 of %2 ops failed").arg(job.opsFailed).arg(ops)
                   : Text::tr("Failed");
    if (job.goal == Goal::Build)
        return Text::tr("Built");
    return ops == 0 ? Text::tr("Installed")
                    : Text::tr("Installed, and %1 of %2 ops ran").arg(job.opsRan).arg(ops);
}

Mark markOf(const JobRecord& job)
{
    if (job.isUndone || job.status == Status::Cancelled)
        return Mark::Off;
    return job.status != Status::Done ? Mark::Error
           : job.opsLoaded > 0        ? Mark::Warning
                                      : Mark::Good;
}

} // namespace opwright
