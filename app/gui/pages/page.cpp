#include "page.h"

namespace opwright::gui {

Page::Page(Flow& flow) : m_flow(flow)
{
    m_subtitle->setForegroundRole(QPalette::PlaceholderText);
    m_mark->hide();
    auto* heading =
        (new Row({m_mark}, px::padding))->add(new Column({m_title, m_subtitle}, px::tight), 1);
    heading->layout()->setContentsMargins(px::margin, px::wide + px::tight, px::margin,
                                          px::padding);
    m_body->layout()->setContentsMargins(px::margin, 0, px::margin, px::padding);
    m_body->add(m_notice);

    m_note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_bar->add(new Column({m_note}), 1);
    auto* foot = new Panel(Qt::TopEdge);
    (new QVBoxLayout(foot))->addWidget(m_bar);
    foot->layout()->setContentsMargins(px::margin, px::padding, px::margin, px::padding);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading);
    column->addWidget(scrolling(m_body), 1);
    column->addWidget(foot);

    connect(&flow, &Flow::noticeChanged, this, &Page::showNotice);
    connect(&flow, &Flow::changed, this, [this] {
        if (!isHidden())
            refresh();
    });
}

void Page::enter()
{
    showNotice();
    refresh();
    show();
    setFocus();
}

void Page::showNotice()
{
    const Notice& notice = m_flow.notice();
    m_notice->refill([&] {
        if (!notice.text.isEmpty()) {
            Row* row = besideIcon(new MarkIcon(notice.tone), new Label(notice.text))->padded();
            Card::tint(row, tintOf(notice.tone));
            m_notice->add(new Card({row}));
        }
        if (!notice.findings.isEmpty())
            m_notice->add(findingsCard(notice.findings, {.run = m_flow.findingActions().run}));
    });
}

void Page::setHeading(const QString& title, const QString& subtitle, std::optional<Tone> tone)
{
    m_title->say(title);
    m_subtitle->say(subtitle);
    m_mark->setTone(tone.value_or(Tone::Waiting));
    m_mark->setVisible(tone.has_value());
    setAccessibleName(title);
    setAccessibleDescription(subtitle);
}

Button* Page::addTool(const QString& name, const QString& text, const std::function<void()>& action)
{
    Button* button = (new Button(name, text))->does(action);
    m_tools->add(button);
    return button;
}

void Page::addBackButton(PageId step)
{
    Button* back = addTool("back", tr("&Back"), [this, step] {
        m_flow.goTo(m_flow.step() > PageId::Result ? m_flow.lastStep() : step);
    });
    connect(&m_flow, &Flow::changed, back, [this, back, step] {
        back->setEnabled(m_flow.step() > PageId::Result || m_flow.canGoTo(step));
    });
}

Button* Page::addEndButton(const QString& name, Button::Look look,
                           const std::function<void()>& action)
{
    Button* button = (new Button(name, {}, look))->does(action);
    m_bar->add(button);
    if (look == Button::Look::Accent)
        m_main = button;
    return button;
}

void Page::setNote(const QString& note)
{
    m_note->say(note);
    if (m_main)
        m_main->setAccessibleDescription(note);
}

} // namespace opwright::gui
