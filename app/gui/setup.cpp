#include "setup.h"

#include "core/canary/canary.h"
#include "core/discovery/interpreters.h"
#include "core/job/assess.h"

namespace opwright::gui {

void Setup::scan(const QString& project)
{
    m_scan.start([this, project](const CancelToken& cancel, const Background::Deliver& deliver) {
        findInterpreters(project, cancel, [&](const Interpreter& found) {
            deliver([this, found] { Q_EMIT interpreterFound(found); });
        });
        deliver([this] { Q_EMIT scanFinished(); });
    });
}

void Setup::setChoices(const Choices& choices)
{
    if (choices == m_choices)
        return;
    m_choices = choices;
    reassess();
}

void Setup::reassess()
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
    m_assess.start(
        [this, choices = m_choices](const CancelToken& cancel, const Background::Deliver& deliver) {
            std::optional<Assessment> assessment;
            Findings problems;
            try {
                assessment = assess(choices, cancel);
            } catch (const Failure& failure) {
                problems << failure.finding;
            }
            deliver([this, assessment, problems] {
                m_assessment = assessment;
                m_problems = problems;
                m_assessing = false;
                Q_EMIT assessmentChanged();
            });
        });
}

void Setup::useFix(const Offer& offer)
{
    m_choices = choicesAfter(offer, m_choices, m_choices.ops);
    Q_EMIT choicesFixed();
    reassess();
}

void Setup::selectOps(const QStringList& names)
{
    if (!m_assessment)
        return;
    select(*m_assessment, names);
    // Ticking an op must not move the accelerator that the Toolchain page has shown.
    m_choices.accelerator = m_assessment->toolchain.accelerator;
    m_choices.ops = names;
    Q_EMIT assessmentChanged();
}

Findings Setup::useConfig(const QString& path)
{
    // Read here first, so that a broken file leaves the current choice alone.
    try {
        opsOfConfig(path);
    } catch (const Failure& failure) {
        return {failure.finding};
    }
    m_choices.config = path;
    m_choices.ops = QStringList{configuredOpsName};
    reassess();
    return {};
}

void Setup::testToolchain()
{
    if (!m_assessment)
        return;
    m_testing = true;
    Q_EMIT assessmentChanged();
    m_assess.start([this, before = *m_assessment](const CancelToken& cancel,
                                                  const Background::Deliver& deliver) {
        Assessment after = before;
        OpResult canary;
        try {
            canary = opwright::testToolchain(after, {}, cancel);
        } catch (const Failure& failure) {
            canary.findings << failure.finding;
        }
        deliver([this, after, canary] {
            m_assessment = after;
            m_canary = canary;
            m_testing = false;
            Q_EMIT assessmentChanged();
        });
    });
}

void Setup::startJob()
{
    if (!m_assessment || m_running)
        return;
    m_plan = makePlan(*m_assessment);
    m_result = {};
    m_running = true;
    m_log.clear();
    Q_EMIT jobStarted();
    m_job.start(
        [this, plan = m_plan](const CancelToken& cancel, const Background::Deliver& deliver) {
            const auto forward = [&](auto signal) {
                return [this, signal, &deliver](const auto&... values) {
                    deliver([this, signal, values...] { (this->*signal)(values...); });
                };
            };
            const auto stageStarted = [&](const QString& title) {
                m_log.add("== " + title.toUtf8());
                forward (&Setup::stageStarted)(title);
            };
            const auto logged = [this](const QString& op, const QString& line) {
                m_log.add(logLineOf(op, line).toUtf8());
            };
            const JobObserver observer{stageStarted, logged, forward(&Setup::progressed),
                                       forward(&Setup::opChanged)};
            deliver([this, result = runJob(plan, observer, cancel)] {
                m_result = result;
                m_running = false;
                // It was agreed to for that job's failures.
                m_choices.skipFailed = false;
                if (result.createdEnvironment) {
                    m_choices.python = m_plan.environment.python;
                    m_choices.newEnvironment.clear();
                }
                Q_EMIT jobFinished();
            });
        });
}

} // namespace opwright::gui
