#pragma once

#include "setup.h"
#include "widgets.h"

#include <QWizardPage>

namespace opwright::gui {

/// The pages' ids, in their order. The toolchain and the ops are passed over unless they are asked
/// for, or need a decision.
enum Step { Home, Goal, Toolchain, Ops, Review, Build, Result };

/// What every step has: a name, and a sentence on what it is for.
class Page : public QWizardPage {
    Q_OBJECT

public:
    Page(const QString& name, const QString& purpose);

Q_SIGNALS:
    void stepWanted(int step);
    void fixAllWanted();

protected:
    /// Below the heading.
    QVBoxLayout* body() const { return m_layout; }
    void setPurpose(const QString& purpose);
    /// Shows beside the heading what is being checked, for as long as that takes.
    void followChecks(const Setup& setup);
    /// Fix all, Check again and the ways to these steps. More can be added at its end.
    QHBoxLayout* addActions(Setup& setup, const QList<Step>& steps);

private:
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    QHBoxLayout* m_header = new QHBoxLayout;
    PathLabel* m_purpose = new PathLabel;
};

} // namespace opwright::gui
