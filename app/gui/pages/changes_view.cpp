#include "changes_view.h"

#include "app/gui/widgets/code_block.h"
#include "app/gui/widgets/fields.h"
#include "core/wording/project_words.h"
#include "core/wording/wheel_words.h"

#include <QDir>

namespace opwright::gui {
namespace {

/// These alter something of the user's or run someone else's code, and so are never folded away.
bool needsAttention(const Phrase& change)
{
    return std::ranges::any_of(
        std::array{Say::AddLines,           Say::RemoveLines,          Say::RemoveFile,
                   Say::RemoveEarlierWheel, Say::RemoveInstalled,      Say::RemoveInstalledOps,
                   Say::ReplacePackage,     Say::ReplaceUnlessItSuits, Say::OverwriteFiles,
                   Say::BreakPackage,       Say::DeleteHalfMade,       Say::GiveUpUndo,
                   Say::CannotUndoTool,     Say::WriteWheel,           Say::WriteIntoCheckout,
                   Say::RunSetup,           Say::RunSetupFrom,         Say::DownloadWheel,
                   Say::TakeWheel,          Say::FallBackToBuild},
        [&](Say id) { return change.is(id); });
}

/// Each package of a project has an edit of its own, and they can share lines.
Phrases joinedByFile(const Phrases& changes)
{
    Phrases joined;
    for (const Phrase& change : changes) {
        const auto same = std::ranges::find_if(joined, [&](const Phrase& each) {
            return (change.is(Say::AddLines) || change.is(Say::RemoveLines)) &&
                   each.what == change.what && each.values.front() == change.values.front();
        });
        if (same == joined.end()) {
            joined << change;
            continue;
        }
        const QStringList lines = same->values.back().literal().split('\n');
        same->values.back() =
            (lines + without(change.values.back().literal().split('\n'), lines)).join('\n');
    }
    return joined;
}

} // namespace

void ChangesView::refresh(const std::optional<Plan>& plan)
{
    refill([&] {
        const QWidgetList switches = switchesFor(plan);
        if (plan || !switches.isEmpty())
            add(sectionHead(tr("What will change"), switches));
        if (plan)
            add(cardFor(*plan));
    });
}

QWidgetList ChangesView::switchesFor(const std::optional<Plan>& plan)
{
    const Setup& setup = m_flow.setup;
    const Request& request = setup.request();
    QWidgetList switches;
    const auto addSwitch = [&](QCheckBox* box, const std::function<void(Request&, bool)>& edit) {
        box->setFont(fontOf(Type::Quiet));
        box->setEnabled(!m_flow.isWorking());
        connect(box, &QCheckBox::clicked, this, [this, edit](bool isOn) {
            m_flow.setup.change([=](Request& edited) { edit(edited, isOn); });
        });
        switches << box;
    };
    // A project whose files cannot be read can still be left alone.
    if (plan ? plan->common().project && plan->common().installs() && !plan->packages.isEmpty()
             : setup.problems().value(0).is(Cause::ProjectFileUnreadable)) {
        const bool pins = plan ? plan->pinsWheels() || request.pinning == Pinning::Always
                               : request.pinning != Pinning::Never;
        addSwitch(checkBox("pin", tr("Have the &project keep the wheel"), pins),
                  [](Request& edited, bool isOn) {
                      edited.pinning = isOn ? Pinning::Always : Pinning::Never;
                  });
    }
    const bool makesWheel = request.goal == Goal::Build;
    if (makesWheel || (plan && !request.setup && !plan->common().createsEnvironment() &&
                       plan->common().wanted.wheel.isEmpty() && !request.first().isEditable)) {
        addSwitch(checkBox("onlyWheel", tr("Only make a &wheel"), makesWheel),
                  [](Request& edited, bool isOn) {
                      edited.goal = isOn ? Goal::Build : Goal::Install;
                      edited.outputFolder = isOn ? QDir::home().filePath("wheels") : QString();
                  });
    }
    return switches;
}

Card* ChangesView::cardFor(const Plan& plan)
{
    auto* card = new Card;
    QWidget* details = named("details", detailsOf(plan));
    Button* fold = foldLink("showDetails", tr("Details"), details);
    card->add((new Row)
                  ->add(named("summary", new Label(summaryOf(plan))), 1)
                  ->add(fold, 0, Qt::AlignTop))
        ->padded();
    auto* shown = new Column({}, px::snug);
    for (const Offer& offer : m_flow.setup.fixesForAll()) {
        const QString title = titleInWizard(offer.fix);
        shown->add(new Label(tr("First: %1.").arg(title)));
    }
    // That the index has only a source is the usual case, and stands among the details.
    if (const Assessment& assessment = *m_flow.setup.assessment(); supplyRowOf(assessment))
        shown->add(
            named("supply", new Label(supplySentencesOf(assessment.situations()).join(' '))));
    for (const Phrase& change : joinedByFile(filtered(plan.changes, needsAttention)))
        shown->add(
            changeView(change, {.project = plan.common().project.value_or(Project()).folder}));
    card->add(shown->padded());
    if (shown->layout()->count() == 0)
        shown->hide();
    card->add(details);
    fold->setChecked(m_isOpen);
    connect(fold, &Button::toggled, this, [this](bool isOpen) {
        m_isOpen = isOpen;
        Q_EMIT unfolded(isOpen);
    });
    return card;
}

QWidget* ChangesView::detailsOf(const Plan& plan)
{
    auto* details = (new Column)->padded();
    for (const Phrase& change : filtered(plan.changes, std::not_fn(needsAttention)))
        details->add(changeView(change, {}));
    const auto addValues = [&](const QString& title, const NamedValues& values) {
        if (!values.isEmpty())
            details->add(sectionHead(title));
        for (const auto& [name, value] : values)
            details->add(namedValue(name, (new Label(value))->selectable()));
    };
    const auto addSentences = [&](const QString& title, const QStringList& sentences) {
        if (!sentences.isEmpty())
            details->add(sectionHead(title));
        for (const QString& sentence : sentences)
            details->add(new Label(sentence));
    };
    if (const auto& work = plan.groundwork) {
        addValues(titleOfNeeds(*work), mapped(rowsOfNeeds(*work), [](const QStringList& row) {
                      return std::pair(row.first(), nonEmpty(row.mid(1)).join(": "));
                  }));
    }
    const Review review = reviewOf(plan);
    const Assessment& assessment = *m_flow.setup.assessment();
    addValues(tr("What it will take"), review.estimates);
    addValues(tr("Settings"), review.settings);
    QStringList reasons = textsOf(assessment.reasons());
    if (const Toolchain& tools = assessment.fullest().toolchain;
        !plan.packages.isEmpty() && tools.accelerator == Accelerator::Cuda)
        reasons << describeCudaVersions(assessment.common(), tools);
    if (!supplyRowOf(assessment))
        reasons += supplySentencesOf(assessment.situations());
    addSentences(tr("Why these"), reasons);
    addSentences(tr("Corrections to the package's build"), review.corrections);
    const Findings notes =
        filtered(assessment.findingsToShow() + m_flow.setup.aboutProject(),
                 [](const Finding& each) { return each.severity == Severity::Note; });
    if (!notes.isEmpty())
        details->add(sectionHead(tr("Good to know")));
    for (const Finding& note : eachOnce(notes))
        details->add(findingView(note, m_flow.findingActions()));
    details->add(sectionHead(tr("The same as a command")));
    details->add(named("command", new CodeBlock(commandFor(assessment))))->copyable();
    return details;
}

} // namespace opwright::gui
