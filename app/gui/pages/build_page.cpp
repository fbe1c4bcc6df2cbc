#include "build_page.h"

#include "app/gui/widgets/fitted_area.h"

namespace opwright::gui {
namespace {

QString filesText(const OpProgress& op)
{
    const QString count =
        op.files > 1 ? BuildPage::tr("%1 of %2 files").arg(op.filesDone).arg(op.files) : QString();
    const QString left = op.secondsLeft > 0 && op.currentFile.isEmpty()
                             ? BuildPage::tr("about %1 left").arg(roughTime(op.secondsLeft))
                             : QString();
    return nonEmpty({count, op.currentFile, left}).join(" · ");
}

} // namespace

BuildPage::BuildPage(Flow& flow) : Page(flow), m_log(new LogView(flow.job.log(), tr("Live log")))
{
    body().add(m_total);
    // A long list scrolls by itself, so that the log stays in sight.
    body().add(new FittedArea(m_list), 1);
    body().add(m_problems);
    body().add(m_log, 1);
    m_problems->hide();
    m_stop = addEndButton("stop", Button::Look::Plain, [this] {
        m_flow.job.isRunning() ? m_flow.job.stop() : m_flow.goTo(PageId::Result);
    });
    connect(&flow.job, &JobRun::progressed, this, &BuildPage::refresh);
}

void BuildPage::refresh()
{
    const JobRun& job = m_flow.job;
    if (!job.hasStarted())
        return;
    const QList<OpProgress> ops = job.progress();
    if (!m_preparing || mapped(ops, &OpProgress::op) != m_listed)
        listRows(ops);
    for (qsizetype index = 0; index < ops.size(); ++index)
        showOp(*m_rows[index], ops[index]);
    showOtherRows();
    showHeading();
    showFindings();
}

void BuildPage::showHeading()
{
    const JobRun& job = m_flow.job;
    const QString time = durationText(qRound(job.seconds()));
    if (job.hasEnded()) {
        setHeading(tr("The job has ended"), tr("It took %1.").arg(time));
    } else if (job.isStopping()) {
        setHeading(tr("Stopping…"), tr("Opwright is putting the environment back as it was."));
    } else if (std::ranges::none_of(job.plan().packages, &PackagePlan::builds)) {
        setHeading(tr("Installing"),
                   tr("%1 so far. You can stop at any time, and what has been downloaded is kept.")
                       .arg(time));
    } else {
        setHeading(tr("Building · about %1 left").arg(roughTime(job.timeLeft().seconds())),
                   tr("%1 so far. You can stop at any time, and what has been compiled is kept.")
                       .arg(time));
    }
    const bool isDone = job.hasEnded() && job.result().delivered;
    m_total->setFraction(isDone ? 1 : job.timeLeft().fraction(),
                         isDone ? Colour::Good : Colour::Fill);
    m_stop->setText(job.hasEnded() ? tr("Show the &result") : tr("&Stop"));
    m_stop->setEnabled(!job.isStopping());
    setNote(job.isStopping() ? tr("It is being stopped") : QString());
}

void BuildPage::listRows(const QList<OpProgress>& ops)
{
    const Plan& plan = m_flow.job.plan();
    m_listed = mapped(ops, &OpProgress::op);
    m_log->setOps(m_listed);
    m_rows.clear();
    m_list->refill([&] {
        Card* card = m_list->add(new Card);
        m_preparing = card->add(named("preparing", new ProgressRow(tr("Prepare"))));
        for (const OpProgress& op : ops) {
            const PackagePlan* own = firstWhere(
                plan.packages, [&](const PackagePlan& each) { return each.name() == op.package; });
            const bool namesPackage = plan.packages.size() > 1 && own->package.choosesOps();
            m_rows << card->add(named(
                "op " + op.op,
                new ProgressRow(namesPackage ? QString(own->title() + " · " + op.op) : op.op)));
        }
        m_finishing = card->add(
            named("finishing", new ProgressRow(plan.common().installs() ? tr("Install and test")
                                                                        : tr("Write the wheel"))));
    });
}

void BuildPage::showOp(ProgressRow& row, const OpProgress& progress) const
{
    const JobRun& job = m_flow.job;
    const OpResult* result = firstWhere(job.ops(), [&](const OpResult& each) {
        return each.name == progress.op && each.package == progress.package;
    });
    const bool isCached = progress.files > 0 && progress.filesCached == progress.files;
    const bool isCompiled = progress.fraction >= 1;
    if (result && result->state != OpState::Built)
        row.showState(toneOf(result->state), 1,
                      result->hasFailed()             ? tr("Failed")
                      : result->state == OpState::Ran ? tr("Ran, and matches plain torch")
                                                      : tr("Loads"));
    else if (result || isCompiled)
        row.showState(Tone::Good, 1, isCached ? tr("From the cache") : tr("Built"));
    else if (job.hasEnded())
        row.showState(Tone::Off, progress.fraction, {});
    else if (progress.fraction > 0 || !progress.currentFile.isEmpty())
        row.showState(Tone::Busy, progress.fraction, filesText(progress));
    else
        row.showState(Tone::Waiting, 0, {});
}

void BuildPage::showOtherRows() const
{
    const JobRun& job = m_flow.job;
    const auto [bytes, total] = job.download();
    const QString stage =
        nonEmpty({bytes > 0 ? downloadedText(bytes, total) : QString(), textOf(job.stage())})
            .join(" · ");
    const double arrived = total > 0 ? static_cast<double>(bytes) / static_cast<double>(total) : 0;
    const bool isDelivered = job.hasEnded() && job.result().delivered;
    const Tone unfinished = job.isRunning()                            ? Tone::Busy
                            : job.result().status == Status::Cancelled ? Tone::Off
                                                                       : Tone::Error;
    if (job.hasBegunBuilding() || isDelivered)
        m_preparing->showState(Tone::Good, 1, tr("Done"));
    else
        m_preparing->showState(unfinished, arrived, stage);
    if (isDelivered)
        m_finishing->showState(Tone::Good, 1, tr("Done"));
    else if (job.hasBegunInstalling())
        m_finishing->showState(unfinished, job.stage().is(Say::RunningOpsOf) ? 0.5 : 0, stage);
    else
        m_finishing->showState(job.isRunning() ? Tone::Waiting : Tone::Off, 0, {});
}

void BuildPage::showFindings()
{
    Findings found;
    for (const OpResult& op : m_flow.job.ops())
        addMissing(found, errorsAmong(op.findings), op.name);
    if (found == std::exchange(m_found, found))
        return;
    for (Finding& finding : found) {
        finding.evidence.number = m_flow.job.log().lastLineWith(finding.evidence.text);
        finding.followOns.clear();
    }
    // The fixes come on the next page, where they can be applied.
    const FindingActions actions{
        .showLine = [this](const LogLine& line) { m_log->showLine(line.number); },
        .showsFixes = false};
    m_problems->refill([&] { m_problems->add(findingsCard(found, actions)); });
}

} // namespace opwright::gui
