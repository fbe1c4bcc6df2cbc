#pragma once

#include <QLabel>
#include <QWizard>

namespace opwright::gui {

/// The wizard's steps down its side, with those that are done ticked.
class StepBar : public QWidget {
    Q_OBJECT

public:
    /// `footer` goes at its bottom.
    StepBar(const QWizard& wizard, QWidget* footer);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showCurrentStep();

    const QWizard& m_wizard;
    QList<std::pair<QLabel*, QLabel*>> m_marksAndNames;
};

} // namespace opwright::gui
