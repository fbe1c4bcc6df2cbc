#include "platform.h"

#include <QDir>
#include <QSettings>
#include <QThread>
#include <QVariant>

#include <array>
#include <intrin.h>
#include <windows.h>

namespace opwright::platform {
namespace {

QVariant systemSetting(const QString& key, const QString& name)
{
    return QSettings("HKEY_LOCAL_MACHINE\\" + key, QSettings::NativeFormat).value(name);
}

bool processorHas(int leaf, int word, int bit)
{
    std::array<int, 4> words{};
    __cpuidex(words.data(), leaf, 0);
    return ((words[word] >> bit) & 1) != 0;
}

} // namespace

Resources resources(const QString& /*root*/)
{
    MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&memory);
    // Windows refuses memory that it could not page out, however much is unused.
    auto free = static_cast<qint64>(std::min(memory.ullAvailPhys, memory.ullAvailPageFile));
    // A container or a CI runner sets its limit on the job that this program is in.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    if (QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof(job),
                                  nullptr) != 0 &&
        (job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0) {
        const qint64 own = memoryOfTrees({static_cast<qint64>(GetCurrentProcessId())}).first();
        free = std::clamp<qint64>(static_cast<qint64>(job.JobMemoryLimit) - own, 0, free);
    }
    return {QThread::idealThreadCount(), free};
}

qint64 installedMemory()
{
    MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&memory);
    return static_cast<qint64>(memory.ullTotalPhys);
}

QString processorModel()
{
    return systemSetting(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString")
        .toString();
}

QStringList processorFeatures()
{
    // Windows says whether it saves the wide registers; the processor, which instructions it has.
    constexpr DWORD avx = 39;
    constexpr DWORD avx512 = 41;
    QStringList features;
    if (IsProcessorFeaturePresent(avx) == 0)
        return features;
    for (const auto& [name, present] :
         {std::pair("avx2", processorHas(7, 1, 5)),
          {"fma", processorHas(1, 2, 12)},
          {"f16c", processorHas(1, 2, 29)},
          {"avx512bw", processorHas(7, 1, 30) && IsProcessorFeaturePresent(avx512) != 0}}) {
        if (present)
            features << name;
    }
    return features;
}

QString packageManager()
{
    return {};
}

QString accountName()
{
    std::array<wchar_t, 257> name{};
    DWORD size = name.size();
    return GetUserNameW(name.data(), &size) ? QString::fromWCharArray(name.data()) : QString();
}

bool isAdministrator()
{
    return false;
}

QString enclosure(const QString& /*root*/)
{
    return {};
}

qint64 addressSpace()
{
    return 0;
}

QString glibcVersion()
{
    return {};
}

int longestPath()
{
    const bool lifted =
        systemSetting(R"(SYSTEM\CurrentControlSet\Control\FileSystem)", "LongPathsEnabled")
            .toBool();
    return lifted ? 0 : MAX_PATH - 1;
}

QStringList filesInUse(const QStringList& paths)
{
    QStringList used;
    for (const QString& path : paths) {
        // A file that is mapped as a program's image cannot be opened for writing.
        const HANDLE file =
            CreateFileW(QDir::toNativeSeparators(path).toStdWString().c_str(), GENERIC_WRITE,
                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                        OPEN_EXISTING, 0, nullptr);
        if (file != INVALID_HANDLE_VALUE)
            CloseHandle(file);
        else if (GetLastError() == ERROR_SHARING_VIOLATION)
            used << path;
    }
    return used;
}

StayAwake::StayAwake(const Variables& /*variables*/)
{
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
}

StayAwake::~StayAwake()
{
    SetThreadExecutionState(ES_CONTINUOUS);
}

} // namespace opwright::platform
