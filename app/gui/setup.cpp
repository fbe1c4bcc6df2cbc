#include "setup.h"

#include "core/wording/wording.h"

namespace opwright::gui {

void Setup::scan(const QString& project)
{
    m_scan.start(
        [this, project](const Background::Task& task) {
            m_engine.with(task.cancel).interpreters(project, [&](const Interpreter& found) {
                task.deliver([this, found] { Q_EMIT interpreterFound(found); });
            });
            task.deliver([this] { Q_EMIT scanFinished(); });
        },
        [this](const Finding& finding) {
            m_problems << finding;
            Q_EMIT scanFinished();
            Q_EMIT assessmentChanged();
        });
}

void Setup::setChoices(const Choices& choices)
{
    if (choices == m_choices)
        return;
    // What is known about an environment may be old by the time that it is chosen again.
    if (choices.python != m_choices.python || choices.newEnvironment != m_choices.newEnvironment)
        m_engine.forget();
    m_choices = choices;
    m_trail = {};
    judge();
}

void Setup::reassess()
{
    m_engine.forget();
    judge();
}

void Setup::judge()
{
    m_assess.abandon();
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
        Q_EMIT assessmentChanged();
    };
    m_assess.start(
        [this, show, choices = m_choices](const Background::Task& task) {
            task.deliver([show, assessment = m_engine.with(task.cancel).assess(choices)] {
                show(assessment, {});
            });
        },
        [show](const Finding& finding) { show({}, {finding}); });
}

void Setup::useFix(const Offer& offer)
{
    m_trail.add(offer);
    m_choices = offer.appliedTo(m_choices, m_choices.ops);
    Q_EMIT choicesFixed();
    judge();
}

void Setup::selectOps(const QStringList& names)
{
    if (!m_assessment)
        return;
    m_assessment->select(names);
    // Ticking an op must not move the accelerator that the Toolchain page has shown.
    m_choices.holdAccelerator(m_assessment->toolchain.accelerator);

    m_choices.ops = names;
    Q_EMIT assessmentChanged();
}

Findings Setup::useConfig(const QString& path)
{
    if (const auto failure = failureOf([&] { m_engine.chooseConfig(m_choices, path); }))
        return {failure->finding};
    judge();
    return {};
}

void Setup::testToolchain()
{
    if (!m_assessment)
        return;
    m_testing = true;
    Q_EMIT assessmentChanged();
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

void Setup::finishJob(const JobResult& result)
{
    m_result = result;
    m_running = false;
    m_choices = result.choicesAfter(m_choices, m_plan);
    // It was agreed to for that job's failures.
    m_choices.skipFailed = false;
    Q_EMIT jobFinished();
}

void Setup::planUndo()
{
    m_job.start(
        [this, python = m_plan.environment.python,
         project = m_plan.choices.project](const Background::Task& task) {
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
                // A report must not show the proofs of what is gone.
                m_result = {.rolledBack = true, .logFile = m_result.logFile};
                Q_EMIT undoEnded({});
            });
        },
        [this](const Finding& finding) { Q_EMIT undoEnded({finding}); });
}

} // namespace opwright::gui
