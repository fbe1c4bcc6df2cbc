#include "history_page.h"

#include "app/gui/dialogs/log_dialog.h"
#include "core/base/files.h"
#include "core/wording/answer_words.h"

namespace opwright::gui {

HistoryPage::HistoryPage(Flow& flow) : Page(flow)
{
    setHeading(flow.historyOf.isEmpty() ? tr("History")
                                        : tr("History of %1").arg(environmentName(flow.historyOf)),
               tr("Each job of the wizard and the command line. The last change to an "
                  "environment can be undone."));
    body().add(m_list);
    body().addStretch();
    addBackButton(PageId::Environment);
    connect(&flow.undoing, &Undoing::undone, this, &HistoryPage::load);
    connect(&flow.job, &JobRun::finished, this, &HistoryPage::load);
    load();
}

void HistoryPage::load()
{
    m_reading.start(
        [this, engine = m_flow.engine, python = m_flow.historyOf](const Background::Task& task) {
            const QList<JobRecord> records = filtered(engine.history(), [&](const JobRecord& each) {
                return python.isEmpty() || parentOf(each.python) == parentOf(python);
            });
            task.deliver([this, records] {
                m_records = records;
                refresh();
            });
        },
        [this](const Finding& finding) { m_flow.tell({.findings = {finding}}); });
}

void HistoryPage::refresh()
{
    setNote(m_flow.undoing.isBusy() ? tr("Undoing…")
            : m_flow.isWorking()    ? tr("Nothing can be undone while a job or a fix is running")
                                    : QString());
    if (!m_records)
        return;
    m_list->refill([this] {
        Card* card = m_list->add(new Card);
        for (const JobRecord& record : m_records->mid(0, m_shown))
            card->add(rowFor(record));
        if (m_records->isEmpty())
            card->add(
                (new Row({new Label(tr("Nothing has been built yet."), Type::Quiet)}))->padded());
        if (m_records->size() > m_shown) {
            m_list->add(link("earlier", tr("Show earlier jobs"), [this] {
                m_shown += jobsAtOnce;
                refresh();
            }));
        }
    });
}

QWidget* HistoryPage::rowFor(const JobRecord& record)
{
    const QString what = titleOf(record);
    const Tone tone = toneOf(markOf(record));
    const QString state = outcomeOf(record);
    const QStringList facts{record.started.toLocalTime().toString("yyyy-MM-dd HH:mm"),
                            durationText(record.seconds)};
    auto* words = new Column(
        {new Row({new OneLine(what, Type::Strong), new Chip(state, tone), nullptr}, px::snug),
         new OneLine(facts.join(" · "), Type::Quiet),
         new Label(tone == Tone::Error ? record.cause : QString(), Type::Quiet)},
        px::tight);
    Row* row = besideIcon(new MarkIcon(tone), words)->padded();
    const auto add = [&](const QString& name, const QString& text,
                         const std::function<void()>& act) {
        Button* button = (new Button(name, text))->does(act);
        button->setAccessibleDescription(what);
        row->add(button);
        return button;
    };
    if (record.canUndo)
        add("undo", tr("Undo…"), [this, record] {
            m_flow.undoing.offerUndo(record.python, record.project);
        })->setEnabled(!m_flow.isWorking());
    if (record.goal == Goal::Build && !record.wheels.isEmpty())
        add("openWheel", tr("Open folder"),
            [record] { openOnDesktop(parentOf(record.wheels.first())); });
    if (!record.logFile.isEmpty())
        add("showLog", tr("Log"),
            [this, record] { (new LogDialog(record.logFile, {}, 0, window()))->open(); });
    return named("job", row);
}

} // namespace opwright::gui
