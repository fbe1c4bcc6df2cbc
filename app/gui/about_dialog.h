#pragma once

#include "widgets.h"

namespace opwright::gui {

/// The version, and the licences of Opwright and of what its packages carry.
class AboutDialog : public Dialog {
    Q_OBJECT

public:
    explicit AboutDialog(QWidget* parent);
};

} // namespace opwright::gui
