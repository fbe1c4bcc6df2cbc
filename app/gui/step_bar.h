#pragma once

#include "setup.h"

#include <QLabel>
#include <QWizard>

namespace opwright::gui {

/// The wizard's steps down its side, with a tick for each that has succeeded.
class StepBar : public QWidget {
    Q_OBJECT

public:
    /// `footer` goes at its bottom.
    StepBar(const QWizard& wizard, const Setup& setup, QWidget* footer);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showCurrentStep();

    const QWizard& m_wizard;
    const Setup& m_setup;
    QList<std::pair<QLabel*, QLabel*>> m_marksAndNames;
};

} // namespace opwright::gui
