#include "choice_card.h"

#include "app/gui/look/style.h"

#include <QGridLayout>

namespace opwright::gui {

ChoiceCard::ChoiceCard(const QString& title, const QString& detail, const QString& chip, Tone tone)
{
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setAccessibleName(title);
    setAccessibleDescription(detail + ". " + chip);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(px::padding + px::mark + px::gap, px::gap, px::gap, px::gap);
    column->setSpacing(px::tight);
    column->addWidget(new OneLine(title, Type::Strong));
    column->addWidget(new Label(detail, Type::Quiet));
    column->addStretch();
    if (!chip.isEmpty())
        column->addWidget(new Chip(chip, tone));
}

void ChoiceCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const bool isFocused = showsFocus(this);
    drawBox(painter, rect(), px::cardCorner, Colour::Surface,
            isFocused || (isChecked() && isEnabled()) ? Colour::Accent
            : underMouse() && isEnabled()             ? Colour::Off
                                                      : Colour::Line,
            isFocused ? px::tight : px::line);
    drawCheckBox(painter, QRect(px::padding, px::gap, px::mark, px::mark), isChecked(),
                 isEnabled());
}

QWidget* gridOf(const QWidgetList& cards)
{
    constexpr int columns = 3;
    auto* widget = new QWidget;
    auto* grid = new QGridLayout(widget);
    grid->setContentsMargins({});
    grid->setSpacing(px::gap);
    for (int index = 0; index < std::max(columns, static_cast<int>(cards.size())); ++index) {
        QWidget* card = index < cards.size() ? cards[index] : new QWidget;
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(card, index / columns, index % columns);
        grid->setColumnStretch(index % columns, 1);
    }
    return widget;
}

} // namespace opwright::gui
