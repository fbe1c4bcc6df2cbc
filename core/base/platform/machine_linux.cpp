#include "core/base/files.h"
#include "core/base/text.h"
#include "platform.h"

#include <QStandardPaths>
#include <QThread>

#include <array>
#include <cmath>
#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

namespace opwright::platform {
namespace {

qint64 numberIn(const QString& file)
{
    return readFile(file).trimmed().toLongLong(); // "max" gives 0, which means no limit.
}

/// This process's control group and its parents: each can set a limit.
QStringList controlGroups(const QString& root, const QString& controller)
{
    const QString membership = readFile(root + "/proc/self/cgroup");
    const QString name = controller.isEmpty() ? "" : "(?:[^:]*,)?" + controller + "(?:,[^:]*)?";
    QStringList parts = captured(membership, "^\\d+:" + name + ":(.*)$").split('/');
    QStringList folders;
    for (; !parts.isEmpty(); parts.removeLast())
        folders << root + "/sys/fs/cgroup/" + controller + parts.join('/');
    return folders;
}

void limitCores(Resources& found, double quota, double period)
{
    if (quota > 0 && period > 0)
        found.cores = std::min(found.cores, static_cast<int>(std::ceil(quota / period)));
}

void limitMemory(Resources& found, const QString& group, const QString& limitFile,
                 const QString& usageFile)
{
    const qint64 limit = numberIn(group + limitFile);
    if (limit <= 0)
        return;
    // The usage counts cached files, which the kernel gives up on demand.
    const QString statistics = readFile(group + "/memory.stat");
    const auto bytesOf = [&](const QString& name) {
        // In the first version, only the totals count the groups below, as the usage does.
        return std::max(captured(statistics, '^' + name + R"( (\d+))").toLongLong(),
                        captured(statistics, "^total_" + name + R"( (\d+))").toLongLong());
    };
    const qint64 cached = bytesOf("inactive_file") + bytesOf("active_file");
    const qint64 used = std::max<qint64>(0, numberIn(group + usageFile) - cached);
    found.freeMemory = std::clamp<qint64>(limit - used, 0, found.freeMemory);
}

} // namespace

Resources resources(const QString& root)
{
    const QString memory = readFile(root + "/proc/meminfo");
    Resources found{QThread::idealThreadCount(),
                    captured(memory, "^MemAvailable:\\s*(\\d+)").toLongLong() * 1024,
                    addressSpace()};
    for (const QString& group : controlGroups(root, "")) {
        const QString quota = readFile(group + "/cpu.max").trimmed();
        limitCores(found, quota.section(' ', 0, 0).toDouble(), quota.section(' ', 1).toDouble());
        limitMemory(found, group, "/memory.max", "/memory.current");
        limitMemory(found, group, "/memory.high", "/memory.current");
        found.oneKillEndsAll = found.oneKillEndsAll || numberIn(group + "/memory.oom.group") == 1;
    }
    for (const QString& group : controlGroups(root, "cpu")) {
        limitCores(found, static_cast<double>(numberIn(group + "/cpu.cfs_quota_us")),
                   static_cast<double>(numberIn(group + "/cpu.cfs_period_us")));
    }
    for (const QString& group : controlGroups(root, "memory"))
        limitMemory(found, group, "/memory.limit_in_bytes", "/memory.usage_in_bytes");
    return found;
}

qint64 addressSpace()
{
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY
               ? 0
               : static_cast<qint64>(limit.rlim_cur);
}

qint64 installedMemory()
{
    return captured(readFile("/proc/meminfo"), "^MemTotal:\\s*(\\d+)").toLongLong() * 1024;
}

QString processorModel()
{
    return captured(readFile("/proc/cpuinfo"), "^(?:model name|CPU part)\\s*: (.*)$");
}

QStringList processorFeatures()
{
    return captured(readFile("/proc/cpuinfo"), "^(?:flags|Features)\\s*: (.*)$").split(' ');
}

QString packageManager()
{
    for (const char* name : {"apt", "dnf", "zypper", "pacman"}) {
        if (!QStandardPaths::findExecutable(name, places({}).programs).isEmpty())
            return name;
    }
    return {};
}

QString enclosure(const QString& root)
{
    for (const char* marker : {"/.dockerenv", "/run/.containerenv", "/.singularity.d",
                               "/var/run/secrets/kubernetes.io"}) {
        if (QFileInfo::exists(root + marker))
            return "container";
    }
    return readFile(root + "/proc/sys/kernel/osrelease").toLower().contains("microsoft") ? "wsl"
                                                                                         : "";
}

QString accountName()
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> texts{};
    getpwuid_r(geteuid(), &entry, texts.data(), texts.size(), &found);
    return found ? QString::fromUtf8(found->pw_name) : QString();
}

bool isAdministrator()
{
    return geteuid() == 0;
}

QString glibcVersion()
{
    std::array<char, 64> text{};
    confstr(_CS_GNU_LIBC_VERSION, text.data(), text.size());
    return QString(text.data()).section(' ', 1);
}

int longestPath()
{
    return 0;
}

QStringList filesInUse(const QStringList& /*paths*/)
{
    return {};
}

StayAwake::StayAwake(const Variables& variables)
{
    if (variables.value("XDG_CURRENT_DESKTOP").isEmpty())
        return;
    // Each holds its lock while cat waits on our pipe, so no lock outlives this program. GNOME's is
    // needed too, as older releases of logind let a user's desktop override that user's locks.
    const QList<QStringList> commands{
        {"systemd-inhibit", "--what=sleep:idle", "--who=Opwright", "--why=Compiling", "cat"},
        {"gnome-session-inhibit", "--inhibit", "suspend", "--app-id", "opwright", "--reason",
         "Compiling", "cat"}};
    for (const QStringList& words : commands) {
        const QString program =
            QStandardPaths::findExecutable(words.first(), variables.value("PATH").split(':'));
        if (!program.isEmpty())
            m_holders.emplace_back().start(program, words.mid(1));
    }
}

StayAwake::~StayAwake()
{
    for (QProcess& holder : m_holders) {
        holder.waitForStarted();
        holder.kill();
        holder.waitForFinished();
    }
}

} // namespace opwright::platform
