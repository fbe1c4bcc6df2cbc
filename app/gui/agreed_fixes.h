#pragma once

#include "core/engine/engine.h"

namespace opwright::gui {

/// Where fixing has got to: the request to go on with, and the fixes that have been tried.
struct FixProgress {
    Request request;
    FixTrail trail;
};

/// Has the engine apply the fixes that the user has agreed to, and no other. One that an earlier
/// fix has made needless is left out. Throws Failure.
FixProgress applyAgreed(const Engine& engine, const QList<Offer>& offers,
                        const Situation& situation, const FixTrail& trail);

} // namespace opwright::gui
