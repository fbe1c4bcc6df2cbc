#include "explain_dialog.h"

#include <QBuffer>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScrollBar>
#include <QTextBlock>

namespace opwright::gui {
ExplainDialog::ExplainDialog(Engine engine, QString python, QWidget* parent)
    : Dialog(tr("Explain a log"), px::dialog, parent), m_engine(std::move(engine)),
      m_python(std::move(python)), m_findings(named("explanation", new MendableFindings(m_engine)))
{
    setAcceptDrops(true);
    m_text->setReadOnly(false);
    m_text->setAcceptDrops(false);
    m_text->setFixedHeight(px::logHeight);
    m_text->setPlaceholderText(
        tr("Paste the output of pip, a compiler or a run here, or drop a log file."));

    m_isFromHere->setText(tr("It is from the &environment %1, so fixes can be applied")
                              .arg(withoutShortcut(environmentName(m_python))));
    if (m_python.isEmpty())
        m_isFromHere->hide();
    for (QWidget* part : QWidgetList{m_text, m_isFromHere, m_headline, m_findings})
        body().add(part);
    body().addStretch();
    tools().add((new Button("openLog", tr("&Open a file…")))->does([this] {
        if (const QString path = QFileDialog::getOpenFileName(this); !path.isEmpty())
            useFile(path);
    }));
    addEnding(tr("Close"));
    m_text->setFocus();

    connect(m_text, &QPlainTextEdit::textChanged, this, [this] {
        m_file.clear();
        m_typingPause.start();
    });
    connect(m_isFromHere, &QCheckBox::toggled, this, &ExplainDialog::explain);
}

void ExplainDialog::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void ExplainDialog::dropEvent(QDropEvent* event)
{
    if (const QUrl url = event->mimeData()->urls().value(0); url.isLocalFile())
        useFile(url.toLocalFile());
    else
        m_text->setPlainText(event->mimeData()->text());
}

void ExplainDialog::useFile(const QString& path)
{
    // Not shown, as it can be far larger than an editor can hold.
    m_text->clear();
    m_text->setPlaceholderText(
        tr("Explaining %1. Paste here to explain something else.").arg(path));
    m_file = path;
    explain();
}

void ExplainDialog::explain()
{
    m_typingPause.stop();
    m_findings->showFindings({}, {});
    m_headline->say(tr("Reading…"));
    m_work.start(
        [this, file = m_file, text = m_text->toPlainText().toUtf8(), name = tr("The pasted text"),
         python = m_isFromHere->isChecked() ? m_python : QString()](const Background::Task& task) {
            QBuffer pasted;
            pasted.setData(text);
            pasted.open(QIODevice::ReadOnly);
            const Explanation explanation =
                file.isEmpty() ? m_engine.with(task.cancel).explain(pasted, name, python)
                               : m_engine.with(task.cancel).explainFile(file, python);
            task.deliver([this, explanation] { showExplanation(explanation); });
        },
        [this](const Finding& finding) {
            showExplanation({{.findings = m_engine.forThisHost({finding}), .lines = 1}});
        });
}

void ExplainDialog::showExplanation(const Explanation& explanation)
{
    const std::function jump = [this](const LogLine& line) { showLine(line.number); };
    m_headline->say(headlineOf(explanation.diagnosis));
    m_findings->showFindings(explanation.diagnosis.findings, explanation.situation,
                             m_file.isEmpty() ? jump : nullptr);
    if (!explanation.diagnosis.findings.isEmpty() && m_file.isEmpty())
        showLine(explanation.diagnosis.findings.first().evidence.number);
}

void ExplainDialog::showLine(int number)
{
    QTextEdit::ExtraSelection line{QTextCursor(m_text->document()->findBlockByNumber(number - 1))};
    line.format.setBackground(colourOf(Colour::WarningTint));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_text->setExtraSelections({line});
    // Scrolled, so that the cursor stays where the user is typing.
    m_text->verticalScrollBar()->setValue(number - 3);
}

} // namespace opwright::gui
