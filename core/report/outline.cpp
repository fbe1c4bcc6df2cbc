#include "outline.h"

#include "core/base/json_values.h"
#include "core/packages/recipes.h"
#include "core/wording/answer_words.h"
#include "report_facts.h"

#include <QDateTime>

namespace opwright {
namespace {

using BlockKind = ReportBlock::Kind;
using Blocks = QList<ReportBlock>;

qsizetype countWith(const QJsonValue& items, const char* key, const char* value)
{
    return mapped(items.toArray(), [&](const QJsonValue& item) { return item[key].toString(); })
        .count(value);
}

/// For the name that JSON has for a verdict, a state or a severity.
Mark markOfName(const QString& name)
{
    for (const Verdict verdict : {Verdict::Ready, Verdict::Fixable}) {
        if (name == nameOf(verdict))
            return markOf(verdict);
    }
    for (const OpState state : {OpState::Built, OpState::Ran, OpState::Loaded, OpState::Failed}) {
        if (name == nameOf(state))
            return markOf(state);
    }
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (name == nameOf(severity))
            return markOf(severity);
    }
    return Mark::Off;
}

bool hasSeveralPackages(const QJsonValue& report)
{
    return report["check"]["packages"].toArray().size() > 1;
}

/// Empty if the package is not installed.
QString installedReleaseIn(const QJsonValue& report)
{
    const QString key = packageOfReport(report).releaseKey("installed");
    return report["environment"][key].toString().section('+', 0, 0);
}

ReportBlock titleBlockOf(const QJsonValue& report)
{
    const QString title = packageOfReport(report).title();
    const bool isOfOne =
        report["check"].isObject() && !hasSeveralPackages(report) && !title.isEmpty();
    const QDateTime made = QDateTime::fromString(report["created"].toString(), Qt::ISODate);
    return {
        BlockKind::Title,
        isOfOne ? Text::tr("%1 setup report").arg(title) : Text::tr("Setup report"),
        Text::tr("Made by Opwright %1 at %2.")
            .arg(report["opwright"].toString(), made.toUTC().toString("yyyy-MM-dd hh:mm 'UTC'"))};
}

QString summaryLineOf(const QJsonValue& report)
{
    const QString title = packageOfReport(report).title();
    const QString release = installedReleaseIn(report);
    const QJsonValue ops = report["proof"]["ops"];
    QStringList parts;
    if (report["check"].isObject() && !title.isEmpty())
        parts << (release.isEmpty() ? Text::tr("%1 is not installed").arg(title)
                                    : title + ' ' + release);
    if (const QJsonValue torch = report["check"]["torch"]["version"]; torch.isString())
        parts << "torch " + torch.toString();
    if (report["environment"].isObject())
        parts << "Python " + report["environment"]["version"].toString();
    if (!ops.toArray().isEmpty())
        parts << Text::tr("%1 of %2 ops ran")
                     .arg(countWith(ops, "state", "ran"))
                     .arg(ops.toArray().size());
    parts << Text::tr("errors: %1, warnings: %2")
                 .arg(countWith(report["findings"], "severity", "error"))
                 .arg(countWith(report["findings"], "severity", "warning"));
    return parts.join(" · ");
}

std::pair<Mark, QString> answerOfReport(const QJsonValue& report)
{
    const QJsonValue ops = report["proof"]["ops"];
    const qsizetype total = ops.toArray().size();
    const qsizetype errors = countWith(report["findings"], "severity", "error");
    if (const qsizetype failed = countWith(ops, "state", "failed"); failed > 0)
        return {Mark::Error, Text::tr("%1 of %2 ops failed").arg(failed).arg(total)};
    if (errors > 0)
        return {Mark::Error, obstaclesText(errors)};
    if (!report["check"].isObject())
        return {Mark::Off, Text::tr("No environment was checked")};
    if (countWith(ops, "state", "built") > 0)
        return {Mark::Good, Text::tr("The ops are compiled, and have not been run")};
    if (const qsizetype loaded = countWith(ops, "state", "loaded"); loaded > 0)
        return {Mark::Warning, Text::tr("Installed, but %1 of %2 ops could not be proven here")
                                   .arg(loaded)
                                   .arg(total)};
    if (total > 0)
        return {Mark::Good, Text::tr("Installed, and every op ran and matched plain torch")};
    if (countWith(report["last_build"], "severity", "error") > 0)
        return {Mark::Warning, Text::tr("The checks pass, but the last build failed")};
    if (installedReleaseIn(report).isEmpty())
        return {Mark::Good, Text::tr("Not installed yet, and ready to build")};
    return {Mark::Warning, Text::tr("Installed without compiled ops, and ready to build them")};
}

ReportBlock verdictBlockOf(const QJsonValue& report)
{
    const auto [mark, answer] = answerOfReport(report);
    return {BlockKind::Verdict, answer, summaryLineOf(report), mark};
}

ReportRow rowOfProof(const QJsonValue& op, bool wasRolledBack)
{
    const QString state = op["state"].toString();
    const bool isInPlace = !wasRolledBack && (state == "ran" || state == "loaded");
    return {{op["name"].toString(),
             isInPlace ? Text::tr("%1, %2").arg(wordForJson("installed"), wordForJson(state))
                       : wordForJson(state),
             op["detail"].toString(op["findings"][0]["summary"].toString())},
            markOfName(state)};
}

/// Empty if there is none.
QString firstErrorAmong(const QJsonValue& findings)
{
    for (const QJsonValue finding : findings.toArray()) {
        if (finding["severity"] == "error")
            return finding["summary"].toString();
    }
    return {};
}

/// Its detail is what is in its way, or else what it is for.
ReportRow rowOfVerdict(const QJsonValue& op, const Package& package)
{
    const QString name = op["name"].toString();
    const QString verdict = op["verdict"].toString();
    const Op* known = package.find(name);
    QString detail = firstErrorAmong(op["findings"]);
    if (detail.isEmpty())
        detail = verdict != nameOf(Verdict::Ready) ? Text::tr("See the problems below")
                 : known                           ? textOf(known->purpose)
                                                   : QString();
    return {{name, wordForJson(standingOfOp(op)), detail}, markOfName(verdict)};
}

/// The ops that are installed or chosen, and the others folded.
Blocks blocksOfOps(const QJsonValue& report)
{
    QStringList headings{Text::tr("Op"), Text::tr("State"), Text::tr("Detail")};
    if (hasSeveralPackages(report))
        headings << Text::tr("Package");
    ReportBlock wanted{.kind = BlockKind::Table, .headings = headings};
    ReportBlock possible{.kind = BlockKind::Fold, .headings = headings};
    ReportBlock others = possible;
    const auto packageOf = [&](const QJsonValue& op) {
        return op["package"].toString(packageOfReport(report).name);
    };
    const auto add = [&](ReportBlock& table, ReportRow row, const QJsonValue& op) {
        row.cells = (row.cells << packageOf(op)).mid(0, headings.size());
        table.rows << row;
    };
    QMap<QString, QStringList> proven;
    for (const QJsonValue op : report["proof"]["ops"].toArray()) {
        add(wanted, rowOfProof(op, report["proof"]["rolled_back"].toBool()), op);
        proven[packageOf(op)] << op["name"].toString();
    }
    for (const QJsonValue op : report["check"]["ops"].toArray()) {
        const Package package = barePackage(packageOf(op));
        // An extension's modules have names only once they are built, and then stand for it.
        if (package.choosesOps() ? proven.value(package.name).contains(op["name"].toString())
                                 : proven.contains(package.name))
            continue;
        add(op["selected"].toBool() || op["installed"].toBool() ? wanted
            : op["verdict"] == "unsupported"                    ? others
                                                                : possible,
            rowOfVerdict(op, package), op);
    }
    possible.text = Text::tr("Ops that are not chosen: %1").arg(possible.rows.size());
    others.text = Text::tr("Ops that do not apply here: %1").arg(others.rows.size());
    const Blocks tables = filtered(Blocks{wanted, possible, others},
                                   [](const ReportBlock& each) { return !each.rows.isEmpty(); });
    return tables.isEmpty() ? tables : Blocks{{BlockKind::Heading, Text::tr("Ops")}} + tables;
}

Blocks blocksOfFindings(const QString& heading, const QJsonArray& findings)
{
    if (findings.isEmpty())
        return {};
    Blocks blocks{{BlockKind::Heading, heading}};
    for (const QJsonValue finding : findings) {
        const QString ops = stringsOf(finding["ops"]).join(", ");
        const QString summary = finding["summary"].toString();
        blocks.append({BlockKind::Finding, summary.contains(ops) ? summary : ops + ": " + summary,
                       finding["evidence"].toString(), markOfName(finding["severity"].toString())});
        blocks.last().rows = mapped(finding["fixes"].toArray(), [](const QJsonValue& fix) {
            return ReportRow{{fix["title"].toString(), fix["command"].toString()}};
        });
    }
    return blocks;
}

/// Nothing without a text.
Blocks blocksOfText(const QString& heading, const QJsonValue& text, const QJsonValue& file = {})
{
    if (text.toString().isEmpty())
        return {};
    Blocks blocks{{BlockKind::Heading, heading}, {BlockKind::Code, text.toString()}};
    if (file.isString())
        blocks.insert(1, {BlockKind::Paragraph, file.toString()});
    return blocks;
}

ReportBlock tableOfFacts(const NamedValues& facts)
{
    ReportBlock table{BlockKind::Table};
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty())
            table.rows.append({{name, value}});
    }
    return table;
}

Blocks blocksOfMachine(const QJsonValue& report)
{
    Blocks blocks{{BlockKind::Heading, Text::tr("Machine")}, tableOfFacts(machineFactsOf(report))};
    const auto tileOf = [](const QJsonValue& tile) {
        const qsizetype mark = namesOfMarks().indexOf(tile["state"].toString());
        return ReportRow{
            {tile["title"].toString(), tile["value"].toString(), tile["detail"].toString()},
            mark < 0 ? Mark::Off : static_cast<Mark>(mark)};
    };
    if (const QJsonArray tiles = report["overview"].toArray(); !tiles.isEmpty())
        blocks.insert(1, {.kind = BlockKind::Tiles, .rows = mapped(tiles, tileOf)});
    return blocks;
}

Blocks blocksOfExtensions(const QJsonValue& report)
{
    const auto rowOf = [](const QJsonValue& each) {
        const bool isStale = each["stale"].isString();
        const QString target = stringsOf(each["architectures"]).join(", ");
        return ReportRow{
            {each["name"].toString() + ' ' + each["version"].toString(),
             isStale ? Text::tr("stale") : wordForJson("installed"),
             each["stale"].toString(
                 target.isEmpty() ? target : Text::tr("For GPU architecture %1").arg(target))},
            isStale ? Mark::Warning : Mark::Good};
    };
    const ReportBlock table{
        .kind = BlockKind::Table,
        .headings = {Text::tr("Package"), Text::tr("State"), Text::tr("Detail")},
        .rows = mapped(report["environment"]["extensions"].toArray(), rowOf)};
    return table.rows.isEmpty()
               ? Blocks()
               : Blocks{{BlockKind::Heading, Text::tr("Compiled against torch")}, table};
}

} // namespace

QList<ReportBlock> outlineOf(const QJsonObject& report)
{
    Blocks blocks = Blocks{titleBlockOf(report), verdictBlockOf(report)} + blocksOfOps(report);
    blocks += blocksOfFindings(Text::tr("Problems and notes"), report["findings"].toArray());
    blocks += blocksOfFindings(Text::tr("In the last build's log"), report["last_build"].toArray());
    blocks += blocksOfText(Text::tr("The last error"), report["last_error"]["text"],
                           report["last_error"]["log"]);
    blocks += blocksOfMachine(report);
    if (!report["check"].isObject())
        return blocks;
    blocks += {{BlockKind::Heading, Text::tr("Environment and toolchain")},
               tableOfFacts(setupFactsOf(report, true) + runFactsOf(report))};
    for (const QString& reason : stringsOf(report["reasons"]))
        blocks.append({BlockKind::Paragraph, reason});
    blocks += blocksOfExtensions(report);
    blocks +=
        blocksOfText(Text::tr("Configuration"), report["config"]["text"], report["config"]["path"]);
    blocks += blocksOfText("ds_report", report["environment"]["own_report"]);
    return blocks + blocksOfText(Text::tr("To repeat this setup"), report["command"]);
}

QString severityOf(const ReportBlock& finding)
{
    return wordForJson(nameOf(finding.mark == Mark::Error     ? Severity::Error
                              : finding.mark == Mark::Warning ? Severity::Warning
                                                              : Severity::Note));
}

} // namespace opwright
