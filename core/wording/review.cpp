#include "wording.h"

#include "core/job/given_secrets.h"
#include "workers_text.h"

#include <QLocale>

namespace opwright {
namespace {

QString located(const QString& what, const QString& where)
{
    const QString place = withBackslashesIfPath(where);
    return what.isEmpty() ? place : what + " (" + place + ')';
}

QString withOrigin(const QString& what, const Phrase& origin)
{
    return origin.isEmpty() || what.isEmpty() ? what : Text::tr("%1, %2").arg(what, textOf(origin));
}

NamedValues withoutEmptyValues(NamedValues rows)
{
    rows.removeIf([](const auto& row) { return row.second.isEmpty(); });
    return rows;
}

NamedValues estimatesOf(const Plan& plan)
{
    const Estimate& estimate = plan.estimate;
    const auto roughly = [](qint64 bytes) {
        constexpr qint64 step = 10 << 20;
        return QLocale().formattedDataSize((bytes + step - 1) / step * step,
                                           bytes < 1 << 30 ? 0 : 1);
    };
    const int minutes = std::max(1, (estimate.seconds + 30) / 60);
    return {{Text::tr("Time"),
             Text::tr("about %1 min, and any downloads; less for what was compiled before")
                 .arg(minutes)},
            {Text::tr("Disk"),
             estimate.environmentBytes == 0
                 ? Text::tr("up to %1 in the cache while it works").arg(roughly(estimate.workBytes))
                 : Text::tr("about %1 in the environment, and up to %2 in the cache while it works")
                       .arg(roughly(estimate.environmentBytes), roughly(estimate.workBytes))}};
}

std::pair<QString, QString> releaseRowOf(const PackagePlan& plan)
{
    const Origin& origin = plan.package.origin;
    QString source = origin.spec;
    if (plan.isKept)
        source = Text::tr("installed");
    else if (origin.isIndex())
        source = origin.indexes.isEmpty() ? Text::tr("from your package index")
                                          : Text::tr("from %1").arg(origin.indexes.join(", "));
    return {plan.package.title(),
            withOrigin(located(plan.package.version, source), plan.release.origin)};
}

NamedValues toolRowsOf(const PackagePlan& plan)
{
    const Toolchain& toolchain = plan.toolchain;
    NamedValues rows{{Text::tr("Accelerator"),
                      withOrigin(nameOf(toolchain.accelerator), toolchain.targetOrigin)},
                     {Text::tr("GPU architectures"), withOrigin(toolchain.architectures.join(", "),
                                                                toolchain.architecturesOrigin)}};
    if (const auto& toolkit = toolchain.toolkit)
        rows.append(
            {Text::tr("CUDA toolkit"), located(toolkit->version.toString(), toolkit->root)});
    if (const auto& compiler = toolchain.compiler)
        rows.append({Text::tr("Compiler"), located(compiler->name(), compiler->path)});
    return rows;
}

NamedValues choiceRowsOf(const PackagePlan& plan)
{
    const bool isBuiltWhole =
        (plan.builds() || plan.search.awaitsDownload()) && !plan.package.choosesOps();
    return {{Text::tr("Ops"), isBuiltWhole ? textOf(say(Say::AllModules)) : plan.ops.join(", ")},
            {Text::tr("Variables"), shownSettings(plan.wanted.settings).join(' ')},
            {Text::tr("The project's variables"),
             plan.project ? shownSettings(plan.project->buildVariables.value(plan.name())).join(' ')
                          : QString()}};
}

NamedValues buildRowsOf(const PackagePlan& plan)
{
    if (!plan.builds())
        return {};
    const ToolChoices& tools = plan.request.tools;
    const QString& level = plan.toolchain.cpuLevel;
    return {{Text::tr("CPU level"),
             level.isEmpty()
                 ? Text::tr("this machine's processor")
                 : withOrigin(level, tools.cpuLevel.isEmpty() ? say(Say::AsForOthers) : Phrase())},
            {Text::tr("Engine"), engineTextOf(plan)},
            {Text::tr("Slurm"), nodesTextOf(plan)},
            {Text::tr("Compiler launcher"), plan.launcher},
            {Text::tr("Debug information"), tools.debugInfo ? Text::tr("kept") : QString()}};
}

/// A row that all the packages share stands once. Any other names its package.
NamedValues rowsOfAll(const Plan& plan, NamedValues (*rowsOf)(const PackagePlan&))
{
    const QList<NamedValues> all = mapped(plan.packages, rowsOf);
    NamedValues rows;
    for (qsizetype index = 0; index < all.size(); ++index) {
        for (const auto& row : withoutEmptyValues(all[index])) {
            const bool isShared = std::ranges::all_of(
                all, [&](const NamedValues& each) { return each.contains(row); });
            rows.append(
                {isShared ? row.first : located(row.first, plan.packages[index].package.title()),
                 row.second});
        }
    }
    return distinct(rows);
}

/// Without the tags of Opwright's builds. Another local part, such as torch's +cpu, says something.
QStringList withoutOwnTags(QStringList releases)
{
    return releases.replaceInStrings(QRegularExpression(R"([+.]torch\d.*)"), {});
}

} // namespace

NamedValues toolsOf(const Plan& plan)
{
    return mapped(plan.packages, releaseRowOf) + rowsOfAll(plan, toolRowsOf);
}

Review reviewOf(const Plan& plan)
{
    const Environment& environment = plan.common().environment;
    const NamedValues target{
        {Text::tr("Python"), located(environment.version.toString(), environment.python)},
        {Text::tr("torch"), environment.torch ? environment.torch->version : QString()}};
    const Phrases corrections = concatenated(plan.packages, [](const PackagePlan& each) {
        return mapped(each.corrections, &Correction::reason);
    });
    return {textsOf(plan.changes),
            withoutEmptyValues(target) + rowsOfAll(plan, choiceRowsOf) + toolsOf(plan) +
                rowsOfAll(plan, buildRowsOf),
            textsOf(distinct(corrections)), estimatesOf(plan)};
}

NamedValues wheelsOf(const JobResult& result)
{
    return withoutEmptyValues(mapped(result.packages, [](const PackageResult& each) {
        return std::pair(Text::tr("Wheel"),
                         each.pinnedWheel.isEmpty() ? each.wheel : each.pinnedWheel);
    }));
}

QStringList changesOf(const Rollback& rollback)
{
    QStringList changes;
    if (rollback.removesEnvironment)
        changes << Text::tr(
                       "Delete the environment %1, which the setup made, with all that is in it.")
                       .arg(rollback.environment.prefix);
    const QStringList removed = withoutOwnTags(rollback.removed);
    const auto asRestored = [&](const QString& release) {
        return removed.contains(release) ? Text::tr("the earlier build of %1").arg(release)
                                         : release;
    };
    if (!removed.isEmpty())
        changes << Text::tr("Remove %1.").arg(removed.join(", "));
    if (!rollback.restored.isEmpty())
        changes << Text::tr("Put back %1.")
                       .arg(mapped(withoutOwnTags(rollback.restored), asRestored).join(", "));
    if (!rollback.kept.isEmpty())
        changes << Text::tr(
                       "Leave these as they are, because packages have been changed since: %1.")
                       .arg(rollback.kept.join(", "));
    const ProjectRollback ofProject = rollback.ofProject.value_or(ProjectRollback());
    if (!ofProject.restored.isEmpty())
        changes << Text::tr("Put back these files of the project: %1.")
                       .arg(ofProject.restored.join(", "));
    if (!ofProject.removed.isEmpty())
        changes << Text::tr("Remove these files from the project: %1.")
                       .arg(ofProject.removed.join(", "));
    if (!ofProject.edited.isEmpty())
        changes << Text::tr(
                       "Take the pin's lines out of these files, and keep your later edits: %1.")
                       .arg(ofProject.edited.join(", "));
    for (const auto& [file, commands] : ofProject.outdated.asKeyValueRange())
        changes << Text::tr("Leave %1, which has been written since. Afterwards, run: %2")
                       .arg(file, distinct(commands).join("; "));
    if (rollback.leavesEnvironment)
        changes << Text::tr(
            "Leave the environment as it is. The project's next sync brings it in line.");
    return changes;
}

QString consequenceOf(const Offer& offer)
{
    const Remedy& remedy = offer.fix.remedy;
    if (remedy.grant == "publisher")
        return Text::tr("They are not the package's makers, and their wheel's code would run with "
                        "your rights. You see whose wheel fits before it is downloaded.");
    if (!remedy.into.isEmpty())
        return Text::tr("It goes into Opwright's own folder, and your environment is not changed.");
    if (offer.finding.is(Cause::TorchNotInstalled) && remedy.kind == Remedy::Kind::Pip)
        return Text::tr("It installs torch, and the packages that torch needs, into your "
                        "environment. It can be undone.");
    if (remedy.grant == "torch")
        return Text::tr("It changes your environment's torch. Other packages that were compiled "
                        "for the present one may stop working. It can be undone.");
    switch (remedy.kind) {
    case Remedy::Kind::Pip:
        return Text::tr("It changes packages in your environment, but not torch, and none that "
                        "another package could then not use. It can be undone.");
    case Remedy::Kind::Conda:
        return Text::tr(
            "It changes packages in your environment, but not torch. Opwright cannot undo that.");
    case Remedy::Kind::System:
        return Text::tr("It installs packages for the whole system, with administrator rights. "
                        "Opwright cannot undo that.");
    case Remedy::Kind::Remove:
        return Text::tr("It deletes that file for good.");
    case Remedy::Kind::Recover:
        return remedy.words.contains("rebuild")
                   ? Text::tr("It runs that install again, with the same choices. What was "
                              "compiled is kept.")
                   : Text::tr(
                         "It puts back the files that the environment had before that install.");
    default:
        return {};
    }
}

QString downloadText(const Fix& fix)
{
    const QString size = QLocale().formattedDataSize(
        fix.downloadBytes, fix.downloadBytes < 1'000'000'000 ? 0 : 1, QLocale::DataSizeSIFormat);
    return fix.downloadBytes > 0 ? Text::tr("The download is up to about %1.").arg(size)
                                 : QString();
}

} // namespace opwright
