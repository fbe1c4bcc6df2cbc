#include "catalog.h"

#include "core/common/files.h"

#include <QJsonArray>

namespace opwright {
namespace {

DataText catalogText(const QJsonValue& text)
{
    return {"Catalog", text.toString()};
}

Need needFrom(const QString& id, const QJsonValue& json)
{
    return {.id = id,
            .cause = json["cause"].toString(),
            .fromToolkit = json["fromToolkit"].toBool(),
            .obtainable = json["obtainable"].toBool(true),
            .linuxOnly = json["linuxOnly"].toBool(),
            .headers = stringsOf(json["headers"]),
            .linkFlags = stringsOf(json["link"]),
            .symbol = json["symbol"].toString(),
            .wheelIncludeDir = json["wheelIncludeDir"].toString(),
            .loadedFromSystem = json["loadedFromSystem"].toBool(),
            .pythonPackage = json["pythonPackage"].toString(),
            .packageVersions = VersionRange::fromJson(json["versions"]),
            .variables = stringsOf(json["variables"]),
            .marker = json["marker"].toString(),
            .processorFeatures = stringsOf(json["processorFeatures"])};
}

Op opFrom(const QJsonValue& json)
{
    Op op{json["name"].toString(),
          catalogText(json["purpose"]),
          json["variable"].toString(),
          json["module"].toString(),
          {versionOf(json["oldestGpu"].toString()), versionOf(json["gpusBefore"].toString())},
          catalogText(json["seen"]),
          json["notOnWindows"].toString(),
          json["group"].toString(),
          json["seconds"].toInt()};
    for (const QJsonValue variant : json["variants"].toArray()) {
        op.variants << OpVariant{stringsOf(variant["on"]), VersionRange::fromJson(variant),
                                 stringsOf(variant["needs"]), stringsOf(variant["with"]),
                                 variant["toolkitIsOptional"].toBool()};
    }
    return op;
}

template <typename Item, typename Predicate>
const Item* firstWhere(const QList<Item>& items, Predicate matches)
{
    const auto found = std::find_if(items.begin(), items.end(), matches);
    return found == items.end() ? nullptr : &*found;
}

} // namespace

const OpVariant* Op::variantFor(const QString& accelerator, const Version& release) const
{
    return firstWhere(variants, [&](const OpVariant& variant) {
        return variant.accelerators.contains(accelerator) && variant.releases.contains(release);
    });
}

const Op* Catalog::find(const QString& name) const
{
    return firstWhere(ops, [&](const Op& op) { return op.name == name; });
}

const Op* Catalog::findByModule(const QString& module) const
{
    return firstWhere(ops, [&](const Op& op) { return op.module == module; });
}

const Preset* Catalog::findPreset(const QString& name) const
{
    return firstWhere(presets, [&](const Preset& preset) { return preset.name == name; });
}

bool Catalog::opNeeds(const QString& name, const QString& need, const QString& accelerator,
                      const Version& release) const
{
    const Op* op = find(name);
    const OpVariant* variant = op ? op->variantFor(accelerator, release) : nullptr;
    return variant && variant->needs.contains(need);
}

const Catalog& catalog()
{
    static const Catalog loaded = [] {
        const QJsonObject json = readJson(":/ops/catalog.json");
        Catalog all;
        for (const QJsonValue op : json["ops"].toArray())
            all.ops << opFrom(op);
        for (const QString& id : json["needs"].toObject().keys())
            all.needs[id] = needFrom(id, json["needs"][id]);
        for (const QJsonValue preset : json["presets"].toArray()) {
            all.presets << Preset{preset["name"].toString(), catalogText(preset["title"]),
                                  stringsOf(preset["ops"])};
        }
        for (const QJsonValue group : json["groups"].toArray())
            all.groups << OpGroup{group["name"].toString(), catalogText(group["title"])};
        return all;
    }();
    return loaded;
}

} // namespace opwright
