#pragma once

#include "page.h"

namespace opwright::gui {

/// What was installed and proven and what to do next, or else the cause and its fix.
class ResultPage : public Page {
    Q_OBJECT

public:
    explicit ResultPage(Flow& flow);

private:
    void refresh() override;
    void addFindings();
    void addProgress();
    void addNextSteps();
    void addSentences(const QString& title, const QStringList& sentences);
    void addFiles();
    void showEnding();
    void act();

    Column* m_content = named("outcome", new Column);
    Button* m_log;
    Button* m_undo;
    Button* m_rest;
};

} // namespace opwright::gui
