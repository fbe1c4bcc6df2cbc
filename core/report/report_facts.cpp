#include "report_facts.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/packages/recipes.h"
#include "core/wording/answer_words.h"

namespace opwright {
namespace {

QString fieldsOf(const QJsonValue& object, const QStringList& keys)
{
    const auto field = [&](const QString& key) { return object[key].toVariant().toString(); };
    return mapped(keys, field).join(' ').simplified();
}

QString listOrNone(const QStringList& items)
{
    return items.isEmpty() ? Text::tr("none") : items.join(", ");
}

QString fieldsOfEach(const QJsonValue& array, const QStringList& keys)
{
    return listOrNone(distinct(
        mapped(array.toArray(), [&](const QJsonValue& item) { return fieldsOf(item, keys); })));
}

QString sizeOf(const QJsonValue& bytes)
{
    return bytes.isDouble() ? sizeText(bytes.toInteger()) : QString();
}

/// With their whole names, as a fault can be one model's alone.
QString countedGpus(const QJsonValue& gpus)
{
    return listOrNone(counted(mapped(gpus.toArray(), [](const QJsonValue& gpu) {
        return Text::tr("%1 (architecture %2)")
            .arg(gpu["name"].toString(), gpu["capability"].toString());
    })));
}

} // namespace

Package packageOfReport(const QJsonValue& report)
{
    // A source can hide its name until it is built. Opwright 0.1 knew only one package.
    const QJsonValue name = report["check"]["package"];
    return barePackage(name.isUndefined() ? defaultPackage().name : name.toString());
}

NamedValues machineFactsOf(const QJsonValue& report)
{
    const QJsonValue machine = report["machine"];
    return {{Text::tr("System"), fieldsOf(machine, {"os", "processor", "enclosure"})},
            {Text::tr("Processor"), machine["processor_model"].toString()},
            {Text::tr("Cores"), fieldsOf(machine, {"cores"})},
            {Text::tr("Memory"), sizeOf(machine["memory"])},
            {Text::tr("Shared memory"), sizeOf(machine["shared_memory"])},
            {Text::tr("GPUs"), countedGpus(machine["gpus"])},
            {Text::tr("Driver"), machine["driver"].toString()},
            {Text::tr("CUDA toolkits"), fieldsOfEach(machine["cuda_toolkits"], {"version"})},
            {Text::tr("Compilers"), fieldsOfEach(machine["compilers"], {"family", "version"})}};
}

NamedValues setupFactsOf(const QJsonValue& report, bool withFolders)
{
    const QJsonValue check = report["check"];
    const auto located = [&](const QString& what, const QJsonValue& where) {
        return withFolders && where.isString() ? what + " (" + where.toString() + ')' : what;
    };
    const Package package = packageOfReport(report);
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

NamedValues runFactsOf(const QJsonValue& report)
{
    const QJsonValue machine = report["machine"];
    QStringList trainers;
    for (const QString name :
         {"transformers", "accelerate", "trl", "peft", "lightning", "pytorch-lightning",
          "llamafactory", "axolotl", "ms-swift", "deepspeed-mii"}) {
        if (const QJsonValue version = report["environment"]["packages"][name]; version.isString())
            trainers << name + ' ' + version.toString();
    }
    return {{Text::tr("Trainers"), trainers.join(", ")},
            {Text::tr("Cluster launchers"), stringsOf(machine["launchers"]).join(", ")},
            {Text::tr("Interconnect"), stringsOf(machine["interconnect"]).join(", ")},
            {Text::tr("Container image"), machine["image"].toString()}};
}

QString standingOfOp(const QJsonValue& op)
{
    const QString verdict = op["verdict"].toString();
    return op["installed"].toBool() && verdict == nameOf(Verdict::Ready) ? "installed" : verdict;
}

QStringList namesOfMarks()
{
    return {"good", "warning", "error", "off"};
}

} // namespace opwright
