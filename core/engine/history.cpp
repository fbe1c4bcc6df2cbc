#include "history.h"

#include "core/formats/distributions.h"
#include "core/install/rollback.h"
#include "core/job/secrets.h"
#include "core/store/journal.h"
#include "core/store/setup_record.h"
#include "core/wording/wording.h"

namespace opwright {
namespace {

/// A mark for each thing that rollbacks can undo in an environment.
struct UndoMarks {
    explicit UndoMarks(const Environment& environment)
    {
        failureOf([&] {
            if (const QString made = SetupRecord::of(environment).madeWith;
                !made.isEmpty() && made == stampOfContents(environment))
                ofEnvironment << made;
        });
        ofJournals = mapped(Journal::finished(environment.sitePackages), Journal::fingerprintOf);
    }

    QStringList ofEnvironment; ///< One if a rollback would remove what a setup has made.
    QStringList ofJournals;    ///< The newest first.

    /// In the order in which rollbacks take them.
    QStringList all() const { return ofEnvironment + ofJournals; }
    QStringList latest() const { return ofEnvironment + ofJournals.mid(0, 1); }
};

/// The newest of them: a job that is repeated can leave the same mark again.
StoredJob* jobWithMark(QList<StoredJob>& jobs, const QString& sitePackages, const QString& mark)
{
    const auto found = std::ranges::find_if(jobs, [&](const StoredJob& each) {
        return each.undoMarks.contains(mark) && QFileInfo(each.sitePackages).canonicalFilePath() ==
                                                    QFileInfo(sitePackages).canonicalFilePath();
    });
    return found == jobs.end() ? nullptr : &*found;
}

/// Whether a rollback would refuse, as far as the files tell.
bool refusesRollback(Environment environment)
{
    for (const QString& release :
         releasesAmong(mapped(distributionsIn(environment.sitePackages), fileNameOf)))
        environment.packages[release.section(' ', 0, 0)] = release.section(' ', 1);
    return failureOf([&] { throwFirstError(planRollback(environment, {}).findings()); })
        .has_value();
}

} // namespace

JobRecorder::JobRecorder(const Plan& plan)
    : m_plan(plan), m_marksBefore(UndoMarks(plan.common().environment).all())
{
}

void JobRecorder::record(const JobResult& result, const Context& context) const
{
    const Situation& common = m_plan.common();
    const QList<Package> packages = result.packages.isEmpty()
                                        ? mapped(m_plan.packages, &PackagePlan::package)
                                        : mapped(result.packages, &PackageResult::package);
    const auto count = [&](OpState state) {
        return static_cast<int>(mapped(result.ops(), &OpResult::state).count(state));
    };
    StoredJob job;
    job.record = {.started = m_started,
                  .seconds = static_cast<int>(m_started.secsTo(QDateTime::currentDateTime())),
                  .goal = common.request.goal,
                  .isOfSetup = m_plan.groundwork.has_value(),
                  .status = result.status,
                  .python = common.environment.python,
                  .project = common.project ? common.project->folder : common.request.project,
                  .packages = mapped(packages, &Package::titleWithVersion),
                  .names = mapped(packages, &Package::name),
                  .opsRan = count(OpState::Ran),
                  .opsLoaded = count(OpState::Loaded),
                  .opsFailed = count(OpState::Failed),
                  .logFile = result.logFile,
                  .wheels = nonEmpty(mapped(result.packages, &PackageResult::wheel))};
    if (const Findings errors = errorsAmong(result.allFindings()); !errors.isEmpty())
        job.record.cause = withSafeAddresses(
            Secrets::known(context, common.environment.prefix).hiddenIn(summaryOf(errors.first())));
    job.sitePackages = common.environment.sitePackages;
    const QStringList latest = UndoMarks(common.environment).latest();
    // An install that is repeated can leave the very journal that was there before.
    if (common.installs())
        job.undoMarks = result.installed && result.delivered ? latest
                        : result.installed || result.createdEnvironment || job.record.isOfSetup
                            ? without(latest, m_marksBefore)
                            : QStringList();
    storeJob(context, job);
}

void notingUndone(const Host& host, const Environment& environment,
                  const std::function<void()>& undo)
{
    // Before, as the environment's folder may go, and its links with it.
    QList<StoredJob> jobs = storedJobs(host);
    QMap<QString, StoredJob*> byMark;
    for (const QString& mark : UndoMarks(environment).all())
        byMark[mark] = jobWithMark(jobs, environment.sitePackages, mark);
    undo();
    const bool isGone = !pathExists(environment.sitePackages);
    const QStringList journals = UndoMarks(environment).ofJournals;
    const auto hasStayed = [&](const StoredJob& job) {
        return without(job.undoMarks, journals) != job.undoMarks;
    };
    for (StoredJob* job : byMark) {
        if (job && (isGone || !hasStayed(*job))) {
            job->record.isUndone = true;
            storeJob(host, *job);
        }
    }
}

QList<JobRecord> jobsSoFar(const Host& host)
{
    QList<StoredJob> jobs = storedJobs(host);
    for (const QString& sitePackages : distinct(mapped(jobs, &StoredJob::sitePackages))) {
        const Environment environment{.sitePackages = sitePackages};
        const UndoMarks marks(environment);
        StoredJob* job = jobWithMark(jobs, sitePackages, marks.all().value(0));
        if (job && !job->record.isUndone && isProgram(job->record.python) &&
            !pathExists(Journal::file(sitePackages, Journal::Open)))
            job->record.canUndo = !marks.ofEnvironment.isEmpty() || !refusesRollback(environment);
    }
    return mapped(jobs, [](const StoredJob& job) {
        JobRecord record = job.record;
        record.wheels = filtered(record.wheels, pathExists);
        if (!pathExists(record.logFile))
            record.logFile.clear();
        return record;
    });
}

} // namespace opwright
