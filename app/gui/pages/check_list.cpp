#include "check_list.h"

#include "app/gui/widgets/fields.h"
#include "app/gui/widgets/status_row.h"

namespace opwright::gui {
namespace {

bool canBeChanged(Subject subject)
{
    return subject == Subject::Gpu || subject == Subject::Toolkit || subject == Subject::Compiler;
}

bool asksForTarget(const Assessment& assessment)
{
    const Situation& common = assessment.common();
    return common.machine.gpus.isEmpty() && !common.environment.torchCuda().isNull() &&
           !common.wheel && assessment.fullest().situation.package.hasKernels();
}

} // namespace

CheckList::CheckList(Flow& flow) : m_flow(flow)
{
    setObjectName("checks");
}

void CheckList::refresh()
{
    const Setup& setup = m_flow.setup;
    refill([&] {
        if (!setup.problems().isEmpty()) {
            add(findingsCard(setup.problems(), m_flow.findingActions()));
        } else {
            Card* card = add(new Card);
            setup.assessment() ? addJudged(*card, *setup.assessment()) : addUnfinished(*card);
            addOutcomes(*card);
        }
    });
}

void CheckList::addUnfinished(Card& card)
{
    const Setup& setup = m_flow.setup;
    const Assessment* early = setup.foreseen();
    const QList<StatusRow> known = early ? checkRows(*early) : QList<StatusRow>();
    for (const Subject subject : {Subject::Python, Subject::Torch, Subject::Gpu, Subject::Toolkit,
                                  Subject::Compiler, Subject::Disk}) {
        const StatusRow* row =
            firstWhere(known, [&](const StatusRow& each) { return each.subject == subject; });
        // Only a trial shows whether the tools work, and which of them will be used.
        const bool isTool = subject == Subject::Toolkit || subject == Subject::Compiler;
        const bool isUnderWay = early ? isTool : subject <= Subject::Torch;
        if (row && !isTool)
            card.add(
                statusRowView({subject, row->mark, row->title, row->value}, toneOf(row->mark), {}));
        else
            card.add(statusRowView(
                {subject, Mark::Off, titleOf(subject), isUnderWay ? tr("Checking…") : QString()},
                isUnderWay ? Tone::Busy : Tone::Waiting, {}));
    }
}

void CheckList::addJudged(Card& card, const Assessment& assessment)
{
    const FindingActions actions = m_flow.findingActions();
    const QList<Subject> fixed =
        mapped(m_flow.fixer.applied(), [](const Offer& each) { return checkRowOf(each.finding); });
    const QList<StatusRow> rows = checkRows(assessment);
    for (const StatusRow& row : rows) {
        QWidgetList end;
        if (fixed.contains(row.subject) && row.mark != Mark::Error)
            end << named("fixed", new Chip(tr("Fixed"), Tone::Good));
        if (canBeChanged(row.subject) && !m_flow.isWorking()) {
            end << link("change " + row.title, tr("Change"),
                        [this, subject = row.subject] { Q_EMIT changeWanted(subject); });
            end.last()->setAccessibleName(tr("Change: %1").arg(row.title));
        }
        QWidget* below = row.subject == Subject::Gpu && asksForTarget(assessment)
                             ? targetQuestion(assessment)
                             : nullptr;
        const auto& fixing = m_flow.fixer.current();
        const Tone tone =
            fixing && checkRowOf(fixing->finding) == row.subject ? Tone::Busy : toneOf(row.mark);
        card.add(statusRowView(row, tone, actions, end, below));
    }
    // Some subjects have a row only while something is wrong with them.
    for (const Subject subject : without(distinct(fixed), mapped(rows, &StatusRow::subject)))
        card.add(statusRowView({subject, Mark::Good, titleOf(subject), tr("In order")}, Tone::Good,
                               {}, {named("fixed", new Chip(tr("Fixed"), Tone::Good))}));
}

QWidget* CheckList::targetQuestion(const Assessment& assessment)
{
    const Toolchain& toolchain = assessment.fullest().toolchain;
    const QString named = m_flow.setup.request().tools.architectures;
    const QString cpu = nameOf(Accelerator::Cpu);
    const bool isOpen =
        assessment.guessesCpu() && !assessment.common().machine.gpusElsewhere.isEmpty();
    const QString chosen = toolchain.accelerator != Accelerator::Cuda ? (isOpen ? QString() : cpu)
                           : named.isEmpty() ? toolchain.architectures.join(", ")
                                             : named;
    Picker::Entries entries{{cpu, tr("It will run on this machine's CPU")}};
    if (chosen.isEmpty())
        entries.prepend({{}, tr("Where will it run?")});
    QStringList gpus = commonGpus();
    if (!chosen.isEmpty() && chosen != cpu)
        gpus = distinct(gpus << chosen);
    for (const QString& gpu : gpus)
        entries.append({gpu, tr("It will run elsewhere, on %1").arg(gpu)});
    auto* picker = new Picker("target", entries, chosen);
    picker->setAccessibleName(tr("Where will it run?"));
    picker->setEnabled(!m_flow.isWorking());
    connect(picker, &Picker::activated, this, [this, picker, cpu] {
        if (picker->value().isEmpty())
            return;
        m_flow.setup.change(
            [isCpu = picker->value() == cpu, value = picker->value()](Request& request) {
                request.tools.accelerator = isCpu ? Accelerator::Cpu : Accelerator::Cuda;
                request.tools.architectures = isCpu ? QString() : value;
                if (isCpu)
                    request.tools.cuda.clear();
            });
    });
    return picker;
}

void CheckList::addOutcomes(Card& card)
{
    if (const Findings& failure = m_flow.fixer.failure(); !failure.isEmpty())
        card.add(fixFailureView(m_flow.fixer));
    if (const auto& canary = m_flow.setup.canary()) {
        // The findings of a small build that has failed are in the rows above.
        card.add(named("canary", besideIcon(new MarkIcon(toneOf(canary->state)),
                                            new Label(canaryText(*canary)))))
            ->padded();
    }
}

} // namespace opwright::gui
