#pragma once

#include "app/gui/state/background.h"
#include "app/gui/widgets/fields.h"
#include "core/engine/engine.h"
#include "dialog.h"

namespace opwright::gui {

/// Shows the setup report and its logs as they would be saved.
class ReportDialog : public Dialog {
    Q_OBJECT

public:
    /// The subject is worked out, and so this is called in the background.
    using Subject = std::function<ReportSubject(const Engine&)>;

    ReportDialog(const Engine& engine, const Subject& subject, QWidget* parent);

    /// In the form that the name's ending asks for.
    void save(const QString& path);
    /// Shows how this setup differs from that of a saved report.
    void compareWith(const QString& path);

private:
    void addButtons();
    const SetupReport& shownReport() const;
    void showReport();

    SetupReport m_whole;
    SetupReport m_redacted;
    QCheckBox* m_redact = checkBox(
        "redact", tr("&Hide my home folder, user and host names, tokens and passwords"), true);
    Label* m_status = named("reportStatus", new Label({}, Type::Quiet));
    Column* m_blocks = named("reportPreview", new Column);
    Background m_work;
};

} // namespace opwright::gui
