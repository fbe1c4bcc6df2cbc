#include "setup.h"

#include "core/base/files.h"
#include "core/wording/status_rows.h"

namespace opwright::gui {

void Setup::begin(Task task, const Request& given)
{
    if (m_start == std::pair(task, given))
        return;
    m_engine.forget();
    m_start = m_unresolvedStart = {task, given};
    m_request = given;
    m_earlyEdits.clear();
    m_assessment.reset();
    m_aboutProject.clear();
    m_trail = {};
    Q_EMIT begun();
    judge();
}

const Request& Setup::request() const
{
    // The engine's has the packages' names, and those that a project needs.
    return assessment() && !m_isOutdated ? assessment()->common().request : m_request;
}

void Setup::change(const Edit& edit)
{
    Request edited = request();
    edit(edited);
    if (edited == request() && !m_unresolvedStart) {
        Q_EMIT changed();
        return;
    }
    m_request = edited;
    m_start.reset();
    m_trail = {};
    if (m_unresolvedStart)
        m_earlyEdits << edit;
    // Every choice needs torch's answer, so stopping its import would only repeat it.
    if (m_isBusy && (m_unresolvedStart || m_step.is(Say::ImportingTorch))) {
        m_isOvertaken = true;
        Q_EMIT changed();
    } else {
        judge();
    }
}

void Setup::continueFrom(const Request& request, const FixTrail& trail)
{
    m_start.reset();
    m_request = request;
    m_trail = trail;
    judge();
}

void Setup::reassess()
{
    m_engine.forget();
    if (m_start) {
        m_unresolvedStart = m_start;
        m_request = m_start->second;
    }
    judge();
}

void Setup::outdate(const Request& request)
{
    m_work.abandon();
    m_isBusy = false;
    m_request = request;
    m_start.reset();
    m_isOutdated = true;
}

void Setup::refresh()
{
    if (m_isOutdated)
        reassess();
}

void Setup::judge()
{
    m_work.abandon();
    m_isOvertaken = m_isOutdated = false;
    m_step = {};
    m_canary.reset();
    m_foreseen.reset();
    m_problems.clear();
    m_isBusy = hasEnvironment() && (m_unresolvedStart || hasPackages());
    if (!m_isBusy) {
        m_assessment.reset();
        Q_EMIT changed();
        return;
    }
    m_work.start(
        [this, start = m_unresolvedStart, request = m_request](const Background::Task& task) {
            const auto tell = [&](const Phrase& title) {
                task.deliver([this, title] { noteStep(title); });
            };
            const auto foresee = [&](const Assessment& early) {
                task.deliver([this, early] { m_foreseen = early; });
            };
            const Engine engine =
                m_engine.with(task.cancel, {.checking = tell, .foreseen = foresee});
            if (!start) {
                task.deliver([this, judged = engine.assess(request)] { finish(judged, {}); });
                return;
            }
            Findings aboutProject;
            const Request resolved = engine.requestFor(start->first, start->second, aboutProject);
            task.deliver([=, this] { takeStart(resolved, aboutProject); });
        },
        [this](const Finding& finding) {
            // Where the start itself has failed, the user's own choices may still work.
            if (!m_earlyEdits.isEmpty())
                m_isOvertaken = true;
            m_unresolvedStart.reset();
            m_earlyEdits.clear();
            finish({}, {finding});
        });
    Q_EMIT changed();
}

void Setup::takeStart(const Request& request, const Findings& aboutProject)
{
    m_unresolvedStart.reset();
    m_request = request;
    m_aboutProject = aboutProject;
    for (const Edit& edit : std::exchange(m_earlyEdits, {}))
        edit(m_request);
    judge();
}

void Setup::noteStep(const Phrase& title)
{
    if (m_isOvertaken && !m_unresolvedStart && !title.is(Say::ImportingTorch)) {
        judge();
        return;
    }
    m_step = title;
    Q_EMIT stepChanged();
}

void Setup::finish(const std::optional<Assessment>& assessment, const Findings& problems)
{
    if (m_isOvertaken) {
        judge();
        return;
    }
    m_assessment = assessment;
    m_problems = m_engine.forThisHost(problems);
    m_step = {};
    m_isBusy = false;
    Q_EMIT changed();
}

void Setup::selectOps(const QString& package, const QStringList& names)
{
    if (m_isBusy || !m_assessment)
        return;
    m_request = request();
    for (PackageAssessment& each : m_assessment->packages) {
        if (each.situation.name() != package)
            continue;
        Wanted& wanted = m_request.wanted(package);
        wanted.ops = names;
        wanted.carried.keptOps.clear();
        // Ticking an op must not move the accelerator that the page has shown.
        wanted.carried.accelerator = each.toolchain.accelerator;
        each.select(names);
    }
    if (m_request.setup)
        m_request.forEach.ops = names;
    m_assessment->share(m_request);
    m_start.reset();
    Q_EMIT changed();
}

void Setup::testToolchain()
{
    if (m_isBusy || !m_assessment)
        return;
    m_request = request();
    m_isBusy = true;
    m_step = say(Say::TestingToolchain);
    m_work.start(
        [this, tried = *m_assessment](const Background::Task& task) mutable {
            const OpResult canary = m_engine.with(task.cancel).testToolchain(tried);
            task.deliver([=, this] {
                m_canary = canary;
                finish(tried, {});
            });
        },
        [this](const Finding& finding) {
            m_canary = {.findings = {finding}};
            finish(m_assessment, {});
        });
    Q_EMIT changed();
}

bool Setup::hasEnvironment() const
{
    return !(m_request.python + m_request.newEnvironment + m_request.project).isEmpty();
}

QString Setup::environmentTitle() const
{
    const Request& now = request();
    if (const Assessment* known = lastAssessment())
        return environmentName(known->common().environment.python, now.project);
    if (now.python.isEmpty() || !now.newEnvironment.isEmpty())
        return fileNameOf(now.project.isEmpty() ? now.newEnvironment : now.project);
    return environmentName(now.python, now.project);
}

std::optional<Plan> Setup::plan() const
{
    std::optional<Plan> made;
    if (assessment())
        failureOf([&] { made = Engine::planFor(*assessment()); });
    return made;
}

QList<Offer> Setup::fixesForAll() const
{
    if (!assessment())
        return {};
    return filtered(Engine::recommendedFixes(assessment()->findingsOfSelection()),
                    [this](const Offer& offer) { return m_trail.allows(offer, request()); });
}

} // namespace opwright::gui
