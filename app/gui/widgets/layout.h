#pragma once

#include "labels.h"

#include <QBoxLayout>
#include <QScrollArea>

#include <functional>

namespace opwright::gui {

/// Widgets side by side. A null one is the free room.
class Row : public QWidget {
public:
    explicit Row(const QWidgetList& widgets = {}, int spacing = px::gap);

    Row* add(QWidget* widget, int stretch = 0, Qt::Alignment alignment = {});
    /// With the margins of a row in a card.
    Row* padded();
};

/// Widgets one below the other.
class Column : public QWidget {
public:
    explicit Column(const QWidgetList& widgets = {}, int spacing = px::gap);

    template <typename Widget>
    Widget* add(Widget* widget, int stretch = 0)
    {
        m_layout->addWidget(widget, stretch);
        return widget;
    }
    void addStretch() { m_layout->addStretch(1); }
    Column* padded();
    /// Replaces all that it holds. The focus returns to the widget of the same name, and an empty
    /// column is hidden.
    void refill(const std::function<void()>& fill);

private:
    QVBoxLayout* m_layout = new QVBoxLayout(this);
};

/// A rounded surface with a line between its rows.
class Card : public Column {
public:
    explicit Card(const QWidgetList& rows = {});

    /// Gives a row, of whichever card, a ground of its own.
    static void tint(QWidget* row, Colour colour);
    /// A row that names the ones below it.
    void addHead(const QString& title, QWidget* end = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A white bar or panel with a line on one edge.
class Panel : public QWidget {
public:
    explicit Panel(Qt::Edge line) : m_line(line) {}

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::Edge m_line;
};

/// A section's heading, with links at its right end.
Row* sectionHead(const QString& title, const QWidgetList& links = {});
/// A name in a column of that width, and its value.
Row* namedValue(const QString& name, QWidget* value, int nameWidth = px::settingTitle);
/// `icon` beside the first line of `body`.
Row* besideIcon(QWidget* icon, QWidget* body);
/// Scrolls `inside` up and down, with no frame.
QScrollArea* scrolling(QWidget* inside);
/// Makes Tab follow the order on the screen, which widgets that are added later do not.
void orderTabs(QWidget* window);

} // namespace opwright::gui
