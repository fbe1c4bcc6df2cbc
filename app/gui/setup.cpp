#include "setup.h"

#include "core/wording/wording.h"

namespace opwright::gui {

void Setup::scan(const QString& project)
{
    Q_EMIT scanStarted();
    m_scan.start(
        [this, project](const Background::Task& task) {
            const Engine engine = m_engine.with(task.cancel);
            engine.environments(project.isEmpty() ? Engine::currentProject() : project,
                                [&](const Interpreter& found) {
                                    task.deliver([this, found] { Q_EMIT interpreterFound(found); });
                                });
            Request unused;
            task.deliver([this, findings = project.isEmpty()
                                               ? Findings()
                                               : engine.chooseForProject(unused, project, false)] {
                Q_EMIT scanFinished(findings);
            });
        },
        [this](const Finding& finding) { Q_EMIT scanFinished(m_engine.forThisHost({finding})); });
}

void Setup::begin(Task task, const Request& given)
{
    if (m_start == std::pair(task, given))
        return;
    m_engine.forget();
    m_request = given;
    m_trail = {};
    m_aboutProject.clear();
    m_hasBegun = false;
    Q_EMIT requestReplaced();
    judge([task, given](const Engine& engine, Findings& aboutProject) {
        return engine.requestFor(task, given, aboutProject);
    });
    m_start = {task, given};
}

void Setup::setRequest(const Request& request)
{
    if (request == m_request)
        return;
    if (request.first().config != m_request.first().config ||
        request.first().ops != m_request.first().ops)
        m_aboutProject.clear();
    m_request = request;
    m_trail = {};
    judge();
}

void Setup::reassess()
{
    m_engine.forget();
    if (const auto start = std::exchange(m_start, {}))
        begin(start->first, start->second);
    else
        judge();
}

void Setup::announce()
{
    Q_EMIT requestReplaced();
    Q_EMIT assessmentChanged();
}

void Setup::judge(const std::function<Request(const Engine&, Findings&)>& prepare)
{
    m_assess.abandon();
    m_start.reset();
    m_assessment.reset();
    m_canary.reset();
    m_testing = false;
    m_problems.clear();
    m_assessing = !m_request.python.isEmpty() || !m_request.newEnvironment.isEmpty();
    Q_EMIT assessmentChanged();
    if (!m_assessing)
        return;
    const auto show = [this](const std::optional<Assessment>& assessment,
                             const Findings& problems) {
        m_assessment = assessment;
        m_problems = m_engine.forThisHost(problems);
        m_assessing = false;
        if (!std::exchange(m_hasBegun, true))
            Q_EMIT requestReplaced();
        Q_EMIT assessmentChanged();
    };
    m_assess.start(
        [this, show, prepare, request = m_request](const Background::Task& task) mutable {
            const auto tell = [&](const Phrase& title) {
                task.deliver([this, title] { Q_EMIT checking(textOf(title)); });
            };
            const Engine engine = m_engine.with(task.cancel, {.checking = tell});
            if (Findings aboutProject; prepare) {
                request = prepare(engine, aboutProject);
                task.deliver([this, request, aboutProject] {
                    m_request = request;
                    m_aboutProject = aboutProject;
                });
            }
            task.deliver([show, assessment = engine.assess(request)] { show(assessment, {}); });
        },
        [show](const Finding& finding) { show({}, {finding}); });
}

void Setup::useFixes(const FixProgress& progress)
{
    m_request = progress.request;
    m_trail = progress.trail;
    Q_EMIT requestReplaced();
    judge();
}

QList<Offer> Setup::fixesForAll() const
{
    if (!m_assessment)
        return {};
    return filtered(Engine::recommendedFixes(m_assessment->findingsOfSelection()),
                    [this](const Offer& offer) {
                        return m_trail.allows(offer, m_assessment->common().request);
                    });
}

void Setup::selectOps(const QStringList& names)
{
    if (!m_assessment)
        return;
    m_request = m_assessment->common().request;
    for (PackageAssessment& each : m_assessment->packages) {
        const Package& package = each.situation.package;
        if (!package.choosesOps())
            continue;
        Wanted& wanted = m_request.wanted(package.name);
        wanted.ops = filtered(
            names, [&](const QString& name) { return name == "all" || package.find(name); });
        wanted.carried.keptOps.clear();
        // Ticking an op must not move the accelerator that the Toolchain page has shown.
        wanted.carried.accelerator = each.toolchain.accelerator;
        each.select(wanted.ops);
    }
    m_assessment->share(m_request);
    m_start.reset();
    announce();
}

void Setup::testToolchain()
{
    if (!m_assessment)
        return;
    m_testing = true;
    Q_EMIT assessmentChanged();
    Q_EMIT checking(tr("Building and running a small torch extension"));
    const auto show = [this](const Assessment& after, const OpResult& canary) {
        m_assessment = after;
        m_canary = canary;
        m_testing = false;
        Q_EMIT assessmentChanged();
    };
    m_assess.start(
        [this, show, assessment = *m_assessment](const Background::Task& task) mutable {
            const OpResult canary = m_engine.with(task.cancel).testToolchain(assessment);
            task.deliver([=] { show(assessment, canary); });
        },
        [show, before = *m_assessment](const Finding& finding) {
            show(before, {.findings = {finding}});
        });
}

void Setup::startJob()
{
    if (!m_assessment || m_running)
        return;
    m_plan = Engine::planFor(*m_assessment);
    m_result = {};
    m_running = true;
    m_stopping = false;
    m_start.reset();
    m_log.clear();
    Q_EMIT jobStarted();
    m_job.start(
        [this, plan = m_plan](const Background::Task& task) {
            const auto forward = [&](auto signal) {
                return [this, signal, &task](const auto&... values) {
                    task.deliver([this, signal, values...] { (this->*signal)(values...); });
                };
            };
            const auto stageStarted = [&](const Phrase& title) {
                m_log.add("== " + textOf(title).toUtf8());
                forward (&Setup::stageStarted)(title);
            };
            const auto logged = [this](const QString& op, const QString& line) {
                m_log.add(logLineOf(op, line).toUtf8());
            };
            const JobObserver observer{stageStarted, logged, forward(&Setup::progressed),
                                       forward(&Setup::opChanged)};
            task.deliver([this, result = m_engine.with(task.cancel, observer).run(plan)] {
                finishJob(result);
            });
        },
        [this](const Finding& finding) { finishJob({.findings = {finding}}); });
}

void Setup::cancelJob()
{
    m_stopping = true;
    m_job.cancel();
    Q_EMIT stopping();
}

void Setup::finishJob(const JobResult& result)
{
    m_result = result;
    m_running = false;
    m_request = result.situationAfter(m_plan).request;
    // The user agreed to skip only that job's failures.
    m_request.skipFailed = false;
    Q_EMIT requestReplaced();
    Q_EMIT jobFinished();
}

void Setup::planUndo(const QString& python, const QString& project, const QString& package)
{
    m_job.start(
        [this, python, project, package](const Background::Task& task) {
            task.deliver(
                [this,
                 rollback = m_engine.with(task.cancel).rollbackFor(python, project, package)] {
                    Q_EMIT undoPlanned(rollback);
                });
        },
        [this](const Finding& finding) { Q_EMIT undoEnded({finding}); });
}

void Setup::undo(const Rollback& rollback)
{
    m_job.start(
        [this, rollback](const Background::Task& task) {
            m_engine.apply(rollback);
            task.deliver([this, package = rollback.package] {
                m_start.reset();
                // A report must not show the proofs of what is gone.
                m_result = {.rolledBack = true, .logFile = m_result.logFile};
                Q_EMIT undoEnded({}, package);
            });
        },
        [this](const Finding& finding) { Q_EMIT undoEnded({finding}); });
}

} // namespace opwright::gui
