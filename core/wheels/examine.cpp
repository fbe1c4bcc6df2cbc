#include "examine.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/store/probe_cache.h"
#include "inspect.h"

namespace opwright {
namespace {

QJsonValue valueOfFlag(std::optional<bool> flag)
{
    return flag ? QJsonValue(*flag) : QJsonValue();
}

std::optional<bool> flagOfValue(const QJsonValue& value)
{
    return value.isBool() ? std::optional(value.toBool()) : std::nullopt;
}

QJsonObject recordOfExamined(const ExaminedWheel& wheel)
{
    // Taken apart, so that a new member does not compile until it is stored too.
    const auto& [built, endings, features, cxx11Abi, glibc, requirements, isForAnyTorch, record,
                 tags, sourceHasKernels, needs, unmetHere] = wheel.contents;
    const auto& [version, accelerator, ops, torch, torchCuda, architectures, parts] = built;
    QJsonObject partsByModule;
    for (const QString& module : parts.keys())
        partsByModule[module] = arrayOf(parts[module]);
    const auto textOfSymbol = [](const QByteArray& name) { return QString::fromLatin1(name); };
    return {{"sha256", wheel.sha256},
            {"version", version},
            {"accelerator", nameOf(accelerator)},
            {"ops", arrayOf(ops)},
            {"torch", torch},
            {"cuda", torchCuda},
            {"architectures", arrayOf(architectures)},
            {"parts", partsByModule},
            {"endings", arrayOf(endings)},
            {"cpu_features", arrayOf(features)},
            {"cxx11_abi", valueOfFlag(cxx11Abi)},
            {"glibc", glibc.toString()},
            {"requirements", arrayOf(requirements)},
            {"any_torch", isForAnyTorch},
            {"record", record},
            {"tags", arrayOf(tags)},
            {"has_kernels", valueOfFlag(sourceHasKernels)},
            {"torch_symbols", arrayOf(needs.torchSymbols, textOfSymbol)},
            {"cxx_versions", arrayOf(needs.cxxVersions)}};
}

ExaminedWheel examinedOfRecord(const QJsonObject& record)
{
    const auto symbolOfText = [](const QString& name) { return name.toLatin1(); };
    WheelContents contents;
    BuildFacts& built = contents.built;
    built.version = record["version"].toString();
    built.accelerator =
        acceleratorNamed(record["accelerator"].toString()).value_or(Accelerator::Other);
    built.ops = stringsOf(record["ops"]);
    built.torch = record["torch"].toString();
    built.torchCuda = record["cuda"].toString();
    built.architectures = stringsOf(record["architectures"]);
    built.readParts(record);
    contents.moduleEndings = stringsOf(record["endings"]);
    contents.processorFeatures = stringsOf(record["cpu_features"]);
    contents.cxx11Abi = flagOfValue(record["cxx11_abi"]);
    contents.glibc = versionOf(record["glibc"].toString());
    contents.requirements = stringsOf(record["requirements"]);
    contents.isForAnyTorch = record["any_torch"].toBool();
    contents.record = record["record"].toString();
    contents.tags = stringsOf(record["tags"]);
    contents.sourceHasKernels = flagOfValue(record["has_kernels"]);
    contents.needs.torchSymbols = mapped(stringsOf(record["torch_symbols"]), symbolOfText);
    contents.needs.cxxVersions = stringsOf(record["cxx_versions"]);
    return {record["sha256"].toString(), contents};
}

} // namespace

ExaminedWheel examineWheel(const QString& wheel, const Package& package, const Host& host)
{
    const QStringList key{"wheel-contents", OPWRIGHT_VERSION, package.name, wheel};
    const QString stamp = stampOf({wheel, wheel + ".json"});
    if (const QJsonObject known = rememberedProbe(host, key); known["stamp"] == stamp)
        return examinedOfRecord(known);
    auto hashing = startInParallel([&] { return sha256OfFile(wheel); });
    ExaminedWheel examined;
    examined.contents = inspectWheel(wheel, package);
    examined.sha256 = hashing.get();
    QJsonObject record = recordOfExamined(examined);
    record["stamp"] = stamp;
    rememberProbe(host, key, record);
    return examined;
}

} // namespace opwright
