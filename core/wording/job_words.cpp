#include "core/base/files.h"
#include "status_rows.h"

namespace opwright {
namespace {

QString releaseOf(const Package& package)
{
    return (package.title() + ' ' + package.version.section('+', 0, 0)).trimmed();
}

/// The one by its name, or how many they are.
QString namedOrCounted(const QStringList& names)
{
    return names.size() == 1 ? names.first() : Text::tr("%1 packages").arg(names.size());
}

QString whatIsSupplied(const QList<PackagePlan>& packages)
{
    const PackagePlan& first = packages.first();
    if (packages.size() > 1 || !first.package.choosesOps() || !first.builds())
        return namedOrCounted(
            mapped(packages, [](const PackagePlan& each) { return releaseOf(each.package); }));
    return first.ops.size() == 1
               ? Text::tr("%1 of %2").arg(first.ops.first(), releaseOf(first.package))
               : Text::tr("%1 ops of %2").arg(first.ops.size()).arg(releaseOf(first.package));
}

QString requirementsText(qsizetype count)
{
    return count == 1 ? Text::tr("1 requirement") : Text::tr("%1 requirements").arg(count);
}

/// Without its full stop.
QString mainActOf(const Plan& plan)
{
    const Situation& common = plan.common();
    const QString name = environmentName(common);
    const QString place =
        common.createsEnvironment() ? Text::tr("the new environment %1").arg(name) : name;
    QStringList others = mapped(plan.requirements, &Requirement::name);
    if (plan.groundwork)
        others += mapped(plan.groundwork->pendingPlain() + plan.groundwork->pendingOfConda(),
                         &Dependency::name);
    const qsizetype count = distinct(others).size();
    if (plan.packages.isEmpty()) {
        if (count > 0)
            return Text::tr("Installs %1 in %2").arg(requirementsText(count), place);
        return common.createsEnvironment() ? Text::tr("Creates %1").arg(place)
                                           : Text::tr("Brings the project's files up to date");
    }
    const QList<PackagePlan> supplied = filtered(plan.packages, std::not_fn(&Situation::isKept));
    const QString what = whatIsSupplied(supplied.isEmpty() ? plan.packages : supplied);
    if (supplied.isEmpty())
        return count == 0 ? Text::tr("Keeps and proves %1 in %2").arg(what, place)
                          : Text::tr("Installs %1 in %2").arg(requirementsText(count), place);
    if (!common.installs()) {
        const QString act = (plan.packages.size() == 1 ? Text::tr("Makes a wheel of %1")
                                                       : Text::tr("Makes wheels of %1"))
                                .arg(what);
        return count == 0 ? act
                          : Text::tr("%1, and installs %2 in %3 to build with")
                                .arg(act, requirementsText(count), place);
    }
    const PackagePlan& first = supplied.first();
    const bool isOne =
        supplied.size() == 1 && (!first.package.choosesOps() || first.ops.size() == 1);
    const qsizetype built = filtered(supplied, &PackagePlan::builds).size();
    const QString act =
        built == 0 ? (supplied.size() == 1 ? Text::tr("Installs the wheel of %1 in %2")
                                           : Text::tr("Installs the wheels of %1 in %2"))
                         .arg(what, place)
        : built < supplied.size()
            ? Text::tr("Builds %1 of %2 and installs them all in %3").arg(built).arg(what, place)
        : isOne ? Text::tr("Builds %1 and installs it in %2").arg(what, place)
                : Text::tr("Builds %1 and installs them in %2").arg(what, place);
    return count == 0 ? act : Text::tr("%1 with %2").arg(act, requirementsText(count));
}

QStringList editedFilesOf(const Plan& plan)
{
    QStringList files;
    for (const Phrase& change : plan.changes) {
        if (change.is(Say::AddLines) || change.is(Say::RemoveLines))
            files << fileNameOf(change.values.front().literal());
    }
    return distinct(files);
}

QString undoingOf(const Plan& plan)
{
    const auto says = [&](Say id) {
        return std::ranges::any_of(plan.changes, [&](const Phrase& each) { return each.is(id); });
    };
    if (says(Say::CannotUndoTool))
        return Text::tr("Not all of it can be undone.");
    if (says(Say::KeepAndUndo) || says(Say::KeepAndSkip) || says(Say::KeepNewEnvironment))
        return plan.common().createsEnvironment() && !plan.groundwork
                   ? Text::tr("The install can be undone, and the environment then stays.")
                   : Text::tr("It can be undone.");
    return plan.changesEnvironment() ? QString() : Text::tr("The environment is not changed.");
}

QList<PackageResult> deliveredBy(const JobResult& result)
{
    return filtered(result.packages, [&](const PackageResult& each) {
        return !each.hasFailed && (each.supply != Supply::Kept || !result.isOfSetup);
    });
}

qsizetype countOf(const JobResult& result, OpState state)
{
    return mapped(result.ops(), &OpResult::state).count(state);
}

QString titleOfDelivery(const Plan& plan, const JobResult& result)
{
    const QString place = environmentName(plan.common());
    const QStringList names = mapped(
        deliveredBy(result), [](const PackageResult& each) { return releaseOf(each.package); });
    const QString what =
        names.size() == 2 ? Text::tr("%1 and %2").arg(names[0], names[1]) : namedOrCounted(names);
    if (result.isOfSetup && result.status == Status::Done)
        return Text::tr("%1 is set up").arg(fileNameOf(plan.groundwork.value().declaration.folder));
    if (names.isEmpty())
        return Text::tr("The setup has not finished");
    if (!plan.common().installs())
        return (names.size() == 1 ? Text::tr("The wheel of %1 is ready")
                                  : Text::tr("The wheels of %1 are ready"))
            .arg(what);
    if (result.status == Status::Done && countOf(result, OpState::Ran) == result.ops().size())
        return (names.size() == 1 ? Text::tr("%1 is ready in %2") : Text::tr("%1 are ready in %2"))
            .arg(what, place);
    return (names.size() == 1 ? Text::tr("%1 is installed in %2")
                              : Text::tr("%1 are installed in %2"))
        .arg(what, place);
}

QString titleOfFailure(const Plan& plan, const JobResult& result)
{
    const QList<PackageResult> failed = filtered(result.packages, [](const PackageResult& each) {
        return each.hasFailed && !hasCause(each.findings, Cause::PackageNeedsOtherFailed);
    });
    const auto titles = [](const PackageResult& each) { return each.package.title(); };
    if (failed.isEmpty() && (result.isOfSetup || result.packages.isEmpty()))
        return result.isOfSetup ? Text::tr("The setup has failed") : Text::tr("The job has failed");
    const QString what =
        namedOrCounted(mapped(failed.isEmpty() ? result.packages : failed, titles));
    // An op can fail before there is a wheel only in its build, and afterwards only in its proof.
    const auto allFailedIn = [&](bool proof) {
        return !failed.isEmpty() && std::ranges::all_of(failed, [&](const PackageResult& each) {
            return !namesOfFailed(each.ops).isEmpty() && each.wheel.isEmpty() != proof;
        });
    };
    if (allFailedIn(false))
        return Text::tr("%1 did not compile").arg(what);
    if (allFailedIn(true))
        return Text::tr("%1 failed the proof").arg(what);
    const bool lacksWheel = std::ranges::any_of(failed, [](const PackageResult& each) {
        return each.wheel.isEmpty() && each.supply != Supply::Published;
    });
    return (lacksWheel || !plan.common().installs() ? Text::tr("%1 could not be built")
                                                    : Text::tr("%1 could not be installed"))
        .arg(what);
}

QString proofsOf(const JobResult& result)
{
    const qsizetype ran = countOf(result, OpState::Ran);
    const qsizetype loaded = countOf(result, OpState::Loaded);
    if (ran > 0 && loaded > 0)
        return Text::tr("Every op loads. %1 of %2 also ran and matched plain torch.")
            .arg(ran)
            .arg(ran + loaded);
    if (loaded > 0)
        return Text::tr("The compiled code loads, but it could not be proven here.");
    if (ran > 0)
        return countOf(result, OpState::Failed) > 0
                   ? Text::tr("The other ops ran and matched plain torch.")
                   : Text::tr("Every op ran and matched plain torch.");
    if (countOf(result, OpState::Built) > 0)
        return Text::tr("The ops are compiled, and have not been run.");
    const auto hasWheel = [](const PackageResult& each) { return !each.wheel.isEmpty(); };
    return result.installed || std::ranges::any_of(result.packages, hasWheel)
               ? Text::tr("Nothing had to be compiled.")
               : Text::tr("There was nothing to do.");
}

QString environmentAfterFailure(const Plan& plan, const JobResult& result)
{
    const Situation& common = plan.common();
    if (hasCause(result.findings, Cause::InstallInterrupted))
        return Text::tr("The environment could not be put back, and needs a repair.");
    if (result.createdEnvironment)
        return Text::tr("The new environment %1 is kept.").arg(environmentName(common));
    if (common.createsEnvironment())
        return Text::tr("The new environment was not finished.");
    if (std::ranges::any_of(plan.changes, [](auto& each) { return each.is(Say::CannotUndoTool); }))
        return Text::tr("Opwright's own changes are undone, but not those of the project's tool.");
    return Text::tr("Your environment is as it was.");
}

} // namespace

QString summaryOf(const Plan& plan)
{
    if (plan.packages.isEmpty() && !plan.changesEnvironment())
        return Text::tr("The project is set up, and there is nothing to do.");
    const QStringList edited = editedFilesOf(plan);
    const QString sentence =
        edited.isEmpty() ? Text::tr("%1.").arg(mainActOf(plan))
                         : Text::tr("%1, and edits %2.").arg(mainActOf(plan), edited.join(", "));
    return nonEmpty({sentence, undoingOf(plan)}).join(' ');
}

QString titleOf(const Plan& plan, const JobResult& result)
{
    if (result.delivered)
        return titleOfDelivery(plan, result);
    if (result.status != Status::Cancelled)
        return titleOfFailure(plan, result);
    return result.isOfSetup ? Text::tr("The setup was stopped")
           : std::ranges::any_of(plan.packages, &PackagePlan::builds)
               ? Text::tr("The build was stopped")
               : Text::tr("The install was stopped");
}

QString outcomeOf(const Plan& plan, const JobResult& result)
{
    QStringList sentences;
    if (!result.delivered) {
        sentences << environmentAfterFailure(plan, result);
        // The stock engine starts again from nothing.
        if (std::ranges::any_of(plan.packages, [](const PackagePlan& each) {
                return each.builds() && !each.usesStockEngine();
            }))
            sentences << Text::tr("Any files that were compiled are kept for the next try.");
        return sentences.join(' ');
    }
    const QStringList lost = concatenated(result.packages, [](const PackageResult& each) {
        return each.hasFailed ? QStringList{each.package.title()} : namesOfFailed(each.ops);
    });
    if (!lost.isEmpty())
        sentences << Text::tr("These failed and were left out: %1.").arg(lost.join(", "));
    sentences << proofsOf(result);
    if (hasCause(result.findings, Cause::ProjectNotPinned))
        sentences << Text::tr("The package is installed, but the project will not keep it.");
    return sentences.join(' ');
}

} // namespace opwright
