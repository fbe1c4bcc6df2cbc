#include "pin_removal.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/formats/toml_editor.h"
#include "pin.h"
#include "pin_in_requirements.h"

#include <QTextStream>

namespace opwright {
namespace {

QVariantList pathOf(const QStringList& keys)
{
    return {keys.begin(), keys.end()};
}

bool isEntryOfPin(const QVariant& entry, const Project& project)
{
    const QString path = valueAt(entry, {"path"}).toString();
    return (path.startsWith(projectWheels + '/') && path.endsWith(".whl")) ||
           isPinnedAddress(path + valueAt(entry, {"url"}).toString(), project);
}

void removeIfEmpty(TomlEditor& file, const QVariantList& path)
{
    if (const QVariant value = file.at(path);
        !value.isNull() && itemsOf(value).isEmpty() && value.toMap().isEmpty())
        file.remove(path);
}

/// A table of uv's sources, or of Poetry's or pixi's requirements.
void unpinTable(TomlEditor& file, const QStringList& table, const QString& markerKey,
                const QString& package, const Project& project)
{
    const auto isPinEntry = [&](const QVariant& each) { return isEntryOfPin(each, project); };
    const QVariantList entry = pathOf(table) << keyFor(package, file.at(pathOf(table)));
    const QVariantList items = itemsOf(file.at(entry));
    if (!isPinEntry(file.at(entry)) && std::ranges::none_of(items, isPinEntry))
        return;
    QVariantList kept;
    for (QVariantMap other : mapped(filtered(items, std::not_fn(isPinEntry)), &QVariant::toMap)) {
        if (const QString marker = markerWithoutPins(other.take(markerKey).toString());
            !marker.isEmpty())
            other[markerKey] = marker;
        // The reader has texts for truth values.
        for (const char* flag :
             {"editable", "develop", "optional", "workspace", "package", "allow-prereleases"}) {
            if (other.contains(flag))
                other[flag] = other[flag] == "true";
        }
        kept << (other.keys() == QStringList{"version"} ? other["version"] : other);
    }
    if (!kept.isEmpty()) {
        file.set(entry, kept.size() == 1 ? kept.first() : kept);
        return;
    }
    file.remove(entry);
    removeIfEmpty(file, pathOf(table));
}

void unpinList(TomlEditor& file, const QStringList& list, const QString& package)
{
    const bool isOwnGroup = list == QStringList{"dependency-groups", "opwright"};
    const QVariantList items = itemsOf(file.at(pathOf(list)));
    // From the end, so that the places of the others hold.
    for (int index = static_cast<int>(items.size()) - 1; index >= 0; --index) {
        const Requirement each(items[index].toString());
        const QString wider = markerWithoutPins(each.marker);
        if (each.name == package && (isOwnGroup || isMarkerOfPin(each.marker)))
            file.remove(pathOf(list) << index);
        else if (each.name == package && wider != each.marker)
            file.set(pathOf(list) << index, nonEmpty({each.head, wider}).join(" ; "));
    }
    if (isOwnGroup) {
        removeIfEmpty(file, pathOf(list));
        removeIfEmpty(file, pathOf(list.first(1)));
    }
}

QByteArray tomlWithout(const QString& package, const Project& project)
{
    TomlEditor file(project.manifestContent, project.manifest);
    const QVariant tree = file.at({});
    for (const QStringList& list : dependencyListsOf(tree))
        unpinList(file, list, package);
    unpinTable(file, {"tool", "uv", "sources"}, "marker", package, project);
    for (const QStringList& table : poetryTablesOf(tree))
        unpinTable(file, table, "markers", package, project);
    for (const QStringList& feature : pixiFeaturesOf(tree, project)) {
        for (const QString& platform :
             valueAt(tree, feature + QStringList{"target"}).toMap().keys())
            unpinTable(file, feature + QStringList{"target", platform, "pypi-dependencies"}, {},
                       package, project);
    }
    return file.content();
}

} // namespace

bool isOwnVersion(const QString& version)
{
    static const QRegularExpression own(R"(\+.*\.h[0-9a-f]{8}$)");
    return version.contains(own);
}

QStringList pinnedPackagesOf(const Project& project)
{
    const QString pattern =
        QString(
            R"((?|["']%1/(\w+)-[^-/"']+\+[^"']*\.whl|^([\w.-]+)(?:\[.*\])?==\S+\+\S*\.h[0-9a-f]{8}\b))")
            .arg(projectWheels);
    const QString manifest = QTextStream(project.manifestContent).readAll();
    QStringList stems = allCaptured(manifest, pattern);
    for (const QString& address : allCaptured(manifest, R"((?|"([^"\n]+\.whl)|@ (\S+\.whl)))")) {
        if (isPinnedAddress(address, project))
            stems << fileNameOf(address).section('-', 0, 0);
    }
    return distinct(mapped(stems, normalisedName));
}

QByteArray manifestWithout(const QString& package, const Project& project)
{
    return project.tool == ProjectTool::Pip ? withoutPinInRequirements(project, package)
                                            : tomlWithout(package, project);
}

} // namespace opwright
