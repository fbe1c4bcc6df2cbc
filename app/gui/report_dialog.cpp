#include "report_dialog.h"

#include "core/base/text.h"
#include "core/report/markup.h"
#include "core/report/report_file.h"
#include "core/wording/wording.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QPushButton>

namespace opwright::gui {
ReportDialog::ReportDialog(const Engine& engine, const Subject& subject, QWidget* parent)
    : Dialog(tr("Setup report"), {860, 620}, parent)
{
    m_part->setAccessibleName(tr("Part of the report"));
    m_part->addItem(tr("The report"));
    m_preview->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_preview->setPlaceholderText(tr("Looking at this machine, and running the installed ops…"));
    m_redact->setObjectName("redact");
    m_redact->setText(tr("&Hide my home folder, user and host names, tokens and passwords"));
    m_redact->setChecked(true);
    m_status->setText(tr("Nothing is uploaded. Only the zip bundle includes the logs."));

    auto* buttons = makeButtons();
    QPushButton* copy = buttons->addButton(tr("Copy as &Markdown"), QDialogButtonBox::ActionRole);
    QPushButton* saveAs = buttons->addButton(tr("&Save…"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyReport");
    copy->setEnabled(false);
    saveAs->setEnabled(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_part);
    layout->addWidget(m_preview, 1);
    layout->addWidget(m_redact);
    layout->addWidget(m_status);
    layout->addWidget(buttons);

    connect(m_redact, &QCheckBox::toggled, this, &ReportDialog::showPart);
    connect(m_part, &QComboBox::currentIndexChanged, this, &ReportDialog::showPart);
    connect(saveAs, &QPushButton::clicked, this, &ReportDialog::askWhereToSave);
    connect(copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(markdownOf(shownReport().data));
        m_status->setText(tr("Copied."));
    });
    m_work.start(
        [=, this](const Background::Task& task) {
            const SetupReport whole =
                engine.with(task.cancel).report(subject(engine.with(task.cancel)));
            task.deliver([=, this, hidden = engine.redacted(whole)] {
                m_whole = whole;
                m_redacted = hidden;
                m_part->addItems(whole.logs.keys());
                copy->setEnabled(true);
                saveAs->setEnabled(true);
                showPart();
            });
        },
        [this](const Finding& finding) { m_preview->setPlainText(summaryOf(finding)); });
}

const SetupReport& ReportDialog::shownReport() const
{
    return m_redact->isChecked() ? m_redacted : m_whole;
}

void ReportDialog::showPart()
{
    const SetupReport& report = shownReport();
    if (!report.data.isEmpty())
        m_preview->setPlainText(m_part->currentIndex() == 0 ? markdownOf(report.data)
                                                            : report.logs[m_part->currentText()]);
}

void ReportDialog::askWhereToSave()
{
    QFileDialog picker(this, tr("Save the report"), "deepspeed-setup");
    picker.setAcceptMode(QFileDialog::AcceptSave);
    picker.setNameFilters({tr("Web page (*.html)"), tr("Markdown (*.md)"), tr("JSON (*.json)"),
                           tr("Bundle with logs (*.zip)")});
    picker.setDefaultSuffix("html");
    connect(&picker, &QFileDialog::filterSelected, &picker, [&](const QString& filter) {
        picker.setDefaultSuffix(captured(filter, R"(\*\.(\w+))"));
    });
    if (picker.exec() == QDialog::Accepted)
        save(picker.selectedFiles().value(0));
}

void ReportDialog::save(const QString& path)
{
    const auto failure = failureOf([&] { saveReport(shownReport(), path); });
    m_status->setText(failure ? summaryOf(failure->finding) : tr("Saved as %1.").arg(path));
}

} // namespace opwright::gui
