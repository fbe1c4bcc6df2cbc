#include "report_dialog.h"

#include "app/gui/widgets/report_view.h"
#include "core/base/files.h"
#include "core/report/markup.h"
#include "core/report/report_file.h"

#include <QFileDialog>

namespace opwright::gui {

ReportDialog::ReportDialog(const Engine& engine, const Subject& subject, QWidget* parent)
    : Dialog(tr("Setup report"), px::dialog, parent)
{
    m_redact->setFont(fontOf(Type::Quiet));
    m_status->say(tr("Nothing is uploaded."));
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_blocks->add(
        besideIcon(new MarkIcon(Tone::Busy),
                   new Label(tr("Looking at this machine, and running the installed ops…"))));
    body().add(m_blocks);
    body().addStretch();
    addAboveButtons((new Row({m_redact}))->add(m_status, 1));
    addButtons();
    addEnding(tr("Close"));
    connect(m_redact, &QCheckBox::toggled, this, &ReportDialog::showReport);
    m_work.start(
        [=, this](const Background::Task& task) {
            const SetupReport whole =
                engine.with(task.cancel).report(subject(engine.with(task.cancel)));
            task.deliver([=, this, hidden = engine.redacted(whole)] {
                m_whole = whole;
                m_redacted = hidden;
                tools().setEnabled(true);
                showReport();
            });
        },
        [this](const Finding& finding) {
            m_blocks->refill([&] { m_blocks->add(new Label(summaryOf(finding))); });
        });
}

void ReportDialog::addButtons()
{
    tools().add(new OneLine(tr("Save as"), Type::Quiet));
    for (const auto& [ending, title] : NamedValues{{"html", tr("Web page")},
                                                   {"md", "Markdown"},
                                                   {"json", "JSON"},
                                                   {"zip", tr("Zip with logs")}}) {
        auto* button = new Button("save " + ending, title);
        button->setAccessibleName(tr("Save as") + ' ' + title);
        tools().add(button->does([this, suffix = ending, form = title] {
            QFileDialog picker(this, tr("Save the report"), "setup-report." + suffix,
                               form + " (*." + suffix + ')');
            picker.setAcceptMode(QFileDialog::AcceptSave);
            picker.setDefaultSuffix(suffix);
            if (picker.exec() == QDialog::Accepted)
                save(picker.selectedFiles().value(0));
        }));
    }
    tools().add(copyButton("copyReport", tr("&Copy"), Button::Look::Plain,
                           [this] { return markdownOf(shownReport().data); }));
    tools().add((new Button("compare", tr("Compare &with…")))->does([this] {
        const QString path = QFileDialog::getOpenFileName(
            this, tr("The other report"), {}, tr("Setup reports") + " (*.html *.json *.zip)");
        if (!path.isEmpty())
            compareWith(path);
    }));
    tools().setEnabled(false);
}

const SetupReport& ReportDialog::shownReport() const
{
    return m_redact->isChecked() ? m_redacted : m_whole;
}

void ReportDialog::showReport()
{
    const SetupReport& report = shownReport();
    if (report.data.isEmpty())
        return;
    m_blocks->refill([&] {
        for (const ReportBlock& block : outlineOf(report.data))
            m_blocks->add(reportBlockView(block));
        if (!report.logs.isEmpty())
            m_blocks->add(sectionHead(tr("The logs, which only the zip has")));
        for (const auto& [name, text] : report.logs.asKeyValueRange()) {
            m_blocks->add(
                link("log " + name, withoutShortcut(name), [this, title = name, log = text] {
                    auto* dialog = new Dialog(title, px::smallDialog, this);
                    dialog->body().add(textView("reportLog", title), 1)->setPlainText(log);
                    dialog->addEnding(tr("Close"));
                    dialog->open();
                }));
        }
    });
}

void ReportDialog::compareWith(const QString& path)
{
    QList<ReportBlock> blocks;
    if (const auto failure = failureOf([&] {
            blocks = outlineOfComparison(shownReport().data, loadReport(path),
                                         {tr("This setup"), fileNameOf(path)});
        })) {
        m_status->say(summaryOf(failure->finding));
        return;
    }
    m_blocks->refill([&] {
        for (const ReportBlock& block : blocks)
            m_blocks->add(reportBlockView(block));
        m_blocks->add(link("backToReport", tr("Back to the report"), [this] { showReport(); }));
    });
}

void ReportDialog::save(const QString& path)
{
    const auto failure = failureOf([&] { saveReport(shownReport(), path); });
    m_status->say(failure ? summaryOf(failure->finding) : tr("Saved as %1.").arg(fileNameOf(path)));
    if (failure)
        return;
    delete findChild<Button*>("openSaved");
    static_cast<Row*>(m_status->parentWidget())->add(link("openSaved", tr("Open"), [path] {
        openOnDesktop(path);
    }));
}

} // namespace opwright::gui
