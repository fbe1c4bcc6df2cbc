#include "job.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/compile/build.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/installed_packages.h"
#include "core/install/installer.h"
#include "core/install/lending.h"
#include "core/install/plain_requirements.h"
#include "core/projects/pin.h"
#include "core/projects/saved_choices.h"
#include "core/rules/estimate.h"
#include "core/rules/import_rules.h"
#include "core/rules/installed_rules.h"
#include "core/rules/planning.h"
#include "core/wheels/deliver.h"
#include "core/wheels/inspect.h"
#include "core/wheels/run_time_needs.h"
#include "in_place.h"
#include "overwriting.h"
#include "projects.h"

#include <QScopeGuard>
#include <list>

namespace opwright {
namespace {

// Each keeps a Python with torch waiting while it compiles.
constexpr int mostPackagesAtOnce = 4;

/// A wheel that was built earlier may have to say more before it is pinned.
QString wheelToInstall(const PackagePlan& plan, JobContext& context)
{
    QString given = plan.wheelFile();
    if (plan.pinsWheel && !addressToPin(plan).isEmpty())
        return given;
    const ScratchFolder scratch(context);
    const QString wheel = withRunTimeNeeds(given, {}, scratch.path("amended"), plan, context);
    return wheel == given ? given : deliverWheel(wheel, readJson(given + ".json"), plan, context);
}

/// The wheel's requirements that the review could not name, as only the build has shown them.
QList<Requirement> lateRequirementsOf(const QString& wheel, const PackagePlan& plan)
{
    if (!plan.addsLateRequirements() && plan.builds() && plan.cudaLibrariesLacking().isEmpty())
        return {};
    QStringList lines = (plan.wheel ? *plan.wheel : inspectWheel(wheel, plan.package)).requirements;
    if (!plan.addsLateRequirements())
        lines = lines.filter(QRegularExpression(R"(^ *nvidia-cu[a-z]+==)"));
    return {lines.begin(), lines.end()};
}

} // namespace

bool Job::run()
{
    for (const Index index : living()) {
        const PackagePlan& plan = m_plan.packages[index];
        m_needs[index] = plan.installs() ? plan.siblings.needed : QStringList();
        if (plan.builds())
            m_context.expectCompiling(plan.package.name, plan.ops, secondsToCompile(plan));
    }
    {
        auto undoing = qScopeGuard([this] { undo(); });
        const qsizetype swapsOfSetup = m_transaction ? m_transaction->swapCount() : -1;
        // A setup has put the project's plain packages in place already.
        m_result.installed = m_transaction && m_transaction->hasChanges();
        if (m_plan.changesEnvironment()) {
            if (!m_transaction)
                m_transaction.emplace(m_plan.common().environment, QList<QJsonObject>());
            m_transaction->setChoices(
                mapped(filtered(m_plan.packages, std::not_fn(&Situation::isKept)), choicesToSave));
            m_transaction->beforeOverwriting = [this](const Owners& owners) {
                requireShown(owners, m_plan.packages[m_placed.isEmpty() ? 0 : m_placed.last()],
                             m_context);
            };
            installRequirements(m_plan, *m_transaction, m_context);
            m_swapsBeforePackages = m_transaction->swapCount();
        }
        if (supplyAll() && (!m_plan.common().installs() || proveAll())) {
            pinAndCommit();
            for (const Index index : m_placed)
                addMissing(m_result.packages[index].findings, hiddenByCheckout(asBuilt(index)));
            undoing.dismiss();
            m_result.delivered = true;
        } else if (m_givesWay && swapsOfSetup >= 0) {
            m_inPlace.clear();
            m_transaction.value().revertTo(swapsOfSetup);
            undoing.dismiss();
        }
    }
    // An environment that could not be put back gets no other try.
    m_givesWay &= !hasCause(m_result.findings, Cause::InstallInterrupted);
    if (!m_givesWay)
        sumUp();
    return m_givesWay;
}

/// In rounds: the packages of one round build side by side, and are in place before those that need
/// them begin.
bool Job::supplyAll()
{
    const PackagePlan& first = m_plan.packages.first();
    // The prover imports torch meanwhile. An editable copy or a late requirement could steer that
    // Python.
    const auto present = first.installed();
    const bool isSettled = first.package.survey.knowsRequirements && !first.wanted.isEditable &&
                           (first.package.recipe.knowsSetup || !present || !present->isEditable());
    if (first.installs() && isSettled && !first.machine.isWindows && hasMemoryToSpare(first))
        startProver(0);

    for (QList<Index> waiting = living(); !waiting.isEmpty();) {
        const auto isReady = [&](Index index) {
            return std::ranges::none_of(waiting, [&](Index other) {
                return other < index &&
                       m_needs[index].contains(m_plan.packages[other].package.name);
            });
        };
        const QList<Index> round = filtered(waiting, isReady);
        mapInParallel(round, std::min(mostPackagesAtOnce, first.jobs), [this](Index index) {
            attempt(index, [&] { supply(index); });
            return index;
        });
        if (!mayGoOn())
            return false;
        for (const Index index : living()) {
            if (first.installs() && round.contains(index))
                place(index);
        }
        waiting.removeIf([&](Index index) {
            return round.contains(index) || m_result.packages[index].hasFailed;
        });
    }
    return true;
}

void Job::supply(Index index)
{
    const PackagePlan& plan = m_plan.packages[index];
    PackageResult& result = m_result.packages[index];
    if (plan.isKept)
        return;
    const auto lend = [this](const QStringList& lines, const QString& folder) {
        return lendForBuild(lines, folder, m_plan, m_context);
    };
    if (plan.builds())
        buildWheel(plan, m_sources.at(index), lend, m_context, result);
    else
        result.wheel = wheelToInstall(plan, m_context);
    result.hasFailed = result.wheel.isEmpty();
}

void Job::place(Index index)
{
    const PackagePlan plan = asBuilt(index);
    if (plan.isKept) {
        m_placed << index;
        return;
    }
    PackageResult& result = m_result.packages[index];
    QList<Requirement> late = lateRequirementsOf(result.wheel, plan);
    // An index may have a stranger's package under the name of one of the plan's own.
    for (const PackageResult& other : std::as_const(m_result.packages)) {
        const auto isOnIt = [&](const Requirement& each) {
            return each.name == other.package.name;
        };
        if (std::ranges::any_of(late, [&](const Requirement& each) {
                return isOnIt(each) && !each.marker.contains("extra");
            }))
            m_needs[index] << other.package.name;
        late.removeIf(isOnIt);
    }
    // Looked at again, as a Python may have been started during the build.
    if (plan.machine.isWindows && plan.installed())
        throwFirstError(filesInUseProblem(probeEnvironment(plan.environment.python, m_context),
                                          {plan.package.name}));
    m_placed << index;
    addMissing(result.findings,
               installLateRequirements(m_plan, late, m_transaction.value(), m_context));
    if (m_plan.packages.size() == 1 && plan.package.recipe.knowsSetup && !plan.wanted.isEditable)
        startProver(index);
    if (plan.supply() == Supply::Editable)
        placeInCheckout(index);
    else
        installWheel(plan, result.wheel, m_transaction.value(), m_context);

    m_result.installed = true;
}

void Job::placeInCheckout(Index index)
{
    const PackagePlan plan = asBuilt(index);
    const ScratchFolder scratch(m_context);
    const InPlace parts =
        splitForCheckout(plan, m_result.packages[index], scratch.path(), m_context);
    installWheel(plan, parts.wheel, m_transaction.value(), m_context);
    ProjectChange& change =
        m_inPlace
            .try_emplace(index, Project{plan.package.origin.checkout()}, plan.environment.prefix)
            .first->second;
    m_transaction.value().noteProjectJournal(plan.package.name, change.journal());
    change.apply(parts.files, plan.package.name, false, m_context);
}

void Job::takeOutAll()
{
    m_inPlace.clear();
    m_transaction.value().revertTo(m_swapsBeforePackages);
}

/// What stays of a package that has lost ops is proven again, as those are then the files that
/// stay.
bool Job::proveAll()
{
    bool hasTriedOldCopies = false;
    while (mayGoOn()) {
        // The rounds may have placed them in another order than the plan's.
        if (!std::ranges::is_permutation(m_placed, living())) {
            takeOutAll();
            m_placed.clear();
            for (const Index index : living())
                place(index);
        }
        bool allPassed = true;
        for (const Index index : living())
            allPassed = prove(index) && allPassed;
        if (m_givesWay)
            return false;
        if (allPassed && (std::exchange(hasTriedOldCopies, true) || keepImportable()))
            return true;
        m_placed.clear();
    }
    return false;
}

/// Returns whether every op in the wheel passed. If the plan skips the others, the result gets a
/// wheel without them.
bool Job::prove(Index index)
{
    const PackagePlan plan = asBuilt(index);
    PackageResult& result = m_result.packages[index];
    if (plan.ops.isEmpty())
        return true;
    startProver(index);
    const Proof proof = m_provers.extract(index).mapped().prove(
        plan.package, installedPackageIn(plan.environment.sitePackages, plan.package.name),
        plan.ops);
    result.ops = proof.ops + filtered(result.ops, &OpResult::hasFailed);
    addMissing(result.findings, withImportJudged(proof.findings, plan.wanted.withoutRequirements));
    // What cannot be imported is not sound, and a new copy may mend it.
    const bool isUnsound = plan.isKept && hasCause(proof.findings, Cause::PackageImportFailed);
    if (namesOfFailed(proof.ops).isEmpty() && !isUnsound)
        return true;
    m_givesWay |= plan.canGiveWay();
    const QString smaller =
        plan.request.skipFailed && !m_givesWay
            ? deliverWithoutFailed(result, m_plan.packages[index].asBuilt(result.package),
                                   m_context)
            : QString();
    result.hasFailed = smaller.isEmpty();
    result.wheel = smaller.isEmpty() ? result.wheel : smaller;
    return false;
}

/// Where a new release cannot be imported, the old one is put back and tried, and stays if it can.
/// Returns whether the new ones are still in place.
bool Job::keepImportable()
{
    const auto isOfImport = [](const Finding& each) { return each.is(Cause::PackageImportFailed); };
    const QList<Index> suspects = filtered(living(), [&](Index index) {
        return hasCause(m_result.packages[index].findings, Cause::PackageImportFailed) &&
               m_plan.packages[index].installed() && !m_plan.packages[index].isKept;
    });
    if (suspects.isEmpty())
        return true;
    takeOutAll();
    for (const Index index : suspects) {
        const InstalledPackage old = m_plan.packages[index].installed().value();
        PackageResult& result = m_result.packages[index];
        result.hasFailed = isImportable(old, m_plan.common().environment, m_context);
        if (Finding& failed = *std::ranges::find_if(result.findings, isOfImport); result.hasFailed)
            failed = findingFromData(Cause::PackageImportFailedKept,
                                     failed.facts + fact::installed(old.version));
    }
    return false;
}

/// The proven ops stay, even if the project cannot be made to keep them.
void Job::pinAndCommit()
{
    // The newest first, which is the order in which they are undone unless they are committed.
    std::list<ProjectChange> pins;
    QMap<Index, QString> copies;
    const QList<Index> pinning = filtered(living(), [&](Index index) {
        return m_plan.packages[index].pinsWheel && !m_plan.packages[index].isKeptBeside;
    });
    if (const auto failure = failureOf([&] {
            for (const Index index : living()) {
                if (m_plan.packages[index].pinsWheel)
                    copies[index] =
                        pinWheel(asBuilt(index), m_result.packages[index], pins,
                                 m_transaction.value(), pinning.endsWith(index), m_context);
            }
        })) {
        pins.clear();
        copies.clear();
        m_result.findings << failure->finding;
        if (!failure->finding.is(Cause::ProjectNotPinned))
            m_result.findings << makeFinding(Cause::ProjectNotPinnedUnwritten);
    }
    // If this fails, the project is put back with the environment.
    if (m_transaction)
        m_transaction->commit();
    for (ProjectChange& pin : pins)
        pin.commit();
    for (auto& each : m_inPlace)
        each.second.commit();
    for (const auto& [index, copy] : copies.asKeyValueRange())
        m_result.packages[index].pinnedWheel = copy;
}

void Job::undo()
{
    if (!m_transaction)
        return;
    m_inPlace.clear();
    if (m_transaction->hasChanges())
        m_context.startStage(say(Say::PuttingBack));
    if (const auto failure = failureOf([&] { m_transaction->undo(); }))
        m_result.findings << failure->finding << makeFinding(Cause::InstallInterrupted);
    else
        m_result.rolledBack = std::exchange(m_result.installed, false);
}

void Job::sumUp()
{
    QStringList failedPackages;
    for (PackageResult& each : m_result.packages) {
        const QStringList failed = namesOfFailed(each.ops);
        const QString rest = each.survivors().join(',');
        const auto facts = fact::failed(failed) + fact::rest(rest) + fact::wheel(each.wheel);
        if (each.hasFailed)
            failedPackages << each.package.name;
        if (!failed.isEmpty() && m_result.delivered && !each.hasFailed)
            each.findings << makeFinding(Cause::SomeOpsFailedSkipped, facts);
        else if (!failed.isEmpty() && !m_result.delivered && !rest.isEmpty())
            each.findings << (each.wheel.isEmpty() ? makeFinding(Cause::SomeOpsFailed, facts)
                                                   : makeFinding(Cause::SomeOpsFailedProof, facts));
    }
    const QStringList others =
        mapped(living(), [&](Index index) { return m_result.packages[index].package.name; });
    const auto facts = fact::failed(failedPackages) + fact::rest(others);
    if (!failedPackages.isEmpty() && !others.isEmpty())
        m_result.findings << (m_result.delivered
                                  ? makeFinding(Cause::SomePackagesFailedSkipped, facts)
                                  : makeFinding(Cause::SomePackagesFailed, facts));
}

void Job::attempt(Index index, const std::function<void()>& step)
{
    const auto failure = failureOf(step);
    if (!failure)
        return;
    m_result.packages[index].findings.prepend(failure->finding);
    m_result.packages[index].hasFailed = true;
    if (m_plan.packages.size() == 1)
        m_result.status = failure->status;
}

bool Job::mayGoOn()
{
    for (const PackageResult& failed : filtered(m_result.packages, &PackageResult::hasFailed)) {
        const QString& name = failed.package.name;
        for (const Index index : living()) {
            if (!m_needs[index].contains(name))
                continue;
            m_result.packages[index].hasFailed = true;
            m_result.packages[index].findings
                << makeFinding(Cause::PackageNeedsOtherFailed, fact::name(name));
            // Others may in turn need this one.
            return mayGoOn();
        }
    }
    return living().size() == m_plan.packages.size() ||
           (m_plan.common().request.skipFailed && !living().isEmpty());
}

QList<Job::Index> Job::living() const
{
    QList<Index> indexes;
    for (Index index = 0; index < m_result.packages.size(); ++index) {
        if (!m_result.packages[index].hasFailed)
            indexes << index;
    }
    return indexes;
}

PackagePlan Job::asBuilt(Index index) const
{
    const PackageResult& result = m_result.packages[index];
    PackagePlan plan = m_plan.packages[index].asBuilt(result.package);
    plan.ops = without(plan.ops, namesOfFailed(result.ops));
    return plan;
}

void Job::startProver(Index index)
{
    const PackagePlan plan = asBuilt(index);
    // An op without a module stands for any number of them.
    const qsizetype expected = plan.package.findByModule({}) ? 2 : plan.ops.size();
    m_provers.try_emplace(
        index, plan,
        (plan.wanted.isEditable ? plan.package.origin.checkout() : plan.environment.sitePackages) +
            '/' + plan.package.fileStem(),
        plan.toolchain.accelerator, expected, m_context);
}

} // namespace opwright
