#pragma once

#include "core/base/cancel.h"
#include "core/base/variables.h"

#include <QOperatingSystemVersion>
#include <QProcess>

#include <cstdio>
#include <list>
#include <memory>
#include <optional>
#include <system_error>

class QProcess;

namespace opwright {
struct Context;
}

/// Everything that differs between operating systems.
namespace opwright::platform {

constexpr bool isWindows()
{
    return QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
}

// The machine

struct Resources {
    int cores = 1;
    qint64 freeMemory = 0;
    qint64 addressSpace = 0;     ///< The limit of each process; 0 for none.
    bool oneKillEndsAll = false; ///< Running out of memory ends the whole container.
};

/// What this process may use, within a container's limits. Tests pass another root.
Resources resources(const QString& root = "/");
/// The bytes that each of these processes has in memory, with all that it has started.
QList<qint64> memoryOfTrees(const QList<qint64>& roots);
/// All that the machine has.
qint64 installedMemory();
/// What `ulimit -v` allows; 0 for any.
qint64 addressSpace();
/// The processor's model and feature flags, which decide what -march=native means.
QString processorModel();
QStringList processorFeatures();
/// "apt", "dnf", "zypper", "pacman", or empty.
QString packageManager();
bool isAdministrator();
/// As the system has it, whatever the variables say; empty if it has none.
QString accountName();
/// "wsl", "container" or empty. Tests pass another root.
QString enclosure(const QString& root = "/");
/// The longest path that every program can open; 0 if there is no such limit.
int longestPath();
/// The files that a running program has loaded, where that keeps them from being replaced.
QStringList filesInUse(const QStringList& paths);

/// The C library's release; empty where it is not glibc.
QString glibcVersion();

/// Keeps a desktop from going to sleep. It must end on the thread that made it.
class StayAwake {
public:
    explicit StayAwake(const Variables& variables);
    ~StayAwake();
    Q_DISABLE_COPY_MOVE(StayAwake)

private:
    std::list<QProcess> m_holders;
};

// Files

/// Keeps other processes from the same lock. It leaves no file behind, and ends with its process.
class FolderLock {
public:
    enum Kind {
        Exclusive,
        Shared, ///< Keeps only exclusive ones out, and waits for them.
    };

    explicit FolderLock(const QString& folder, Kind kind = Exclusive);
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

    bool isHeld() const { return m_held; }
    /// Other hosts on NFS see the locks of files only. This makes that one if need be, and removes
    /// it at the end. False if another host has it.
    bool extendTo(const QString& file);

private:
    bool m_held = false;
    QList<qintptr> m_handles;
    QString m_file;
};

/// Returns once what was written to this folder's disk would survive a power cut.
void flushToDisk(const QString& folder);

/// False on a disk that is mounted noexec.
bool allowsPrograms(const QString& path);

/// A full disk, or a used-up quota.
bool meansNoRoom(const std::error_code& error);
/// Whether a file that another program has open for a moment would give this error.
bool mayBeHeld(const std::error_code& error);
/// Whether a limit that the free space does not show, such as a quota, refuses a file this large.
bool hiddenLimitRefuses(const QString& folder, qint64 bytes);

/// For where there is no Python to do it. Returns what went wrong, which is empty if nothing did;
/// or nothing if the system has no means to download.
[[nodiscard]] std::optional<QString> download(const QString& address, const QString& file,
                                              const Context& context);

// Where things are

/// With the system's ending for programs.
inline QString programFile(const QString& path)
{
    return isWindows() ? path + ".exe" : path;
}
/// WSL puts Windows' folders on PATH. They are slow to list, and their programs are not for Linux.
bool belongsToOtherSystem(const QString& folder);
QStringList standardCudaRoots(const Variables& variables);
/// The versions that have their headers, the newest first.
QStringList windowsSdks(const Variables& variables);

/// Where an environment folder keeps its interpreter, the place in a venv first.
QStringList pythonsInPrefix(const QString& prefix);
QString prefixOfPython(const QString& program);
QStringList sitePackagesInPrefix(const QString& prefix, const QString& majorMinor);
QStringList userSitePackages(const Variables& variables, const QString& majorMinor);

struct RegisteredPython {
    QString program;
    QString kind;
    QString version; ///< Empty if its files tell.
};

/// The Pythons that the system keeps a list of, or a place for.
QList<RegisteredPython> registeredPythons(const Variables& variables);
/// Starting it would open the Microsoft Store.
bool isPythonStub(const QString& program);

/// Where the system and other tools keep things, unless those tools' variables say otherwise.
struct Places {
    QStringList programs;
    QString settings;
    QString vswhere;
    QString pyenv;
    QString uv;
    QString poetryCache;
    QString poetrySettings;
    QString hatch;
    QStringList condaParents;
    QStringList condaEnvironments;
    QStringList workon;
    QString torchExtensions;
};

Places places(const Variables& variables);

// Processes and the terminal

/// A child and all that it starts, which end with this program at the latest.
class ProcessTree {
public:
    ProcessTree();
    ~ProcessTree();
    Q_DISABLE_COPY_MOVE(ProcessTree)

    /// Call these just before and just after starting it.
    void prepare(QProcess& process);
    void adopt(const QProcess& process);
    void stop();

private:
    struct Handles;
    std::unique_ptr<Handles> m_handles;
};

/// How a program that has had this one's input and output has ended.
struct AttachedRun {
    int status = 0;
    int signal = 0;
    bool wasInterrupted = false;
    QByteArray output; ///< The end of its errors, and of its output where that goes the same way.

    void keep(QByteArrayView bytes)
    {
        constexpr qsizetype most = 2 << 20;
        if (output.append(bytes).size() > 2 * most)
            output = output.last(most);
    }
};

/// Runs a program as a shell would, and passes on the signals that this one gets.
AttachedRun runAttached(const QString& program, const QStringList& arguments,
                        const Variables& variables);
/// Ends this program as the signal has ended its child.
void endBySignal(int number);

/// A line from a child, in whichever encoding programs use here.
QString decodeOutput(const QByteArray& line);

/// The name of the shell in which the user would paste a command.
QString usersShell(const Variables& variables);
/// For any but PowerShell, which on Windows leaves cmd.
QString quoteForShell(const QString& word, const QString& shell);

/// Switches standard input to bytes, and returns its file descriptor.
int binaryStandardInput();
void writeText(std::FILE* stream, const QString& text);
bool isTerminal(std::FILE* stream);
/// How many characters fit on a line of that terminal; 0 if it does not say.
int terminalWidth(std::FILE* stream);
inline bool isInteractive()
{
    return isTerminal(stdin) && isTerminal(stderr);
}
/// Ctrl+C and requests to terminate cancel `token`, which must outlive the program's work.
void cancelOnInterrupt(CancelToken& token);
/// Nothing at the end of input, or when interrupted.
std::optional<QString> readTerminalLine();

} // namespace opwright::platform
