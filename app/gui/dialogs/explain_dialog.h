#pragma once

#include "app/gui/widgets/fields.h"
#include "app/gui/widgets/mendable_findings.h"
#include "dialog.h"

namespace opwright::gui {

/// "Explain a log": pasted, opened or dropped.
class ExplainDialog : public Dialog {
    Q_OBJECT

public:
    /// `python` is the wizard's chosen environment, or empty.
    ExplainDialog(Engine engine, QString python, QWidget* parent);

    void useFile(const QString& path);
    MendableFindings& findings() const { return *m_findings; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void explain();
    void showExplanation(const Explanation& explanation);
    void showLine(int number);

    Engine m_engine;
    QString m_python;
    QString m_file; ///< Empty while the text is what was pasted.
    QPlainTextEdit* m_text = textView("pastedLog", tr("The log to explain"));
    QCheckBox* m_isFromHere = checkBox("isFromHere", {}, false);
    Label* m_headline = named("diagnosis", new Label({}, Type::Strong));
    MendableFindings* m_findings;
    TypingPause m_typingPause{[this] { explain(); }};
    Background m_work;
};

} // namespace opwright::gui
