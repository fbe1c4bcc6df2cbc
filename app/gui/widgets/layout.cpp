#include "layout.h"

#include <QApplication>
#include <QPainterPath>

namespace opwright::gui {
namespace {

constexpr const char* tintProperty = "tint";

void padAsRow(QWidget& widget)
{
    widget.layout()->setContentsMargins(px::padding, px::gap, px::padding, px::gap);
}

QWidgetList widgetsOf(const QLayout* layout)
{
    QWidgetList widgets;
    for (int index = 0; layout && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        widgets += item->widget() ? QWidgetList{item->widget()} : widgetsOf(item->layout());
    }
    return widgets;
}

void collectTabStops(QWidget* widget, QWidgetList& stops)
{
    if (!widget->isVisible())
        return;
    if ((widget->focusPolicy() & Qt::TabFocus) != 0)
        stops << widget;
    const auto* area = qobject_cast<QScrollArea*>(widget);
    for (QWidget* child : area ? QWidgetList{area->widget()} : widgetsOf(widget->layout()))
        collectTabStops(child, stops);
}

} // namespace

Row::Row(const QWidgetList& widgets, int spacing)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing);
    for (QWidget* widget : widgets)
        add(widget);
}

Row* Row::add(QWidget* widget, int stretch, Qt::Alignment alignment)
{
    auto* row = static_cast<QHBoxLayout*>(layout());
    widget ? row->addWidget(widget, stretch, alignment) : row->addStretch(1);
    return this;
}

Row* Row::padded()
{
    padAsRow(*this);
    return this;
}

Column::Column(const QWidgetList& widgets, int spacing)
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(spacing);
    for (QWidget* widget : widgets)
        widget ? m_layout->addWidget(widget) : addStretch();
}

Column* Column::padded()
{
    padAsRow(*this);
    return this;
}

void Column::refill(const std::function<void()>& fill)
{
    const QWidget* focused = window()->focusWidget();
    const QString name = isAncestorOf(focused) ? focused->objectName() : QString();
    const QWidgetList before = widgetsOf(m_layout);
    while (const QLayoutItem* item = m_layout->takeAt(0))
        delete item;
    fill();
    m_layout->setEnabled(false);
    for (QWidget* widget : widgetsOf(m_layout)) {
        if (!widget->testAttribute(Qt::WA_WState_ExplicitShowHide))
            widget->show();
        if (QWidget* again =
                widget->objectName() == name ? widget : widget->findChild<QWidget*>(name);
            again && !name.isEmpty())
            again->setFocus();
    }
    for (QWidget* widget : before) {
        widget->hide();
        // One of its buttons may be what has led here.
        widget->deleteLater();
    }
    m_layout->setEnabled(true);
    m_layout->invalidate();
    if (parentWidget())
        setVisible(m_layout->count() > 0);
    // Posted, these requests climb one level at a time, and a squeezed page is painted in between.
    for (QWidget* level = this; level && level->isVisible(); level = level->parentWidget()) {
        QEvent request(QEvent::LayoutRequest);
        QCoreApplication::sendEvent(level, &request);
    }
}

Card::Card(const QWidgetList& rows) : Column(rows, px::line)
{
    layout()->setContentsMargins(px::line, px::line, px::line, px::line);
}

void Card::tint(QWidget* row, Colour colour)
{
    row->setProperty(tintProperty, static_cast<int>(colour));
}

void Card::addHead(const QString& title, QWidget* end)
{
    Row* head = add((new Row({new OneLine(title, Type::Strong), nullptr}))->padded());
    if (end)
        head->add(end);
    tint(head, Colour::Head);
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), px::cardCorner, Colour::Surface, {});
    QPainterPath inside;
    inside.addRoundedRect(rect().adjusted(px::line, px::line, -px::line, -px::line), px::cardCorner,
                          px::cardCorner);
    painter.setClipPath(inside);
    bool isFirst = true;
    for (const QWidget* row : filtered(widgetsOf(layout()), &QWidget::isVisible)) {
        if (const QVariant colour = row->property(tintProperty); colour.isValid())
            painter.fillRect(row->geometry(), colourOf(static_cast<Colour>(colour.toInt())));
        if (!std::exchange(isFirst, false))
            painter.fillRect(0, row->y() - px::line, width(), px::line, colourOf(Colour::Line));
    }
    painter.setClipping(false);
    drawBox(painter, rect(), px::cardCorner, {}, Colour::Line);
}

void Panel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Colour::Surface));
    painter.fillRect(m_line == Qt::TopEdge ? QRect(0, 0, width(), px::line)
                                           : QRect(width() - px::line, 0, px::line, height()),
                     colourOf(Colour::Line));
}

Row* sectionHead(const QString& title, const QWidgetList& links)
{
    auto* row = new Row(QWidgetList{new OneLine(title, Type::Section), nullptr} + links);
    row->layout()->setContentsMargins(0, px::snug, 0, 0);
    return row;
}

Row* namedValue(const QString& name, QWidget* value, int nameWidth)
{
    auto* label = new Label(name, Type::Quiet);
    label->setFixedWidth(nameWidth);
    if (value->focusPolicy() != Qt::NoFocus)
        value->setAccessibleName(name);
    return (new Row({label}))->add(value, 1);
}

Row* besideIcon(QWidget* icon, QWidget* body)
{
    return (new Row)->add(icon, 0, Qt::AlignTop)->add(body, 1);
}

QScrollArea* scrolling(QWidget* inside)
{
    auto* area = new QScrollArea;
    area->setWidget(inside);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void orderTabs(QWidget* window)
{
    QWidgetList stops;
    collectTabStops(window, stops);
    for (qsizetype index = 1; index < stops.size(); ++index)
        QWidget::setTabOrder(stops[index - 1], stops[index]);
}

} // namespace opwright::gui
