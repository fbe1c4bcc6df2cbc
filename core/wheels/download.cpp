#include "download.h"

#include "core/base/json_values.h"
#include "listing.h"

#include <QThread>

namespace opwright {

QString placeOnDisk(const PublishedWheel& wheel, const Host& host)
{
    return wheel.isRemote()
               ? host.cachePath("downloads/" + hashOf({wheel.address}) + '/' + wheel.fileName)
               : wheel.address;
}

std::optional<Finding> downloadWheel(const Situation& situation, JobContext& context)
{
    const PublishedWheel& wheel = situation.search.chosen.value();
    const QString file = placeOnDisk(wheel, context);
    const QString part = file + ".part";
    context.startStage(say(Say::Downloading, wheel.fileName));
    makeFolder(parentOf(file));
    // Another job may be fetching the same file.
    std::optional<platform::FolderLock> lock;
    while (!lock.emplace(parentOf(file)).isHeld()) {
        context.cancel.throwIfCancelled();
        QThread::msleep(200);
    }
    if (pathExists(file))
        return std::nullopt;

    PythonTask task(pythonForWheels(situation, context), "download_wheel",
                    {{"address", wheel.address},
                     {"hash", wheel.hash},
                     {"destination", part},
                     {"places", arrayOf(ownPlacesOf(situation, context))}},
                    context, context.recordSink());
    while (const auto message = task.nextMessage()) {
        if (message->contains("bytes"))
            context.reportDownload(message->value("bytes").toInteger(),
                                   message->value("total").toInteger());
    }
    const TaskResult result = task.finish();
    if (result.cause() == Cause::DiskFull)
        throw WriteError(part, true);
    if (!result.succeeded())
        return makeFinding(Cause::WheelNotDownloaded, fact::detail(result.detail()));
    if (renameEntry(part, file))
        throw writeError(file);
    return std::nullopt;
}

} // namespace opwright
