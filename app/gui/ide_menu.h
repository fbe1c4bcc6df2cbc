#pragma once

#include "core/ide/entries.h"

#include <QMenu>

namespace opwright::gui {

/// Adds Opwright to an IDE or removes it, after showing the change.
class IdeMenu : public QMenu {
    Q_OBJECT

public:
    /// Without a `project`, the user is asked for one where it is needed.
    IdeMenu(QString project, QWidget* parent);

private:
    void offerChange(Ide ide, bool wanted);

    QString m_project;
};

} // namespace opwright::gui
