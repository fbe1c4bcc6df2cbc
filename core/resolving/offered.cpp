#include "offered.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/projects/project_files.h"
#include "core/python/python_task.h"

#include <QDir>
#include <QUrl>

namespace opwright {
namespace {

/// What read_metadata.py gives a source whose version only its build can tell.
constexpr QLatin1StringView unknownVersion("9999");

QString fileNameInAddress(const QString& address)
{
    return QUrl::fromPercentEncoding(
        address.section('#', 0, 0).section('?', 0, 0).section('/', -1).toUtf8());
}

QString tagsOfWheel(const QString& name)
{
    return name.endsWith(".whl") ? name.chopped(4).section('-', -3) : QString();
}

QString pathOrAddress(const QString& text, const QString& folder)
{
    if (text.startsWith("file:"))
        return QDir::cleanPath(QUrl(text).toLocalFile());
    return text.isEmpty() || text.contains("://") ? text
                                                  : QDir::cleanPath(QDir(folder).filePath(text));
}

QString withSubdirectory(const QString& address, const QVariant& subdirectory)
{
    return subdirectory.toString().isEmpty() ? address
                                             : address + "#subdirectory=" + subdirectory.toString();
}

Offered::File fileOfPylock(const QVariant& entry, const QString& folder)
{
    const QVariantMap fields = entry.toMap();
    const QString address = pathOrAddress(fields.value("url", fields["path"]).toString(), folder);
    return {fields.value("name", fileNameInAddress(address)).toString(), address,
            valueAt(entry, {"hashes", "sha256"}).toString()};
}

/// The marker with each test for an extra or a group answered, which an older `packaging` cannot
/// do.
QString withPartsAnswered(const QString& marker, const QStringList& extras,
                          const QStringList& groups)
{
    static const QRegularExpression test(
        R"(["']([\w.-]+)["']\s+(not\s+)?in\s+(extras|dependency_groups))");
    return replaced(marker, test, [&](const QRegularExpressionMatch& match) {
        const bool isIn = mapped(match.captured(3) == "extras" ? extras : groups, normalisedName)
                              .contains(normalisedName(match.captured(1)));
        return QString(isIn == match.captured(2).isEmpty() ? "os_name != ''" : "os_name == ''");
    });
}

/// pixi writes a commit as uv.lock does.
QString addressOfPixi(const QString& text, const QString& folder)
{
    static const QRegularExpression ofGit(R"(\A(git\+[^?#]+)(?:\?([^#]*))?#(\w+)\z)");
    const auto match = ofGit.match(text);
    if (!match.hasMatch())
        return pathOrAddress(text.startsWith("direct+") ? text.section('+', 1) : text, folder);
    return withSubdirectory(match.captured(1) + '@' + match.captured(3),
                            captured(match.captured(2), "subdirectory=([^&]+)"));
}

} // namespace

void takeFrom(const QString& source, Dependency& dependency)
{
    using enum Origin::Kind;
    const QString name = fileNameInAddress(source);
    dependency.source = source;
    dependency.kind = source.startsWith("git+")                              ? Git
                      : name.endsWith(".whl")                                ? Wheel
                      : source.contains("://") || QFileInfo(source).isFile() ? Archive
                                                                             : Folder;
    dependency.file.isWheel = dependency.file.hasBinaries = dependency.kind == Wheel;
    if (dependency.kind == Wheel)
        dependency.version = name.section('-', 1, 1);
}

QList<Dependency> suitedTo(const QList<Offered>& entries, const Situation& situation,
                           const Context& context)
{
    const auto tagsOf = [](const Offered& each) {
        return mapped(mapped(each.files, &Offered::File::name), tagsOfWheel);
    };
    const QString python = situation.helperPython();
    const QJsonObject request{
        {"python", arrayOf(situation.environment.version.segments())},
        {"markers", arrayOf(nonEmpty(distinct(mapped(entries, &Offered::marker))))},
        {"tags", arrayOf(nonEmpty(distinct(concatenated(entries, tagsOf))))}};
    const TaskResult result = runTask(context.commandFor(python), "suitable", request, context);
    if (!result.succeeded())
        throw Failure(
            result.finding(Cause::PythonBroken, fact::path(python) + fact::python(python)));
    const QJsonObject holds = result.answer["holds"].toObject();
    const QJsonObject ranks = result.answer["ranks"].toObject();

    QList<Dependency> dependencies;
    for (const Offered& entry : entries) {
        if (!holds[entry.marker].toBool(true))
            continue;
        // A source comes after every wheel that suits.
        const auto rankOf = [&](const Offered::File& file) {
            return ranks[tagsOfWheel(file.name)].toInt(std::numeric_limits<int>::max());
        };
        QList<Offered::File> files =
            filtered(entry.files, [&](const Offered::File& each) { return rankOf(each) >= 0; });
        std::ranges::stable_sort(files, {}, rankOf);
        Dependency& dependency = dependencies.emplace_back(entry.dependency);
        if (files.isEmpty())
            continue;
        const Offered::File& best = files.first();
        dependency.file.address = best.hash.isEmpty() ? QString() : best.address;
        dependency.file.hashes = nonEmpty(mapped(files, &Offered::File::hash));
        dependency.file.isWheel = best.name.endsWith(".whl");
        dependency.file.hasBinaries = dependency.file.isWheel && !best.name.endsWith("-any.whl");
    }
    return dependencies;
}

QList<Offered> entriesOfPylock(const QString& file, const SetupChoices& choices,
                               const QString& root)
{
    const QVariantMap lock = treeOfProjectFile(file, largestRecord).toMap();
    if (!lock["lock-version"].toString().startsWith("1."))
        throw unreadableProjectFile(file, say(Say::NoLockFile));
    const QString folder = root.isEmpty() ? parentOf(file) : root;
    const QStringList groups = choices.groups + lock["default-groups"].toStringList();
    return mapped(itemsOf(lock["packages"]), [&](const QVariant& item) {
        const QVariantMap entry = item.toMap();
        Offered offered{.marker =
                            withPartsAnswered(entry["marker"].toString(), choices.extras, groups)};
        Dependency& dependency = offered.dependency;
        dependency.name = normalisedName(entry["name"].toString());
        static const QRegularExpression plainName(R"(\A[a-z\d][a-z\d-]*\z)");
        if (!dependency.name.contains(plainName))
            throw unreadableProjectFile(file, say(Say::NoRequirement, dependency.name));
        dependency.version =
            entry["version"] == QString(unknownVersion) ? QString() : entry["version"].toString();
        dependency.file.index = entry["index"].toString();
        dependency.isEditable = valueAt(item, {"directory", "editable"}) == "true";
        for (const QVariant& each :
             itemsOf(entry["wheels"]) +
                 (entry.contains("sdist") ? QVariantList{entry["sdist"]} : QVariantList()))
            offered.files << fileOfPylock(each, folder);
        if (const QVariantMap vcs = entry["vcs"].toMap(); !vcs.isEmpty()) {
            takeFrom(withSubdirectory(vcs["type"].toString() + '+' + vcs["url"].toString() + '@' +
                                          vcs["commit-id"].toString(),
                                      vcs["subdirectory"]),
                     dependency);
        } else if (entry.contains("archive")) {
            const Offered::File archive = fileOfPylock(entry["archive"], folder);
            takeFrom(withSubdirectory(archive.address, valueAt(item, {"archive", "subdirectory"})),
                     dependency);
            dependency.file.hashes = nonEmpty({archive.hash});
        } else if (entry.contains("directory")) {
            takeFrom(QDir::cleanPath(
                         QDir(folder).filePath(valueAt(item, {"directory", "path"}).toString())),
                     dependency);
        }
        return offered;
    });
}

Offered entryOfPoetry(const QVariantMap& entry, const QString& folder)
{
    const QVariantMap source = entry["source"].toMap();
    const QString url = source["url"].toString();
    Offered offered;
    Dependency& dependency = offered.dependency;
    dependency.name = normalisedName(entry["name"].toString());
    dependency.version = entry["version"].toString();
    dependency.isEditable = entry["develop"] == "true" && source["type"] == "directory";
    if (source["type"] == "git")
        takeFrom(withSubdirectory("git+" + url + '@' + source["resolved_reference"].toString(),
                                  source["subdirectory"]),
                 dependency);
    else if (source["type"] == "legacy")
        dependency.file.index = url;
    else if (!url.isEmpty())
        takeFrom(pathOrAddress(url, folder), dependency);
    for (const QVariant& each : itemsOf(entry["files"]))
        offered.files.append({valueAt(each, {"file"}).toString(),
                              {},
                              captured(valueAt(each, {"hash"}).toString(), "^sha256:(.+)")});
    return offered;
}

QStringList pathsOfPixi(const QString& manifest, const QString& environment, const Machine& machine)
{
    const QVariant tree = treeOfProjectFile(manifest);
    const QList<QStringList> targets{{},
                                     {"target", condaPlatformOf(machine)},
                                     {"target", machine.isWindows ? "win" : "linux"},
                                     {"target", machine.isWindows ? "win" : "unix"}};
    QStringList paths;
    for (const QStringList& feature :
         pixiFeaturesOf(tree, {.manifest = manifest, .pixiEnvironment = environment})) {
        for (const QStringList& target : targets) {
            for (const QVariant& entry :
                 valueAt(tree, feature + target + QStringList{"pypi-dependencies"}).toMap())
                paths << valueAt(entry, {"path"}).toString();
        }
    }
    return mapped(nonEmpty(paths),
                  [&](const QString& path) { return pathOrAddress(path, parentOf(manifest)); });
}

QList<Dependency> dependenciesOfPixi(const QString& file, const QString& environment,
                                     const Situation& situation)
{
    const QVariant lock = treeOfProjectFile(file, largestRecord, true);
    if (const QStringList known = valueAt(lock, {"environments"}).toMap().keys();
        !known.contains(environment))
        throw badInput(Cause::BadOptionPart,
                       fact::option("--group") + fact::value(environment) + fact::found(known));
    QList<Dependency> dependencies;
    QSet<QString> used;
    for (const QVariant& each :
         pixiEntriesOf(lock, environment, condaPlatformOf(situation.machine))) {
        used << valueAt(each, {"pypi"}).toString();
        const QString address = valueAt(each, {"conda"}).toString();
        const QString build =
            fileNameInAddress(address).remove(QRegularExpression(R"(\.(conda|tar\.bz2)$)"));
        if (!build.isEmpty())
            dependencies.append({.name = build.section('-', 0, -3),
                                 .version = build.section('-', -2, -2),
                                 .source = build,
                                 .making = Making::ByConda});
    }
    for (const QVariantMap& entry :
         mapped(itemsOf(valueAt(lock, {"packages"})), &QVariant::toMap)) {
        const QString text = entry.value("pypi", entry.value("url", entry["path"])).toString();
        if (text.isEmpty() || !used.contains(text))
            continue;
        Dependency dependency{normalisedName(entry["name"].toString()),
                              entry["version"].toString()};
        dependency.file.hashes = nonEmpty({entry["sha256"].toString()});
        dependency.file.isWheel = fileNameInAddress(text).endsWith(".whl");
        dependency.file.hasBinaries = dependency.file.isWheel && !text.contains("-any.whl");
        if (!text.startsWith("http"))
            takeFrom(addressOfPixi(text, parentOf(file)), dependency);
        dependency.isEditable = entry["editable"] == "true";
        dependencies << dependency;
    }
    return dependencies;
}

} // namespace opwright
