#include "report_view.h"

#include "code_block.h"
#include "status_row.h"

namespace opwright::gui {
namespace {

Tone toneOfBlock(const std::optional<Mark>& mark)
{
    return toneOf(mark.value_or(Mark::Off));
}

/// The first column names the row, and the others share the rest of the width.
Row* cellsView(const QStringList& cells, const std::optional<Mark>& mark, bool isHead)
{
    auto* row = new Row;
    row->layout()->setContentsMargins(px::padding, px::snug, px::padding, px::snug);
    for (qsizetype index = 0; index < cells.size(); ++index) {
        const bool isQuiet = isHead || (index == 0 && cells.size() == 2);
        QWidget* cell = new Column(
            {(new Label(cells[index], isQuiet ? Type::Quiet : Type::Text))->selectable()});
        if (index == 1 && mark)
            cell = (new Row({new MarkIcon(toneOf(*mark))}, px::snug))->add(cell, 1);
        if (index == 0)
            cell->setFixedWidth(px::settingTitle);
        else
            cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->add(cell, index == 0 ? 0 : index == 2 && cells.size() == 3 ? 2 : 1);
    }
    return row;
}

Card* tableView(const ReportBlock& block)
{
    auto* card = new Card;
    if (!block.headings.isEmpty())
        Card::tint(card->add(cellsView(block.headings, {}, true)), Colour::Head);
    for (const ReportRow& row : block.rows)
        card->add(cellsView(row.cells, row.mark, false));
    return card;
}

QWidget* tilesView(const ReportBlock& block)
{
    auto* tiles = new Row;
    for (const ReportRow& row : block.rows) {
        const QStringList& cells = row.cells;
        tiles->add(
            statusTile({.title = cells.value(0), .value = cells.value(1), .detail = cells.value(2)},
                       toneOfBlock(row.mark)),
            1);
    }
    return tiles;
}

QWidget* verdictView(const ReportBlock& block)
{
    const Tone tone = toneOfBlock(block.mark);
    Row* row = (new Row({new MarkIcon(tone, px::largeMark)}, px::padding))
                   ->add(new Column({new Label(block.text, Type::Brand),
                                     new Label(block.detail, Type::Quiet)},
                                    px::tight),
                         1)
                   ->padded();
    Card::tint(row, tintOf(tone));
    return named("verdict", new Card({row}));
}

QWidget* reportedFindingView(const ReportBlock& block)
{
    auto* words = new Column({(new Label(block.text))->selectable()}, px::snug);
    if (!block.detail.isEmpty())
        words->add(new CodeBlock(block.detail));
    for (const ReportRow& fix : block.rows) {
        words->add(new Label(fix.cells.value(0), Type::Quiet));
        if (!fix.cells.value(1).isEmpty())
            words->add((new CodeBlock(fix.cells[1]))->copyable());
    }
    const Tone tone = block.mark == Mark::Off ? Tone::Note : toneOfBlock(block.mark);
    return new Card({besideIcon(new MarkIcon(tone), words)->padded()});
}

} // namespace

QWidget* reportBlockView(const ReportBlock& block)
{
    using Kind = ReportBlock::Kind;
    switch (block.kind) {
    case Kind::Title:
        return new Label(block.text + " · " + block.detail, Type::Quiet);
    case Kind::Verdict:
        return verdictView(block);
    case Kind::Heading:
        return sectionHead(block.text);
    case Kind::Tiles:
        return tilesView(block);
    case Kind::Table:
        return tableView(block);
    case Kind::Fold: {
        Card* table = tableView(block);
        return new Column(
            {foldLink("fold " + block.text, withoutShortcut(block.text), table), table});
    }
    case Kind::Finding:
        return reportedFindingView(block);
    case Kind::Code:
        return (new CodeBlock(block.text))->copyable();
    case Kind::Paragraph:
        break;
    }
    return new Label(block.text, Type::Quiet);
}

} // namespace opwright::gui
