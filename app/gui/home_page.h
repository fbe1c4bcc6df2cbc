#pragma once

#include "environment_card.h"
#include "page.h"
#include "text_panel.h"

#include <QScrollArea>

namespace opwright::gui {

/// The user's environments, their own first.
class HomePage : public Page {
    Q_OBJECT

public:
    explicit HomePage(Setup& setup);
    /// The way on is an environment's own button.
    bool isComplete() const override { return false; }

    void showNotice(const QString& text, const Findings& findings = {});
    /// Null if none is worth showing.
    const Interpreter* firstEnvironment() const;

Q_SIGNALS:
    void chosen(const opwright::Interpreter& environment,
                opwright::gui::EnvironmentCard::Action action);
    void pathGiven(const QString& path);
    void projectWanted();
    void newEnvironmentWanted();

private:
    void add(const Interpreter& environment);
    void arrange();
    void finishScan(const Findings& aboutProject);
    void showAssessment();

    Setup& m_setup;
    QList<Interpreter> m_found;
    QList<EnvironmentCard*> m_cards;
    QTimer m_arranging;
    QScrollArea* m_list = new QScrollArea;
    QVBoxLayout* m_column = new QVBoxLayout;
    QLabel* m_empty = plainLabel("noEnvironments");
    QPushButton* m_unfold = plainButton("unfold", {});
    QLineEdit* m_path = new QLineEdit;
    TextPanel* m_notice = new TextPanel("notice", tr("Notes"));
};

} // namespace opwright::gui
