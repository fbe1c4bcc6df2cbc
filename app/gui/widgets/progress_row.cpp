#include "progress_row.h"

#include "core/wording/wording.h"

namespace opwright::gui {

Bar::Bar(const QString& title)
{
    constexpr int steps = 1000;
    setAccessibleName(title);
    setRange(0, steps);
    setValue(0);
    setFixedHeight(px::bar);
}

void Bar::setFraction(double fraction, Colour colour)
{
    m_colour = colour;
    setValue(qRound(std::clamp(fraction, 0.0, 1.0) * maximum()));
    update();
}

void Bar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), height() / 2.0, Colour::Line, {});
    drawBox(painter, QRect(0, 0, width() * value() / maximum(), height()), height() / 2.0, m_colour,
            {});
}

ProgressRow::ProgressRow(const QString& title) : m_bar(new Bar(title))
{
    auto* name = new OneLine(title);
    // The columns of all rows line up, whatever their texts are.
    for (QWidget* cell : QWidgetList{name, m_bar, m_detail})
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    add(m_mark)->add(name, 5)->add(m_bar, 4)->add(m_detail, 6)->padded();
}

void ProgressRow::showState(Tone tone, double fraction, const QString& detail)
{
    m_mark->setTone(tone);
    m_bar->setFraction(fraction, tone == Tone::Busy ? Colour::Fill : strongColourOf(tone));
    m_detail->setText(detail);
}

QString downloadedText(qint64 bytes, qint64 total)
{
    return total > 0 ? Text::tr("%1 of %2").arg(roughSize(bytes), roughSize(total))
                     : roughSize(bytes);
}

QString roughSize(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, bytes < 1'000'000'000 ? 0 : 1,
                                       QLocale::DataSizeSIFormat);
}

QString roughTime(double seconds)
{
    if (seconds > 55)
        return Text::tr("%1 min").arg(qRound(seconds / 60));
    return durationText(std::max(1, qCeil(seconds / 5)) * qint64(5));
}

} // namespace opwright::gui
