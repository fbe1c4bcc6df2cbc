#pragma once

#include "finding_view.h"

namespace opwright::gui {

/// What was found of one thing, with its mark. `end` stands at its right, and
/// `question` and its findings below.
QWidget* statusRowView(const StatusRow& row, Tone tone, const FindingActions& actions,
                       const QWidgetList& end = {}, QWidget* question = nullptr);
/// The same in short, as one of the first page's tiles.
QWidget* statusTile(const StatusRow& row, Tone tone);
/// Each op with its state and what its proof showed.
Card* proofsCard(const JobResult& result);

} // namespace opwright::gui
