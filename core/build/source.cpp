#include "source.h"

#include "cache.h"
#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/process/python_task.h"

#include <QDir>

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
    const CacheEntry entry("sources", "deepspeed-" + release + ".tar.gz");
    if (entry.isIntact())
        return entry.path();

    context.startStage(Text::tr("Downloading DeepSpeed %1").arg(release));
    const ScratchFolder scratch;
    const QString python =
        plan.createsEnvironment() ? plan.choices.python : plan.environment.python;
    const QString download = scratch.path("source.tar.gz");
    const Command command{python, {}, cleanEnvironment(), scratch.path(), downloadSeconds};
    const QJsonObject request{{"release", release}, {"destination", download}};
    const auto record = [&](const QString& line) { context.record(line); };
    const TaskResult result =
        PythonTask(command, "fetch", request, context.cancel(), record).finish();
    if (!result.succeeded()) {
        const QString cause = result.cause().isEmpty() ? "index-unreachable" : result.cause();
        throw Failure(
            makeFinding(cause,
                        {{"release", release}, {"detail", result.detail()}, {"python", python}}),
            cause == "release-not-found" ? Status::BadInput : Status::Failed);
    }
    try {
        releaseOfSource(python, download, context.cancel());
    } catch (const Failure&) {
        throw Failure(
            makeFinding("download-damaged", {{"detail", QFileInfo(entry.path()).fileName()}}));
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
