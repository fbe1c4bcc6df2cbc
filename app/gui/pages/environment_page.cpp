#include "environment_page.h"

#include "app/gui/widgets/status_row.h"
#include "core/base/files.h"
#include "environment_card.h"

#include <QFileDialog>

namespace opwright::gui {

EnvironmentPage::EnvironmentPage(Flow& flow) : Page(flow)
{
    setHeading(tr("Where should it go?"),
               tr("Opwright builds DeepSpeed and other torch extensions for this machine, and "
                  "tests that they work."));
    m_unfold->setCheckable(true);
    QWidget* field = makePathField();
    Button* other = foldLink("otherPython", tr("Use another Python"), field);
    connect(other, &Button::clicked, m_path, qOverload<>(&QWidget::setFocus));
    body().add(m_tiles);
    body().add(sectionHead(tr("Your environments"), {other}));
    body().add(field);
    body().add(m_cards);
    body().add(m_unfold);
    body().addStretch();
    addTool("openProject", tr("&Open a project…"), [this] {
        m_flow.openProject(QFileDialog::getExistingDirectory(window(), tr("The project's folder")));
    });
    addTool("makeNew", tr("&New environment…"), [this] { m_flow.makeEnvironment({}); });
}

QWidget* EnvironmentPage::makePathField()
{
    connect(m_path, &QLineEdit::textEdited, this, [this] { refuse({}); });
    // Queued, so that the key does not reach the next page.
    connect(m_path, &QLineEdit::returnPressed, this, &EnvironmentPage::usePath,
            Qt::QueuedConnection);
    Button* use = (new Button("usePath", tr("Use it")))->does([this] { usePath(); });
    return new Column({withBrowseButton(m_path, PathKind::Folder)->add(use), m_pathProblem},
                      px::snug);
}

void EnvironmentPage::refuse(const QString& reason)
{
    m_pathProblem->refill([&] {
        if (!reason.isEmpty())
            m_pathProblem->add(besideIcon(new MarkIcon(Tone::Error), new Label(reason)));
    });
    m_path->setAccessibleDescription(reason);
}

void EnvironmentPage::usePath()
{
    // Windows copies a path with quotes around it.
    const QString typed = m_path->text().trimmed().remove(QRegularExpression(R"(^"|"$)"));
    const QString path = absolutePath(typed);
    const PathMeaning meaning = Engine::meaningOf(path);
    if (typed.isEmpty())
        refuse(tr("Type a path, or browse for one."));
    else if (!pathExists(path))
        refuse(tr("There is no file or folder at %1.").arg(shownPath(path)));
    else if (meaning == PathMeaning::Log && !isProgram(path))
        refuse(tr("%1 is not a Python interpreter.").arg(fileNameOf(path)));
    else
        m_flow.usePath(path, meaning == PathMeaning::Log ? PathMeaning::Environment : meaning);
}

Button* EnvironmentPage::mainButton() const
{
    return filtered(m_cards->findChildren<Button*>("start"), &QWidget::isVisible).value(0);
}

void EnvironmentPage::refresh()
{
    showTiles();
    showCards();
    m_cards->setEnabled(!m_flow.isWorking());
    setNote(m_flow.undoing.isBusy() ? tr("Undoing…")
                                    : tr("Or drop a folder, a log or a wheel anywhere"));
}

void EnvironmentPage::showTiles()
{
    const Discovery& found = m_flow.discovery;
    const Interpreter first = found.environments().value(0);
    // The toolkit and the driver are judged for the environment that comes first.
    const QList<StatusRow> rows = machineRows(found.machine().value_or(Machine()),
                                              first.isWorthShowing() ? first.torch : std::nullopt);
    m_tiles->refill([&] {
        Row* tiles = m_tiles->add(new Row);
        for (const StatusRow& row : rows) {
            tiles->add(
                found.machine()
                    ? statusTile(row, toneOf(row.mark))
                    : statusTile({.title = row.title, .value = tr("Looking…"), .detail = " "},
                                 Tone::Busy),
                1);
        }
    });
}

void EnvironmentPage::showCards()
{
    const Discovery& found = m_flow.discovery;
    const QList<Interpreter> usable = filtered(found.environments(), &Interpreter::isWorthShowing);
    const QString bare = found.bareProject();
    m_cards->refill([&] {
        if (const Findings& findings = found.aboutProject(); !findings.isEmpty())
            m_cards->add(findingsCard(findings, m_flow.findingActions()));
        bool isFirst = bare.isEmpty() && !usable.isEmpty();
        if (!bare.isEmpty())
            m_cards->add(bareProjectCard(m_flow, bare));
        else if (usable.isEmpty() && !found.isScanning())
            m_cards->add(firstEnvironmentCard(m_flow));
        for (const Interpreter& row : m_unfold->isChecked() ? found.environments() : usable)
            m_cards->add(environmentCard(m_flow, row, std::exchange(isFirst, false)));
        if (found.isScanning())
            m_cards->add(named(
                "scanning", besideIcon(new MarkIcon(Tone::Busy),
                                       new Label(tr("Looking for environments…"), Type::Quiet))));
    });
    const qsizetype folded = found.environments().size() - usable.size();
    m_unfold->setText(m_unfold->isChecked()
                          ? tr("Hide those without a working torch")
                          : tr("Show %1 more without a working torch").arg(folded));
    m_unfold->setVisible(folded > 0);
}

} // namespace opwright::gui
