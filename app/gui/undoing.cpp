#include "undoing.h"

#include "core/base/files.h"
#include "core/wording/answer_words.h"
#include "dialogs/dialog.h"
#include "widgets/code_block.h"

namespace opwright::gui {

void Undoing::run(const std::function<std::function<void()>(const Engine&)>& work)
{
    if (std::exchange(m_isBusy, true))
        return;
    const auto end = [this](const std::function<void()>& then) {
        m_isBusy = false;
        Q_EMIT busyChanged();
        then();
    };
    m_work.start(
        [=, this](const Background::Task& task) {
            task.deliver([end, then = work(m_engine.with(task.cancel))] { end(then); });
        },
        [=, this](const Finding& finding) {
            end([&] { Q_EMIT failed(m_engine.forThisHost({finding})); });
        });
    Q_EMIT busyChanged();
}

void Undoing::offerUndo(const QString& python, const QString& project, const QString& package)
{
    run([=, this](const Engine& engine) {
        return [=, this, rollback = engine.rollbackFor(python, project, package)] {
            ask(rollback, project);
        };
    });
}

void Undoing::ask(const Rollback& rollback, const QString& project)
{
    const QString python = rollback.environment.python;
    auto* details = new Column;
    for (const QString& change : changesOf(rollback))
        details->add((new Label(change))->selectable());
    const InstallHistory& history = rollback.environment.history;
    const QStringList packages = history.undoablePackages();
    QString single;
    if (rollback.package.isEmpty() && packages.size() > 1 &&
        history.openInstall == OpenInstall::None) {
        details->add(sectionHead(tr("Or undo only")));
        for (const QString& name : packages) {
            details->add(link("undo " + name, withoutShortcut(name), [&single, details, name] {
                single = name;
                details->window()->close();
            }));
        }
    }
    if (!confirm(m_window, summaryOf(rollback), details, tr("Undo"))) {
        if (!single.isEmpty())
            offerUndo(python, project, single);
        return;
    }
    const QString sentence = outcomeOf(rollback);
    run([=, this](const Engine& engine) {
        engine.apply(rollback);
        return [=, this] { Q_EMIT undone(sentence, python, rollback.package.isEmpty()); };
    });
}

void Undoing::offerUnpin(const QString& project, const QString& package)
{
    run([=, this](const Engine& engine) {
        return [this, removal = engine.pinRemovalFor(project, package)] { ask(removal); };
    });
}

void Undoing::ask(const PinRemoval& removal)
{
    const QString place = fileNameOf(removal.project.folder);
    if (!confirm(
            m_window, tr("Have %1 no longer keep its wheel of %2?").arg(place, removal.package),
            new Column(mapped(removal.changes,
                              [&](const Phrase& change) {
                                  return changeView(change, {.project = removal.project.folder});
                              })),
            tr("Unpin")))
        return;
    const QString sentence = tr("%1 no longer keeps a wheel of %2.").arg(place, removal.package);
    run([=, this](const Engine& engine) {
        engine.apply(removal);
        return [=, this] { Q_EMIT undone(sentence, {}, false); };
    });
}

} // namespace opwright::gui
