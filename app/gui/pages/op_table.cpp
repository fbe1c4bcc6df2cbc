#include "op_table.h"

namespace opwright::gui {
namespace {

constexpr int fewOps = 5;

QList<OpVerdict> usableFirst(QList<OpVerdict> ops)
{
    std::ranges::stable_sort(ops, {}, &OpVerdict::verdict);
    return ops;
}

/// With those that a chosen preset has to do without here, so that their reasons show.
QStringList opsToList(const PackageAssessment& package)
{
    QStringList names = package.selectedOps();
    for (const QString& name : without(package.situation.wanted.ops, QStringList{trainingName})) {
        if (const Preset* preset = package.situation.package.findPreset(name))
            names += preset->ops;
    }
    return names;
}

} // namespace

OpTable::OpTable(Flow& flow) : m_flow(flow)
{
    setObjectName("ops");
    add(m_search);
    add(m_rows);
    addStretch();
    connect(m_search, &QLineEdit::textChanged, this, &OpTable::refresh);
}

int OpTable::widthFor(const OpVerdict& op) const
{
    return fontMetrics().horizontalAdvance(op.name) + px::control;
}

void OpTable::showAll(bool showsAll)
{
    m_flow.showsAllOps = showsAll;
    m_search->clear();
    refresh();
}

void OpTable::refresh()
{
    const Setup& setup = m_flow.setup;
    const Assessment* assessment = setup.lastAssessment();
    const QList<PackageAssessment> packages =
        filtered(assessment ? assessment->packages : QList<PackageAssessment>(),
                 [](const PackageAssessment& each) { return !each.ops.isEmpty(); });
    setVisible(assessment ? !packages.isEmpty() : setup.isBusy());
    m_search->setVisible(m_flow.showsAllOps && std::ranges::any_of(packages, [](const auto& each) {
                             return each.situation.package.choosesOps();
                         }));
    m_listed = distinct(m_listed + concatenated(packages, opsToList));
    m_nameWidth = px::opName;
    for (const OpVerdict& op : concatenated(packages, &PackageAssessment::ops)) {
        if (m_flow.showsAllOps || m_listed.contains(op.name))
            m_nameWidth = std::max(m_nameWidth, widthFor(op));
    }
    m_rows->setEnabled(!assessment || (!setup.isBusy() && !m_flow.isWorking()));
    m_rows->refill([&] {
        Card* card = m_rows->add(new Card);
        for (const PackageAssessment& package : packages)
            addPackage(*card, package);
        if (!assessment) {
            card->addHead(tr("Ops"));
            card->add(besideIcon(
                          new MarkIcon(Tone::Waiting),
                          new Label(tr("They follow once the tools have been tried."), Type::Quiet))
                          ->padded());
        }
    });
}

void OpTable::addPackage(Card& card, const PackageAssessment& package)
{
    const Package& own = package.situation.package;
    const bool isChosenFrom = own.choosesOps() && package.situation.builds();
    const auto choosing = [&](const QString& name, const QString& text, const QStringList& ops) {
        return link(name, text, [this, ops, key = own.name] { m_flow.setup.selectOps(key, ops); });
    };
    const bool showsAll = isChosenFrom && m_flow.showsAllOps;
    card.addHead(own.titleWithVersion().section('+', 0, 0),
                 showsAll ? new Row({choosing("all", tr("All that can be built"), {"all"}),
                                     choosing("none", tr("None"), {})})
                          : nullptr);
    bool hidesSome = false;
    if (showsAll) {
        addAllOps(card, package);
    } else {
        const auto isListed = [&](const OpVerdict& op) { return m_listed.contains(op.name); };
        const auto fits = [&](const OpVerdict& op) { return widthFor(op) <= m_nameWidth; };
        QList<OpVerdict> ops = filtered(package.ops, isListed);
        const QList<OpVerdict> others = usableFirst(filtered(package.ops, std::not_fn(isListed)));
        if (isChosenFrom && m_flow.setup.lastAssessment()->packages.size() == 1)
            ops += filtered(others, fits).mid(0, std::max<qsizetype>(0, fewOps - ops.size()));
        for (const OpVerdict& op : package.ops) {
            if (mapped(ops, &OpVerdict::name).contains(op.name))
                card.add(rowFor(op, package));
        }
        hidesSome = ops.size() < package.ops.size();
    }
    if (showsAll || (isChosenFrom && hidesSome)) {
        const QString text =
            showsAll ? tr("Show fewer") : tr("Show all %1 ops").arg(package.ops.size());
        card.add((new Row({link("allOps", text, [=, this] { showAll(!showsAll); }), nullptr}))
                     ->padded());
    }
}

void OpTable::addAllOps(Card& card, const PackageAssessment& package)
{
    const Package& own = package.situation.package;
    const QString sought = m_search->text().trimmed();
    bool isEmpty = true;
    for (const OpGroup& group : own.recipe.catalog.groups) {
        const QList<OpVerdict> ops = usableFirst(filtered(package.ops, [&](const OpVerdict& op) {
            const QStringList words{op.name, purposeText(op, own), textOf(group.title)};
            return own.find(op.name)->group == group.name &&
                   words.join('\n').contains(sought, Qt::CaseInsensitive);
        }));
        if (ops.isEmpty())
            continue;
        isEmpty = false;
        Row* head = card.add(new Row({new OneLine(textOf(group.title), Type::Section), nullptr}));
        head->layout()->setContentsMargins(px::padding, px::snug, px::padding, px::snug);
        Card::tint(head, Colour::Head);
        for (const OpVerdict& op : ops)
            card.add(rowFor(op, package));
    }
    if (isEmpty)
        card.add((new Row({new Label(tr("No op matches."), Type::Quiet)}))->padded());
}

QWidget* OpTable::rowFor(const OpVerdict& op, const PackageAssessment& package)
{
    const Package& own = package.situation.package;
    const QString reason = shortReasonOf(op, package);
    QWidget* name = nullptr;
    if (own.choosesOps() && package.situation.builds()) {
        QCheckBox* box = checkBox("tick " + op.name, op.name, op.selected);
        box->setEnabled(op.selected || op.verdict != Verdict::Unsupported);
        box->setAccessibleDescription(reason);
        const QStringList others = without(package.selectedOps(), QStringList{op.name});
        connect(box, &QCheckBox::clicked, this, [=, this, key = own.name](bool isTicked) {
            m_flow.setup.selectOps(key, isTicked ? others + QStringList{op.name} : others);
        });
        name = box;
    } else {
        name = new OneLine(own.find(op.name)->module.isEmpty() ? tr("All its modules") : op.name);
    }
    name->setFixedWidth(m_nameWidth);
    setPlainTip(name, purposeText(op, own));

    const bool isOpen = m_opened.contains(op.name);
    Button* more = link("about " + op.name, {}, [this, isOpen, key = op.name] {
        m_opened = isOpen ? m_opened - QSet{key} : m_opened + QSet{key};
        refresh();
    });
    more->setGlyph(isOpen ? Glyph::Up : Glyph::Down);
    more->setAccessibleName(tr("About the op %1").arg(op.name));
    auto* head = (new Row({name, new MarkIcon(toneOf(markOf(op.verdict)))}, px::snug))
                     ->add(named("reason", new OneLine(reason, Type::Quiet)), 1)
                     ->add(more);
    auto* row = named("op " + op.name, new Column({head}, px::snug));
    row->layout()->setContentsMargins(px::padding, px::snug + px::tight, px::snug,
                                      px::snug + px::tight);
    if (isOpen)
        row->add(detailsOf(op, package));
    return row;
}

QWidget* OpTable::detailsOf(const OpVerdict& op, const PackageAssessment& package)
{
    const Package& own = package.situation.package;
    auto* details = new Column({new Label(purposeText(op, own), Type::Quiet),
                                new Label(textOf(own.find(op.name)->seen), Type::Quiet)},
                               px::snug);
    FindingActions actions = m_flow.findingActions();
    // The fixes of a chosen op are in the rows beside the table.
    actions.showsFixes = !op.selected;
    for (const Finding& finding : op.findings)
        details->add(findingView(finding, actions));
    return details;
}

} // namespace opwright::gui
