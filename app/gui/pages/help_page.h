#pragma once

#include "page.h"

namespace opwright::gui {

/// Where to turn, the keys, and the licences of Opwright and of what its packages carry.
class HelpPage : public Page {
    Q_OBJECT

public:
    explicit HelpPage(Flow& flow);

private:
    void addWays();
    void addKeys();
    void addAbout();
};

} // namespace opwright::gui
