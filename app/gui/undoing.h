#pragma once

#include "core/engine/engine.h"
#include "state/background.h"

#include <QWidget>

namespace opwright::gui {

/// Takes back what Opwright did to an environment or a project, once the user has seen what that
/// comes to and has agreed.
class Undoing : public QObject {
    Q_OBJECT

public:
    Undoing(Engine engine, QWidget* window) : m_engine(std::move(engine)), m_window(window) {}

    /// Without `package`, the whole of the last change.
    void offerUndo(const QString& python, const QString& project, const QString& package = {});
    void offerUnpin(const QString& project, const QString& package);
    bool isBusy() const { return m_isBusy; }

Q_SIGNALS:
    void busyChanged();
    /// `sentence` names what has been taken back.
    void undone(const QString& sentence, const QString& python, bool isWhole);
    void failed(const opwright::Findings& findings);

private:
    void ask(const Rollback& rollback, const QString& project);
    void ask(const PinRemoval& removal);
    /// `work` runs in the background, and what it returns on the window's thread.
    void run(const std::function<std::function<void()>(const Engine&)>& work);

    Engine m_engine;
    QWidget* m_window;
    bool m_isBusy = false;
    Background m_work;
};

} // namespace opwright::gui
