#include "result_page.h"

#include "app/gui/dialogs/log_dialog.h"
#include "app/gui/widgets/code_block.h"
#include "app/gui/widgets/progress_row.h"
#include "app/gui/widgets/status_row.h"
#include "core/base/files.h"
#include "core/wording/wheel_words.h"

namespace opwright::gui {

ResultPage::ResultPage(Flow& flow) : Page(flow)
{
    body().add(m_content);
    body().addStretch();
    m_log = addTool("showLog", tr("&Log"), [this] {
        (new LogDialog(m_flow.job.result().logFile, m_flow.job.plan().ops(), 0, window()))->open();
    });
    addTool("showReport", tr("&Report…"), [&flow] { flow.showReport(); });
    m_undo = addTool("undo", tr("&Undo…"), [&flow] {
        const Situation& common = flow.job.plan().common();
        flow.undoing.offerUndo(common.environment.python, common.request.project);
    });
    m_rest = addEndButton("installRest", Button::Look::Plain, [&flow] { flow.tryAgain(true); });
    m_rest->setText(tr("&Install the rest"));
    addEndButton("main", Button::Look::Accent, [this] { act(); });
}

void ResultPage::refresh()
{
    const JobRun& job = m_flow.job;
    if (!job.hasEnded())
        return;
    const JobResult& result = job.result();
    if (!job.undone().isEmpty()) {
        setHeading(result.installed ? tr("A part of the install is undone")
                                    : tr("The install is undone"),
                   job.undone(), Tone::Good);
        m_content->refill([] {});
    } else {
        const Tone tone = result.status == Status::Done        ? Tone::Good
                          : result.status == Status::Cancelled ? Tone::Off
                          : result.delivered                   ? Tone::Warning
                                                               : Tone::Error;
        setHeading(titleOf(job.plan(), result), outcomeOf(job.plan(), result), tone);
        m_content->refill([&] {
            if (result.status == Status::Done)
                m_content->add(proofsCard(result));
            addFindings();
            if (result.status != Status::Done)
                m_content->add(proofsCard(result));
            if (result.status == Status::Cancelled && !job.progress().isEmpty())
                addProgress();
            addNextSteps();
            addSentences(tr("What was passed over"), passedOverIn(result));
            addFiles();
        });
    }
    showEnding();
}

void ResultPage::addFindings()
{
    const JobResult& result = m_flow.job.result();
    // The advice of these findings is a button on this page.
    Findings findings = filtered(result.allFindings(), [](const Finding& finding) {
        return !finding.is(Cause::SomeOpsFailed) && !finding.is(Cause::Cancelled);
    });
    sortBySeverity(findings);
    Card* card = m_content->add(findingsCard(findings, m_flow.findingActions()));
    if (!m_flow.fixer.failure().isEmpty())
        card->add(fixFailureView(m_flow.fixer));
}

void ResultPage::addProgress()
{
    m_content->add(sectionHead(tr("How far it got")));
    Card* card = m_content->add(new Card);
    for (const OpProgress& op : m_flow.job.progress()) {
        const bool isBuilt = op.fraction >= 1;
        card->add(new ProgressRow(op.op))
            ->showState(isBuilt ? Tone::Good : Tone::Off,
                        op.files > 0 ? static_cast<double>(op.filesDone) / op.files : op.fraction,
                        isBuilt        ? tr("Built")
                        : op.files > 0 ? tr("%1 of %2 files").arg(op.filesDone).arg(op.files)
                                       : tr("Not begun"));
    }
}

void ResultPage::addNextSteps()
{
    const JobRun& job = m_flow.job;
    auto* card = named("nextSteps", new Card);
    for (const Fix& step : nextStepsOf(job.plan(), job.result())) {
        const QString sentence = titleInWizard(step);
        if (sentence.isEmpty())
            continue;
        Column* row = card->add((new Column({new Label(sentence)}, px::snug))->padded());
        if (!step.command.isEmpty() && !step.titleInWizard)
            row->add((new CodeBlock(step.command))->copyable());
    }
    if (card->layout()->count() > 0)
        m_content->add(sectionHead(tr("What to do next")));
    else
        card->hide();
    m_content->add(card);
    addSentences(tr("Corrections that the build needed"), textsOf(job.result().cures()));
    for (const PackageResult& each : job.result().packages) {
        if (each.patch.isEmpty())
            continue;
        m_content->add(sectionHead(tr("The corrections as a patch for its authors")));
        m_content->add((new CodeBlock(each.patch))->copyable());
    }
}

void ResultPage::addSentences(const QString& title, const QStringList& sentences)
{
    if (sentences.isEmpty())
        return;
    m_content->add(sectionHead(title));
    m_content->add(new Card(mapped(sentences, [](const QString& sentence) -> QWidget* {
        return (new Row({new Label(sentence)}))->padded();
    })));
}

void ResultPage::addFiles()
{
    const NamedValues wheels = filtered(wheelsOf(m_flow.job.result()),
                                        [](const auto& row) { return !row.second.isEmpty(); });
    if (wheels.isEmpty())
        return;
    m_content->add(sectionHead(tr("Wheels")));
    Card* card = m_content->add(named("wheels", new Card));
    for (const auto& [title, path] : wheels) {
        auto* name = new OneLine(fileNameOf(path), Type::Quiet);
        setPlainTip(name, shownPath(path));
        Button* open =
            link("openWheel", tr("Open folder"), [file = path] { openOnDesktop(parentOf(file)); });
        open->setAccessibleDescription(title);
        card->add((new Row)->add(name, 1)->add(open)->padded());
        open->setVisible(pathExists(path));
    }
}

void ResultPage::showEnding()
{
    const JobRun& job = m_flow.job;
    const JobResult& result = job.result();
    const bool isOver = result.delivered || !job.undone().isEmpty();
    m_log->setVisible(!result.logFile.isEmpty());
    m_undo->setVisible(result.installed && result.delivered);
    m_rest->setVisible(!isOver && (hasCause(result.allFindings(), Cause::SomeOpsFailed) ||
                                   hasCause(result.findings, Cause::SomePackagesFailed)));
    mainButton()->setText(isOver                               ? tr("Build &another")
                          : result.status == Status::Cancelled ? tr("Re&sume")
                          : !m_flow.fixesAfterJob().isEmpty()  ? tr("&Fix and continue")
                                                               : tr("&Try again"));
    if (m_flow.isWorking())
        setFocus();
    for (Button* button : {m_undo, m_rest, mainButton()})
        button->setEnabled(!m_flow.isWorking());
    setNote(m_flow.undoing.isBusy()    ? tr("Undoing…")
            : m_flow.fixer.isRunning() ? tr("A fix is being applied")
            : job.undone().isEmpty()   ? tr("It took %1").arg(durationText(qRound(job.seconds())))
                                       : QString());
}

void ResultPage::act()
{
    const JobRun& job = m_flow.job;
    if (job.result().delivered || !job.undone().isEmpty())
        m_flow.goTo(PageId::Environment);
    else if (const QList<Offer> fixes = m_flow.fixesAfterJob(); !fixes.isEmpty())
        m_flow.applyFixes(fixes, job.plan().changes);
    else
        m_flow.tryAgain(false);
}

} // namespace opwright::gui
