#include "setup_job.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/discovery/environment_probe.h"
#include "core/install/groundwork_steps.h"
#include "core/install/installer.h"
#include "core/projects/declarations.h"
#include "core/projects/pin_removal.h"
#include "core/projects/project_change.h"
#include "core/projects/saved_choices.h"
#include "core/rules/planning.h"
#include "core/rules/setup_rules.h"
#include "core/store/setup_record.h"
#include "core/verify/verify.h"

#include <list>

namespace opwright {
namespace {

/// A package that has shown its requirements can bring another that hides its own.
constexpr int mostRounds = 4;

QString identityOfDependency(const Dependency& dependency)
{
    return dependency.source.isEmpty() ? dependency.title() : dependency.source;
}

class SetupJob {
public:
    SetupJob(const Plan& shown, const Engine& engine, JobContext& context, JobResult& result)
        : m_shown(shown), m_engine(engine), m_context(context), m_result(result),
          m_work(shown.groundwork.value()), m_request(shown.common().request),
          m_environment(m_work.situation.environment)
    {
        // Extensions that come to light in a submodule have not been shown.
        m_request.setup.value().addsUndeclared = false;
    }

    void run(const PackagesJob& supply)
    {
        const bool isNew = m_work.situation.createsEnvironment();
        const bool hasWork = m_work.hasWork();
        const auto recording = qScopeGuard([&] {
            if (m_result.createdEnvironment && !m_result.delivered)
                failureOf([&] { keepRecord(); });
        });
        fetchSubmodules(m_work.declaration, m_context);
        if (m_work.declaration.kind == ProjectKind::Pixi && hasWork)
            layWithPixi();
        else if (isNew)
            fillNewEnvironment(m_environment.prefix, [this] { layInNewEnvironment(); });
        else
            layInPresentEnvironment();
        m_result.createdEnvironment = isNew;
        if (isNew)
            keepRecord();
        if (hasWork)
            addWhatHasShown();

        const Plan plan = hasWork ? planForRealEnvironment() : m_shown;
        if (m_work.isLockStale && !std::ranges::any_of(plan.packages, [](const PackagePlan& each) {
                return each.pinsWheel && !each.isKeptBeside;
            }))
            lockAgain();
        if (!plan.packages.isEmpty())
            supply(plan, m_transaction);
        else if (m_transaction)
            m_transaction->commit();
        m_result.delivered |= plan.packages.isEmpty();
        m_result.installed |= m_result.delivered && hasWork;
        sumUp();
        if (!m_result.installed)
            return;
        // The next command then finds the answer in the cache, and need not import torch.
        auto probing = startInParallel(
            [this] { failureOf([this] { probeEnvironment(m_environment.python, m_context); }); });
        tryCompanionsOfTorch();
        probing.get();
    }

private:
    /// With the environment as it is now, which this job holds.
    void lookAgain()
    {
        m_engine.forget();
        m_request.python = m_environment.python;
        m_request.newEnvironment.clear();
        m_request.setup.value().isUnderWay = true;
        m_work = m_engine.groundworkFor(m_request);
        throwFirstError(m_work.findings);
    }

    void install(const QList<Dependency>& dependencies, bool canUndo)
    {
        if (dependencies.isEmpty())
            return;
        if (canUndo && !m_transaction)
            m_transaction.emplace(m_work.situation.environment,
                                  mapped(m_shown.packages, choicesToSave));
        m_tried += mapped(dependencies, identityOfDependency);
        installPlain(dependencies, m_work, canUndo ? &m_transaction.value() : nullptr, m_context);
    }

    void layInNewEnvironment()
    {
        makeProjectEnvironment(m_work, m_context);
        if (m_work.declaration.kind == ProjectKind::Conda)
            lookAgain();
        install(m_work.pendingPlain(), false);
    }

    void layInPresentEnvironment()
    {
        if (m_work.pendingOfConda().isEmpty()) {
            install(m_work.pendingPlain(), true);
            return;
        }
        requireSoleAccess(EnvironmentLock(m_environment.sitePackages), m_environment);
        installWithConda(m_work, m_context);
    }

    /// pixi's lock decides on conda's packages too, so it comes first. A pinned wheel for another
    /// torch keeps it from being made, and is then left out until it has been built again.
    void lockForPixi()
    {
        Project project = m_work.situation.project.value();
        const auto lock = [&](const QList<FileChange>& edits) {
            m_changes.emplace_front(project, m_environment.prefix)
                .apply(edits, QString(), true, m_context);
        };
        m_context.startStage(say(Say::Locking, "pixi"));
        const auto failure = failureOf([&] { lock({}); });
        const QStringList pinned = pinnedPackagesOf(project);
        if (failure && pinned.isEmpty())
            throw Failure(*failure);
        if (failure) {
            m_changes.clear();
            for (const QString& name : pinned)
                project.manifestContent = manifestWithout(name, project);
            lock({{project.manifest, project.manifestContent}});
        }
        m_engine.forget();
        m_work = m_engine.groundworkFor(m_request);
        throwFirstError(m_work.findings);
    }

    void layWithPixi()
    {
        if (m_work.isLockStale)
            lockForPixi();
        installWithPixi(m_work, m_context);
    }

    /// Nothing that the user had makes way for a package that the review could not name.
    void addWhatHasShown()
    {
        const Groundwork& shown = m_shown.groundwork.value();
        const QStringList mayGo = mapped(shown.pending(), &Dependency::name);
        for (int round = 0; round < mostRounds; ++round) {
            lookAgain();
            const QList<Dependency> late =
                filtered(m_work.pendingPlain(), [&](const Dependency& each) {
                    return !m_tried.contains(identityOfDependency(each)) &&
                           m_work.declaration.kind != ProjectKind::Pixi;
                });
            const auto replaces = [&](const Dependency& each) {
                return !m_result.createdEnvironment && m_environment.packages.contains(each.name) &&
                       !mayGo.contains(each.name);
            };
            if (std::ranges::any_of(late, replaces)) {
                m_result.findings << makeFinding(Cause::ProjectPackagesLeft,
                                                 fact::packages(mapped(late, &Dependency::title)));
                return;
            }
            if (late.isEmpty())
                return;
            install(late, !m_result.createdEnvironment);
        }
        lookAgain();
    }

    Plan planForRealEnvironment()
    {
        const Assessment assessment = m_engine.assess(m_request);
        throwFirstError(assessment.findingsOfSelection());
        Plan plan = makePlan(assessment);
        const bool mayPin = m_shown.pinsWheels() ||
                            m_shown.groundwork.value().declaration.kind == ProjectKind::Pixi;
        for (PackagePlan& each : plan.packages)
            each.pinsWheel &= mayPin;
        return plan;
    }

    /// The packages stay even if the project's tool cannot lock them.
    void lockAgain()
    {
        const Project& project = m_work.situation.project.value();
        m_context.startStage(say(Say::Locking, nameOf(project.tool)));
        ProjectChange& change = m_changes.emplace_front(project, m_environment.prefix);
        if (const auto failure = failureOf([&] { change.apply({}, QString(), true, m_context); })) {
            m_changes.pop_front();
            m_result.findings << failure->finding.withSeverity(Severity::Warning);
        } else if (m_transaction && m_transaction->hasChanges()) {
            m_transaction->noteProjectJournal({}, change.journal());
        }
    }

    /// Their metadata can allow a torch that they do not load with.
    void tryCompanionsOfTorch()
    {
        const Environment& environment = m_work.situation.environment;
        const QStringList changed = mapped(m_shown.groundwork.value().pending(), &Dependency::name);
        const QStringList names =
            filtered(QStringList{"torchvision", "torchaudio"}, [&](const QString& name) {
                return environment.installed.contains(name) &&
                       (changed.contains(name) || changed.contains("torch"));
            });
        const QList<bool> load = mapInParallel(names, 2, [&](const QString& name) {
            return isImportable(environment.installed[name], environment, m_context);
        });
        for (const QString& name : names) {
            if (!load[names.indexOf(name)])
                m_result.findings << makeFinding(Cause::ProjectCompanionUnfit,
                                                 fact::name(name) +
                                                     fact::version(environment.packages[name]) +
                                                     fact::torch(environment.torchVersion()));
        }
    }

    void keepRecord(const QString& stamp = {})
    {
        const Environment environment =
            probeEnvironment(m_environment.python, m_context, ProbeDepth::Files);
        SetupRecord record = SetupRecord::of(environment);
        const SetupChoices& choices = m_request.setup.value();
        record.project = m_request.project;
        record.choices = {choices.files, choices.extras, choices.groups, choices.torch,
                          mapped(choices.added, withoutLogin)};
        record.declaredTorch = m_work.declaredTorch;
        record.stamp = stamp;
        if (m_result.createdEnvironment)
            record.madeWith = stampOfContents(environment);
        record.keepIn(environment);
    }

    void sumUp()
    {
        for (const Dependency& each : filtered(m_work.dependencies, &Dependency::isCompiled)) {
            const PackageResult* own =
                firstWhere(m_result.packages, [&](const PackageResult& other) {
                    return other.package.name == each.name;
                });
            if (own && own->hasFailed && !each.place.file.isEmpty())
                m_result.findings << declaredAt(each);
            if (!own && each.isMet())
                m_result.packages << PackageResult{
                    {each.name, each.installed.section('+', 0, 0), {each.kind, each.source}}};
        }
        if (!m_result.delivered)
            return;
        for (ProjectChange& change : m_changes)
            change.commit();
        // The stamp is made anew, as a pin changes the files.
        const bool isLocked = !hasCause(m_result.findings, Cause::ProjectNotLocked) &&
                              !hasCause(m_result.findings, Cause::ProjectNotPinned);
        keepRecord(isLocked ? stampOfDeclaration(m_work.declaration) : QString());
    }

    const Plan& m_shown;
    const Engine& m_engine;
    JobContext& m_context;
    JobResult& m_result;
    Groundwork m_work;
    Request m_request;
    Environment m_environment; ///< As the review has foreseen it.
    QStringList m_tried;       ///< What has been installed, so that nothing is tried twice.
    std::optional<Transaction> m_transaction;
    std::list<ProjectChange> m_changes;
};

} // namespace

void runSetup(const Plan& shown, const Engine& engine, const PackagesJob& supply,
              JobContext& context, JobResult& result)
{
    const auto noting = qScopeGuard([&] {
        if (result.createdEnvironment && !result.delivered)
            result.findings << makeFinding(Cause::SetupResumable,
                                           fact::path(shown.common().environment.prefix));
    });
    SetupJob(shown, engine, context, result).run(supply);
}

} // namespace opwright
