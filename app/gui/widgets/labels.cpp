#include "labels.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QHelpEvent>
#include <QToolTip>

namespace opwright::gui {
namespace {

QString plainTipOf(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

void setUpLabel(QLabel& label, Type type)
{
    label.setTextFormat(Qt::PlainText);
    label.setFont(fontOf(type));
    const bool isQuiet = type == Type::Quiet || type == Type::Small || type == Type::Section;
    label.setForegroundRole(isQuiet ? QPalette::PlaceholderText : QPalette::WindowText);
}

} // namespace

void setPlainTip(QWidget* widget, const QString& text)
{
    widget->setToolTip(plainTipOf(text));
}

QString shownPath(const QString& path)
{
    const bool isInHome = !platform::isWindows() && path.startsWith(QDir::homePath() + '/');
    return isInHome ? '~' + path.mid(QDir::homePath().size()) : QDir::toNativeSeparators(path);
}

QString withNames(QString sentence, const Request& request)
{
    if (QDir::isAbsolutePath(request.python) && request.newEnvironment.isEmpty())
        sentence.replace(
            QRegularExpression(QRegularExpression::escape(request.python) + R"((?![\w.-]*\w))"),
            environmentName(request.python, request.project).replace('\\', "\\\\"));
    return request.project.size() > 1 ? sentence.remove(request.project + '/') : sentence;
}

Label::Label(const QString& text, Type type)
{
    setUpLabel(*this, type);
    setWordWrap(true);
    // A word that is too long must not widen the page.
    setMinimumWidth(px::line);
    say(text);
}

void Label::say(const QString& text)
{
    setText(text);
    if (text.isEmpty() || parentWidget())
        setVisible(!text.isEmpty());
}

Label* Label::selectable()
{
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

OneLine::OneLine(const QString& text, Type type)
{
    setUpLabel(*this, type);
    setText(text);
}

QSize OneLine::minimumSizeHint() const
{
    return {std::min(px::margin, sizeHint().width()), sizeHint().height()};
}

bool OneLine::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTipOf(text()), this);
    return true;
}

void OneLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const bool fits = sizeHint().width() <= width();
    painter.drawText(rect(), static_cast<int>(alignment()),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

Chip::Chip(const QString& text, Tone tone) : OneLine(text, Type::Small), m_tone(tone)
{
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

QSize Chip::sizeHint() const
{
    return OneLine::sizeHint() + QSize(2 * px::gap + tickWidth(), px::snug);
}

void Chip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), height() / 2.0, tintOf(m_tone), {});
    if (m_tone == Tone::Good)
        drawGlyph(painter, centredIn(QRect(px::snug, 0, px::mark, height()), px::mark), Glyph::Tick,
                  Colour::Good);
    painter.setPen(colourOf(strongColourOf(m_tone)));
    const QRect words = rect().adjusted(px::gap + tickWidth(), 0, -px::snug, 0);
    painter.drawText(words, Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, words.width()));
}

MarkIcon::MarkIcon(Tone tone, int side)
{
    setFixedSize(side, side);
    setTone(tone);
}

void MarkIcon::setTone(Tone tone)
{
    m_tone = tone;
    const std::array words{tr("In order"),   tr("Warning"), tr("Error"),  tr("Note"),
                           tr("Not in use"), tr("Waiting"), tr("Working")};
    setAccessibleName(words[static_cast<size_t>(tone)]);
    update();
}

void MarkIcon::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int turnMs = 1000;
    constexpr int frameMs = 50;
    QPainter painter(this);
    drawMark(painter, rect(), m_tone,
             static_cast<double>(QDeadlineTimer::current().deadline() % turnMs) / turnMs);
    // Each frame asks for the next, so a hidden mark costs nothing.
    if (m_tone == Tone::Busy && !m_turning.isActive())
        m_turning.start(frameMs, this);
}

void MarkIcon::timerEvent(QTimerEvent* /*event*/)
{
    m_turning.stop();
    update();
}

Tone toneOf(Mark mark)
{
    return std::array{Tone::Good, Tone::Warning, Tone::Error, Tone::Off}[static_cast<size_t>(mark)];
}

Tone toneOf(Severity severity)
{
    return severity == Severity::Error     ? Tone::Error
           : severity == Severity::Warning ? Tone::Warning
                                           : Tone::Note;
}

Tone toneOf(OpState state)
{
    return state == OpState::Failed   ? Tone::Error
           : state == OpState::Loaded ? Tone::Note
                                      : Tone::Good;
}

} // namespace opwright::gui
