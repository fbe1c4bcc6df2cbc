#pragma once

#include "app/gui/flow.h"

namespace opwright::gui {

// The first page's cards. Each has a button that is named "start". The first card's is the accent.

Card* environmentCard(Flow& flow, const Interpreter& row, bool isFirst);
/// For a project that declares what it needs, and has no environment yet.
Card* bareProjectCard(Flow& flow, const QString& folder);
/// For a machine that has no environment with torch.
Card* firstEnvironmentCard(Flow& flow);

} // namespace opwright::gui
