#pragma once

#include "app/gui/flow.h"

namespace opwright::gui {

/// The Check page's rows: what was found, what is wrong with it, and its fix.
class CheckList : public Column {
    Q_OBJECT

public:
    explicit CheckList(Flow& flow);

    void refresh();

Q_SIGNALS:
    void changeWanted(opwright::Subject subject);

private:
    void addUnfinished(Card& card);
    void addJudged(Card& card, const Assessment& assessment);
    QWidget* targetQuestion(const Assessment& assessment);
    /// The sentence, with any findings, on what the last fix or test has come to.
    void addOutcomes(Card& card);

    Flow& m_flow;
};

} // namespace opwright::gui
