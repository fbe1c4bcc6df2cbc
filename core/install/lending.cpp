#include "lending.h"

#include "core/base/text.h"
#include "core/python/requirement_states.h"
#include "core/rules/requirements.h"
#include "resolver.h"
#include "swap.h"

namespace opwright {
namespace {

QStringList unmetForBuild(const QStringList& lines, const Plan& plan, const Context& context)
{
    const Environment& environment = plan.common().environment;
    // The plan's view of the environment is from before the job added these.
    const QStringList added = mapped(plan.requirements, &Requirement::name);
    QList<Requirement> asked(lines.begin(), lines.end());
    asked.removeIf([&](const Requirement& each) {
        return each.line.startsWith('-') || (each.specifier.isEmpty() && added.contains(each.name));
    });
    const RequirementStates states = statesOf(asked, environment.python, environment, context);
    return mapped(unmetAmong(asked, states, environment), &Requirement::line);
}

} // namespace

Loan lendForBuild(const QStringList& lines, const QString& folder, const Plan& plan,
                  JobContext& context)
{
    const Situation& common = plan.common();
    const QStringList unmet = unmetForBuild(lines, plan, context);
    if (unmet.isEmpty())
        return {};
    const QString shown = withoutCredentials(unmet.join(", "));
    context.log(say(Say::LendingToBuild, shown));
    // Nothing is replaced, so no installed package can lose what it requires.
    const InstallOrder order{.words = unmet,
                             .forgone = common.environment.demands,
                             .indexes = common.project.value_or(Project()).indexes};
    const auto stage = [&] { return folder; };
    if (failureOf([&] { stageOrder(order, common, stage, context); })) {
        context.cancel.throwIfCancelled();
        context.log(say(Say::NotLentToBuild, shown));
        return {};
    }
    const QStringList programs{folder + "/bin", folder + "/local/bin", folder + "/Scripts"};
    return {stagedPackageFolders(folder), filtered(programs, pathExists)};
}

} // namespace opwright
