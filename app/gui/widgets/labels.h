#pragma once

#include "app/gui/look/shapes.h"
#include "core/wording/status_rows.h"

#include <QBasicTimer>
#include <QLabel>

namespace opwright::gui {

/// Gives a widget the name that tests and a refilled column find it by.
template <typename Widget>
Widget* named(const QString& name, Widget* widget)
{
    widget->setObjectName(name);
    return widget;
}

/// A tool tip that is never read as markup.
void setPlainTip(QWidget* widget, const QString& text);
/// As people write it on this system.
QString shownPath(const QString& path);
/// With the names of the request's environment and of its project's files in place of their paths.
QString withNames(QString sentence, const Request& request);

/// Text that wraps, and is never read as markup. It is hidden while it is empty.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, Type type = Type::Text);

    void say(const QString& text);
    Label* selectable();
};

/// One line, which is cut short where there is no room and then shows whole on hover.
class OneLine : public QLabel {
public:
    explicit OneLine(const QString& text = {}, Type type = Type::Text);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// A few words on a tinted pill.
class Chip : public OneLine {
public:
    Chip(const QString& text, Tone tone);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int tickWidth() const { return m_tone == Tone::Good ? px::chevron + px::tight : 0; }

    Tone m_tone;
};

/// A tone's round mark. A busy one turns while it is shown.
class MarkIcon : public QLabel {
    Q_OBJECT

public:
    explicit MarkIcon(Tone tone, int side = px::mark);

    Tone tone() const { return m_tone; }
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    Tone m_tone = Tone::Waiting;
    QBasicTimer m_turning;
};

Tone toneOf(Mark mark);
Tone toneOf(Severity severity);
Tone toneOf(OpState state);

} // namespace opwright::gui
