#include "file_changes.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/failure.h"
#include "core/projects/project_files.h"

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

QByteArray readIdeFile(const QString& path, Cause cause)
{
    QByteArray content;
    if (const auto failure = failureOf([&] { content = contentOfProjectFile(path); }))
        throw Failure(findingFromData(cause, failure->finding.facts), Status::BadInput);
    return content;
}

} // namespace opwright
