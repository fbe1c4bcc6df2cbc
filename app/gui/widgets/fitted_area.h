#pragma once

#include <QScrollArea>

namespace opwright::gui {

/// As tall as what it holds, and it scrolls where there is less room than that.
class FittedArea : public QScrollArea {
public:
    explicit FittedArea(QWidget* inside);

    /// It then keeps its height up to that part of the window's, and others have to give way.
    void claim(double share);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    double m_share = 0;
};

} // namespace opwright::gui
