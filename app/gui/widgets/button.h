#pragma once

#include "labels.h"

#include <QPushButton>

#include <functional>

namespace opwright::gui {

/// Enter presses the one that has the focus.
class Button : public QPushButton {
    Q_OBJECT

public:
    /// A page has one accent button. `Side` is for the foot of the side bar.
    enum class Look { Plain, Accent, Link, Side };

    Button(const QString& name, const QString& text, Look look = Look::Plain);

    Look look() const { return m_look; }
    /// Runs `action` on each click, for as long as the button lives.
    Button* does(const std::function<void()>& action);
    /// Drawn after the text.
    void setGlyph(Glyph glyph);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    int sideRoom() const;
    int glyphRoom() const;
    /// Returns the colour for the text.
    Colour paintGround(QPainter& painter) const;

    Look m_look;
    std::optional<Glyph> m_glyph;
};

Button* link(const QString& name, const QString& text, const std::function<void()>& action);
/// A link that shows and hides `body`, which starts hidden.
Button* foldLink(const QString& name, const QString& text, QWidget* body);
/// Copies what `text` gives, and says so.
Button* copyButton(const QString& name, const QString& title, Button::Look look,
                   const std::function<QString()>& text);
/// Keeps an ampersand in someone else's text from becoming a shortcut.
QString withoutShortcut(QString text);
/// Shows a folder, or a file, in the desktop's own program.
void openOnDesktop(const QString& path);

} // namespace opwright::gui
