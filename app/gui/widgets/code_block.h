#pragma once

#include "button.h"
#include "layout.h"

namespace opwright::gui {

/// Lines of a command, a log or a file, in a fixed font on a tinted ground.
class CodeBlock : public Row {
public:
    explicit CodeBlock(const QString& text, Colour ground = Colour::OffTint);

    /// Adds a Copy button.
    CodeBlock* copyable();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_text;
    Colour m_ground;
};

/// A change that a plan lists. An edit of a file is shown as a diff.
QWidget* changeView(const Phrase& change, const Request& request);

} // namespace opwright::gui
