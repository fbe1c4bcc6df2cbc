#include "step_bar.h"

#include "core/wording/wording.h"
#include "page.h"

#include <QApplication>
#include <QGridLayout>
#include <QPainter>

namespace opwright::gui {
namespace {

constexpr int markSize = 24;
constexpr std::array mainSteps{Home, Goal, Review, Build, Result};

/// How it ended for a step behind the user, and else its number.
QPixmap stepMark(int step, int current, Tone ending, double pixelRatio)
{
    QPixmap mark(QSize(markSize, markSize) * pixelRatio);
    mark.setDevicePixelRatio(pixelRatio);
    mark.fill(Qt::transparent);
    QPainter painter(&mark);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRect square(0, 0, markSize, markSize);
    const QPalette palette = QApplication::palette();
    if (step < current) {
        const QPixmap tick = signOf(ending, colourOf(Tone::Quiet));
        painter.drawPixmap(square,
                           tick.scaled(mark.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
        return mark;
    }
    const bool isCurrent = step == current;
    painter.setPen(isCurrent ? palette.highlight().color() : colourOf(Tone::Quiet));
    painter.setBrush(isCurrent ? palette.highlight() : QBrush());
    painter.drawEllipse(QRectF(square).adjusted(1.5, 1.5, -1.5, -1.5));
    if (isCurrent)
        painter.setPen(palette.highlightedText().color());
    painter.drawText(square, Qt::AlignCenter, QString::number(step + 1));
    return mark;
}

} // namespace

StepBar::StepBar(const QWizard& wizard, const Setup& setup, QWidget* footer)
    : m_wizard(wizard), m_setup(setup)
{
    setObjectName("steps");
    setMinimumWidth(176);
    auto* logo = new QLabel;
    logo->setPixmap(
        QIcon(":/resources/icons/opwright.png").pixmap(QSize(30, 30), devicePixelRatio()));
    auto* product = new QLabel("Opwright");
    emphasise(product, 1.25);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->setHorizontalSpacing(8);
    layout->setVerticalSpacing(14);
    layout->setColumnStretch(1, 1);
    layout->addWidget(logo, 0, 0);
    layout->addWidget(product, 0, 1);
    layout->setRowMinimumHeight(1, 2);
    for (const Step id : mainSteps) {
        const int row = layout->rowCount();
        m_marksAndNames.emplaceBack(new QLabel, new QLabel(wizard.page(id)->accessibleName()));
        layout->addWidget(m_marksAndNames.last().first, row, 0, Qt::AlignHCenter);
        layout->addWidget(m_marksAndNames.last().second, row, 1);
    }
    layout->setRowStretch(layout->rowCount(), 1);
    layout->addWidget(footer, layout->rowCount(), 0, 1, 2);
    connect(&wizard, &QWizard::currentIdChanged, this, &StepBar::showCurrentStep);
    showCurrentStep();
}

void StepBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showCurrentStep();
}

void StepBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QApplication::palette().alternateBase());
    painter.drawRoundedRect(rect(), 8, 8);
}

void StepBar::showCurrentStep()
{
    // The toolchain and the ops count as the goal.
    const int current = static_cast<int>(std::ranges::count_if(
                            mainSteps, [this](Step id) { return id <= m_wizard.currentId(); })) -
                        1;
    const Status status = m_setup.result().status;
    const Tone ofBuild = status == Status::Done        ? Tone::Good
                         : status == Status::Cancelled ? Tone::Quiet
                                                       : Tone::Bad;
    for (int step = 0; step < m_marksAndNames.size(); ++step) {
        const auto [mark, name] = m_marksAndNames[step];
        mark->setPixmap(stepMark(step, current, mainSteps[step] == Build ? ofBuild : Tone::Good,
                                 devicePixelRatio()));
        mark->setAccessibleName(
            step < current && (mainSteps[step] != Build || ofBuild == Tone::Good) ? tr("done")
                                                                                  : QString());
        QFont weight = font();
        weight.setBold(step == current);
        name->setFont(weight);
        name->setForegroundRole(step > current ? QPalette::PlaceholderText : QPalette::WindowText);
    }
    setAccessibleName(tr("Step %1 of %2").arg(current + 1).arg(m_marksAndNames.size()));
}

} // namespace opwright::gui
