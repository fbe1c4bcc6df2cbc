#pragma once

#include "flow.h"

namespace opwright::gui {

class Page;

/// The window: the side bar, and the page of the step that the flow is at.
class Wizard : public QWidget {
    Q_OBJECT

public:
    /// With `python` it opens on that environment's packages. `project`'s is listed first.
    explicit Wizard(const QString& python = {}, const QString& project = {});
    ~Wizard() override;

    PageId step() const { return m_flow.step(); }
    Page* page() const { return m_page; }
    const Flow& flow() const { return m_flow; }

protected:
    /// While a job runs, this asks first, and the window closes once the job has stopped.
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void showSideBar();
    void showPage();
    void showTitle();

    Flow m_flow;
    QHBoxLayout* m_layout = new QHBoxLayout(this);
    QWidget* m_sideBar = nullptr;
    Page* m_page = nullptr;
    bool m_isClosing = false;
};

} // namespace opwright::gui
