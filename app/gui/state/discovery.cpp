#include "discovery.h"

namespace opwright::gui {

Discovery::Discovery(Engine engine) : m_engine(std::move(engine))
{
    // Environments that arrive together are laid out together.
    constexpr int gatheringMs = 30;
    m_gathering.setSingleShot(true);
    m_gathering.setInterval(gatheringMs);
    m_gathering.callOnTimeout(this, &Discovery::changed);
}

void Discovery::scan(const QString& project)
{
    m_project = project.isEmpty() ? Engine::currentProject() : project;
    m_environments.clear();
    m_aboutProject.clear();
    m_isScanning = true;
    Q_EMIT changed();
    m_listing.start(
        [this, project, listed = m_project](const Background::Task& task) {
            const Engine engine = m_engine.with(task.cancel);
            engine.environments(listed, [&](const Interpreter& found) {
                task.deliver([this, found] { add(found); });
            });
            Request unused;
            const Findings findings =
                project.isEmpty() ? Findings() : engine.chooseForProject(unused, project, false);
            task.deliver([this, findings] { finish(findings); });
        },
        [this](const Finding& finding) { finish(m_engine.forThisHost({finding})); });
    m_detecting.start(
        [this](const Background::Task& task) {
            task.deliver([this, machine = m_engine.with(task.cancel).machine()] {
                m_machine = machine;
                m_gathering.start();
            });
        },
        [this](const Finding& finding) {
            m_aboutProject << finding;
            m_gathering.start();
        });
}

const Interpreter* Discovery::environmentOf(const QString& python) const
{
    return firstWhere(m_environments, [&](const Interpreter& each) { return each.path == python; });
}

QString Discovery::bareProject() const
{
    const bool hasOwn =
        mapped(m_environments, &Interpreter::relevance).contains(Relevance::Project);
    return m_isScanning || hasOwn || !Engine::canSetUp(m_project) ? QString() : m_project;
}

void Discovery::add(const Interpreter& environment)
{
    // An environment arrives a second time if more has been learnt about it.
    m_environments.removeIf([&](const Interpreter& each) { return each.path == environment.path; });
    m_environments.insert(std::upper_bound(m_environments.cbegin(), m_environments.cend(),
                                           environment, std::mem_fn(&Interpreter::comesBefore)),
                          environment);
    if (!m_gathering.isActive())
        m_gathering.start();
}

void Discovery::finish(const Findings& aboutProject)
{
    m_gathering.stop();
    m_isScanning = false;
    // The cards say more about a project's environments than these do, and no terminal is in use.
    m_aboutProject += filtered(aboutProject, [](const Finding& finding) {
        return !finding.is(Cause::ProjectEnvironmentUnclear) &&
               !finding.is(Cause::ProjectPythonDiffers);
    });
    Q_EMIT changed();
    Q_EMIT finished();
}

} // namespace opwright::gui
