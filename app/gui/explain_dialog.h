#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "text_panel.h"
#include "widgets.h"

#include <QCheckBox>

namespace opwright::gui {

/// "Explain a log": pasted, opened or dropped.
class ExplainDialog : public Dialog {
    Q_OBJECT

public:
    /// `python` is the wizard's chosen environment, or empty.
    ExplainDialog(Engine engine, QString python, QWidget* parent);

    void useFile(const QString& path);

Q_SIGNALS:
    void environmentChanged();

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
    Situation m_situation;
    QPlainTextEdit* m_text = textView("pastedLog", tr("The log to explain"));
    QCheckBox* m_isFromHere = new QCheckBox;
    TextPanel* m_findings = new TextPanel("explanation", tr("Explanation"));
    TypingPause m_typingPause{[this] { explain(); }};
    Background m_work;
};

} // namespace opwright::gui
