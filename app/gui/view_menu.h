#pragma once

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

} // namespace opwright::gui
