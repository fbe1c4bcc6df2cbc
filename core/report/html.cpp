#include "core/base/files.h"
#include "markup.h"
#include "outline.h"
#include "report_facts.h"

#include <QJsonDocument>

namespace opwright {
namespace {

constexpr const char* startOfData = "<pre id=\"data\">";

/// `html` is markup already.
QString element(const QString& name, const QString& style, const QString& html)
{
    return '<' + name + (style.isEmpty() ? QString() : " class=\"" + style + '"') + '>' + html +
           "</" + name + '>';
}

/// Nothing for an empty text.
QString textElement(const QString& name, const QString& style, const QString& text)
{
    return text.isEmpty() ? QString() : element(name, style, text.toHtmlEscaped());
}

QString styleOf(std::optional<Mark> mark)
{
    return namesOfMarks()[static_cast<int>(mark.value_or(Mark::Off))];
}

/// The style draws it. A word beside it always says the same.
QString htmlMark(std::optional<Mark> mark)
{
    return element("span", "mark " + styleOf(mark), {});
}

QString htmlTable(const ReportBlock& table)
{
    QString html;
    for (const QString& heading : table.headings)
        html += element("th", {}, heading.toHtmlEscaped());
    if (!html.isEmpty())
        html = element("tr", {}, html) + '\n';
    for (const ReportRow& row : table.rows) {
        QStringList cells = mapped(row.cells, &QString::toHtmlEscaped);
        if (row.mark)
            cells[1] = element("span", "chip " + styleOf(row.mark), htmlMark(row.mark) + cells[1]);
        html += element("tr", {}, "<td>" + cells.join("</td><td>") + "</td>") + '\n';
    }
    return element("div", "card",
                   element("table", table.headings.isEmpty() ? "facts" : "states", '\n' + html));
}

QString htmlTile(const ReportRow& tile)
{
    return element("div", "card marked",
                   htmlMark(tile.mark) + element("div", {},
                                                 textElement("p", "quiet", tile.cells[0]) +
                                                     textElement("p", "value", tile.cells[1]) +
                                                     textElement("p", "quiet", tile.cells[2])));
}

QString htmlFinding(const ReportBlock& finding)
{
    const auto fixOf = [](const ReportRow& fix) {
        return element("li", {},
                       fix.cells[0].toHtmlEscaped() + textElement("pre", {}, fix.cells[1]));
    };
    const QString fixes = mapped(finding.rows, fixOf).join('\n');
    const QString body = element("p", {},
                                 textElement("b", "severity", severityOf(finding)) + ' ' +
                                     finding.text.toHtmlEscaped()) +
                         textElement("pre", {}, finding.detail) +
                         (fixes.isEmpty() ? fixes : element("ul", {}, fixes));
    return element("div", "card marked finding " + styleOf(finding.mark),
                   htmlMark(finding.mark) + element("div", {}, body));
}

QString htmlFold(const QString& title, const QString& html)
{
    return element("details", {}, textElement("summary", {}, title) + html);
}

QString htmlBlock(const ReportBlock& block)
{
    using Kind = ReportBlock::Kind;
    switch (block.kind) {
    case Kind::Title:
        return textElement("h1", {}, block.text) + textElement("p", "quiet", block.detail);
    case Kind::Verdict:
        return element("div", "card marked verdict " + styleOf(block.mark),
                       htmlMark(block.mark) + element("div", {},
                                                      textElement("p", "value", block.text) +
                                                          textElement("p", "quiet", block.detail)));
    case Kind::Heading:
        return textElement("h2", {}, block.text);
    case Kind::Tiles:
        return element("div", "tiles", mapped(block.rows, htmlTile).join('\n'));
    case Kind::Table:
        return htmlTable(block);
    case Kind::Fold:
        return htmlFold(block.text, htmlTable(block));
    case Kind::Finding:
        return htmlFinding(block);
    case Kind::Code:
        return textElement("pre", "card", block.text);
    case Kind::Paragraph:
        break;
    }
    return textElement("p", "quiet", block.text);
}

} // namespace

QString htmlOf(const QJsonObject& report)
{
    const QList<ReportBlock> blocks = outlineOf(report);
    const QString json = QString::fromUtf8(QJsonDocument(report).toJson());
    const QString data = htmlFold(Text::tr("All the data, by which two reports are compared"),
                                  startOfData + json.toHtmlEscaped() + "</pre>");
    return QString::fromUtf8(readFile(":/resources/report.html"))
        .arg(blocks.first().text.toHtmlEscaped(), mapped(blocks, htmlBlock).join('\n'),
             Text::tr("en", "The language's tag in HTML"), data);
}

QByteArray dataInHtml(const QByteArray& page)
{
    const qsizetype tag = page.indexOf(startOfData);
    if (tag < 0)
        return {};
    const qsizetype start = page.indexOf('>', tag) + 1;
    return page.mid(start, page.indexOf("</pre>", start) - start)
        .replace("&quot;", "\"")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
}

} // namespace opwright
