#pragma once

#include "app/gui/state/setup.h"
#include "app/gui/widgets/fields.h"
#include "dialog.h"

namespace opwright::gui {

/// The choices that Opwright makes unless it is told otherwise. Only what the user changes here is
/// changed in the request.
class OptionsDialog : public Dialog {
    Q_OBJECT

public:
    /// `machine` is what the first page has found. The field for `subject` gets the focus.
    OptionsDialog(Setup& setup, const Machine& machine, std::optional<Subject> subject,
                  QWidget* parent);

private:
    using Setter = std::function<void(Request&, const QString&)>;

    void addTools(Column& column, const Machine& machine);
    void addBuild(Column& column);
    void addPackages(Column& column);
    void addWheels(Column& column);
    void addRelease(Column& column, const Package& package);
    void addProject(Column& column);
    void addPicker(Column& column, const QString& title, Picker* picker, const Setter& set);
    void addField(Column& column, const QString& title, QLineEdit* field, const QString& text,
                  const Setter& set, std::optional<PathKind> kind = {});
    void addSwitch(Column& column, QCheckBox* box, const std::function<void(Request&, bool)>& set);
    void apply();

    Setup& m_setup;
    Request m_request;
    /// Each gives the edit for its field, which is empty if the field is as it was.
    QList<std::function<Setup::Edit()>> m_edits;
};

} // namespace opwright::gui
