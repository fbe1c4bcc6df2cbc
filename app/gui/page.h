#pragma once

#include <QBoxLayout>
#include <QWizardPage>

namespace opwright::gui {

/// What every step has: a name, and a sentence on what it is for.
class Page : public QWizardPage {
public:
    Page(const QString& name, const QString& purpose);

protected:
    /// Below the heading.
    QVBoxLayout* body() const { return m_layout; }

private:
    QVBoxLayout* m_layout = new QVBoxLayout(this);
};

} // namespace opwright::gui
