#include "outline.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/packages/recipes.h"
#include "core/wording/wording.h"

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

QString sizeOf(const QJsonValue& bytes)
{
    return bytes.isDouble() ? sizeText(bytes.toInteger()) : QString();
}

/// What DeepSpeed's templates ask for, and only the user may know.
NamedFacts runFactsOf(const QJsonValue& report)
{
    const QJsonValue machine = report["machine"];
    const auto installed = [&](const QStringList& names) {
        QStringList found;
        for (const QString& name : names) {
            if (const QJsonValue version = report["environment"]["packages"][name];
                version.isString())
                found << name + ' ' + version.toString();
        }
        return found.isEmpty() ? Text::tr("none") : found.join(", ");
    };
    const QString blank = Text::tr("(fill in)");
    const auto orBlank = [&](const QString& found) { return found.isEmpty() ? blank : found; };
    const QStringList launchers =
        QStringList{"deepspeed", "torchrun"} + stringsOf(machine["launchers"]);
    return {
        {Text::tr("Trainers"),
         installed({"transformers", "accelerate", "trl", "peft", "lightning", "pytorch-lightning",
                    "llamafactory", "axolotl", "ms-swift", "deepspeed-mii"})},
        {Text::tr("Launcher"), Text::tr("(fill in which, such as %1)").arg(launchers.join(", "))},
        {Text::tr("Interconnect"), orBlank(stringsOf(machine["interconnect"]).join(", "))},
        {Text::tr("Container image"),
         machine["enclosure"] == "container" || machine["image"].isString()
             ? orBlank(machine["image"].toString())
             : Text::tr("none")}};
}

Package subjectOf(const QJsonValue& report)
{
    return barePackage(report["check"]["package"].toString(defaultPackage().name));
}

QString summaryLineOf(const QJsonValue& report)
{
    const QString title = subjectOf(report).title();
    const QJsonValue installed = report["environment"][subjectOf(report).releaseKey("installed")];
    const auto count = [](const QJsonValue& items, const char* key, const char* value) {
        return mapped(items.toArray(), [&](const QJsonValue& item) { return item[key].toString(); })
            .count(value);
    };
    const QJsonValue ops = report["proof"]["ops"];
    QStringList parts{installed.isString() ? title + ' ' + installed.toString().section('+', 0, 0)
                                           : Text::tr("%1 is not installed").arg(title)};
    if (const QJsonValue torch = report["check"]["torch"]["version"]; torch.isString())
        parts << "torch " + torch.toString();
    if (report["environment"].isObject())
        parts << "Python " + report["environment"]["version"].toString();
    if (!ops.toArray().isEmpty())
        parts << Text::tr("%1 of %2 ops ran")
                     .arg(count(ops, "state", "ran"))
                     .arg(ops.toArray().size());
    else if (installed.isString())
        parts << Text::tr("no prebuilt ops");
    return Text::tr("%1. Errors: %2. Warnings: %3.")
        .arg(parts.join(", "))
        .arg(count(report["findings"], "severity", "error"))
        .arg(count(report["findings"], "severity", "warning"));
}

/// Nothing without a text.
QList<ReportBlock> blocksOfText(const QString& heading, const QJsonValue& text,
                                const QJsonValue& file = {})
{
    if (text.toString().isEmpty())
        return {};
    QList<ReportBlock> blocks{{BlockKind::Heading, heading}, {BlockKind::Command, text.toString()}};
    if (file.isString())
        blocks.insert(1, {BlockKind::Paragraph, file.toString()});
    return blocks;
}

NamedFacts machineFactsOf(const QJsonValue& report)
{
    const QJsonValue machine = report["machine"];
    return {{Text::tr("System"), fieldsOf(machine, {"os", "processor", "enclosure"})},
            {Text::tr("Processor"), machine["processor_model"].toString()},
            {Text::tr("Cores"), fieldsOf(machine, {"cores"})},
            {Text::tr("Memory"), sizeOf(machine["memory"])},
            {Text::tr("Shared memory"), sizeOf(machine["shared_memory"])},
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
    const Package package = subjectOf(report);
    const QJsonValue toolkit = check["cuda_toolkit"];
    const QJsonValue compiler = check["compiler"];
    return {
        {Text::tr("Python"), located(report["environment"]["version"].toString(), check["python"])},
        {Text::tr("torch"), check["torch"]["version"].toString()},
        {Text::tr("torch's CUDA"), check["torch"]["cuda"].toString()},
        {"NCCL", report["environment"]["nccl"].toString()},
        {Text::tr("Installed %1").arg(package.title()),
         report["environment"][package.releaseKey("installed")].toString()},
        {Text::tr("%1 to build").arg(package.title()), check[package.releaseKey()].toString()},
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

/// The table of the ops that apply here, or of the others.
ReportBlock tableOfOps(const QJsonValue& report, bool thatApply)
{
    ReportBlock table{
        .kind = BlockKind::Table,
        .rows = {{Text::tr("Op"), Text::tr("State"), Text::tr("Proof"), Text::tr("Detail")}}};
    for (const QJsonValue op : report["check"]["ops"].toArray()) {
        const QJsonValue proof = proofOfOp(report, op["name"]);
        if ((proof.isObject() || op["selected"].toBool() || op["verdict"] != "unsupported") !=
            thatApply)
            continue;
        const QJsonValue subject = proof.isObject() ? proof : op;
        table.rows.append(
            {op["name"].toString(), wordForJson(op["verdict"].toString()),
             wordForJson(proof["state"].toString()),
             subject["detail"].toString(subject["findings"][0]["summary"].toString())});
    }
    if (!thatApply)
        return table;
    // An extension's modules have names only once they are built.
    const QStringList judged = mapped(report["check"]["ops"].toArray(),
                                      [](const QJsonValue& op) { return op["name"].toString(); });
    for (const QJsonValue op : report["proof"]["ops"].toArray()) {
        if (!judged.contains(op["name"].toString()))
            table.rows.append({op["name"].toString(),
                               {},
                               wordForJson(op["state"].toString()),
                               op["detail"].toString()});
    }
    return table;
}

QList<ReportBlock> blocksOfExtensions(const QJsonValue& report)
{
    ReportBlock table{.kind = BlockKind::Table,
                      .rows = {{Text::tr("Package"), Text::tr("Version"),
                                Text::tr("GPU architectures"), Text::tr("Stale, as")}}};
    for (const QJsonValue each : report["environment"]["extensions"].toArray())
        table.rows.append({each["name"].toString(), each["version"].toString(),
                           stringsOf(each["architectures"]).join(", "), each["stale"].toString()});
    return table.rows.size() > 1
               ? QList<ReportBlock>{{BlockKind::Heading, Text::tr("Compiled against torch")}, table}
               : QList<ReportBlock>();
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
        facts.append({Text::tr("Problem %1").arg(finding["cause"].toString()),
                      finding["severity"].toString()});
    for (const QJsonValue op : report["check"]["ops"].toArray())
        facts.append(
            {Text::tr("State of %1").arg(op["name"].toString()), op["verdict"].toString()});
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
    QList<ReportBlock> blocks{{BlockKind::Summary, summaryLineOf(report)},
                              {BlockKind::Paragraph, Text::tr("Made by Opwright %1 at %2.")
                                                         .arg(report["opwright"].toString(),
                                                              report["created"].toString())}};
    blocks += blocksOfFindings(Text::tr("Problems and notes"), report["findings"].toArray());
    blocks += blocksOfFindings(Text::tr("In the last build's log"), report["last_build"].toArray());
    blocks += blocksOfText(Text::tr("The last error"), report["last_error"]["text"],
                           report["last_error"]["log"]);
    blocks += {{BlockKind::Heading, Text::tr("Machine")}, tableOfFacts(machineFactsOf(report))};
    if (!report["check"].isObject())
        return blocks;
    blocks += {{BlockKind::Heading, Text::tr("Environment and toolchain")},
               tableOfFacts(setupFactsOf(report, true) + runFactsOf(report))};
    for (const QString& reason : stringsOf(report["reasons"]))
        blocks.append({BlockKind::Item, reason});
    blocks += {{BlockKind::Heading, Text::tr("Ops")}, tableOfOps(report, true)};
    if (const ReportBlock others = tableOfOps(report, false); others.rows.size() > 1)
        blocks += {{BlockKind::Fold,
                    Text::tr("Ops that do not apply here: %1").arg(others.rows.size() - 1)},
                   others,
                   {BlockKind::FoldEnd}};
    blocks += blocksOfExtensions(report);
    blocks +=
        blocksOfText(Text::tr("Configuration"), report["config"]["text"], report["config"]["path"]);
    blocks += blocksOfText("ds_report", report["environment"]["own_report"]);
    return blocks += {{BlockKind::Heading, Text::tr("To repeat this setup")},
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
