#pragma once

#include "core/model/inventory.h"
#include "widgets.h"

#include <QFrame>

namespace opwright::gui {

/// One environment on the first page: what it has, whether that works, and what can be done there.
class EnvironmentCard : public QFrame {
    Q_OBJECT

public:
    enum class Action { Start, Test, Undo, Report };

    explicit EnvironmentCard(Interpreter environment);

    const Interpreter& environment() const { return m_environment; }
    /// Shows a problem that the environment's files alone do not reveal.
    void showProblem(const QString& problem);

Q_SIGNALS:
    void chosen(opwright::gui::EnvironmentCard::Action action);

private:
    QPushButton* makeButton(const QString& name, const QString& text, Action action);

    Interpreter m_environment;
    SignLabel* m_sign = new SignLabel(16);
    QLabel* m_state = plainLabel("state");
    QPushButton* m_start = nullptr;
};

} // namespace opwright::gui
