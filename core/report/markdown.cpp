#include "markup.h"
#include "outline.h"
#include "report_facts.h"

namespace opwright {
namespace {

QString markdownText(const QString& text)
{
    // An underscore inside a word is no emphasis, and op names are full of them.
    static const QRegularExpression markup(
        R"(([\\`*\[\]<>|~&#$]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|^[-+]))");
    return text.simplified().replace(markup, R"(\\1)");
}

QString markdownTable(const ReportBlock& table)
{
    const QStringList headings = table.headings.isEmpty()
                                     ? QStringList{Text::tr("What"), Text::tr("Found")}
                                     : table.headings;
    QStringList lines;
    for (const QStringList& row :
         QList<QStringList>{headings} + mapped(table.rows, &ReportRow::cells))
        lines << "| " + mapped(row, markdownText).join(" | ") + " |";
    lines.insert(1, QString("|---").repeated(headings.size()) + '|');
    return lines.join('\n');
}

/// Nothing for an empty text.
QString markdownCode(const QString& text)
{
    QString fence = "```";
    while (text.contains(fence))
        fence += '`';
    return text.isEmpty() ? text : fence + '\n' + text + '\n' + fence;
}

/// Its paragraphs, of which any can be empty.
QStringList markdownBlock(const ReportBlock& block)
{
    using Kind = ReportBlock::Kind;
    const QString text = markdownText(block.text);
    switch (block.kind) {
    case Kind::Title:
        return {"# " + text, markdownText(block.detail)};
    case Kind::Verdict:
        return {"**" + text + "**", markdownText(block.detail)};
    case Kind::Heading:
        return {"## " + text};
    case Kind::Tiles: // The table after them has the same facts.
        return {};
    case Kind::Table:
        return {markdownTable(block)};
    case Kind::Fold:
        return {"<details><summary>" + block.text.toHtmlEscaped() + "</summary>",
                markdownTable(block), "</details>"};
    case Kind::Finding:
        return QStringList{"**" + markdownText(severityOf(block)) + "**: " + text,
                           markdownCode(block.detail)} +
               concatenated(block.rows, [](const ReportRow& fix) {
                   return QStringList{"- " + markdownText(fix.cells[0]),
                                      markdownCode(fix.cells[1])};
               });
    case Kind::Code:
        return {markdownCode(block.text)};
    case Kind::Paragraph:
        break;
    }
    return {text};
}

/// What a launcher's bug template asks for and only the user knows. Markdown is the form that is
/// edited before it is sent.
QList<ReportBlock> questionsFor(const QJsonObject& report)
{
    const QString launcher = packageOfReport(report).recipe.launcher.program;
    if (launcher.isEmpty() || !report["check"].isObject())
        return {};
    return {{ReportBlock::Kind::Heading, Text::tr("For a bug report, add")},
            {ReportBlock::Kind::Paragraph,
             Text::tr("The launcher that starts your run, such as %1 or torchrun; the number of "
                      "machines and what connects them; and your container's image, if any.")
                 .arg(launcher)}};
}

} // namespace

QString markdownOf(const QJsonObject& report)
{
    return nonEmpty(concatenated(outlineOf(report) + questionsFor(report), markdownBlock))
               .join("\n\n") +
           '\n';
}

} // namespace opwright
