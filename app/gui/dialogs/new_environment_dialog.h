#pragma once

#include "app/gui/widgets/fields.h"
#include "dialog.h"

namespace opwright::gui {

/// Asks for a new environment's folder and Python. Nothing is made before the Check page.
class NewEnvironmentDialog : public Dialog {
    Q_OBJECT

public:
    NewEnvironmentDialog(const QString& folder, const QString& python, QWidget* parent);

    QString folder() const;
    /// A version or a path; empty lets Opwright choose.
    QString python() const { return m_python->value(); }

private:
    QString problem() const;

    QLineEdit* m_folder = textField("newFolder", tr("The new environment's folder"));
    Picker* m_python;
};

} // namespace opwright::gui
