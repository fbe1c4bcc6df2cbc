#include "button.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QTimer>
#include <QUrl>

namespace opwright::gui {

Button::Button(const QString& name, const QString& text, Look look)
    : QPushButton(text), m_look(look)
{
    setObjectName(name);
    setAutoDefault(true);
    setAttribute(Qt::WA_Hover);
    setFont(fontOf(look == Look::Link ? Type::Quiet : Type::Text));
    setSizePolicy(look == Look::Side ? QSizePolicy::Preferred : QSizePolicy::Maximum,
                  QSizePolicy::Fixed);
    if (look == Look::Link)
        setCursor(Qt::PointingHandCursor);
}

Button* Button::does(const std::function<void()>& action)
{
    connect(this, &QPushButton::clicked, this, action);
    return this;
}

void Button::setGlyph(Glyph glyph)
{
    m_glyph = glyph;
    updateGeometry();
    update();
}

int Button::sideRoom() const
{
    return m_look == Look::Link ? px::tight : m_look == Look::Side ? px::gap : px::padding;
}

int Button::glyphRoom() const
{
    return !m_glyph ? 0 : text().isEmpty() ? px::mark : px::chevron + px::tight;
}

QSize Button::sizeHint() const
{
    const QSize words = fontMetrics().size(Qt::TextShowMnemonic, text());
    const int width = words.width() + glyphRoom() + 2 * sideRoom();
    if (m_look == Look::Link)
        return {width, words.height() + px::tight};
    return {std::max({width, minimumWidth(), m_look == Look::Accent ? px::mainButton : 0}),
            std::max(px::control, words.height() + px::padding)};
}

QSize Button::minimumSizeHint() const
{
    return sizeHint();
}

Colour Button::paintGround(QPainter& painter) const
{
    const bool isHot = isEnabled() && (underMouse() || isDown());
    switch (m_look) {
    case Look::Link:
        return isEnabled() ? Colour::Accent : Colour::Quiet;
    case Look::Side:
        if (isChecked() || isHot)
            drawBox(painter, rect(), px::buttonCorner,
                    isChecked() ? Colour::AccentTint : Colour::OffTint, {});
        return isChecked() ? Colour::Accent : Colour::Quiet;
    case Look::Accent:
        drawBox(painter, rect(), px::buttonCorner,
                !isEnabled() ? Colour::OffTint
                : isHot      ? Colour::FillPressed
                             : Colour::Fill,
                {});
        return isEnabled() ? Colour::OnFill : Colour::Quiet;
    case Look::Plain:
        break;
    }
    drawBox(painter, rect(), px::buttonCorner,
            isHot || !isEnabled() ? Colour::OffTint : Colour::Surface,
            isEnabled() ? Colour::Outline : Colour::Line);
    return isEnabled() ? Colour::Text : Colour::Quiet;
}

void Button::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Colour ink = paintGround(painter);
    if (showsFocus(this))
        drawBox(painter, rect(), m_look == Look::Link ? px::boxCorner : px::buttonCorner, {},
                m_look == Look::Accent ? Colour::Text : Colour::Accent, px::ring);
    QFont type = font();
    type.setUnderline(m_look == Look::Link && isEnabled() && underMouse());
    painter.setFont(type);
    painter.setPen(colourOf(ink));
    const QRect words = rect().adjusted(sideRoom(), 0, -sideRoom() - glyphRoom(), 0);
    const int alignment = m_look == Look::Side ? Qt::AlignVCenter : Qt::AlignCenter;
    // Shortcuts are underlined once the keyboard is in use.
    const bool isKeyed = window()->testAttribute(Qt::WA_KeyboardFocusChange);
    painter.drawText(words, alignment | (isKeyed ? Qt::TextShowMnemonic : Qt::TextHideMnemonic),
                     text());
    if (m_glyph) {
        const int side = text().isEmpty() ? px::mark : px::chevron;
        drawGlyph(painter, centredIn(QRect(width() - sideRoom() - side, 0, side, height()), side),
                  *m_glyph, ink);
    }
}

void Button::keyPressEvent(QKeyEvent* event)
{
    // A key that is held down would agree to a page that nobody has read.
    if (!event->isAutoRepeat() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        QPushButton::keyPressEvent(event);
}

void Button::mouseDoubleClickEvent(QMouseEvent* event)
{
    // The second half of a double click would agree to a page that nobody has read.
    if (m_look != Look::Accent)
        QPushButton::mouseDoubleClickEvent(event);
}

Button* link(const QString& name, const QString& text, const std::function<void()>& action)
{
    return (new Button(name, text, Button::Look::Link))->does(action);
}

Button* foldLink(const QString& name, const QString& text, QWidget* body)
{
    auto* button = new Button(name, text, Button::Look::Link);
    button->setCheckable(true);
    button->setGlyph(Glyph::Down);
    body->hide();
    QObject::connect(button, &QPushButton::toggled, body, [button, body](bool isOpen) {
        button->setGlyph(isOpen ? Glyph::Up : Glyph::Down);
        body->setVisible(isOpen);
    });
    return button;
}

Button* copyButton(const QString& name, const QString& title, Button::Look look,
                   const std::function<QString()>& text)
{
    constexpr int shownMs = 1500;
    auto* button = new Button(name, title, look);
    return button->does([=] {
        QApplication::clipboard()->setText(text());
        button->setMinimumWidth(button->width());
        button->setText(Button::tr("Copied"));
        QTimer::singleShot(shownMs, button, [=] { button->setText(title); });
    });
}

QString withoutShortcut(QString text)
{
    return text.replace('&', "&&");
}

void openOnDesktop(const QString& path)
{
    QDesktopServices::openUrl(QUrl::fromLocalFile(path));
}

} // namespace opwright::gui
