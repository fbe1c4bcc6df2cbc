#pragma once

#include "app/gui/widgets/log_view.h"
#include "dialog.h"

namespace opwright::gui {

class LogDialog : public Dialog {
    Q_OBJECT

public:
    /// A finished job's whole log, with the commands that the Build page leaves out. It opens at
    /// `line`, or else at the first error or the end.
    LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent);
    /// A log that is still being written.
    LogDialog(LogModel& model, QWidget* parent);

private:
    LogView* addView(LogModel& model);

    Background m_reading;
};

} // namespace opwright::gui
