#include "environment_page.h"

#include "core/wording/wording.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>

namespace opwright::gui {
namespace {

constexpr int stateColumn = 4;

Tone toneOf(const Interpreter& interpreter)
{
    if (interpreter.problem.isEmpty() && !remarkOn(interpreter).isEmpty())
        return Tone::Caution;
    return interpreter.problem.isEmpty() && interpreter.torch ? Tone::Good : Tone::Quiet;
}

} // namespace

EnvironmentPage::EnvironmentPage(Setup& setup, Findings aboutProject)
    : Page(tr("Environment"), tr("Choose the Python environment that gets DeepSpeed.")),
      m_setup(setup), m_aboutProject(std::move(aboutProject))
{
    const Choices& choices = setup.choices();
    m_makeNew->setObjectName("makeNew");
    m_table->setEmptyText(tr("Looking for Python environments…"));
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->header()->setSectionResizeMode(stateColumn, QHeaderView::ResizeToContents);
    m_path->setObjectName("pythonPath");
    m_path->setPlaceholderText(tr("Or the path of another interpreter or environment"));
    m_path->setText(choices.python);
    m_newFolder->setObjectName("newFolder");
    m_newFolder->setText(choices.newEnvironment.isEmpty() ? QDir::home().filePath("venvs/deepspeed")
                                                          : choices.newEnvironment);
    QWidget* pathRow = withBrowseButton(m_path, tr("Interpreter"), PathKind::File);
    QWidget* folderRow =
        withBrowseButton(m_newFolder, tr("The new environment's folder"), PathKind::Folder);
    folderRow->setEnabled(false);

    QVBoxLayout* layout = body();
    auto* heading = new QHBoxLayout;
    layout->addLayout(heading);
    heading->addWidget(m_useExisting, 2);
    heading->addWidget(m_table->makeSearchField(tr("Search environments")), 1);
    layout->addWidget(m_table, 3);
    layout->addWidget(pathRow);
    layout->addWidget(m_makeNew);
    layout->addWidget(folderRow);
    layout->addWidget(m_details, 2);

    for (QLineEdit* edit : {m_path, m_newFolder}) {
        connect(edit, &QLineEdit::textEdited, this, [this] {
            m_table->clearSelection();
            m_typingPause.start();
            Q_EMIT completeChanged();
        });
    }
    connect(m_makeNew, &QRadioButton::toggled, this, [this, pathRow, folderRow](bool makeNew) {
        m_table->setDisabled(makeNew);
        pathRow->setDisabled(makeNew);
        folderRow->setEnabled(makeNew);
        applyChoice();
    });
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QTreeWidgetItem* row = m_table->selectedItems().value(0)) {
            m_path->setText(row->text(0));
            applyChoice();
        }
    });
    connect(&setup, &Setup::interpreterFound, this, &EnvironmentPage::addRow);
    connect(&setup, &Setup::scanFinished, this, &EnvironmentPage::chooseBest);
    connect(&setup, &Setup::assessmentChanged, this, &EnvironmentPage::showAssessment);
    connect(&setup, &Setup::jobFinished, this, [this] {
        if (m_setup.result().createdEnvironment) {
            m_path->setText(m_setup.choices().python);
            m_useExisting->setChecked(true);
        }
    });
    (choices.newEnvironment.isEmpty() ? m_useExisting : m_makeNew)->setChecked(true);
}

bool EnvironmentPage::isComplete() const
{
    const Assessment* assessment = m_setup.assessment();
    return !m_typingPause.isActive() && assessment && !hasError(assessment->ofEnvironment);
}

void EnvironmentPage::addRow(const Interpreter& interpreter)
{
    m_found << interpreter;
    auto* row = new QTreeWidgetItem(
        {interpreter.path, interpreter.version, interpreter.kind, torchText(interpreter.torch)});
    showStatus(row, stateColumn, stateWordOf(interpreter), toneOf(interpreter));
    // Those that could be built in come first, in the order found.
    const bool usable = interpreter.torch && interpreter.problem.isEmpty();
    m_table->insertTopLevelItem(usable ? m_usableRows++ : m_table->topLevelItemCount(), row);
    m_table->arrange();
    if (interpreter.path == m_path->text())
        m_table->setCurrentItem(row);
}

void EnvironmentPage::chooseBest()
{
    m_table->setEmptyText(tr("No Python was found. Install one, or give its path below."));
    if (!m_path->text().isEmpty() || m_makeNew->isChecked())
        return;
    // What the project says is wrong must not give way to a guess.
    if (const qsizetype best = m_setup.engine().bestOf(m_found);
        best >= 0 && m_aboutProject.isEmpty()) {
        m_table->setCurrentItem(m_table->rowNamed(m_found[best].path));
        return;
    }
    m_details->reset();
    m_details->addFindings(m_aboutProject);
    m_details->addParagraph(
        m_usableRows > 0 ? tr("Choose an environment. Those that have torch are listed first.")
                         : tr("No environment with torch was found. Give the path of yours, or "
                              "make a new one."));
}

void EnvironmentPage::applyChoice()
{
    m_typingPause.stop();
    Choices choices = m_setup.choices();
    choices.python = m_makeNew->isChecked() ? QString() : m_path->text();
    choices.newEnvironment = m_makeNew->isChecked() ? m_newFolder->text() : QString();
    const Choices& before = m_setup.choices();
    // What was chosen on later pages was chosen for the other environment.
    if (choices.python != before.python || choices.newEnvironment != before.newEnvironment) {
        m_aboutProject.clear();
        m_setup.setChoices(
            {.python = choices.python,
             .newEnvironment = choices.newEnvironment,
             // A new environment is made for the project, but another one is not its own.
             .project = m_makeNew->isChecked() ? before.project : QString()});
    }
    Q_EMIT completeChanged();
}

void EnvironmentPage::showAssessment()
{
    m_details->reset();
    if (m_setup.isAssessing())
        m_details->addParagraph(tr("Checking the environment…"));
    m_details->addFindings(m_setup.problems());
    if (const Assessment* assessment = m_setup.assessment()) {
        const Environment& environment = assessment->situation.environment;
        QList<std::pair<QString, QString>> rows{
            {tr("Python"), environment.version.toString()},
            {tr("torch"), environment.torch ? torchText(environment.torch).section(' ', 1)
                                            : tr("not installed")}};
        if (m_makeNew->isChecked())
            rows.append({tr("Made from"), assessment->situation.choices.python});
        else
            rows.append({assessment->situation.package.title, environment.installed
                                                                  ? environment.installed->version
                                                                  : tr("not installed")});
        if (const QStringList others = mapped(environment.extensions, &InstalledPackage::name);
            !others.isEmpty())
            rows.append({tr("Compiled against torch"), others.join(", ")});
        m_details->addRows(rows);
        m_details->addFindings(assessment->ofEnvironment + m_aboutProject);
    }
    Q_EMIT completeChanged();
}

} // namespace opwright::gui
