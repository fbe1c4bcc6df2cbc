#include "environment_card.h"

#include "core/base/files.h"

#include <QMenu>

namespace opwright::gui {
namespace {

class CardText {
    Q_DECLARE_TR_FUNCTIONS(EnvironmentCard)
};

constexpr int mostChips = 4;

/// What checking it has shown, where that has been done unasked.
const Assessment* verdictOn(const Flow& flow, const Interpreter& environment)
{
    const Request& request = flow.setup.request();
    return request.python == environment.path && request.newEnvironment.isEmpty()
               ? flow.setup.assessment()
               : nullptr;
}

QString problemOf(const Flow& flow, const Interpreter& environment)
{
    const Assessment* verdict = verdictOn(flow, environment);
    const Findings errors = errorsAmong(verdict ? verdict->ofEnvironment() : Findings());
    return errors.isEmpty() || !environment.torch ? QString() : summaryOf(errors.first());
}

QWidget* packageChip(const InstalledPackage& package)
{
    const QString name = package.title.isEmpty() ? package.name : package.title;
    Chip* chip = package.isStale()
                     ? new Chip(CardText::tr("%1 needs a rebuild").arg(name), Tone::Warning)
                 : package.ops.isEmpty()
                     ? new Chip(CardText::tr("%1 has no prebuilt ops").arg(name), Tone::Off)
                     : new Chip(name, Tone::Good);
    chip->setAccessibleDescription(package.isStale() ? textOf(package.misfit)
                                                     : package.ops.join(", "));
    setPlainTip(chip, chip->accessibleDescription());
    return chip;
}

Row* chipsOf(const Flow& flow, const Interpreter& environment)
{
    auto* chips = new Row({}, px::snug);
    for (const InstalledPackage& package : environment.installed.mid(0, mostChips))
        chips->add(packageChip(package));
    if (const qsizetype more = environment.installed.size() - mostChips; more > 0)
        chips->add(new Chip(CardText::tr("%1 more").arg(more), Tone::Off));
    const Assessment* verdict = verdictOn(flow, environment);
    const QStringList needs =
        verdict && verdict->groundwork
            ? mapped(verdict->packages, [](const auto& each) { return each.situation.title(); })
            : QStringList();
    if (!needs.isEmpty())
        chips->add(new Chip(CardText::tr("Needs %1").arg(needs.join(", ")), Tone::Off));
    else if (environment.installed.isEmpty())
        chips->add(new Chip(environment.torch ? CardText::tr("No compiled packages yet")
                                              : CardText::tr("No torch yet"),
                            Tone::Off));
    return chips->add(nullptr);
}

void fillMenu(QMenu& menu, Flow& flow, const Interpreter& row)
{
    const auto add = [&](const QString& name, const QString& text,
                         const std::function<void()>& act) {
        QAction* action = menu.addAction(text);
        action->setObjectName(name);
        // Queued, as the card and its menu can go while the action runs.
        QObject::connect(action, &QAction::triggered, &flow, act, Qt::QueuedConnection);
    };
    if (row.nextTask() != Task::SetUp || Engine::canSetUp(row.project))
        add("addPackages", CardText::tr("Add packages"), [&flow, row] {
            flow.start(Task::AddOps, {.python = row.path, .project = row.project});
        });
    if (row.nextTask() != Task::SetUp && Engine::canSetUp(row.project))
        add("setUpProject", CardText::tr("Set up the whole project"), [&flow, row] {
            flow.start(Task::SetUp, {.python = row.path, .project = row.project});
        });
    if (!concatenated(row.installed, &InstalledPackage::ops).isEmpty())
        add("test", CardText::tr("Test"), [&flow, row] { flow.testEnvironment(row); });
    add("report", CardText::tr("Report…"), [&flow, row] { flow.showReportOn(row); });
    add("historyOf", CardText::tr("History"), [&flow, row] { flow.showHistory(row.path); });
    add("openFolder", CardText::tr("Open folder"), [row] {
        openOnDesktop(row.project.isEmpty() ? platform::prefixOfPython(row.path) : row.project);
    });
    menu.addSeparator();
    if (row.canUndo || row.hasOpenInstall)
        add("undoLast", CardText::tr("Undo the last change…"),
            [&flow, row] { flow.undoing.offerUndo(row.path, row.project); });
    for (const InstalledPackage& package : row.installed) {
        if (!row.project.isEmpty() && package.isOwnBuild)
            add("unpin " + package.name,
                CardText::tr("Unpin %1…").arg(withoutShortcut(package.name)),
                [&flow, row, package] { flow.undoing.offerUnpin(row.project, package.name); });
    }
}

Button* menuButton(Flow& flow, const Interpreter& environment, const QString& title)
{
    auto* button = new Button("more", {});
    button->setGlyph(Glyph::Dots);
    button->setAccessibleName(CardText::tr("More for %1").arg(title));
    return button->does([&flow, environment, button] {
        auto* menu = new QMenu(button->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu, flow, environment);
        menu->popup(button->mapToGlobal(button->rect().bottomRight()) +
                    QPoint(-menu->sizeHint().width(), px::tight));
    });
}

Button* startButton(const QString& act, const QString& title, bool isFirst)
{
    auto* button = new Button("start", act, isFirst ? Button::Look::Accent : Button::Look::Plain);
    button->setMinimumWidth(px::mainButton);
    button->setAccessibleName(act + ' ' + title);
    return button;
}

Card* cardWith(const QString& title, const QStringList& origin, const QWidgetList& lines,
               const QWidgetList& buttons)
{
    auto* name = new Row({new OneLine(title, Type::Strong),
                          new OneLine(nonEmpty(origin).join(" · "), Type::Quiet), nullptr},
                         px::snug);
    Row* row = (new Row)->add(new Column(QWidgetList{name} + lines, px::tight), 1);
    row->layout()->setContentsMargins(px::padding, px::padding, px::padding, px::padding);
    for (QWidget* button : buttons)
        row->add(button);
    auto* card = new Card({row});
    card->setAccessibleName(title);
    return card;
}

} // namespace

Card* environmentCard(Flow& flow, const Interpreter& row, bool isFirst)
{
    const QString title = environmentName(row.path, row.project);
    const QString facts = nonEmpty({row.version.isEmpty() ? QString() : "Python " + row.version,
                                    torchText(row.torch)})
                              .join(" · ");
    // A chip already says that a package is stale.
    const bool isOnlyStale = row.nextTask() == Task::Rebuild && row.problem.isEmpty();
    const QString remark = isOnlyStale ? QString() : remarkOn(row);
    const QString problem = remark.isEmpty() ? problemOf(flow, row) : remark;
    const bool isBroken = row.hasBrokenTorch() || (remark.isEmpty() && !problem.isEmpty());
    QWidgetList lines{new OneLine(facts, Type::Quiet)};
    if (problem.isEmpty() || !row.installed.isEmpty())
        lines << chipsOf(flow, row);
    if (!problem.isEmpty())
        lines << besideIcon(new MarkIcon(isBroken               ? Tone::Error
                                         : row.isWorthShowing() ? Tone::Warning
                                                                : Tone::Off),
                            new Label(problem, Type::Quiet));
    Button* start = startButton(wordFor(isBroken ? Task::Repair : row.nextTask()), title, isFirst);
    start->setAccessibleDescription(nonEmpty({facts, installedText(row), problem}).join(". "));
    start->does([&flow, row, isBroken] {
        flow.start(row.nextTask(), row.startingRequest());
        if (isBroken)
            flow.goTo(PageId::Check);
    });
    Card* card = cardWith(title, {wordFor(row.relevance), row.kind}, lines,
                          {start, menuButton(flow, row, title)});
    setPlainTip(card, shownPath(row.path));
    return named(row.path, card);
}

Card* bareProjectCard(Flow& flow, const QString& folder)
{
    const QString title = fileNameOf(folder);
    Button* start = startButton(wordFor(Task::SetUp), title, true)->does([&flow, folder] {
        flow.start(Task::SetUp, {.project = folder});
    });
    auto* line = new Label(CardText::tr("It has no environment yet. Opwright makes one with all "
                                        "that the project's files ask for."),
                           Type::Quiet);
    Card* card = cardWith(title, {wordFor(Relevance::Project)}, {line}, {start});
    setPlainTip(card, shownPath(folder));
    return named(folder, card);
}

Card* firstEnvironmentCard(Flow& flow)
{
    Button* start = startButton(CardText::tr("Create an environment"), {}, true)->does([&flow] {
        flow.makeEnvironment({});
    });
    auto* line = new Label(CardText::tr("Opwright makes one with a torch that suits this machine. "
                                        "If there is no Python, it gets that too. No "
                                        "administrator is needed."),
                           Type::Quiet);
    return named("noEnvironments", cardWith(CardText::tr("No environment with torch was found"), {},
                                            {line}, {start}));
}

} // namespace opwright::gui
