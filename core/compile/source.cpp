#include "cache.h"
#include "compile.h"
#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/runtime/installer_settings.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"

#include <QFileInfo>

namespace opwright {
namespace {

// pip gives up on silence by itself; this is for a server that only trickles.
constexpr int downloadSeconds = 1200;

/// Their paths by their checksums.
QMap<QString, QString> cachedSourcesOf(const QString& release, const Context& context)
{
    const QString stem = context.package.name + '-';
    const QString folder = context.cachePath("sources");
    QMap<QString, QString> paths;
    for (const QString& path : entriesOf(folder, stem + "[0-9]*.tar.gz")) {
        const QString version = QFileInfo(path).fileName().mid(stem.size()).section('-', 0, 0);
        if (!release.isEmpty() && PackageVersion(version) != release)
            continue;
        const CacheEntry entry(context, "sources", QFileInfo(path).fileName());
        if (const QByteArray content = entry.intactContent(); !content.isEmpty())
            paths[sha256(content)] = path;
    }
    return paths;
}

} // namespace

Version readSource(const QString& python, const QString& source, const QString& destination,
                   const Context& context)
{
    QStringList key;
    if (destination.isEmpty() && QFileInfo(source).isFile() && !context.package.isExtension) {
        key = {"release", pythonTasksFingerprint(), context.package.name, source,
               stampOf({source})};
        if (const QJsonValue known = rememberedProbe(context, key).value("release");
            known.isString())
            return versionOf(known.toString());
    }
    const Command command{python, {}, context.cleanVariables(), QDir::rootPath()};
    const QJsonObject request{{"path", source}, {"destination", destination}};
    const TaskResult result = PythonTask(command, "source", request, context).finish();
    if (!result.succeeded()) {
        throw Failure(result.finding(Cause::SourceUnreadable, fact::path(source)),
                      result.cause() == Cause::DiskFull ? Status::Failed : Status::BadInput);
    }
    Version release = versionOf(result.answer["version"].toString());
    if (release.isNull() && !context.package.isExtension) {
        throw badInput(Cause::SourceUnreadable,
                       fact::path(source) + fact::detail(say(Say::NoVersionInSource)));
    }
    if (!key.isEmpty())
        rememberProbe(context, key, {{"release", result.answer["version"]}});
    return release;
}

QString obtainSource(const Plan& plan, JobContext& context)
{
    if (const QString& own =
            plan.package.isExtension ? plan.package.source.path : plan.choices.source;
        !own.isEmpty())
        return own;
    const QString release = plan.toolchain.release.toString();
    context.startStage(cachedSourcesOf(release, context).isEmpty()
                           ? say(Say::Downloading, release)
                           : say(Say::AskingIndex, release));
    return downloadSource(release, plan.helperPython(), plan.environment,
                          plan.project.value_or(Project()), context, context.recordSink())
        .path;
}

Download downloadSource(const QString& release, const QString& python,
                        const Environment& environment, const Project& project,
                        const Context& context, const LineSink& sink)
{
    const Package& package = context.package;
    const QMap<QString, QString> cached = cachedSourcesOf(release, context);
    const InstallerSettings settings(environment, context, project.indexesFor(package.name));
    QString index = settings.places().join(", ");
    QStringList hashes;
    for (const auto& [version, own] : project.hashes.asKeyValueRange()) {
        if (!release.isEmpty() && PackageVersion(version) == release)
            hashes += own;
    }
    for (const QString& hash : hashes) {
        if (cached.contains(hash))
            return {cached[hash], index};
    }
    const QString limits = project.limitsOn(package.name);
    const QStringList originsKey{"origins",
                                 package.isExtension
                                     ? package.name + (release.isEmpty() ? limits : "==" + release)
                                     : release};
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
    const TaskResult result = PythonTask(command, "fetch", request, context, sink).finish();
    if (!result.succeeded()) {
        const Facts facts =
            fact::release(release) + fact::python(python) +
            fact::copy(hashes.isEmpty() ? cached.values().value(0) : QString()) +
            fact::index(index) +
            fact::path(project.lockFile.isEmpty() ? project.folder : project.lockFile);
        throw Failure(result.finding(Cause::IndexUnreachable, facts),
                      result.cause() == Cause::ReleaseNotFound ? Status::BadInput : Status::Failed);
    }
    const QString checksum = result.answer["sha256"].toString();
    if (const QJsonValue origin = result.answer["origin"]; origin.isString()) {
        origins[origin.toString()] = checksum;
        rememberProbe(context, originsKey, origins);
    }
    const QString page = withoutLogin(result.answer["page"].toString());
    index = filtered(settings.places(), [&](const QString& place) {
                return page.contains(place);
            }).value(0, index);
    if (cached.contains(checksum))
        return {cached[checksum], index};

    const CacheEntry entry(context, "sources",
                           package.name + '-' + result.answer["release"].toString(release) + '-' +
                               checksum.left(16) + ".tar.gz");
    try {
        readSource(python, download, {}, context);
    } catch (const Failure&) {
        throw Failure(Cause::DownloadDamaged,
                      fact::detail(context.package.name + '-' + release + ".tar.gz"));
    }
    entry.store(readFile(download));
    return {entry.path(), index};
}

} // namespace opwright
