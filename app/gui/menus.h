#pragma once

#include "core/engine/engine.h"

#include <QActionGroup>
#include <QMenu>

namespace opwright::gui {

/// Switches the language and the theme, and remembers both.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    explicit ViewMenu(QWidget* parent);

    void setLanguagesEnabled(bool enabled) { m_languages->setEnabled(enabled); }

Q_SIGNALS:
    void languageChanged();

private:
    QActionGroup* addChoices(const QString& setting, const QString& chosen,
                             const QMap<QString, QString>& titles);

    QActionGroup* m_languages;
};

/// Adds Opwright to an IDE or removes it, after showing the change.
class IdeMenu : public QMenu {
    Q_OBJECT

public:
    /// `project` must outlive it. While that is empty, the user is asked for one where it is
    /// needed.
    IdeMenu(Engine engine, const QString& project, QWidget* parent);

private:
    void offerChange(Ide ide, bool wanted);

    Engine m_engine;
    const QString& m_project;
};

} // namespace opwright::gui
