#include "finding_view.h"

#include "app/gui/dialogs/dialog.h"
#include "app/gui/dialogs/log_dialog.h"
#include "code_block.h"
#include "core/base/files.h"
#include "core/wording/wording.h"
#include "progress_row.h"

#include <QDir>

namespace opwright::gui {
namespace {

constexpr int followOnsShown = 5;

bool canPress(const Fix& fix, const FindingActions& actions)
{
    return fix.canApply() ? bool(actions.apply) : fix.own && !fix.titleInWizard && actions.run;
}

/// The recommended one comes first.
QList<Offer> offersToShow(const Finding& finding, const FindingActions& actions)
{
    QList<Offer> offers;
    for (const Fix& fix : Engine::fixesFor(finding)) {
        // In the wizard, ops are left out by unticking them, or with "Install the rest".
        if (!titleInWizard(fix).isEmpty() && !fix.dropsOps() &&
            (!fix.canApply() || actions.trail.allows({finding, fix}, actions.request)))
            offers << Offer{finding, fix};
    }
    const QList<Offer> best = Engine::recommendedFixes({finding.withSeverity(Severity::Error)});
    std::ranges::stable_sort(offers, {}, [&](const Offer& each) { return !best.contains(each); });
    return offers;
}

Button* fixButton(const Offer& offer, const FindingActions& actions, Button::Look look)
{
    const Fix& fix = offer.fix;
    QStringList words{fix.label.isEmpty() ? Text::tr("Apply") : textOf(fix.label)};
    if (fix.downloadBytes > 0)
        words << roughSize(fix.downloadBytes);
    auto* button = new Button("fix", withoutShortcut(words.join(" · ")), look);
    button->setAccessibleDescription(titleInWizard(fix));
    button->setEnabled(!actions.fixer || !actions.fixer->isRunning());
    setPlainTip(button, titleInWizard(fix));
    return button->does([offer, actions] {
        offer.fix.canApply() ? actions.apply(offer) : actions.run(offer.fix.own.value());
    });
}

/// What Opwright can do itself needs no command, unless an administrator may have to run it.
void addCommand(Column& column, const Fix& fix, const FindingActions& actions)
{
    if (!fix.command.isEmpty() && !fix.titleInWizard &&
        (!canPress(fix, actions) || fix.needsAdministrator()))
        column.add((new CodeBlock(fix.command))->copyable());
}

QWidget* otherWayView(const Offer& offer, const FindingActions& actions)
{
    const bool isPressed = canPress(offer.fix, actions);
    auto* way = new Column({}, px::tight);
    auto* title = new Label(titleInWizard(offer.fix), Type::Quiet);
    title->setForegroundRole(QPalette::WindowText);
    way->add(title);
    way->add(new Label(isPressed ? consequenceOf(offer) : QString(), Type::Quiet));
    addCommand(*way, offer.fix, actions);
    if (isPressed)
        way->add(fixButton(offer, actions, Button::Look::Link));
    return way;
}

void addFixes(Column& view, const Finding& finding, const FindingActions& actions)
{
    QList<Offer> offers = offersToShow(finding, actions);
    if (const Fixer* fixer = actions.fixer;
        fixer && fixer->current() && fixer->current()->finding == finding) {
        view.add(fixProgressView(*actions.fixer));
        return;
    }
    if (offers.isEmpty())
        return;
    const bool isUrgent = finding.severity == Severity::Error || offers.size() == 1;
    const std::optional<Offer> best = isUrgent ? std::optional(offers.takeFirst()) : std::nullopt;
    auto* buttons = new Row;
    if (best && canPress(best->fix, actions))
        buttons->add(fixButton(*best, actions, Button::Look::Plain));
    else if (best)
        view.add(otherWayView(*best, actions));
    auto* others = named("otherWay", new Column);
    for (const Offer& offer : offers)
        others->add(otherWayView(offer, actions));
    others->hide();
    if (!offers.isEmpty())
        buttons->add(foldLink("otherWays",
                              best ? Text::tr("Other ways") : Text::tr("Ways to fix it"), others));
    view.add(buttons->add(nullptr));
    if (buttons->children().size() == 1)
        buttons->hide();
    if (best && canPress(best->fix, actions)) {
        const QString consequence = consequenceOf(*best);
        view.add(
            new Label(consequence.isEmpty() ? titleInWizard(best->fix) : consequence, Type::Quiet));
        addCommand(view, best->fix, actions);
    }
    view.add(others);
}

QWidget* evidenceView(const LogLine& line, const FindingActions& actions)
{
    auto* block = new CodeBlock(line.text);
    const QString number = Text::tr("Log line %1").arg(line.number);
    if (line.number > 0 && actions.showLine)
        block->add(link("showLine", number, [=] { actions.showLine(line); }), 0, Qt::AlignTop);
    else if (line.number > 0)
        block->add(new OneLine(number, Type::Quiet), 0, Qt::AlignTop);
    return block;
}

QWidget* sourceLineView(const Facts& facts)
{
    auto* block = new CodeBlock(facts.text(Fact::Line) + " | " + facts.text(Fact::SourceLine),
                                Colour::WarningTint);
    // Only the folder, as the desktop might run a file that a log has named.
    if (const QString path = facts.text(Fact::Path); QDir::isAbsolutePath(path) && pathExists(path))
        block->add(
            link("openSource", Text::tr("Open folder"), [path] { openOnDesktop(parentOf(path)); }),
            0, Qt::AlignTop);
    return block;
}

bool needsAsking(const Offer& offer)
{
    using Kind = Remedy::Kind;
    const Remedy& remedy = offer.fix.remedy;
    const bool isFirstTorch = offer.finding.is(Cause::TorchNotInstalled);
    return remedy.into.isEmpty() &&
           (remedy.kind == Kind::System || remedy.kind == Kind::Remove ||
            remedy.kind == Kind::Conda || (!remedy.grant.isEmpty() && !isFirstTorch));
}

} // namespace

QString titleInWizard(const Fix& fix)
{
    return textOf(fix.titleInWizard.value_or(fix.title));
}

QWidget* findingView(const Finding& finding, const FindingActions& actions)
{
    QString sentence = withNames(headlineOf(finding), actions.request);
    if (sentence.endsWith(finding.evidence.text)) // It comes on a line of its own.
        sentence.chop(finding.evidence.text.size());
    auto* view = new Column({(new Label(sentence.trimmed()))->selectable()}, px::snug);
    if (!finding.facts.text(Fact::SourceLine).isEmpty())
        view->add(sourceLineView(finding.facts));
    if (!finding.evidence.text.isEmpty())
        view->add(evidenceView(finding.evidence, actions));
    if (actions.showsFixes)
        addFixes(*view, finding, actions);
    if (!finding.followOns.isEmpty()) {
        auto* later = new Column({}, px::tight);
        for (const LogLine& line : finding.followOns.mid(0, followOnsShown))
            later->add(evidenceView(line, actions));
        view->add(foldLink("followOns", Text::tr("Errors that only follow from it"), later));
        view->add(later);
    }
    return view;
}

QWidget* findingRow(const Finding& finding, const FindingActions& actions)
{
    return besideIcon(new MarkIcon(toneOf(finding.severity)), findingView(finding, actions))
        ->padded();
}

Card* findingsCard(const Findings& findings, const FindingActions& actions)
{
    auto* card = named("findings", new Card);
    for (const Finding& finding : findings) {
        QWidget* row = card->add(findingRow(finding, actions));
        if (finding.severity == Severity::Error)
            Card::tint(row, Colour::ErrorTint);
    }
    if (findings.isEmpty())
        card->hide();
    return card;
}

QWidget* fixProgressView(Fixer& fixer)
{
    const Fix fix = fixer.current().value_or(Offer()).fix;
    auto* bar = new Bar(titleInWizard(fix));
    auto* state = named("fixState", new OneLine({}, Type::Quiet));
    auto* view = new Column({new Label(titleInWizard(fix), Type::Quiet), bar}, px::snug);
    view->add(new Row)
        ->add(state, 1)
        ->add(link("fixLog", Text::tr("Log"),
                   [&fixer, view] { (new LogDialog(fixer.log(), view->window()))->open(); }))
        ->add(link("stopFix", Text::tr("Stop"), [&fixer] { fixer.stop(); }));
    const auto show = [&fixer, bar, state, fix] {
        const qint64 total = fixer.totalBytes() > 0 ? fixer.totalBytes() : fix.downloadBytes;
        const qint64 bytes = fixer.bytes();
        bar->setFraction(total > 0 ? static_cast<double>(bytes) / static_cast<double>(total) : 0);
        state->setText(
            nonEmpty({bytes > 0 ? downloadedText(bytes, std::max(bytes, total)) : QString(),
                      (fixer.step().isEmpty() ? Text::tr("Starting") : fixer.step()) + "…"})
                .join(" · "));
    };
    QObject::connect(&fixer, &Fixer::progressed, view, show);
    show();
    return view;
}

QWidget* fixFailureView(Fixer& fixer)
{
    auto* view =
        new Column({new Label(Text::tr("The fix has not worked"), Type::Strong)}, px::snug);
    for (const Finding& finding : fixer.failure())
        view->add(findingView(finding, {}));
    view->add(link("fixLog", Text::tr("Log"),
                   [&fixer, view] { (new LogDialog(fixer.log(), view->window()))->open(); }));
    Row* row = named("fixFailure", besideIcon(new MarkIcon(Tone::Error), view)->padded());
    Card::tint(row, Colour::ErrorTint);
    return row;
}

bool agreeToFixes(QWidget* parent, const QList<Offer>& offers)
{
    const QList<Offer> asked = filtered(offers, needsAsking);
    if (asked.isEmpty())
        return true;
    auto* details = new Column;
    for (const Offer& offer : asked) {
        details->add(new Label(titleInWizard(offer.fix), Type::Strong));
        details->add(new Label(consequenceOf(offer)));
        if (!offer.fix.command.isEmpty() && !offer.fix.own)
            details->add(new CodeBlock(offer.fix.command));
    }
    const Fix& first = asked.first().fix;
    const QString act = first.needsAdministrator() ? Text::tr("Install as administrator")
                        : offers.size() == 1       ? withoutShortcut(textOf(first.label))
                                                   : Text::tr("Apply the fixes");
    return confirm(parent, Text::tr("This fix needs your consent"), details, act);
}

} // namespace opwright::gui
