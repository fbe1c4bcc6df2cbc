#include "lookup.h"

#include "core/base/files.h"
#include "selection.h"

namespace opwright::gui {

void Lookup::start(const QString& text, const Request& request)
{
    m_work.abandon();
    m_found.reset();
    m_problems.clear();
    m_isBusy = !text.isEmpty();
    Q_EMIT changed();
    if (!m_isBusy)
        return;
    Request alone = request;
    chooseInsteadOfProject(alone, {wantedFor(text)});
    if (alone.python.isEmpty() && alone.newEnvironment.isEmpty())
        alone.newEnvironment = unusedPath(alone.project + "/.venv");
    m_work.start(
        [this, alone](const Background::Task& task) {
            const Assessment assessment = m_engine.with(task.cancel).assess(alone);
            Choice choice = Catalogue::choiceFor(assessment.common().request.first(), &assessment);
            if (!alone.first().config.isEmpty())
                choice.detail = tr("The ops that %1 loads").arg(fileNameOf(alone.first().config));
            task.deliver([this, choice] { finish(choice, {}); });
        },
        [this](const Finding& finding) { finish({}, m_engine.forThisHost({finding})); });
}

void Lookup::finish(const std::optional<Choice>& found, const Findings& problems)
{
    m_isBusy = false;
    m_found = found;
    m_problems = problems;
    Q_EMIT changed();
}

} // namespace opwright::gui
