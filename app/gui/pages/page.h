#pragma once

#include "app/gui/flow.h"
#include "app/gui/widgets/fields.h"

namespace opwright::gui {

/// A heading, a body that scrolls, and a bar with at most one accent button. It exists only while
/// it is shown, so whatever must outlast it is the flow's.
class Page : public QWidget {
    Q_OBJECT

public:
    /// Shows it, with the focus.
    void enter();
    /// What Enter presses; null if there is none.
    virtual Button* mainButton() const { return m_main; }

protected:
    explicit Page(Flow& flow);

    /// Called whenever the flow has changed.
    virtual void refresh() {}

    void setHeading(const QString& title, const QString& subtitle, std::optional<Tone> tone = {});
    Column& body() const { return *m_body; }
    /// Adds a plain button at the left of the bar.
    Button* addTool(const QString& name, const QString& text, const std::function<void()>& action);
    void addBackButton(PageId step);
    Button* addEndButton(const QString& name, Button::Look look,
                         const std::function<void()>& action);
    /// What stands beside the last button, such as why it is disabled.
    void setNote(const QString& note);

    Flow& m_flow;

private:
    void showNotice();

    MarkIcon* m_mark = new MarkIcon(Tone::Waiting, px::largeMark);
    Label* m_title = named("title", new Label({}, Type::Title));
    Label* m_subtitle = named("subtitle", new Label);
    Column* m_notice = named("notice", new Column);
    Column* m_body = new Column;
    Row* m_tools = new Row;
    Label* m_note = named("note", new Label({}, Type::Quiet));
    Row* m_bar = new Row({m_tools});
    Button* m_main = nullptr;
};

} // namespace opwright::gui
