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
            Choices unused;
            task.deliver([this, findings = project.isEmpty()
                                               ? Findings()
                                               : engine.chooseForProject(unused, project, false)] {
                Q_EMIT scanFinished(findings);
            });
        },
        [this](const Finding& finding) { Q_EMIT scanFinished(m_engine.forThisHost({finding})); });
}

void Setup::begin(Task task, const Choices& given)
{
    if (m_start == std::pair(task, given))
        return;
    m_engine.forget();
    m_choices = given;
    m_trail = {};
    m_aboutProject.clear();
    m_hasBegun = false;
    Q_EMIT choicesReplaced();
    judge([task, given](const Engine& engine, Findings& aboutProject) {
        return engine.choicesFor(task, given, aboutProject);
    });
    m_start = {task, given};
}

void Setup::setChoices(const Choices& choices)
{
    if (choices == m_choices)
        return;
    if (choices.config != m_choices.config || choices.ops != m_choices.ops)
        m_aboutProject.clear();
    m_choices = choices;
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
    Q_EMIT choicesReplaced();
    Q_EMIT assessmentChanged();
}

void Setup::judge(const std::function<Choices(const Engine&, Findings&)>& prepare)
{
    m_assess.abandon();
    m_start.reset();
    m_assessment.reset();
    m_canary.reset();
    m_testing = false;
    m_problems.clear();
    m_assessing = !m_choices.python.isEmpty() || !m_choices.newEnvironment.isEmpty();
    Q_EMIT assessmentChanged();
    if (!m_assessing)
        return;
    const auto show = [this](const std::optional<Assessment>& assessment,
                             const Findings& problems) {
        m_assessment = assessment;
        m_problems = m_engine.forThisHost(problems);
        m_assessing = false;
        if (!std::exchange(m_hasBegun, true))
            Q_EMIT choicesReplaced();
        Q_EMIT assessmentChanged();
    };
    m_assess.start(
        [this, show, prepare, choices = m_choices](const Background::Task& task) mutable {
            const auto tell = [&](const Phrase& title) {
                task.deliver([this, title] { Q_EMIT checking(textOf(title)); });
            };
            const Engine engine = m_engine.with(task.cancel, {.checking = tell});
            if (Findings aboutProject; prepare) {
                choices = prepare(engine, aboutProject);
                task.deliver([this, choices, aboutProject] {
                    m_choices = choices;
                    m_aboutProject = aboutProject;
                });
            }
            task.deliver([show, assessment = engine.assess(choices)] { show(assessment, {}); });
        },
        [show](const Finding& finding) { show({}, {finding}); });
}

void Setup::useFixes(const QList<Offer>& offers)
{
    for (const Offer& offer : offers) {
        m_trail.add(offer);
        m_choices = offer.appliedTo(m_choices, m_choices.ops);
    }
    Q_EMIT choicesReplaced();
    judge();
}

QList<Offer> Setup::fixesForAll() const
{
    return filtered(
        Engine::fixesForAll(m_assessment ? m_assessment->findingsOfSelection() : Findings()),
        [this](const Offer& offer) { return allows(offer); });
}

void Setup::selectOps(const QStringList& names)
{
    if (!m_assessment)
        return;
    m_assessment->select(names);
    m_assessment->situation.choices.ops = names;
    // Ticking an op must not move the accelerator that the Toolchain page has shown.
    m_choices.holdAccelerator(m_assessment->toolchain.accelerator);

    m_choices.ops = names;
    m_choices.keptOps.clear();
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
    m_choices = result.choicesAfter(m_choices, m_plan);
    // It was agreed to for that job's failures.
    m_choices.skipFailed = false;
    Q_EMIT choicesReplaced();
    Q_EMIT jobFinished();
}

void Setup::planUndo(const QString& python, const QString& project)
{
    m_job.start(
        [this, python, project](const Background::Task& task) {
            task.deliver(
                [this, rollback = m_engine.with(task.cancel).rollbackFor(python, project)] {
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
            task.deliver([this] {
                m_start.reset();
                // A report must not show the proofs of what is gone.
                m_result = {.rolledBack = true, .logFile = m_result.logFile};
                Q_EMIT undoEnded({});
            });
        },
        [this](const Finding& finding) { Q_EMIT undoEnded({finding}); });
}

} // namespace opwright::gui
