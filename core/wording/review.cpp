#include "wording.h"

#include "core/runtime/given_secrets.h"

#include <QLocale>

namespace opwright {
namespace {

QString located(const QString& what, const QString& where)
{
    return what.isEmpty() ? where : what + " (" + where + ')';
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

NamedValues settingsOf(const Plan& plan)
{
    const Choices& choices = plan.choices;
    const QString& level = plan.toolchain.cpuLevel;
    const Environment& environment = plan.environment;
    const NamedValues target{
        {Text::tr("Python"), located(environment.version.toString(), environment.python)},
        {Text::tr("torch"), environment.torch.value_or(TorchBuild()).version},
        {Text::tr("Ops"),
         plan.runsOthersCode() ? textOf(say(Say::AllModules)) : plan.ops.join(", ")},
        {Text::tr("Variables"), shownSettings(choices.settings).join(' ')}};
    const NamedValues build{
        {Text::tr("CPU level"),
         level.isEmpty()
             ? Text::tr("this machine's processor")
             : withOrigin(level, choices.cpuLevel.isEmpty() ? say(Say::AsForOthers) : Phrase())},
        {Text::tr("Engine"), choices.method == BuildMethod::Stock
                                 ? Text::tr("stock (pip wheel)")
                                 : Text::tr("fast, %1 at a time").arg(plan.jobs)},
        {Text::tr("Compiler launcher"), plan.launcher},
        {Text::tr("Debug information"), choices.debugInfo ? Text::tr("kept") : QString()}};
    return withoutEmptyValues(target + toolsOf(plan) + (plan.builds() ? build : NamedValues()));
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
             Text::tr("about %1 in the environment, and up to %2 in the cache while it works")
                 .arg(roughly(estimate.environmentBytes), roughly(estimate.workBytes))}};
}

} // namespace

NamedValues toolsOf(const Plan& plan)
{
    const Toolchain& toolchain = plan.toolchain;
    const PackageSource& own = plan.package.source;
    const QString& address = plan.choices.sourceAddress;
    QString source = !plan.builds()       ? plan.choices.wheel
                     : !address.isEmpty() ? address
                     : own.isFromIndex    ? QString()
                                          : plan.choices.source + own.spec;
    if (source.isEmpty())
        source = plan.indexes.isEmpty() ? Text::tr("from your package index")
                                        : Text::tr("from %1").arg(plan.indexes.join(", "));
    NamedValues rows{
        {plan.package.title,
         withOrigin(located(plan.package.releaseText(toolchain.release), source),
                    toolchain.releaseOrigin)},
        {Text::tr("Accelerator"), withOrigin(toolchain.accelerator, toolchain.targetOrigin)},
        {Text::tr("GPU architectures"),
         withOrigin(toolchain.architectures.join(", "), toolchain.architecturesOrigin)}};
    if (const auto& toolkit = toolchain.toolkit)
        rows.append(
            {Text::tr("CUDA toolkit"), located(toolkit->version.toString(), toolkit->root)});
    if (const auto& compiler = toolchain.compiler)
        rows.append({Text::tr("Compiler"), located(compiler->name(), compiler->path)});
    return withoutEmptyValues(rows);
}

QStringList changesOf(const Rollback& rollback)
{
    QStringList changes;
    if (!rollback.removed.isEmpty())
        changes << Text::tr("Remove %1.").arg(rollback.removed.join(", "));
    if (!rollback.restored.isEmpty())
        changes << Text::tr("Put back %1.").arg(rollback.restored.join(", "));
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
    if (!ofProject.outdated.isEmpty())
        changes << Text::tr(
                       "Leave %1, which has been written since. Lock the project again afterwards.")
                       .arg(ofProject.outdated.join(", "));
    if (rollback.leavesEnvironment)
        changes << Text::tr(
            "Leave the environment as it is. The project's next sync brings it in line.");
    return changes;
}

Review reviewOf(const Plan& plan)
{
    return {textsOf(plan.changes), settingsOf(plan),
            textsOf(mapped(plan.corrections, &Correction::reason)), estimatesOf(plan)};
}

QString consequenceOf(const Offer& offer)
{
    const Remedy& remedy = offer.fix.remedy;
    if (!remedy.into.isEmpty()) {
        return Text::tr("It downloads %1 into %2, replacing what is there. Your environment is "
                        "not changed, and clearing Opwright's cache removes it.")
            .arg(remedy.words.filter(QRegularExpression("^[^-]")).join(", "),
                 offer.finding.facts.text(Fact::Tools) + '/' + remedy.into);
    }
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
