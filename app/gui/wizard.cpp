#include "wizard.h"

#include "dialogs/dialog.h"
#include "pages/build_page.h"
#include "pages/check_page.h"
#include "pages/environment_page.h"
#include "pages/help_page.h"
#include "pages/history_page.h"
#include "pages/packages_page.h"
#include "pages/result_page.h"
#include "pages/settings_page.h"
#include "side_bar.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QShortcut>

namespace opwright::gui {
namespace {

Page* pageFor(Flow& flow)
{
    switch (flow.step()) {
    case PageId::Environment:
        return new EnvironmentPage(flow);
    case PageId::Packages:
        return new PackagesPage(flow);
    case PageId::Check:
        return new CheckPage(flow);
    case PageId::Build:
        return new BuildPage(flow);
    case PageId::Result:
        return new ResultPage(flow);
    case PageId::History:
        return new HistoryPage(flow);
    case PageId::Settings:
        return new SettingsPage(flow);
    case PageId::Help:
        break;
    }
    return new HelpPage(flow);
}

/// One of its buttons may be what has led here, so it is deleted later.
void retire(QWidget* widget)
{
    if (widget) {
        widget->hide();
        widget->deleteLater();
    }
}

} // namespace

Wizard::Wizard(const QString& python, const QString& project) : m_flow(this, project)
{
    setAcceptDrops(true);
    const QSize room = screen()->availableSize() - px::windowFrame;
    setMinimumSize(px::smallestWindow.boundedTo(room));
    resize(px::window.boundedTo(room));
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    new QShortcut(QKeySequence::HelpContents, this, [this] { m_flow.goTo(PageId::Help); });

    if (!python.isEmpty())
        m_flow.start(Task::SetUp, {.python = python, .project = project});
    m_flow.tell({.findings = Engine::preferences().problems});
    showSideBar();
    showPage();
    showTitle();
    connect(&m_flow, &Flow::stepChanged, this, &Wizard::showPage);
    connect(&m_flow, &Flow::languageChanged, this, [this] {
        showSideBar();
        showPage();
    });
    connect(&m_flow.job, &JobRun::progressed, this, &Wizard::showTitle);
    connect(&m_flow, &Flow::changed, this, [this] {
        if (m_isClosing && !m_flow.isWorking())
            close();
    });
}

Wizard::~Wizard()
{
    // They show the flow, which as a member goes before this window's children.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void Wizard::showSideBar()
{
    retire(std::exchange(m_sideBar, new SideBar(m_flow)));
    m_layout->insertWidget(0, m_sideBar);
}

void Wizard::showPage()
{
    Page* before = std::exchange(m_page, pageFor(m_flow));
    m_layout->addWidget(m_page, 1);
    m_page->enter();
    retire(before);
}

void Wizard::showTitle()
{
    const JobRun& job = m_flow.job;
    setWindowTitle(job.isRunning()
                       ? QString("%1% · Opwright").arg(qFloor(job.timeLeft().fraction() * 100))
                       : "Opwright");
}

void Wizard::closeEvent(QCloseEvent* event)
{
    if (m_flow.isWorking() && !m_isClosing) {
        // An undo is short, and is left to finish.
        m_isClosing = m_flow.undoing.isBusy() ||
                      confirm(this, tr("Stop and close?"),
                              new Label(tr("What was being installed is taken out again. The files "
                                           "that have been compiled are kept for the next try.")),
                              tr("Stop and close"));
        if (m_isClosing && m_flow.job.isRunning())
            m_flow.job.stop();
        if (m_isClosing && m_flow.fixer.isRunning())
            m_flow.fixer.stop();
    }
    event->setAccepted(!m_flow.isWorking());
}

void Wizard::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    // In a field or a list, Enter belongs to that.
    const QWidget* focused = focusWidget();
    const bool isFree = focused == m_page || qobject_cast<const QAbstractButton*>(focused);
    if (Button* main = m_page->mainButton(); main && isEnter && isFree && !event->isAutoRepeat())
        main->click();
    else
        QWidget::keyPressEvent(event);
}

bool Wizard::focusNextPrevChild(bool next)
{
    orderTabs(this);
    return QWidget::focusNextPrevChild(next);
}

void Wizard::dragEnterEvent(QDragEnterEvent* event)
{
    const QUrl url = event->mimeData()->urls().value(0);
    if (url.isLocalFile() &&
        (!m_flow.isWorking() || Engine::meaningOf(url.toLocalFile()) == PathMeaning::Log))
        event->acceptProposedAction();
}

void Wizard::dropEvent(QDropEvent* event)
{
    const QString path = QDir::cleanPath(event->mimeData()->urls().value(0).toLocalFile());
    const PathMeaning meaning = Engine::meaningOf(path);
    // Where packages are chosen, a folder that can be built is one of them.
    const bool isPackage = step() == PageId::Packages && meaning == PathMeaning::Project &&
                           (QFile::exists(path + "/setup.py") || !Engine::canSetUp(path));
    if (!m_flow.isWorking() || meaning == PathMeaning::Log)
        m_flow.usePath(path, isPackage ? PathMeaning::Package : meaning);
}

} // namespace opwright::gui
