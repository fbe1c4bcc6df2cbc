#include "status_row.h"

#include "core/wording/wording.h"

namespace opwright::gui {

QWidget* statusRowView(const StatusRow& row, Tone tone, const FindingActions& actions,
                       const QWidgetList& end, QWidget* question)
{
    auto* value = new Label(row.value, tone == Tone::Error ? Type::Strong : Type::Text);
    setPlainTip(value, nonEmpty({row.detail, shownPath(row.path)}).join('\n'));
    Row* head = namedValue(row.title, new Column({value}), px::rowTitle);
    head->layout()->setAlignment(head->layout()->itemAt(0)->widget(), Qt::AlignTop);
    for (QWidget* widget : end)
        head->add(widget, 0, Qt::AlignTop);
    auto* body = new Column({head}, px::snug);
    if (question)
        body->add(question);
    for (const Finding& finding : row.findings)
        body->add(findingView(finding, actions));
    Row* view = besideIcon(new MarkIcon(tone), body)->padded();
    view->setAccessibleName(row.title);
    if (tone == Tone::Error)
        Card::tint(view, Colour::ErrorTint);
    return named("row " + row.title, view);
}

QWidget* statusTile(const StatusRow& row, Tone tone)
{
    auto* words =
        new Column({new OneLine(row.title, Type::Quiet), new OneLine(row.value, Type::Strong),
                    new Label(row.detail, Type::Quiet), nullptr},
                   px::tight);
    auto* tile = new Card({besideIcon(new MarkIcon(tone), words)->padded()});
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    tile->setAccessibleName(row.title);
    setPlainTip(tile, shownPath(row.path));
    return named("tile " + row.title, tile);
}

Card* proofsCard(const JobResult& result)
{
    auto* card = named("results", new Card);
    for (const PackageResult& package : result.packages) {
        if (!package.ops.isEmpty() && result.packages.size() > 1)
            card->addHead(package.package.title());
        for (const OpResult& op : package.ops) {
            auto* name = new OneLine(op.name);
            name->setFixedWidth(px::settingTitle);
            auto* state = named("state", new Chip(wordFor(op.state), toneOf(op.state)));
            auto* cell = new Row({state, nullptr}, 0);
            cell->setFixedWidth(px::rowTitle);
            card->add(named("proof " + op.name, new Row({name, cell})))
                ->add(new Column({new Label(textOf(op.detail), Type::Quiet)}), 1)
                ->padded();
        }
    }
    if (result.ops().isEmpty())
        card->hide();
    return card;
}

} // namespace opwright::gui
