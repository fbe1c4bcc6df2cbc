#pragma once

#include "layout.h"

#include <QProgressBar>

namespace opwright::gui {

class Bar : public QProgressBar {
public:
    explicit Bar(const QString& title);

    void setFraction(double fraction, Colour colour = Colour::Fill);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Colour m_colour = Colour::Fill;
};

/// One piece of work in a card: its mark, name, bar and what it is doing.
class ProgressRow : public Row {
public:
    explicit ProgressRow(const QString& title);

    Tone tone() const { return m_mark->tone(); }
    void showState(Tone tone, double fraction, const QString& detail);

private:
    MarkIcon* m_mark = new MarkIcon(Tone::Waiting);
    Bar* m_bar;
    OneLine* m_detail = new OneLine({}, Type::Quiet);
};

/// "12 of 105 MB", or the first alone where the total is unknown.
QString downloadedText(qint64 bytes, qint64 total);
/// "105 MB" or "2.7 GB".
QString roughSize(qint64 bytes);
/// "40 s" or "3 min", as an estimate is not more certain than that.
QString roughTime(double seconds);

} // namespace opwright::gui
