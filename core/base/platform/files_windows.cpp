#include "platform.h"

#include <QDirIterator>

#include <windows.h>

namespace opwright::platform {
namespace {

HANDLE openForWriting(const QString& path, DWORD sharing, DWORD creation, DWORD flags)
{
    return CreateFileW(QDir::toNativeSeparators(path).toStdWString().c_str(), GENERIC_WRITE,
                       sharing, nullptr, creation, flags, nullptr);
}

} // namespace

FolderLock::FolderLock(const QString& folder, Kind kind)
{
    const DWORD sharing = kind == Shared ? FILE_SHARE_WRITE : 0;
    // A file that is waiting to be deleted cannot be opened again, so a shared one stays.
    const DWORD flags = kind == Shared ? 0 : FILE_FLAG_DELETE_ON_CLOSE;
    while (true) {
        HANDLE file = openForWriting(folder + "/.opwright-lock", sharing, OPEN_ALWAYS, flags);
        m_held = file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION;
        if (file != INVALID_HANDLE_VALUE)
            m_handles << reinterpret_cast<qintptr>(file);
        if (m_held || kind == Exclusive)
            return;
        Sleep(50);
    }
}

bool allowsPrograms(const QString& /*path*/)
{
    return true;
}

FolderLock::~FolderLock()
{
    for (const qintptr handle : m_handles)
        CloseHandle(reinterpret_cast<HANDLE>(handle)); // NOLINT(performance-no-int-to-ptr)
}

bool FolderLock::extendTo(const QString& /*file*/)
{
    return m_held; // Other hosts see this lock already.
}

void flushToDisk(const QString& folder)
{
    // Flushing a whole volume takes administrator rights.
    for (QDirIterator it(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         it.hasNext();) {
        HANDLE file =
            openForWriting(it.next(), FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING, 0);
        if (file != INVALID_HANDLE_VALUE) {
            FlushFileBuffers(file);
            CloseHandle(file);
        }
    }
}

bool mayBeHeld(const std::error_code& error)
{
    // MinGW's library gives the second for every error of a rename that it does not know.
    return error == std::errc::permission_denied || error == std::errc::io_error ||
           error == std::errc::device_or_resource_busy;
}

bool meansNoRoom(const std::error_code& error)
{
    return error == std::errc::no_space_on_device;
}

bool hiddenLimitRefuses(const QString&, qint64)
{
    return false; // Windows takes a user's quota off the free space.
}

} // namespace opwright::platform
