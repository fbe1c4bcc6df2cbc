#pragma once

#include "page.h"
#include "text_panel.h"

#include <QCheckBox>

namespace opwright::gui {

class ReviewPage : public Page {
    Q_OBJECT

public:
    explicit ReviewPage(Setup& setup);
    bool isComplete() const override;

private:
    void showPlan();

    Setup& m_setup;
    QCheckBox* m_pin = new QCheckBox(tr("K&eep these ops in the project"));
    TextPanel* m_review = new TextPanel("review", tr("What will change"));
};

} // namespace opwright::gui
