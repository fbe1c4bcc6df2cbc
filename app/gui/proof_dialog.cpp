#include "proof_dialog.h"

#include "core/wording/wording.h"
#include "fix_dialog.h"
#include "table.h"

namespace opwright::gui {

ProofDialog::ProofDialog(const Engine& engine, const QString& python, QWidget* parent)
    : Dialog(tr("Test the installed ops"), {780, 460}, parent)
{
    QLabel* headline = plainLabel("proofHeadline", tr("Running the installed ops…"));
    emphasise(headline, 1.15);
    auto* progress = new QProgressBar;
    progress->setRange(0, 0);
    auto* table = new ResultTable;
    table->hide();
    auto* details = new TextPanel("proofDetails", tr("Problems"));
    details->setPlaceholderText(tr("No problems so far."));
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QWidgetList{headline, new PathLabel(shownPath(python)), progress, table,
                                       details, makeButtons()})
        layout->addWidget(widget);

    connect(details, &TextPanel::applyWanted, this, [this, engine](const Offer& offer) {
        auto* dialog = new FixDialog(engine, {offer}, m_situation, this);
        connect(dialog, &QDialog::accepted, this, &QDialog::accept);
        dialog->open();
    });
    const auto show = [=](const JobResult& result) {
        progress->hide();
        headline->setText(headlineOf(result));
        table->showResults(result.ops());
        details->setPlaceholderText(tr("No problems."));
        details->addFindings(result.allFindings());
    };
    m_work.start(
        [=, this](const Background::Task& task) {
            const JobResult result = engine.with(task.cancel).verify(python, std::nullopt);
            Situation situation; // Only a fix needs it.
            if (!result.allFindings().isEmpty())
                failureOf([&] {
                    situation = engine.with(task.cancel).assess({.python = python}).common();
                });
            task.deliver([=, this] {
                m_situation = situation;
                show(result);
            });
        },
        [show](const Finding& finding) { show({.findings = {finding}}); });
}

} // namespace opwright::gui
