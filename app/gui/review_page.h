#pragma once

#include "setup.h"
#include "text_panel.h"
#include "widgets.h"

namespace opwright::gui {

class ReviewPage : public Page {
    Q_OBJECT

public:
    explicit ReviewPage(Setup& setup);
    bool isComplete() const override;

private:
    void showPlan();

    Setup& m_setup;
    TextPanel* m_review = new TextPanel("review", tr("What will change"));
};

} // namespace opwright::gui
