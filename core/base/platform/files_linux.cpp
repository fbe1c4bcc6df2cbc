#include "platform.h"

#include <QFile>

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace opwright::platform {
namespace {

/// A file system without locks must not keep everyone out, so only a holder counts.
bool lockUnlessHeld(const QString& path, int mode, QList<qintptr>& handles)
{
    const int handle = open(QFile::encodeName(path), mode | O_CLOEXEC);
    if (handle < 0)
        return true;
    handles << handle;
    return flock(handle, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

} // namespace

FolderLock::FolderLock(const QString& folder)
{
    m_held = lockUnlessHeld(folder, O_RDONLY, m_handles);
}

FolderLock::~FolderLock()
{
    for (const qintptr handle : m_handles) {
        // A child that is just being started has a copy of the handle.
        flock(static_cast<int>(handle), LOCK_UN);
        close(static_cast<int>(handle));
    }
}

bool FolderLock::extendTo(const QString& file)
{
    return lockUnlessHeld(file, O_RDWR, m_handles);
}

void flushToDisk(const QString& folder)
{
    if (const int handle = open(QFile::encodeName(folder), O_RDONLY | O_CLOEXEC); handle >= 0) {
        syncfs(handle);
        close(handle);
    }
}

bool mayBeHeld(const std::error_code&)
{
    return false;
}

bool meansNoRoom(const std::error_code& error)
{
    return error.value() == ENOSPC || error.value() == EDQUOT;
}

bool hiddenLimitRefuses(const QString& folder, qint64 bytes)
{
    QByteArray name = QFile::encodeName(folder + "/.opwright-XXXXXX");
    const int handle = mkostemp(name.data(), O_CLOEXEC);
    int error = errno;
    if (handle >= 0) {
        unlink(name);
        error = posix_fallocate(handle, 0, bytes);
        if (close(handle) != 0) // NFS may object only now.
            error = errno;
    }
    return meansNoRoom({error, std::generic_category()});
}

} // namespace opwright::platform
