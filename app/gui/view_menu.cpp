#include "view_menu.h"

#include "core/common/language.h"
#include "core/common/preferences.h"
#include "core/diagnosis/failure.h"
#include "widgets.h"

namespace opwright::gui {

ViewMenu::ViewMenu(QWidget* parent) : QMenu(parent)
{
    QMap<QString, QString> names = languages();
    names[{}] = tr("The system's language");
    const Preferences settings = loadPreferences();
    m_languages = addChoices("language", settings.language, names);
    addSeparator();
    const QActionGroup* themes =
        addChoices("theme", settings.theme,
                   {{{}, tr("The system's theme")}, {"light", tr("Light")}, {"dark", tr("Dark")}});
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
        try {
            savePreference(setting, action->objectName());
        } catch (const Failure& failure) {
            inform(parentWidget(), failure.finding.summary);
        }
    });
    return group;
}

} // namespace opwright::gui
