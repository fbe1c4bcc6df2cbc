#pragma once

#include "page.h"

namespace opwright::gui {

/// What was detected, and the environments to choose from.
class EnvironmentPage : public Page {
    Q_OBJECT

public:
    explicit EnvironmentPage(Flow& flow);

    Button* mainButton() const override;

private:
    void refresh() override;
    void showTiles();
    void showCards();
    QWidget* makePathField();
    void refuse(const QString& reason);
    void usePath();

    Column* m_tiles = named("machine", new Column);
    Column* m_cards = named("environments", new Column);
    Button* m_unfold = link("unfold", {}, [this] { refresh(); });
    QLineEdit* m_path = textField("pythonPath", tr("An interpreter, an environment or a project"));
    Column* m_pathProblem = named("pathProblem", new Column);
};

} // namespace opwright::gui
