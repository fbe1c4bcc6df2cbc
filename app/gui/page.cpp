#include "page.h"

#include <QProgressBar>

namespace opwright::gui {

Page::Page(const QString& name, const QString& purpose)
{
    setAccessibleName(name);
    setPurpose(purpose);
    auto* heading = new QLabel(name);
    emphasise(heading, 1.6);
    m_header->addWidget(heading, 1);
    m_purpose->setForegroundRole(QPalette::PlaceholderText);
    m_layout->setContentsMargins(10, 12, 10, 4);
    m_layout->setSpacing(8);
    m_layout->addLayout(m_header);
    m_layout->addWidget(m_purpose);
    m_layout->addSpacing(4);
}

void Page::setPurpose(const QString& purpose)
{
    setAccessibleDescription(purpose);
    m_purpose->setText(purpose);
}

void Page::followChecks(const Setup& setup)
{
    QLabel* what = plainLabel("checking");
    what->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setFixedSize(120, 10);
    bar->setTextVisible(false);
    bar->setAccessibleName(tr("Checking"));
    m_header->addWidget(what);
    m_header->addWidget(bar);
    connect(&setup, &Setup::checking, what,
            [what](const QString& step) { what->setText(step + "…"); });
    connect(&setup, &Setup::assessmentChanged, this, [&setup, what, bar] {
        const bool isBusy = setup.isAssessing() || setup.isTesting();
        what->setText(isBusy ? tr("Checking") + "…" : QString());
        bar->setVisible(isBusy);
    });
}

QHBoxLayout* Page::addActions(Setup& setup, const QList<Step>& steps)
{
    QPushButton* fixAll = plainButton("fixAll", tr("Fix &all…"));
    emphasise(fixAll, 1);
    connect(fixAll, &QPushButton::clicked, this, &Page::fixAllWanted);
    connect(&setup, &Setup::assessmentChanged, fixAll,
            [&setup, fixAll] { fixAll->setVisible(!setup.fixesForAll().isEmpty()); });
    QWidgetList buttons{fixAll};
    for (const Step step : steps) {
        QPushButton* button = step == Ops ? plainButton("chooseOps", tr("Choose &ops…"))
                                          : plainButton("chooseTools", tr("&Toolchain…"));
        connect(button, &QPushButton::clicked, this, [this, step] { Q_EMIT stepWanted(step); });
        connect(&setup, &Setup::assessmentChanged, button, [&setup, button] {
            button->setEnabled(setup.hasBegun() && setup.request().first().wheel.isEmpty());
        });
        buttons << button;
    }
    QPushButton* again = plainButton("recheck", tr("Chec&k again"));
    connect(again, &QPushButton::clicked, &setup, &Setup::reassess);
    QHBoxLayout* row = rowOf(buttons << again);
    m_layout->addLayout(row);
    return row;
}

} // namespace opwright::gui
