#include "side_bar.h"

#include "state/selection.h"

namespace opwright::gui {

/// A step's number or mark, its name, and a few words on what came of it.
class StepButton : public Button {
public:
    explicit StepButton(PageId step)
        : Button("step" + QString::number(static_cast<int>(step) + 1), SideBar::titleOf(step),
                 Look::Side),
          m_number(static_cast<int>(step) + 1)
    {
        setShortcut(QKeySequence("Alt+" + QString::number(m_number)));
    }

    void showState(bool isCurrent, std::optional<Tone> tone, const QString& detail)
    {
        m_isCurrent = isCurrent;
        m_tone = isCurrent ? std::nullopt : tone;
        m_detail = isCurrent ? QString() : detail;
        setAccessibleDescription(isCurrent ? SideBar::tr("The present step") : detail);
        setPlainTip(this, m_detail);
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        const int more = m_detail.isEmpty() ? 0 : QFontMetrics(fontOf(Type::Small)).height();
        return Button::sizeHint() + QSize(0, more);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        if (m_isCurrent || (underMouse() && isEnabled()))
            drawBox(painter, rect(), px::buttonCorner,
                    m_isCurrent ? Colour::AccentTint : Colour::OffTint, {});
        if (showsFocus(this))
            drawBox(painter, rect(), px::buttonCorner, {}, Colour::Accent, px::ring);
        const int line = Button::sizeHint().height();
        paintMark(painter, centredIn(QRect(px::gap, 0, px::stepMark, line), px::stepMark));
        const QRect words = rect().adjusted(px::gap * 2 + px::stepMark, 0, -px::snug, 0);
        painter.setFont(fontOf(m_isCurrent ? Type::Strong : Type::Text));
        painter.setPen(colourOf(m_isCurrent             ? Colour::Accent
                                : isEnabled() || m_tone ? Colour::Text
                                                        : Colour::Quiet));
        painter.drawText(QRect(words.topLeft(), QSize(words.width(), line)), Qt::AlignVCenter,
                         text());
        painter.setFont(fontOf(Type::Small));
        painter.setPen(colourOf(Colour::Quiet));
        painter.drawText(words.adjusted(0, 0, 0, -px::snug), Qt::AlignBottom,
                         painter.fontMetrics().elidedText(m_detail, Qt::ElideRight, words.width()));
    }

private:
    void paintMark(QPainter& painter, const QRectF& rect) const
    {
        if (m_tone) {
            drawMark(painter, rect, *m_tone);
            return;
        }
        if (m_isCurrent)
            drawBox(painter, rect, rect.width() / 2, Colour::Fill, {});
        else
            drawBox(painter, rect, rect.width() / 2, {}, Colour::Outline);
        QFont number = fontOf(Type::Small);
        number.setBold(true);
        painter.setFont(number);
        painter.setPen(colourOf(m_isCurrent ? Colour::OnFill : Colour::Quiet));
        painter.drawText(rect, Qt::AlignCenter, QString::number(m_number));
    }

    int m_number;
    bool m_isCurrent = false;
    std::optional<Tone> m_tone;
    QString m_detail;
};

SideBar::SideBar(Flow& flow) : Panel(Qt::RightEdge), m_flow(flow)
{
    setFixedWidth(px::sideBar);
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/resources/icons/opwright.png")
                        .pixmap(QSize(px::logo, px::logo), devicePixelRatioF()));
    auto* brand = new Row({logo, new OneLine("Opwright", Type::Brand), nullptr}, px::snug);
    brand->layout()->setContentsMargins(px::snug, px::snug, 0, px::padding);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(px::gap, px::padding, px::gap, px::padding);
    column->setSpacing(px::tight);
    column->addWidget(brand);
    for (const PageId step :
         {PageId::Environment, PageId::Packages, PageId::Check, PageId::Build, PageId::Result}) {
        m_steps << new StepButton(step);
        column->addWidget(m_steps.last()->does([&flow, step] { flow.goTo(step); }));
    }
    column->addStretch();
    column->addWidget(
        (new Button("explainLog", tr("E&xplain a log"), Button::Look::Side))->does([&flow] {
            flow.explainLog();
        }));
    for (const auto& [step, name] : {std::pair(PageId::History, "history"),
                                     {PageId::Settings, "settings"},
                                     {PageId::Help, "help"}}) {
        Button* button = m_others[step] = new Button(name, titleOf(step), Button::Look::Side);
        button->setCheckable(true);
        column->addWidget(button->does([this, page = step] {
            m_flow.goTo(page);
            refresh();
        }));
    }
    connect(&flow, &Flow::changed, this, &SideBar::refresh);
    connect(&flow, &Flow::stepChanged, this, &SideBar::refresh);
    refresh();
}

QString SideBar::titleOf(PageId step)
{
    return std::array{
        tr("Environment"), tr("Packages"), tr("Check"),     tr("Build"),
        tr("Result"),      tr("Histor&y"), tr("Settin&gs"), tr("&Help")}[static_cast<size_t>(step)];
}

void SideBar::refresh()
{
    for (qsizetype index = 0; index < m_steps.size(); ++index) {
        const auto step = static_cast<PageId>(index);
        const auto [tone, detail] = stateOf(step);
        m_steps[index]->showState(step == m_flow.step(), tone, detail);
        m_steps[index]->setEnabled(m_flow.canGoTo(step));
    }
    for (const auto& [step, button] : m_others.asKeyValueRange())
        button->setChecked(step == m_flow.step());
}

QString SideBar::packagesText() const
{
    const Request& request = m_flow.setup.request();
    if (request.setup)
        return tr("The whole project");
    const Assessment* known = m_flow.setup.assessment();
    const QStringList names =
        known ? mapped(known->packages, [](const auto& each) { return each.situation.title(); })
              : mapped(request.packages, [](const Wanted& each) {
                    return (each.spec + each.wheel).isEmpty()
                               ? Engine::usualPackage().title()
                               : Catalogue::choiceFor({.spec = keyOf(each)}, nullptr).title;
                });
    return names.size() > 1 ? tr("%1 and %2 more").arg(names.first()).arg(names.size() - 1)
                            : names.value(0);
}

std::pair<std::optional<Tone>, QString> SideBar::stateOfCheck() const
{
    const Assessment* assessment = m_flow.setup.assessment();
    if (m_flow.lastStep() > PageId::Check || (assessment && assessment->isReady()))
        return {Tone::Good, tr("All in order")};
    if (m_flow.setup.isBusy())
        return {};
    return {Tone::Error, tr("Not ready yet")};
}

std::pair<std::optional<Tone>, QString> SideBar::stateOf(PageId step) const
{
    const JobRun& job = m_flow.job;
    if (step > m_flow.lastStep() || !m_flow.hasChosen())
        return {};
    switch (step) {
    case PageId::Environment: {
        const Assessment* known = m_flow.setup.lastAssessment();
        const Version torch = known ? known->common().environment.torchVersion() : Version();
        return {Tone::Good,
                m_flow.setup.environmentTitle() +
                    (torch.isNull() ? QString() : " · torch " + majorMinor(torch).toString())};
    }
    case PageId::Packages:
        return {Tone::Good, packagesText()};
    case PageId::Check:
        return stateOfCheck();
    case PageId::Build:
        if (job.isRunning())
            return {Tone::Busy, tr("Running")};
        if (job.result().status == Status::Cancelled)
            return {Tone::Off, tr("Stopped")};
        if (!job.result().delivered && !job.result().rolledBack)
            return {Tone::Error, tr("Failed")};
        return {Tone::Good, durationText(qRound(job.seconds()))};
    default:
        return {};
    }
}

} // namespace opwright::gui
