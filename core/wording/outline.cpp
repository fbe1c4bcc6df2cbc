#include "core/base/json_values.h"
#include "report.h"
#include "wording.h"

namespace opwright {
namespace {

using BlockKind = ReportBlock::Kind;
using NamedFacts = QList<std::pair<QString, QString>>;

QString fieldsOf(const QJsonValue& object, const QStringList& keys)
{
    const auto field = [&](const QString& key) { return object[key].toVariant().toString(); };
    return mapped(keys, field).join(' ').simplified();
}

QString fieldsOfEach(const QJsonValue& array, const QStringList& keys)
{
    const QStringList items =
        mapped(array.toArray(), [&](const QJsonValue& item) { return fieldsOf(item, keys); });
    return items.isEmpty() ? Text::tr("none") : items.join(", ");
}

NamedFacts machineFactsOf(const QJsonValue& report)
{
    const QJsonValue machine = report["machine"];
    return {{Text::tr("System"), fieldsOf(machine, {"os", "processor", "enclosure"})},
            {Text::tr("Cores"), fieldsOf(machine, {"cores"})},
            {Text::tr("GPUs"), fieldsOfEach(machine["gpus"], {"name", "capability"})},
            {Text::tr("Driver"), machine["driver"].toString()},
            {Text::tr("CUDA toolkits"), fieldsOfEach(machine["cuda_toolkits"], {"version"})},
            {Text::tr("Compilers"), fieldsOfEach(machine["compilers"], {"family", "version"})}};
}

NamedFacts setupFactsOf(const QJsonValue& report, bool withFolders)
{
    const QJsonValue check = report["check"];
    const auto located = [&](const QString& what, const QJsonValue& where) {
        return withFolders && where.isString() ? what + " (" + where.toString() + ')' : what;
    };
    const QJsonValue toolkit = check["cuda_toolkit"];
    const QJsonValue compiler = check["compiler"];
    return {
        {Text::tr("Python"), located(report["environment"]["version"].toString(), check["python"])},
        {Text::tr("torch"), check["torch"]["version"].toString()},
        {Text::tr("torch's CUDA"), check["torch"]["cuda"].toString()},
        {Text::tr("Installed DeepSpeed"), report["environment"]["deepspeed"].toString()},
        {Text::tr("DeepSpeed to build"), check["deepspeed"].toString()},
        {Text::tr("Accelerator"), check["accelerator"].toString()},
        {Text::tr("GPU architectures"), stringsOf(check["architectures"]).join(", ")},
        {Text::tr("CUDA toolkit"), located(toolkit["version"].toString(), toolkit["root"])},
        {Text::tr("Compiler"),
         located(fieldsOf(compiler, {"family", "version"}), compiler["path"])}};
}

ReportBlock tableOfFacts(const NamedFacts& facts)
{
    ReportBlock table{.kind = BlockKind::Table, .rows = {{Text::tr("What"), Text::tr("Found")}}};
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty())
            table.rows.append({name, value});
    }
    return table;
}

QJsonValue proofOfOp(const QJsonValue& report, const QJsonValue& name)
{
    for (const QJsonValue op : report["proof"]["ops"].toArray()) {
        if (op["name"] == name)
            return op;
    }
    return {};
}

ReportBlock tableOfOps(const QJsonValue& report)
{
    ReportBlock table{
        .kind = BlockKind::Table,
        .rows = {{Text::tr("Op"), Text::tr("Verdict"), Text::tr("Proof"), Text::tr("Detail")}}};
    for (const QJsonValue op : report["check"]["ops"].toArray()) {
        const QJsonValue proof = proofOfOp(report, op["name"]);
        const QJsonValue subject = proof.isObject() ? proof : op;
        table.rows.append(
            {op["name"].toString(), op["verdict"].toString(), proof["state"].toString(),
             subject["detail"].toString(subject["findings"][0]["summary"].toString())});
    }
    return table;
}

QList<ReportBlock> blocksOfFindings(const QString& heading, const QJsonArray& findings)
{
    if (findings.isEmpty())
        return {};
    QList<ReportBlock> blocks{{BlockKind::Heading, heading}};
    for (const QJsonValue finding : findings) {
        const QStringList ops = stringsOf(finding["ops"]);
        blocks.append({BlockKind::Finding,
                       (ops.isEmpty() ? "" : ops.join(", ") + ": ") + finding["summary"].toString(),
                       finding["severity"].toString()});
        if (finding["evidence"].isString())
            blocks.append({BlockKind::Command, finding["evidence"].toString()});
        for (const QJsonValue fix : finding["fixes"].toArray()) {
            blocks.append({BlockKind::Item, fix["title"].toString()});
            if (fix["command"].isString())
                blocks.append({BlockKind::Command, fix["command"].toString()});
        }
    }
    return blocks;
}

NamedFacts comparableFactsOf(const QJsonValue& report)
{
    NamedFacts facts = machineFactsOf(report) + setupFactsOf(report, false);
    for (const QJsonValue finding : report["findings"].toArray())
        facts.append({Text::tr("Finding %1").arg(finding["cause"].toString()),
                      finding["severity"].toString()});
    for (const QJsonValue op : report["check"]["ops"].toArray())
        facts.append(
            {Text::tr("Verdict on %1").arg(op["name"].toString()), op["verdict"].toString()});
    for (const QJsonValue op : report["proof"]["ops"].toArray())
        facts.append({Text::tr("Proof of %1").arg(op["name"].toString()), op["state"].toString()});
    const QJsonObject packages = report["environment"]["packages"].toObject();
    for (const QString& name : packages.keys())
        facts.append({Text::tr("Package %1").arg(name), packages[name].toString()});
    return facts;
}

} // namespace

QList<ReportBlock> outlineOf(const QJsonObject& report)
{
    QList<ReportBlock> blocks{{BlockKind::Paragraph, Text::tr("Made by Opwright %1 at %2.")
                                                         .arg(report["opwright"].toString(),
                                                              report["created"].toString())}};
    blocks += blocksOfFindings(Text::tr("Findings"), report["findings"].toArray());
    blocks += blocksOfFindings(Text::tr("In the last build's log"), report["last_build"].toArray());
    blocks += {{BlockKind::Heading, Text::tr("Machine")}, tableOfFacts(machineFactsOf(report))};
    if (!report["check"].isObject())
        return blocks;
    blocks += {{BlockKind::Heading, Text::tr("Environment and toolchain")},
               tableOfFacts(setupFactsOf(report, true))};
    for (const QString& reason : stringsOf(report["reasons"]))
        blocks.append({BlockKind::Item, reason});
    return blocks += {{BlockKind::Heading, Text::tr("Ops")},
                      tableOfOps(report),
                      {BlockKind::Heading, Text::tr("To repeat this setup")},
                      {BlockKind::Command, report["command"].toString()}};
}

QList<Difference> differencesBetween(const QJsonObject& first, const QJsonObject& second)
{
    QList<Difference> rows;
    QHash<QString, qsizetype> places;
    const auto rowFor = [&](const QString& what) -> Difference& {
        if (!places.contains(what)) {
            places[what] = rows.size();
            rows.append({what});
        }
        return rows[places[what]];
    };
    for (const auto& [what, value] : comparableFactsOf(first))
        rowFor(what).first = value;
    for (const auto& [what, value] : comparableFactsOf(second))
        rowFor(what).second = value;
    rows.removeIf([](const Difference& row) { return row.first == row.second; });
    return rows;
}

} // namespace opwright
