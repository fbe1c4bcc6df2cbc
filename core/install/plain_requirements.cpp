#include "plain_requirements.h"

#include "core/base/shell.h"
#include "core/python/requirement_states.h"
#include "core/rules/demand_rules.h"
#include "core/rules/requirements.h"
#include "resolver.h"

namespace opwright {
namespace {

/// The requirements that the project takes from one index alone come first, each from there. What
/// they depend on comes with the last order.
QList<InstallOrder> ordersFor(const QList<Requirement>& requirements, const Plan& plan)
{
    const Project project = plan.common().project.value_or(Project());
    InstallOrder whole{.words = mapped(requirements, &Requirement::line),
                       .indexes = project.indexes};
    for (const PackagePlan& each : plan.packages) {
        whole.forgone += demandsBrokenByPlan(each, requirements);
        if (each.installs())
            whole.forgone += filtered(each.environment.demands, [&](const Demand& demand) {
                return demand.by == each.package.name;
            });
    }
    QList<InstallOrder> orders;
    for (const Requirement& each : requirements) {
        if (project.tiedIndexes.contains(each.name) && each.address.isEmpty())
            orders.append(
                {{each.line, "--no-deps"}, false, whole.forgone, project.tiedIndexes[each.name]});
    }
    return orders << whole;
}

QStringList pinsFor(const QList<Requirement>& requirements, const Plan& plan,
                    const Context& context)
{
    QList<InstallOrder> orders = ordersFor(requirements, plan);
    // Until the tied ones are installed, the other indexes must not be asked for them.
    for (const InstallOrder& tied : orders.first(orders.size() - 1))
        orders.last().words.removeAll(tied.words.first());
    orders.removeIf([](const InstallOrder& order) { return order.words.isEmpty(); });
    return concatenated(
        orders, [&](const InstallOrder& order) { return resolve(order, plan.common(), context); });
}

void installAll(const QList<Requirement>& requirements, const Plan& plan, Transaction& transaction,
                JobContext& context)
{
    context.startStage(say(Say::InstallingRequirements, mapped(plan.packages, &Situation::title)));
    for (const InstallOrder& order : ordersFor(requirements, plan))
        installOrder(order, plan.common(), transaction, context);
}

} // namespace

QStringList resolveRequirements(const Plan& plan, const Context& context)
{
    return pinsFor(plan.requirements, plan, context);
}

void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context)
{
    if (!plan.requirements.isEmpty())
        installAll(plan.requirements, plan, transaction, context);
}

Findings installLateRequirements(const Plan& plan, const QList<Requirement>& ofWheel,
                                 Transaction& transaction, JobContext& context)
{
    const Environment& environment = plan.common().environment;
    const QMap<QString, QString>& present = environment.packages;
    const QStringList shown = mapped(plan.requirements, &Requirement::name);
    const RequirementStates states = statesOf(ofWheel, environment.python, environment, context);
    const QList<Requirement> unmet =
        filtered(unmetAmong(ofWheel, states, environment),
                 [&](const Requirement& each) { return !shown.contains(each.name); });
    const auto warning = [&](const QList<Requirement>& left, const Phrase& reason) {
        const QStringList lines = shownRequirements(left);
        return makeFinding(Cause::RequirementsLeft,
                           fact::packages(lines) + fact::reason(reason) +
                               fact::needed(commandLine(lines, plan.common().machine.shell)));
    };
    const auto needsOtherVersion = [&](const Requirement& each) {
        return present.contains(each.name) && !satisfies(present[each.name], each.specifier);
    };
    Findings findings = unmetTorchRequirements(ofWheel, states, environment);
    if (const QList<Requirement> older = filtered(unmet, needsOtherVersion); !older.isEmpty())
        findings << warning(older, say(Say::WouldReplace));
    const QList<Requirement> added = filtered(unmet, std::not_fn(needsOtherVersion));
    if (added.isEmpty())
        return findings;

    // The review could not name them, so nothing that the user has may make way for them.
    const auto replaces = [&](const QString& pin) {
        return present.contains(Requirement(pin).name);
    };
    const auto failure = failureOf([&] {
        if (std::ranges::any_of(pinsFor(added, plan, context), replaces))
            findings << warning(added, say(Say::WouldReplace));
        else
            installAll(added, plan, transaction, context);
    });
    // A swap that has stopped half way cannot be built upon.
    if (failure &&
        (failure->finding.is(Cause::ChangedSinceReview) || failure->finding.is(Cause::DiskFull) ||
         failure->finding.cause == Cause::InstallFailedFile))
        throw Failure(*failure);
    if (failure)
        findings << warning(added, say(Say::InstallerFailed));
    return findings;
}

} // namespace opwright
