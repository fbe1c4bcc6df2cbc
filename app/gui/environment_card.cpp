#include "environment_card.h"

#include "core/base/files.h"
#include "core/wording/wording.h"

#include <QFileInfo>

namespace opwright::gui {
namespace {

/// A project's name says more than ".venv".
QString titleOfCard(const Interpreter& row)
{
    const bool isGlobal = row.kind == "system" || row.kind == "registry" ||
                          (row.kind == "pyenv" && row.path.contains('/' + row.version + '/'));
    const QString folder = row.project.isEmpty() ? platform::prefixOfPython(row.path) : row.project;
    return isGlobal && row.project.isEmpty() ? "Python " + row.version : fileNameOf(folder);
}

std::pair<QString, Tone> stateOfCard(const Interpreter& row)
{
    if (const QString remark = remarkOn(row); !remark.isEmpty())
        return {remark, row.isWorthShowing() ? Tone::Caution : Tone::Quiet};
    if (!row.torch)
        return {EnvironmentCard::tr("It has no torch yet."), Tone::Quiet};
    if (row.nextTask() == Task::AddOps)
        return {EnvironmentCard::tr("The installed ops suit its torch."), Tone::Good};
    return {EnvironmentCard::tr("DeepSpeed's ops are not installed yet."), Tone::Quiet};
}

} // namespace

EnvironmentCard::EnvironmentCard(Interpreter environment) : m_environment(std::move(environment))
{
    const Interpreter& row = m_environment;
    setObjectName(row.path);
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

    auto* title = new PathLabel(titleOfCard(row));
    emphasise(title, 1.15);
    QStringList facts{wordFor(row.relevance),
                      "Python " + (row.version.isEmpty() ? "?" : row.version), torchText(row.torch),
                      row.kind};
    facts.removeAll(QString());
    auto* path = new PathLabel(shownPath(row.path));
    path->setForegroundRole(QPalette::PlaceholderText);
    const auto [state, tone] = stateOfCard(row);
    m_state->setText(state);
    m_sign->setTone(tone);
    setAccessibleName(title->text());
    setAccessibleDescription(facts.join(", ") + ". " + state);

    m_start = makeButton("start", wordFor(row.nextTask()), Action::Start);
    m_start->setAutoDefault(true);
    m_start->setMinimumWidth(110);
    emphasise(m_start, 1);
    setFocusProxy(m_start);
    auto* top = new QHBoxLayout;
    top->addWidget(title, 1);
    top->addWidget(m_start);
    if (std::ranges::any_of(row.installed,
                            [](const InstalledPackage& each) { return !each.ops.isEmpty(); }))
        top->addWidget(makeButton("test", tr("Test"), Action::Test));
    QPushButton* undo = makeButton("undoLast", tr("Undo…"), Action::Undo);
    undo->setEnabled(row.canUndo || row.hasOpenInstall);
    top->addWidget(undo);
    top->addWidget(makeButton("report", tr("Report…"), Action::Report));

    auto* stateRow = new QHBoxLayout;
    stateRow->setSpacing(6);
    stateRow->addWidget(m_sign);
    stateRow->addWidget(m_state, 1);
    top->setSpacing(6);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(path);
    layout->addWidget(plainLabel("facts", facts.join("  ·  ")));
    if (const QString installed = installedText(row); !installed.isEmpty())
        layout->addWidget(plainLabel("installed", tr("Installed: %1").arg(installed)));
    layout->addLayout(stateRow);
}

QPushButton* EnvironmentCard::makeButton(const QString& name, const QString& text, Action action)
{
    QPushButton* button = plainButton(name, text);
    button->setAccessibleName(text + ' ' + accessibleName());
    button->setAccessibleDescription(accessibleDescription());
    connect(button, &QPushButton::clicked, this, [this, action] { Q_EMIT chosen(action); });
    return button;
}

void EnvironmentCard::showProblem(const QString& problem)
{
    if (!m_environment.torch || !remarkOn(m_environment).isEmpty())
        return;
    m_state->setText(problem);
    m_sign->setTone(Tone::Bad);
    m_start->setText(wordFor(Task::Repair));
    m_start->setAccessibleName(m_start->text() + ' ' + accessibleName());
    m_start->setAccessibleDescription(problem);
}

} // namespace opwright::gui
