#include "source.h"

#include "cache.h"
#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/discovery/probe_cache.h"
#include "core/process/python_task.h"

#include <QDir>
#include <QJsonArray>

namespace opwright {
namespace {

// pip gives up on silence by itself; this is for a server that only trickles.
constexpr int downloadSeconds = 1200;

Version readSource(const QString& python, const QString& source, const QString& destination,
                   const CancelToken& cancel)
{
    const Command command{python, {}, cleanEnvironment(), QDir::rootPath()};
    const QJsonObject request{{"path", source}, {"destination", destination}};
    const TaskResult result = PythonTask(command, "source", request, cancel).finish();
    if (result.cause() == "disk-full")
        throw Failure(makeFinding("disk-full", {{"detail", result.detail()}}));
    if (!result.succeeded()) {
        throw badInput(result.cause().isEmpty() ? "source-unreadable" : result.cause(),
                       {{"path", source}, {"detail", result.detail()}});
    }
    Version release = versionOf(result.answer["version"].toString());
    if (release.isNull()) {
        throw badInput(
            "source-unreadable",
            {{"path", source}, {"detail", Text::tr("its version.txt holds no version")}});
    }
    return release;
}

/// Their paths by their checksums.
QMap<QString, QString> cachedSourcesOf(const QString& release)
{
    const QString stem = "deepspeed-" + release;
    const QString folder = cachePath("sources");
    QMap<QString, QString> paths;
    for (const QString& path :
         entriesOf(folder, stem + ".tar.gz") + entriesOf(folder, stem + "-*.tar.gz")) {
        const CacheEntry entry("sources", QFileInfo(path).fileName());
        if (const QByteArray content = entry.intactContent(); !content.isEmpty())
            paths[sha256(content)] = path;
    }
    return paths;
}

} // namespace

Version releaseOfSource(const QString& python, const QString& source, const CancelToken& cancel)
{
    return readSource(python, source, {}, cancel);
}

QString obtainSource(const Plan& plan, JobContext& context)
{
    if (!plan.choices.source.isEmpty())
        return plan.choices.source;
    const QString release = plan.toolchain.release.toString();
    const QMap<QString, QString> cached = cachedSourcesOf(release);
    const QStringList originsKey{"origins", release};
    QJsonObject origins = rememberedProbe(originsKey);

    context.startStage(cached.isEmpty()
                           ? Text::tr("Downloading DeepSpeed %1").arg(release)
                           : Text::tr("Asking your package index for DeepSpeed %1").arg(release));
    const ScratchFolder scratch;
    const QString python =
        plan.createsEnvironment() ? plan.choices.python : plan.environment.python;
    const QString download = scratch.path("source.tar.gz");
    const Command command{python, {}, cleanEnvironment(), scratch.path(), downloadSeconds};
    const QJsonObject request{{"release", release},
                              {"destination", download},
                              {"cached", QJsonArray::fromStringList(cached.keys())},
                              {"origins", origins}};
    const auto record = [&](const QString& line) { context.record(line); };
    const TaskResult result =
        PythonTask(command, "fetch", request, context.cancel(), record).finish();
    if (!result.succeeded()) {
        const QString cause = result.cause().isEmpty() ? "index-unreachable" : result.cause();
        throw Failure(makeFinding(cause, {{"release", release},
                                          {"detail", result.detail()},
                                          {"python", python},
                                          {"copy", cached.isEmpty() ? QString() : cached.first()}}),
                      cause == "release-not-found" ? Status::BadInput : Status::Failed);
    }
    const QString checksum = result.answer["sha256"].toString();
    if (const QJsonValue origin = result.answer["origin"]; origin.isString()) {
        origins[origin.toString()] = checksum;
        rememberProbe(originsKey, origins);
    }
    if (cached.contains(checksum))
        return cached[checksum];

    const CacheEntry entry("sources", "deepspeed-" + release + '-' + checksum.left(16) + ".tar.gz");
    try {
        releaseOfSource(python, download, context.cancel());
    } catch (const Failure&) {
        throw Failure(
            makeFinding("download-damaged", {{"detail", "deepspeed-" + release + ".tar.gz"}}));
    }
    entry.store(download);
    return entry.path();
}

void unpackSource(const QString& python, const QString& source, const QString& destination,
                  const CancelToken& cancel)
{
    readSource(python, source, destination, cancel);
}

} // namespace opwright
