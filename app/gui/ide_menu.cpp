#include "ide_menu.h"

#include "core/diagnosis/failure.h"
#include "widgets.h"

#include <QFileDialog>

namespace opwright::gui {

IdeMenu::IdeMenu(QString project, QWidget* parent) : QMenu(parent), m_project(std::move(project))
{
    const auto add = [this](const QString& title, Ide ide, bool wanted) {
        addAction(title, this, [=, this] { offerChange(ide, wanted); });
    };
    add(tr("Add Opwright to &PyCharm…"), Ide::Pycharm, true);
    add(tr("Add Opwright to a &VS Code project…"), Ide::Vscode, true);
    addSeparator();
    add(tr("Remove it from PyCharm…"), Ide::Pycharm, false);
    add(tr("Remove it from a VS Code project…"), Ide::Vscode, false);
}

void IdeMenu::offerChange(Ide ide, bool wanted)
{
    QString project = m_project;
    if (ide == Ide::Vscode && project.isEmpty()) {
        project = QFileDialog::getExistingDirectory(parentWidget(), tr("The project's folder"));
        if (project.isEmpty())
            return;
    }
    try {
        const QList<FileChange> changes = ideChanges(ide, wanted, project);
        const QString text = describeIdeChanges(ide, wanted, changes);
        if (changes.isEmpty())
            inform(parentWidget(), text);
        else if (confirm(parentWidget(), text, tr("&Apply")))
            applyIdeChanges(changes);
    } catch (const Failure& failure) {
        inform(parentWidget(), failure.finding.summary);
    }
}

} // namespace opwright::gui
