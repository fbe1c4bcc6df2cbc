#include "dialog.h"

#include "core/wording/wording.h"

#include <QScreen>

namespace opwright::gui {

Dialog::Dialog(const QString& title, QSize size, QWidget* parent)
    : QDialog(parent), m_fitsBody(size.isEmpty())
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_body->layout()->setContentsMargins(px::wide, px::wide, px::wide, px::padding);
    m_body->add(named("heading", new Label(title, Type::Brand)));
    auto* bar = new Panel(Qt::TopEdge);
    (new QVBoxLayout(bar))->addWidget(m_buttons);
    bar->layout()->setContentsMargins(px::wide, px::padding, px::wide, px::padding);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scrolling(m_body), 1);
    layout->addWidget(bar);
    resize((m_fitsBody ? QSize(px::questionWidth, 0) : size)
               .boundedTo(screen()->availableSize() - px::windowFrame));
}

void Dialog::addAboveButtons(QWidget* widget)
{
    static_cast<QVBoxLayout*>(m_buttons->parentWidget()->layout())->insertWidget(0, widget);
}

Button* Dialog::addEnding(const QString& rejecting, const QString& act)
{
    Button* last = (new Button("reject", rejecting))->does([this] { reject(); });
    m_buttons->add(last);
    if (!act.isEmpty()) {
        last = new Button("agree", act, Button::Look::Accent);
        m_buttons->add(last);
    }
    return last;
}

bool Dialog::focusNextPrevChild(bool next)
{
    orderTabs(this);
    return QDialog::focusNextPrevChild(next);
}

void Dialog::showEvent(QShowEvent* event)
{
    if (std::exchange(m_fitsBody, false)) {
        const int wanted = m_body->heightForWidth(width()) + m_buttons->parentWidget()->height();
        const QSize room = screen()->availableSize() - px::windowFrame;
        resize(width(), std::min(wanted + px::snug, room.height()));
    }
    QDialog::showEvent(event);
}

bool confirm(QWidget* parent, const QString& question, QWidget* details, const QString& act)
{
    auto* dialog = named("question", new Dialog(question, {}, parent->window()));
    dialog->body().add(details);
    dialog->body().addStretch();
    dialog->addEnding(Dialog::tr("Cancel"), act)->does([dialog] { dialog->accept(); });
    // Enter alone must not be enough.
    dialog->findChild<Button*>("reject")->setFocus();
    return dialog->exec() == QDialog::Accepted;
}

void inform(QWidget* parent, const QString& text)
{
    auto* dialog = named("message", new Dialog("Opwright", {}, parent->window()));
    dialog->body().add((new Label(text))->selectable());
    dialog->body().addStretch();
    dialog->addEnding(Dialog::tr("Close"));
    dialog->open();
}

void informOfFailure(QWidget* parent, const std::function<void()>& action)
{
    if (const auto failure = failureOf(action))
        inform(parent, summaryOf(failure->finding));
}

} // namespace opwright::gui
