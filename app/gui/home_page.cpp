#include "home_page.h"

#include "core/wording/wording.h"

namespace opwright::gui {

HomePage::HomePage(Setup& setup)
    : Page(tr("Environments"), tr("Choose where you train. You can also drop a folder, a "
                                  "configuration, a log or a wheel here.")),
      m_setup(setup)
{
    QPushButton* project = plainButton("openProject", tr("&Open a project…"));
    QPushButton* makeNew = plainButton("makeNew", tr("Ne&w environment…"));
    m_path->setObjectName("pythonPath");
    m_path->setPlaceholderText(tr("Or type a path, and press Enter"));
    auto* others = new QHBoxLayout;
    others->addWidget(project);
    others->addWidget(makeNew);
    others->addWidget(withBrowseButton(m_path, tr("An interpreter, an environment or a project"),
                                       PathKind::Folder),
                      1);

    m_unfold->setCheckable(true);

    auto* inside = new QWidget;
    auto* layout = new QVBoxLayout(inside);
    layout->setContentsMargins(0, 0, 2, 0);
    layout->addWidget(m_empty);
    layout->addLayout(m_column);
    layout->addWidget(m_unfold, 0, Qt::AlignLeft);
    layout->addStretch();
    m_list->setWidget(inside);
    inside->setAutoFillBackground(false);
    m_list->viewport()->setAutoFillBackground(false);
    m_list->setWidgetResizable(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);

    m_notice->hide();
    body()->addWidget(m_notice);
    body()->addWidget(m_list, 1);
    body()->addLayout(others);

    // Rows that arrive together are laid out together.
    m_arranging.setSingleShot(true);
    m_arranging.setInterval(30);
    m_arranging.callOnTimeout(this, &HomePage::arrange);
    connect(project, &QPushButton::clicked, this, &HomePage::projectWanted);
    connect(makeNew, &QPushButton::clicked, this, &HomePage::newEnvironmentWanted);
    connect(
        m_path, &QLineEdit::returnPressed, this,
        [this] {
            if (const QString path = m_path->text().trimmed(); !path.isEmpty())
                Q_EMIT pathGiven(path);
        },
        Qt::QueuedConnection); // So that the key does not reach the next page.
    connect(m_unfold, &QPushButton::toggled, this, &HomePage::arrange);
    connect(&setup, &Setup::scanStarted, this, [this] {
        m_found.clear();
        qDeleteAll(std::exchange(m_cards, {}));
        m_empty->setText(tr("Looking for Python environments…"));
        arrange();
    });
    connect(&setup, &Setup::interpreterFound, this, &HomePage::add);
    connect(&setup, &Setup::scanFinished, this, &HomePage::finishScan);
    connect(&setup, &Setup::assessmentChanged, this, &HomePage::showAssessment);
}

void HomePage::showNotice(const QString& text, const Findings& findings)
{
    m_notice->reset();
    m_notice->addParagraph(text);
    m_notice->addFindings(findings);
    m_notice->setMaximumHeight((findings.isEmpty() ? 3 : 6) * fontMetrics().height());
    m_notice->setVisible(!text.isEmpty() || !findings.isEmpty());
}

const Interpreter* HomePage::firstEnvironment() const
{
    return !m_found.isEmpty() && m_found.first().isWorthShowing() ? &m_found.first() : nullptr;
}

void HomePage::add(const Interpreter& environment)
{
    // An environment arrives a second time if more has been learnt about it.
    m_found.removeIf([&](const Interpreter& each) { return each.path == environment.path; });
    if (auto* outdated = findChild<EnvironmentCard*>(environment.path)) {
        m_cards.removeOne(outdated);
        delete outdated;
    }
    m_found.insert(std::upper_bound(m_found.cbegin(), m_found.cend(), environment,
                                    std::mem_fn(&Interpreter::comesBefore)),
                   environment);
    if (!m_arranging.isActive())
        m_arranging.start();
}

void HomePage::arrange()
{
    m_arranging.stop();
    const QList<Interpreter> worthShowing = filtered(m_found, &Interpreter::isWorthShowing);
    const QList<Interpreter>& shown = m_unfold->isChecked() ? m_found : worthShowing;
    const EnvironmentCard* firstBefore = m_cards.value(0);
    for (qsizetype index = 0; index < shown.size(); ++index) {
        if (index < m_cards.size() && m_cards[index]->environment().path == shown[index].path)
            continue;
        auto* card = new EnvironmentCard(shown[index]);
        connect(card, &EnvironmentCard::chosen, this,
                [this, environment = shown[index]](EnvironmentCard::Action action) {
                    Q_EMIT chosen(environment, action);
                });
        m_column->insertWidget(static_cast<int>(index), card);
        m_cards.insert(index, card);
    }
    while (m_cards.size() > shown.size())
        delete m_cards.takeLast();

    const qsizetype folded = m_found.size() - worthShowing.size();
    m_unfold->setText(m_unfold->isChecked()
                          ? tr("Hide those that have no torch or cannot be used")
                          : tr("Show %1 more that have no torch or cannot be used").arg(folded));
    m_unfold->setVisible(folded > 0);
    m_empty->setVisible(worthShowing.isEmpty());

    QWidgetList order{m_notice};
    for (const EnvironmentCard* card : m_cards) {
        for (QPushButton* button : card->findChildren<QPushButton*>())
            order << button;
    }
    order << m_unfold << findChild<QPushButton*>("openProject")
          << findChild<QPushButton*>("makeNew") << m_path
          << m_path->parentWidget()->findChild<QPushButton*>();
    for (qsizetype index = 1; index < order.size(); ++index)
        setTabOrder(order[index - 1], order[index]);
    if (m_cards.value(0) && m_cards.first() != firstBefore && isVisible() && !m_path->isModified())
        m_cards.first()->setFocus(Qt::TabFocusReason);
}

void HomePage::finishScan(const Findings& aboutProject)
{
    m_empty->setText(
        tr("No environment with torch was found. Open your project, or make a new environment."));
    arrange();
    // The page lists the environments, which says more than that there are several. No terminal is
    // in use.
    const Findings notes = filtered(aboutProject, [](const Finding& finding) {
        return finding.cause != Cause::ProjectEnvironmentUnclear &&
               !finding.is(Cause::ProjectPythonDiffers);
    });
    if (!notes.isEmpty())
        showNotice({}, notes);
}

void HomePage::showAssessment()
{
    const Assessment* assessment = m_setup.assessment();
    const Findings errors = errorsAmong(assessment ? assessment->ofEnvironment() : Findings());
    auto* card = findChild<EnvironmentCard*>(m_setup.request().python);
    if (card && !errors.isEmpty() && m_setup.request().newEnvironment.isEmpty() &&
        m_setup.request().first().spec.isEmpty())
        card->showProblem(summaryOf(errors.first()));
}

} // namespace opwright::gui
