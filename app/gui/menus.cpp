#include "menus.h"

#include "about_dialog.h"
#include "core/wording/wording.h"
#include "theme.h"
#include "widgets.h"

#include <QFileDialog>

namespace opwright::gui {

ViewMenu::ViewMenu(QWidget* parent) : QMenu(parent)
{
    QMap<QString, QString> names = languages();
    names[{}] = tr("The system's language");
    const Preferences settings = Engine::preferences();
    m_languages = addChoices("language", settings.language, names);
    addSeparator();
    const QActionGroup* themes =
        addChoices("theme", settings.theme,
                   {{{}, tr("The system's theme")}, {"light", tr("Light")}, {"dark", tr("Dark")}});
    addSeparator();
    addAction(tr("About Opwright…"), this, [parent] {
        (new AboutDialog(parent->window()))->open();
    })->setObjectName("showAbout");
    connect(themes, &QActionGroup::triggered, this,
            [](const QAction* action) { useTheme(action->objectName()); });
    connect(m_languages, &QActionGroup::triggered, this, [this](const QAction* action) {
        useLanguage(action->objectName());
        Q_EMIT languageChanged();
    });
}

QActionGroup* ViewMenu::addChoices(const QString& setting, const QString& chosen,
                                   const QMap<QString, QString>& titles)
{
    auto* group = new QActionGroup(this);
    for (const auto& [value, title] : titles.asKeyValueRange()) {
        QAction* action = group->addAction(addAction(title));
        action->setObjectName(value);
        action->setCheckable(true);
        action->setChecked(value == chosen);
    }
    connect(group, &QActionGroup::triggered, this, [this, setting](const QAction* action) {
        informOfFailure(parentWidget(),
                        [&] { Engine::savePreference(setting, action->objectName()); });
    });
    return group;
}

IdeMenu::IdeMenu(Engine engine, const QString& project, QWidget* parent)
    : QMenu(parent), m_engine(std::move(engine)), m_project(project)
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
    informOfFailure(parentWidget(), [&] {
        const IdeChange change = m_engine.ideChangeFor(ide, wanted, project);
        if (change.files.isEmpty())
            inform(parentWidget(), describe(change));
        else if (confirm(parentWidget(), describe(change), tr("&Apply")))
            Engine::apply(change);
    });
}

} // namespace opwright::gui
