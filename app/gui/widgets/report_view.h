#pragma once

#include "core/report/outline.h"
#include "layout.h"

namespace opwright::gui {

/// One block of a report, or of the comparison of two.
QWidget* reportBlockView(const ReportBlock& block);

} // namespace opwright::gui
