#pragma once

#include "layout.h"

#include <QAbstractButton>

namespace opwright::gui {

/// A card that is ticked as a whole.
class ChoiceCard : public QAbstractButton {
public:
    ChoiceCard(const QString& title, const QString& detail, const QString& chip, Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Cards of equal width, three to a row.
QWidget* gridOf(const QWidgetList& cards);

} // namespace opwright::gui
