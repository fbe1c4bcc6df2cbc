#include "code_block.h"

#include "core/wording/wording.h"

#include <QTextLayout>
#include <QtMath>

namespace opwright::gui {
namespace {

/// Breaks inside a word where it must, as a label would cut a long path or hash off.
class CodeText : public QLabel {
public:
    explicit CodeText(const QString& text)
    {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setText(text);
        setFont(fontOf(Type::Code));
        setMinimumWidth(px::line);
    }

    int heightForWidth(int width) const override
    {
        QTextLayout lines;
        return layOut(lines, width);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QTextLayout lines;
        const int used = layOut(lines, width());
        lines.draw(&painter, QPoint(0, (height() - used) / 2));
    }

private:
    int layOut(QTextLayout& lines, int width) const
    {
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        lines.setText(text().replace('\n', QChar::LineSeparator));
        lines.setFont(font());
        lines.setTextOption(option);
        lines.beginLayout();
        double bottom = 0;
        for (QTextLine line = lines.createLine(); line.isValid(); line = lines.createLine()) {
            line.setLineWidth(width);
            line.setPosition({0, bottom});
            bottom += line.height();
        }
        lines.endLayout();
        return qCeil(bottom);
    }
};

} // namespace

CodeBlock::CodeBlock(const QString& text, Colour ground) : m_text(text), m_ground(ground)
{
    layout()->setContentsMargins(px::gap, px::snug, px::gap, px::snug);
    add(new CodeText(text), 1);
}

CodeBlock* CodeBlock::copyable()
{
    Button* copy =
        copyButton("copy", Button::tr("Copy"), Button::Look::Link, [this] { return m_text; });
    copy->setAccessibleDescription(m_text);
    add(copy, 0, Qt::AlignTop);
    return this;
}

void CodeBlock::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), px::boxCorner, m_ground, {});
}

QWidget* changeView(const Phrase& change, const Request& request)
{
    QStringList lines = textOf(change).split('\n');
    auto* view =
        new Column({(new Label(withNames(lines.takeFirst(), request)))->selectable()}, px::tight);
    const bool adds = change.is(Say::AddLines);
    if (adds || change.is(Say::RemoveLines)) {
        lines.replaceInStrings(QRegularExpression("^"), adds ? "+ " : "- ");
        view->add(new CodeBlock(lines.join('\n'), adds ? Colour::GoodTint : Colour::ErrorTint));
    } else if (!lines.isEmpty()) {
        view->add(new CodeBlock(lines.join('\n')));
    }
    return view;
}

} // namespace opwright::gui
