#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "widgets.h"

#include <QCheckBox>
#include <QComboBox>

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

private:
    const SetupReport& shownReport() const;
    void showPart();
    void askWhereToSave();

    SetupReport m_whole;
    SetupReport m_redacted;
    QComboBox* m_part = new QComboBox;
    QPlainTextEdit* m_preview = textView("reportPreview", tr("Preview"));
    QCheckBox* m_redact = new QCheckBox;
    QLabel* m_status = plainLabel("reportStatus");
    Background m_work;
};

} // namespace opwright::gui
