#include "explain_dialog.h"

#include "core/wording/wording.h"
#include "fix_dialog.h"
#include "theme.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScrollBar>
#include <QSplitter>
#include <QTextBlock>

namespace opwright::gui {
ExplainDialog::ExplainDialog(Engine engine, QString python, QWidget* parent)
    : Dialog(tr("Explain a log"), {860, 620}, parent), m_engine(std::move(engine)),
      m_python(std::move(python))
{
    setAcceptDrops(true);
    m_text->setReadOnly(false);
    m_text->setAcceptDrops(false);
    m_text->setTabChangesFocus(true);
    m_text->setPlaceholderText(
        tr("Paste the output of pip, a compiler or a run here, or drop a log file."));

    m_isFromHere->setObjectName("isFromHere");
    m_isFromHere->setText(
        tr("It is from the &environment '%1', so fixes can be applied")
            .arg(QString(platform::prefixOfPython(m_python).section('/', -2)).replace('&', "&&")));
    if (m_python.isEmpty())
        m_isFromHere->hide();

    auto* buttons = makeButtons();
    const QPushButton* open = buttons->addButton(tr("&Open a file…"), QDialogButtonBox::ResetRole);
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(m_text);
    panes->addWidget(m_findings);
    panes->setSizes({200, 400});
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(panes, 1);
    layout->addWidget(m_isFromHere);
    layout->addWidget(buttons);

    connect(m_text, &QPlainTextEdit::textChanged, this, [this] {
        m_file.clear();
        m_typingPause.start();
    });
    connect(m_isFromHere, &QCheckBox::toggled, this, &ExplainDialog::explain);
    connect(open, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getOpenFileName(this); !path.isEmpty())
            useFile(path);
    });
    connect(m_findings, &TextPanel::lineWanted, this, &ExplainDialog::showLine);
    connect(m_findings, &TextPanel::applyWanted, this, [this](const Offer& offer) {
        auto* dialog = new FixDialog(m_engine, {offer}, m_situation, this);
        connect(dialog, &QDialog::accepted, this, [this, title = textOf(offer.fix.title)] {
            m_findings->addHeading(tr("Applied: %1. Run your command again.").arg(title));
            Q_EMIT environmentChanged();
        });
        dialog->open();
    });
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
    m_findings->reset();
    m_findings->addParagraph(tr("Reading…"));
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
    m_situation = explanation.situation;
    m_findings->reset();
    m_findings->setLinksLines(m_file.isEmpty());
    if (const QString headline = headlineOf(explanation.diagnosis); !headline.isEmpty())
        m_findings->addHeading(headline);
    m_findings->addFindings(explanation.diagnosis.findings);
    if (!explanation.diagnosis.findings.isEmpty() && m_file.isEmpty())
        showLine(explanation.diagnosis.findings.first().evidence.number);
}

void ExplainDialog::showLine(int number)
{
    QTextEdit::ExtraSelection line{QTextCursor(m_text->document()->findBlockByNumber(number - 1))};
    QColor mark = colourOf(Tone::Caution);
    mark.setAlpha(50);
    line.format.setBackground(mark);
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_text->setExtraSelections({line});
    // Scrolled, so that the cursor stays where the user is typing.
    m_text->verticalScrollBar()->setValue(number - 3);
}

} // namespace opwright::gui
