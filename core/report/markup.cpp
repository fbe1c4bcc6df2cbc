#include "markup.h"

#include "core/base/files.h"
#include "core/wording/wording.h"
#include "outline.h"

namespace opwright {
namespace {

QString htmlTable(const QList<QStringList>& rows)
{
    QMap<QString, QString> states;
    for (const char* name : {"ready", "fixable", "unsupported", "ran", "loaded", "failed"})
        states[wordForJson(name)] = name;
    QString html = "<table>\n<tr>";
    for (const QString& heading : rows.first())
        html += "<th>" + heading.toHtmlEscaped() + "</th>";
    for (const QStringList& row : rows.mid(1)) {
        html += "</tr>\n<tr>";
        for (const QString& cell : row)
            html += (states.contains(cell) ? "<td class=\"state " + states[cell] + "\">" : "<td>") +
                    cell.toHtmlEscaped() + "</td>";
    }
    return html + "</tr>\n</table>";
}

QString htmlBlock(const ReportBlock& block)
{
    const QString text = block.text.toHtmlEscaped();
    switch (block.kind) {
    case ReportBlock::Kind::Heading:
        return "<h2>" + text + "</h2>";
    case ReportBlock::Kind::Summary:
        return "<p class=\"summary\">" + text + "</p>";
    case ReportBlock::Kind::Fold:
        return "<details><summary>" + text + "</summary>";
    case ReportBlock::Kind::FoldEnd:
        return "</details>";
    case ReportBlock::Kind::Item:
        return "<ul><li>" + text + "</li></ul>";
    case ReportBlock::Kind::Command:
        return "<pre>" + text + "</pre>";
    case ReportBlock::Kind::Table:
        return htmlTable(block.rows);
    case ReportBlock::Kind::Finding:
        return QString(R"(<p class="finding"><b class="state %1">%2</b> %3</p>)")
            .arg(block.severity.toHtmlEscaped(), wordForJson(block.severity).toHtmlEscaped(), text);
    case ReportBlock::Kind::Paragraph:
        break;
    }
    return "<p>" + text + "</p>";
}

QString markdownText(const QString& text)
{
    // An underscore inside a word is no emphasis, and op names are full of them.
    static const QRegularExpression markup(
        R"(([\\`*\[\]<>|~&#$]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|^[-+]))");
    return text.simplified().replace(markup, R"(\\1)");
}

QString markdownTable(const QList<QStringList>& rows)
{
    QStringList lines;
    for (const QStringList& row : rows)
        lines << "| " + mapped(row, markdownText).join(" | ") + " |";
    lines.insert(1, QString("|---").repeated(rows.first().size()) + '|');
    return lines.join('\n');
}

QString markdownBlock(const ReportBlock& block)
{
    QString fence = "```";
    while (block.text.contains(fence))
        fence += '`';
    switch (block.kind) {
    case ReportBlock::Kind::Heading:
        return "## " + markdownText(block.text);
    case ReportBlock::Kind::Summary:
        return "**" + markdownText(block.text) + "**";
    case ReportBlock::Kind::Fold:
    case ReportBlock::Kind::FoldEnd:
        return htmlBlock(block);
    case ReportBlock::Kind::Item:
        return "- " + markdownText(block.text);
    case ReportBlock::Kind::Command:
        return fence + '\n' + block.text + '\n' + fence;
    case ReportBlock::Kind::Table:
        return markdownTable(block.rows);
    case ReportBlock::Kind::Finding:
        return "**" + markdownText(wordForJson(block.severity)) + "**: " + markdownText(block.text);
    case ReportBlock::Kind::Paragraph:
        break;
    }
    return markdownText(block.text);
}

QString reportTitle()
{
    return Text::tr("DeepSpeed setup report");
}

} // namespace

QString htmlOf(const QJsonObject& report)
{
    return QString::fromUtf8(readFile(":/resources/report.html"))
        .arg(reportTitle().toHtmlEscaped(), mapped(outlineOf(report), htmlBlock).join('\n'),
             Text::tr("en", "The language's tag in HTML"));
}

QString markdownOf(const QJsonObject& report)
{
    return "# " + markdownText(reportTitle()) + "\n\n" +
           mapped(outlineOf(report), markdownBlock).join("\n\n") + '\n';
}

} // namespace opwright
