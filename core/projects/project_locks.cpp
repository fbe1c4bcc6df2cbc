#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/python/installer_settings.h"
#include "project_files.h"

#include <QRegularExpression>
#include <QSet>
#include <QVariantMap>

namespace opwright {
namespace {

void addLocked(const QString& name, const QString& version, const QString& source,
               const ProjectReader& reader)
{
    reader.project.required << name;
    if (name != reader.package && name != "torch")
        return;
    reader.project.locked[name] << version;
    reader.addSource(name, source);
    reader.project.locksWheel |=
        name == reader.package && source.section('#', 0, 0).endsWith(".whl");
}

/// Whichever system the entry is for: beside a pin, only that for other systems still tells.
void readLockedOrigin(const QVariantMap& entry, const QString& name, const ProjectReader& reader)
{
    const QVariantMap source = entry["source"].toMap();
    reader.project.required << name;
    if (source.contains("registry") || source["type"] == "legacy")
        reader.tieToIndex(name, source.value("registry", source["url"]).toString());
    if (name != reader.package)
        return;
    const QVariantMap sdist = entry["sdist"].toMap();
    for (const QVariant& file : itemsOf(entry["files"]) + QVariantList{sdist}) {
        const QString hash = captured(valueAt(file, {"hash"}).toString(), "^sha256:(.+)");
        if (!hash.isEmpty() && !valueAt(file, {"file"}).toString().endsWith(".whl"))
            reader.project.hashes[entry["version"].toString()] << hash;
    }
    // The registry can be a plain page of links.
    if (const QString address = sdist["url"].toString();
        address.contains("://") && reader.project.tiedIndexes.contains(name))
        reader.project.tiedIndexes[name].links << address;
}

/// An entry of uv's or Poetry's.
void readLockedPackage(const QVariantMap& entry, const ProjectReader& reader)
{
    const QVariantMap source = entry["source"].toMap();
    if (source.contains("editable") || source.contains("virtual")) {
        QVariantList needed = itemsOf(entry["dependencies"]);
        for (const char* kind : {"optional-dependencies", "dev-dependencies"})
            needed += concatenated(entry[kind].toMap(), itemsOf);
        reader.project.isRequiredDirectly |= std::ranges::any_of(needed, [&](const QVariant& each) {
            return valueAt(each, {"name"}) == reader.package;
        });
    }
    const QString name = normalisedName(entry["name"].toString());
    readLockedOrigin(entry, name, reader);
    const QVariant ofPoetry = entry["markers"];
    const QVariantList markers =
        itemsOf(entry["resolution-markers"]) + (ofPoetry.typeId() == QMetaType::QString
                                                    ? QVariantList{ofPoetry}
                                                    : ofPoetry.toMap().values());
    const auto holds = [&](const QVariant& marker) {
        return markerHolds(marker.toString(), reader.markerValues);
    };
    if ((name != reader.package && name != "torch") ||
        (!markers.isEmpty() && std::ranges::none_of(markers, holds)))
        return;
    const bool isIndex = source.contains("registry") || source["type"] == "legacy";
    const QString version = entry["version"].toString();
    if (name == "torch" && isIndex && version.contains('+') &&
        !reader.project.locked.contains(name))
        reader.project.torchIndex = source.value("registry", source["url"]).toString();
    QString address;
    for (const char* kind : {"git", "url", "path", "directory", "editable"})
        address += isIndex ? QString() : source[kind].toString();
    if (source["type"] == "git")
        address = "git+" + address + '@' + source["resolved_reference"].toString();
    addLocked(name, version, address, reader);
}

void readPixiLock(const QVariant& lock, const ProjectReader& reader)
{
    // pixi has uv resolve, with its rule for indexes.
    const QVariant environment = valueAt(lock, {"environments", reader.project.pixiEnvironment});
    const QStringList indexes =
        mapped(itemsOf(valueAt(environment, {"indexes"})), &QVariant::toString);
    if (!indexes.isEmpty() && !(indexes.size() == 1 && isSameIndex(indexes.first(), pypiAddress)))
        reader.project.indexes = {.main = indexes.mid(1) + indexes.first(1), .firstWins = true};
    QSet<QString> used;
    for (const QVariant& each :
         pixiEntriesOf(lock, reader.project.pixiEnvironment, reader.condaPlatform)) {
        used << valueAt(each, {"pypi"}).toString();
        static const QRegularExpression ofConda(R"(/([^/]+)-([^-/]+)-[^-/]+$)");
        const auto match = ofConda.match(valueAt(each, {"conda"}).toString());
        addLocked(match.captured(1) == "pytorch" ? "torch" : match.captured(1), match.captured(2),
                  {}, reader);
        reader.project.locksConda |= match.captured(1) == reader.package;
    }
    for (const QVariant& each : itemsOf(valueAt(lock, {"packages"}))) {
        const QVariantMap entry = each.toMap();
        const QString address =
            entry
                .value("pypi",
                       entry["kind"] == "pypi" ? entry.value("url", entry["path"]) : QVariant())
                .toString();
        if (address.isEmpty() || !used.contains(address))
            continue;
        // A file of an index has an address as well.
        const QString name = normalisedName(entry["name"].toString());
        addLocked(name, entry["version"].toString(),
                  address.startsWith("http") ? QString() : address, reader);
        if (name == reader.package && address.endsWith(".tar.gz") && entry.contains("sha256"))
            reader.project.hashes[entry["version"].toString()] << entry["sha256"].toString();
    }
}

} // namespace

void ProjectReader::readLockFile() const
{
    const bool isPixis = project.tool == ProjectTool::Pixi;
    const QVariant lock = treeOfProjectFile(project.lockFile, largestRecord, isPixis);
    // Poetry ends its file with this, and the others begin theirs with the version.
    if (valueAt(lock, {project.tool == ProjectTool::Poetry ? "metadata" : "version"}).isNull())
        throw unreadableProjectFile(project.lockFile, say(Say::NoLockFile));
    // The lock file has settled where the package comes from.
    const QString declared = std::exchange(project.otherSource, {});
    if (isPixis)
        readPixiLock(lock, *this);
    for (const QVariant& entry : itemsOf(valueAt(lock, {"package"})))
        readLockedPackage(entry.toMap(), *this);
    // A pinned wheel does not say what it was built from.
    if (project.locksWheel && project.otherSource.isEmpty())
        project.otherSource = declared;
}

} // namespace opwright
