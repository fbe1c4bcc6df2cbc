#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/python/installer_settings.h"
#include "project_files.h"

#include <QDir>
#include <QVariantMap>

namespace opwright {
namespace {

QString placeIn(const QString& folder, const QString& place)
{
    return place.contains("://") ? place : QDir::cleanPath(QDir(folder).filePath(place));
}

/// As "name=address", by which the user's variables can have a login for it.
QString namedIndex(const QVariant& entry, const Project& project)
{
    const QString name = valueAt(entry, {"name"}).toString();
    const QString address = valueAt(entry, {"url"}).toString();
    return (name.isEmpty() ? name : name + '=') +
           (address.isEmpty() ? pypiAddress : placeIn(project.folder, address));
}

void readUvIndexes(const QVariant& uv, const ProjectReader& reader)
{
    Project& project = reader.project;
    const QVariantList indexes = itemsOf(valueAt(uv, {"index"}));
    for (const QVariant& entry : indexes) {
        project.namedIndexes << namedIndex(entry, project);
        if (valueAt(entry, {"format"}) == "flat")
            project.flatIndexes << project.namedIndexes.last();
    }
    project.flatIndexes += valueAt(uv, {"find-links"}).toStringList();
    const QVariantMap variables = valueAt(uv, {"extra-build-variables"}).toMap();
    for (const auto& [package, table] : variables.asKeyValueRange()) {
        for (const QString& name : table.toMap().keys())
            project.buildVariables[normalisedName(package)][name] =
                valueAt(table, {name}).toString();
    }
    const QVariant more = valueAt(uv, {"extra-build-dependencies"});
    for (const QVariant& each : itemsOf(valueAt(more, {keyFor(reader.package, more)})))
        project.buildRequirements << each.toMap().value("requirement", each).toString();
    const QVariantMap sources = valueAt(uv, {"sources"}).toMap();
    for (const auto& [key, value] : sources.asKeyValueRange()) {
        for (const QVariant& each : itemsOf(value) + QVariantList{value}) {
            const QVariantMap source = each.toMap();
            if (!reader.holdsBesidePin(source["marker"].toString()))
                continue;
            reader.addSource(normalisedName(key), source["git"].toString() +
                                                      source["url"].toString() +
                                                      source["path"].toString());
            if (!source.contains("index"))
                continue;
            const QVariantList named = filtered(indexes, [&](const QVariant& entry) {
                return valueAt(entry, {"name"}) == source["index"];
            });
            // An index that the project does not define must not give way to the public one.
            if (named.isEmpty() && !pathExists(project.lockFile))
                project.tiedIndexes[normalisedName(key)] = {.areExclusive = true, .usesNone = true};
            for (const QVariant& entry : named)
                reader.tieToIndex(normalisedName(key), valueAt(entry, {"url"}).toString());
        }
    }
}

/// Poetry takes the best of its primary sources, and asks the supplemental ones only after those.
void readPoetryIndexes(const QVariant& pyproject, const ProjectReader& reader)
{
    Project& project = reader.project;
    QMap<QString, QString> byName;
    QStringList supplemental;
    for (const QVariant& entry : itemsOf(valueAt(pyproject, {"tool", "poetry", "source"}))) {
        const QString index = namedIndex(entry, project);
        project.namedIndexes << index;
        byName[index.section('=', 0, 0).toLower()] = index.section('=', 1);
        const QString priority = valueAt(entry, {"priority"}).toString();
        if (priority == "supplemental" || priority == "secondary")
            supplemental << index;
        else if (priority != "explicit")
            project.indexes.main << index;
    }
    project.indexes.extra += supplemental;
    project.indexes.firstWins = !supplemental.isEmpty();
    for (const QStringList& path : poetryTablesOf(pyproject)) {
        const QVariantMap table = valueAt(pyproject, path).toMap();
        for (const auto& [name, value] : table.asKeyValueRange()) {
            for (const QVariant& each : itemsOf(value) + QVariantList{value}) {
                const QString source = valueAt(each, {"source"}).toString().toLower();
                if (byName.contains(source))
                    reader.tieToIndex(normalisedName(name), byName[source]);
            }
        }
    }
}

} // namespace

void ProjectReader::readIndexes(const QVariant& pyproject) const
{
    readUvIndexes(valueAt(pyproject, {"tool", "uv"}), *this);
    if (project.tool == ProjectTool::Poetry || project.lockFile.isEmpty())
        readPoetryIndexes(pyproject, *this);
}

void ProjectReader::tieToIndex(const QString& name, const QString& address) const
{
    const QString place = placeIn(project.folder, address);
    // The user's own settings may have a mirror of it.
    if (address.isEmpty() || isSameIndex(place, pypiAddress))
        return;
    const auto isIt = [&](const QString& index) { return isSameIndex(index, place); };
    Indexes& tied = project.tiedIndexes[name];
    tied = {.main = {filtered(project.namedIndexes, isIt).value(0, place)}, .areExclusive = true};
    // A lock file does not say whether a place is an index or has the files themselves.
    if (std::ranges::any_of(project.flatIndexes, isIt) || !place.contains("://"))
        tied.links << place;
}

bool ProjectReader::readIndexOption(const QString& line, const QString& file) const
{
    static const QRegularExpression option(
        R"((?:^|\s)(-i|--index-url|--extra-index-url|-f|--find-links)[\s=]*["']?([^\s"']+))");
    if (!line.trimmed().startsWith('-'))
        return false;
    for (const auto& match : option.globalMatch(line)) {
        const QString name = match.captured(1);
        const QString value = match.captured(2);
        const QString place = value.startsWith('$') ? value : placeIn(parentOf(file), value);
        if (name == "-f" || name == "--find-links") {
            project.indexes.links << place;
            continue;
        }
        if (name == "--extra-index-url")
            project.indexes.extra << place;
        else
            project.indexes = {.main = {place}, .links = project.indexes.links};
        if (place.contains(QRegularExpression(R"(/whl/\w+/?$)")))
            project.torchIndex = captured(place, "(.*[^/])");
    }
    project.indexes.usesNone |= line.trimmed() == "--no-index";
    return line.contains(option) || line.trimmed() == "--no-index";
}

} // namespace opwright
