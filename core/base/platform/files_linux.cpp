#include "platform.h"

#include <QFile>

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace opwright::platform {
namespace {

/// A file system without locks must not keep everyone out, so only a holder counts.
bool lockUnlessHeld(int handle, int operation, QList<qintptr>& handles)
{
    if (handle < 0)
        return true;
    handles << handle;
    return TEMP_FAILURE_RETRY(flock(handle, operation)) == 0 || errno != EWOULDBLOCK;
}

} // namespace

FolderLock::FolderLock(const QString& folder, Kind kind)
{
    m_held = lockUnlessHeld(open(QFile::encodeName(folder), O_RDONLY | O_CLOEXEC),
                            kind == Shared ? LOCK_SH : LOCK_EX | LOCK_NB, m_handles);
}

FolderLock::~FolderLock()
{
    if (!m_file.isEmpty())
        unlink(QFile::encodeName(m_file));
    for (const qintptr handle : m_handles) {
        // A child that is just being started has a copy of the handle.
        flock(static_cast<int>(handle), LOCK_UN);
        close(static_cast<int>(handle));
    }
}

bool FolderLock::extendTo(const QString& file)
{
    const QByteArray name = QFile::encodeName(file);
    const int handle = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (handle < 0)
        return true;
    // The file's last holder may have removed it between the opening and the locking.
    struct stat opened {};
    struct stat present {};
    if (!lockUnlessHeld(handle, LOCK_EX | LOCK_NB, m_handles) || fstat(handle, &opened) != 0 ||
        stat(name, &present) != 0 || opened.st_ino != present.st_ino)
        return false;
    m_file = file;
    return true;
}

bool allowsPrograms(const QString& path)
{
    struct statvfs disk {};
    return statvfs(QFile::encodeName(path), &disk) != 0 || (disk.f_flag & ST_NOEXEC) == 0;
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
