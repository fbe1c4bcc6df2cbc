#pragma once

#include "page.h"

namespace opwright::gui {

/// The theme, the language, the jobs, the storage, and Opwright's entries in IDEs.
class SettingsPage : public Page {
    Q_OBJECT

public:
    explicit SettingsPage(Flow& flow);

private:
    /// It is saved as soon as it is chosen, and then `use` is called with it.
    QWidget* setting(const QString& name, const QString& title, const Picker::Entries& entries,
                     const QString& chosen, const std::function<void(const QString&)>& use);
    QWidget* wheelPlacesRow(const QStringList& places);
    QWidget* ideRow(Ide ide, const QString& name, const QString& purpose);
    void refresh() override;
    void measureCache();

    Label* m_usage = named("cacheUsage", new Label(tr("Measuring…")));
    Button* m_empty = new Button("emptyCache", tr("&Empty it…"));
    QString m_folder;
    Background m_measuring;
};

} // namespace opwright::gui
