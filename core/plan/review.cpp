#include "review.h"

#include "core/common/text.h"
#include "core/install/installer.h"
#include "estimate.h"

#include <QLocale>

namespace opwright {
namespace {

QStringList packageChanges(const Plan& plan)
{
    QStringList changes;
    QStringList added;
    for (const Requirement& requirement : plan.requirements) {
        const QString installed = plan.environment.packages.value(requirement.name);
        if (installed.isEmpty())
            added << requirement.specifier();
        else
            changes << Text::tr("Replace %1 %2 with %3.")
                           .arg(requirement.name, installed, requirement.specifier());
    }
    if (!added.isEmpty()) {
        changes.prepend(Text::tr("Install these packages, and what they depend on, into %1: %2.")
                            .arg(plan.environment.prefix, added.join(", ")));
    }
    return changes;
}

QStringList deepSpeedChanges(const Plan& plan)
{
    const QString release = plan.toolchain.release.toString();
    if (plan.choices.goal == Goal::Build) {
        return {Text::tr("Write a DeepSpeed %1 wheel and its manifest to %2, replacing any of the "
                         "same name.")
                    .arg(release, plan.choices.outputFolder)};
    }
    QStringList changes;
    if (const auto& installed = plan.environment.deepspeed;
        installed && !plan.environment.ownsDeepSpeed()) {
        changes << Text::tr("Leave the DeepSpeed in %1 as it is.").arg(installed->folder);
    } else if (installed) {
        QStringList lost = installed->ops;
        lost.removeIf([&](const QString& op) { return plan.ops.contains(op); });
        changes << (lost.isEmpty()
                        ? Text::tr("Remove the installed DeepSpeed %1.").arg(installed->version)
                        : Text::tr("Remove the installed DeepSpeed %1. These of its ops are "
                                   "not chosen and will no longer be prebuilt: %2.")
                              .arg(installed->version, lost.join(", ")));
    }
    const QString keeping =
        plan.choices.skipFailed
            ? Text::tr("Keep what is replaced in %1, so that this can be undone. An op that fails "
                       "is left out, and the others stay installed.")
            : Text::tr("Keep what is replaced in %1, so that this can be undone. It is undone at "
                       "once if an op fails.");
    return changes << Text::tr("Install DeepSpeed %1 into %2, with these ops: %3.")
                          .arg(release, plan.environment.prefix, plan.ops.join(", "))
                   << keeping.arg(Journal::home(plan.environment.sitePackages));
}

QString located(const QString& what, const QString& where)
{
    return what + " (" + where + ')';
}

NamedValues withoutEmptyValues(NamedValues rows)
{
    rows.removeIf([](const auto& row) { return row.second.isEmpty(); });
    return rows;
}

NamedValues settingsOf(const Plan& plan)
{
    const Choices& choices = plan.choices;
    const Environment& environment = plan.environment;
    const NamedValues target{
        {Text::tr("Python"), located(environment.version.toString(), environment.python)},
        {Text::tr("torch"), environment.torch.value_or(TorchBuild()).version},
        {Text::tr("Ops"), plan.ops.join(", ")}};
    const NamedValues build{
        {Text::tr("CPU level"),
         choices.cpuLevel.isEmpty() ? Text::tr("this machine's processor") : choices.cpuLevel},
        {Text::tr("Engine"), choices.engine == Engine::Stock
                                 ? Text::tr("stock (pip wheel)")
                                 : Text::tr("fast, %1 at a time").arg(plan.jobs)},
        {Text::tr("Compiler launcher"), plan.launcher},
        {Text::tr("Debug information"), choices.debugInfo ? Text::tr("kept") : QString()}};
    return withoutEmptyValues(target + toolsOf(plan) + (plan.builds() ? build : NamedValues()));
}

NamedValues estimatesOf(const Plan& plan)
{
    const Estimate estimate = estimateOf(plan);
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
    const QString& source = plan.builds() ? plan.choices.source : plan.choices.wheel;
    NamedValues rows{{Text::tr("DeepSpeed"),
                      located(toolchain.release.toString(),
                              source.isEmpty() ? Text::tr("from your package index") : source)},
                     {Text::tr("Accelerator"), toolchain.accelerator},
                     {Text::tr("GPU architectures"), toolchain.architectures.join(", ")}};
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
    return changes;
}

Review reviewOf(const Plan& plan)
{
    Review review{.settings = settingsOf(plan), .estimates = estimatesOf(plan)};
    if (isHalfMadeEnvironment(plan.choices.newEnvironment))
        review.changes
            << Text::tr("Delete the half-made environment in %1.").arg(plan.environment.prefix);
    if (plan.createsEnvironment() && plan.environment.torch) {
        review.changes << Text::tr("Create a virtual environment in %1, from %2.")
                              .arg(plan.environment.prefix, plan.choices.python)
                       << Text::tr("Install torch %1 into it: a download of about 3 GB.")
                              .arg(plan.environment.torch->version);
    }
    review.changes += packageChanges(plan) + deepSpeedChanges(plan);
    if (plan.changesEnvironment() && !plan.environment.savedReleases.isEmpty()) {
        review.changes << Text::tr("Give up undoing the install before this one. What it saved "
                                   "(%1) moves to a folder kept-DATE in %2, except for unchanged "
                                   "files that Opwright had installed.")
                              .arg(plan.environment.savedReleases.join(", "),
                                   Journal::home(plan.environment.sitePackages));
    }
    for (const Correction& correction : plan.corrections)
        review.corrections << correction.reason;
    return review;
}

} // namespace opwright
