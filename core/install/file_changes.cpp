#include "core/base/files.h"
#include "core/base/text.h"
#include "install.h"

namespace opwright {

void applyFileChanges(const QList<FileChange>& changes)
{
    for (const FileChange& change : changes) {
        if (readFile(change.path) != change.before)
            throw Failure(Cause::ChangedSinceReview, fact::path(change.path));
    }
    for (const auto& [path, content, before] : changes) {
        if (!canWrite(parentOf(path)) || (!content && !QFile::remove(path)))
            throw badInput(Cause::FolderNotWritable, fact::path(parentOf(path)));
        if (content)
            writeFile(path, *content);
    }
}

QByteArray readIdeFile(const QString& path)
{
    if (const QFileInfo file(path);
        file.exists() && (!file.isFile() || !file.isReadable() || file.size() > largestSettings))
        throw badInput(Cause::IdeFileUnreadable,
                       fact::path(path) +
                           fact::detail(file.size() > largestSettings
                                            ? say(Say::TooLarge, sizeText(largestSettings))
                                            : say(Say::NoReadableFile)));
    return readFile(path);
}

} // namespace opwright
