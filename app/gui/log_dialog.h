#pragma once

#include "background.h"
#include "log_model.h"

#include <QDialog>

namespace opwright::gui {

/// A finished job's whole log, with the commands that the Build page leaves out.
class LogDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens at `line`, or at the end if that is 0.
    LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent);

private:
    LogModel m_model;
    Background m_reading;
};

} // namespace opwright::gui
