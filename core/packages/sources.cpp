#include "sources.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/python/installer_settings.h"
#include "core/python/python_task.h"
#include "core/store/cache.h"
#include "core/store/probe_cache.h"

#include <QFileInfo>

namespace opwright {
namespace {

// pip gives up on silence by itself; this is for a server that only trickles.
constexpr int downloadSeconds = 1200;

/// The paths of the cached archives, by their checksums.
QMap<QString, QString> cachedSourcesOf(const QString& name, const QString& release,
                                       const Context& context)
{
    const QString stem = name + '-';
    const QString folder = context.cachePath("sources");
    QMap<QString, QString> paths;
    for (const QString& path : entriesOf(folder, stem + "[0-9]*.tar.gz")) {
        const QString version = fileNameOf(path).mid(stem.size()).section('-', 0, 0);
        if (!release.isEmpty() && PackageVersion(version) != release)
            continue;
        const CacheEntry entry(context, "sources", fileNameOf(path));
        if (const QByteArray content = entry.intactContent(); !content.isEmpty())
            paths[sha256(content)] = path;
    }
    return paths;
}

} // namespace

Origin originAt(const QString& path)
{
    return {QFileInfo(path).isDir() ? Origin::Kind::Folder : Origin::Kind::Archive, path, path};
}

QString readSource(const Package& package, const QString& python, const QString& destination,
                   const Context& context)
{
    const QString& source = package.origin.path;
    const bool canRemember = destination.isEmpty() && QFileInfo(source).isFile();
    const QStringList key{"release", pythonTasksFingerprint(), package.recipe.hooks, source,
                          stampOf({source})};
    if (const QJsonValue known = rememberedProbe(context, key).value("release");
        canRemember && known.isString())
        return known.toString();
    const Command command = context.commandFor(python);
    const QJsonObject request{{"path", source}, {"destination", destination}};
    const TaskResult result = runTask(command, "source", about(package, request), context);
    if (!result.succeeded()) {
        throw Failure(result.finding(Cause::SourceUnreadable, fact::path(source)),
                      result.cause() == Cause::DiskFull ? Status::Failed : Status::BadInput);
    }
    QString release = versionOf(result.answer["version"].toString()).toString();
    if (release.isEmpty() && package.recipe.knowsSetup)
        throw badInput(Cause::SourceUnreadable,
                       fact::path(source) + fact::detail(say(Say::NoVersionInSource)));
    if (canRemember)
        rememberProbe(context, key, {{"release", release}});
    return release;
}

QString contentStampOf(const QString& folder, bool withPython, const Host& host)
{
    // Past this, a tree holds a data set.
    constexpr int mostEntries = 100'000;
    static const QRegularExpression built(
        R"(\.(c|cc|cpp|cxx|cu|cuh|h|hpp|inl|pyx|pxd|cmake)$|^(setup\.(py|cfg)|CMakeLists\.txt)$)");
    static const QRegularExpression apart(
        R"(\A(build|dist|wheels|node_modules|__pycache__|.*\.egg-info)\z)");
    QStringList files;
    int seen = 0;
    for (QStringList folders{folder}; !folders.isEmpty() && seen < mostEntries;) {
        for (const QFileInfo& entry :
             QDir(folders.takeFirst())
                 .entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            const QString name = entry.fileName();
            const QString path = entry.filePath();
            ++seen;
            if (entry.isFile() && (name.contains(built) || (withPython && name.endsWith(".py"))))
                files << path;
            else if (entry.isDir() && !entry.isSymbolicLink() && !name.contains(apart) &&
                     !pathExists(path + "/pyvenv.cfg") && !pathExists(path + "/conda-meta"))
                folders << path;
        }
    }
    const QStringList key{"content", folder, withPython ? "python" : QString()};
    const QString times = hashOf(files + QStringList{stampOf(files)});
    if (const QJsonObject known = rememberedProbe(host, key); known["times"] == times)
        return known["stamp"].toString();
    // A clone on Windows has other line ends, and is the same source.
    QString stamp = hashOf(mapped(files, [&](const QString& file) -> QString {
        return file.mid(folder.size()) + sha256(readFile(file).replace("\r\n", "\n"));
    }));
    rememberProbe(host, key, {{"times", times}, {"stamp", stamp}});
    return stamp;
}

QString obtainSource(const Situation& situation, JobContext& context)
{
    const Package& package = situation.package;
    if (!package.origin.path.isEmpty())
        return package.origin.path;
    const bool isCached = !cachedSourcesOf(package.name, package.version, context).isEmpty();
    context.startStage(isCached ? say(Say::AskingIndex, package.titleWithVersion())
                                : say(Say::Downloading, package.titleWithVersion()));
    return downloadSource(situation, context, context.recordSink()).path;
}

Origin downloadSource(const Situation& situation, const Context& context, const LineSink& sink)
{
    const Package& package = situation.package;
    const QString& release = package.version;
    const QString python = situation.helperPython();
    const Project project = situation.project.value_or(Project());
    const QMap<QString, QString> cached = cachedSourcesOf(package.name, release, context);
    const InstallerSettings settings(situation.environment, context,
                                     project.indexesFor(package.name));
    QStringList indexes = settings.places();
    QJsonObject answer;
    const auto originOf = [&](const QString& path, const QString& checksum) {
        Origin origin{.spec = package.name, .path = path, .indexes = indexes, .checksum = checksum};
        if (const QJsonValue reason = answer.value("yanked"); reason.isString())
            origin.withdrawal = withoutControlCodes(reason.toString()).simplified().left(300);
        origin.newerRelease = answer.value("newer").toString();
        return origin;
    };
    QStringList hashes;
    for (const auto& [version, own] : project.hashes.asKeyValueRange()) {
        if (!release.isEmpty() && PackageVersion(version) == release)
            hashes += own;
    }
    for (const QString& hash : hashes) {
        if (cached.contains(hash))
            return originOf(cached[hash], hash);
    }
    const QString limits = project.limitsOn(package.name);
    const QStringList originsKey{"origins",
                                 package.name + (release.isEmpty() ? limits : "==" + release)};
    QJsonObject origins = rememberedProbe(context, originsKey);
    const ScratchFolder scratch(context);
    const QString download = scratch.path("source.tar.gz");
    const Command command{python, {}, settings.variables(), scratch.path(), downloadSeconds};
    const QJsonObject request{{"release", release},
                              {"destination", download},
                              {"cached", arrayOf(cached.keys())},
                              {"hashes", arrayOf(hashes)},
                              // Extras can ask for releases that exclude each other.
                              {"limits", overlap(limits, {}) ? limits : QString()},
                              {"first_index_wins", settings.firstIndexWins()},
                              {"origins", origins}};
    const TaskResult result = runTask(command, "fetch", about(package, request), context, sink);
    if (!result.succeeded()) {
        const Facts facts =
            fact::release(release) + fact::python(python) +
            fact::copy(hashes.isEmpty() ? cached.values().value(0) : QString()) +
            fact::index(indexes) +
            fact::path(project.lockFile.isEmpty() ? project.folder : project.lockFile);
        const Finding finding = result.finding(Cause::IndexUnreachable, facts);
        // A name that the index lacks may be right, and have its wheels in another place.
        const bool isBadInput =
            finding.is(Cause::ReleaseNotFound) && finding.cause != Cause::ReleaseNotFoundName;
        throw Failure(finding, isBadInput ? Status::BadInput : Status::Failed);
    }
    answer = result.answer;
    const QString checksum = result.answer["sha256"].toString();
    if (const QJsonValue origin = result.answer["origin"]; origin.isString()) {
        origins[origin.toString()] = checksum;
        rememberProbe(context, originsKey, origins);
    }
    const QString page = withoutLogin(result.answer["page"].toString());
    if (const QString* giver =
            firstWhere(indexes, [&](const QString& place) { return page.contains(place); }))
        indexes = QStringList{*giver};
    if (cached.contains(checksum))
        return originOf(cached[checksum], checksum);

    const CacheEntry entry(context, "sources",
                           package.name + '-' + result.answer["release"].toString(release) + '-' +
                               checksum.left(16) + ".tar.gz");
    try {
        readSource({.origin = originAt(download), .recipe = package.recipe}, python, {}, context);
    } catch (const Failure&) {
        throw Failure(Cause::DownloadDamaged,
                      fact::detail(package.name + '-' + release + ".tar.gz"));
    }
    entry.store(readFile(download));
    return originOf(entry.path(), checksum);
}

} // namespace opwright
