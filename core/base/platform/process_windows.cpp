#include "platform.h"
#include "process_table.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QHash>
#include <QRegularExpression>
#include <QThread>

#include <array>
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// These headers take their types from windows.h.
#include <psapi.h>
#include <tlhelp32.h>

namespace opwright::platform {
namespace {

std::atomic<CancelToken*> interruptToken = nullptr;

#ifdef __MINGW32__
// MinGW frees a thread's variables before it runs their destructors. Qt's compiled regular
// expressions keep one, which then crashes the thread as it ends.
const bool regularExpressionsAreInterpreted = qputenv("QT_ENABLE_REGEXP_JIT", "0");
#endif

/// Null unless the stream is a console.
HANDLE consoleOf(std::FILE* stream)
{
    const HANDLE handle = GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                                       : stream == stdout ? STD_OUTPUT_HANDLE
                                                          : STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0 ? handle : nullptr;
}

/// Past launchers such as pipx's. Empty if there is none.
QString nearestShellAbove()
{
    QHash<qint64, std::pair<qint64, QString>> parentAndName;
    for (const ListedProcess& each : listProcesses())
        parentAndName[each.id] = {each.parent, each.name};
    // Each is taken out, as the number of a parent that has ended may have been given to a child.
    for (qint64 id = GetCurrentProcessId(); parentAndName.contains(id);) {
        const auto [parent, name] = parentAndName.take(id);
        if (name == "cmd.exe" || name == "powershell.exe" || name == "pwsh.exe")
            return name.chopped(4);
        id = parent;
    }
    return {};
}

BOOL WINAPI onInterrupt(DWORD /*event*/)
{
    interruptToken.load()->cancel();
    return TRUE;
}

} // namespace

QList<ListedProcess> listProcesses()
{
    QList<ListedProcess> processes;
    const HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W entry{.dwSize = sizeof(PROCESSENTRY32W)};
    for (BOOL found = Process32FirstW(snapshot, &entry); found != 0;
         found = Process32NextW(snapshot, &entry))
        processes << ListedProcess{entry.th32ProcessID, entry.th32ParentProcessID,
                                   QString::fromWCharArray(entry.szExeFile).toLower()};
    CloseHandle(snapshot);
    return processes;
}

qint64 memoryOfProcess(qint64 id)
{
    const HANDLE process =
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(id));
    if (process == nullptr)
        return 0;
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(process, &counters, sizeof(counters));
    CloseHandle(process);
    return static_cast<qint64>(counters.WorkingSetSize);
}

struct ProcessTree::Handles {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    const PROCESS_INFORMATION* child = nullptr;
};

ProcessTree::ProcessTree() : m_handles(std::make_unique<Handles>())
{
    // Windows closes the job when this program ends, in whichever way.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(m_handles->job, JobObjectExtendedLimitInformation, &limits,
                            sizeof(limits));
}

ProcessTree::~ProcessTree()
{
    CloseHandle(m_handles->job);
}

void ProcessTree::prepare(QProcess& process)
{
    // Suspended, so that it starts nothing before it is in the job. Its own children share the
    // hidden console, so none of them opens a window.
    process.setCreateProcessArgumentsModifier([this](QProcess::CreateProcessArguments* arguments) {
        arguments->flags |= CREATE_SUSPENDED | CREATE_NO_WINDOW;
        m_handles->child = arguments->processInformation;
    });
}

void ProcessTree::adopt(const QProcess& /*process*/)
{
    if (const PROCESS_INFORMATION* child = std::exchange(m_handles->child, nullptr)) {
        AssignProcessToJobObject(m_handles->job, child->hProcess);
        ResumeThread(child->hThread);
    }
}

void ProcessTree::stop()
{
    TerminateJobObject(m_handles->job, 1);
    // Until they are gone, their files cannot be removed.
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION members{};
    const QDeadlineTimer limit(5000);
    while (QueryInformationJobObject(m_handles->job, JobObjectBasicAccountingInformation, &members,
                                     sizeof(members), nullptr) != 0 &&
           members.ActiveProcesses > 0 && !limit.hasExpired())
        QThread::msleep(20);
}

QString decodeOutput(const QByteArray& line)
{
    if (line.isValidUtf8())
        return QString::fromUtf8(line);
    // A hidden console has the system's OEM code page, which cl writes in. Asked by number, as the
    // manifest makes this program's own code pages UTF-8.
    UINT page = CP_OEMCP;
    GetLocaleInfoW(GetSystemDefaultLCID(), LOCALE_IDEFAULTCODEPAGE | LOCALE_RETURN_NUMBER,
                   reinterpret_cast<wchar_t*>(&page), sizeof(page) / sizeof(wchar_t));
    std::wstring text(line.size(), 0);
    const int size = static_cast<int>(line.size());
    text.resize(MultiByteToWideChar(page, 0, line.constData(), size, text.data(), size));
    return QString::fromStdWString(text);
}

QString usersShell(const Variables& variables)
{
    // Without one above, as for the wizard, it is that of Windows Terminal, PyCharm and VS Code.
    static const QString nearest = nearestShellAbove();
    return variables.value("OPWRIGHT_SHELL", nearest).toLower() == "cmd" ? "cmd" : "powershell";
}

QString quoteForShell(const QString& word, const QString& /*shell*/)
{
    static const QRegularExpression path(R"(\A[A-Za-z]:/)");
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_+:./\\=-]+\z)");
    static const QRegularExpression beforeQuote(R"((\\*)("|\z))");
    QString text = path.match(word).hasMatch() ? QDir::toNativeSeparators(word) : word;
    if (plain.match(text).hasMatch())
        return text;
    // cmd expands %NAME% even inside quotes.
    return '"' + text.replace(beforeQuote, R"(\1\1\2\2)").replace('%', "\"^%\"") + '"';
}

int binaryStandardInput()
{
    _setmode(_fileno(stdin), _O_BINARY);
    return _fileno(stdin);
}

void writeText(std::FILE* stream, const QString& text)
{
    if (const HANDLE console = consoleOf(stream)) {
        DWORD mode = 0;
        GetConsoleMode(console, &mode);
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        WriteConsoleW(console, text.utf16(), static_cast<DWORD>(text.size()), &mode, nullptr);
        return;
    }
    const QByteArray bytes = text.toUtf8();
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

int terminalWidth(std::FILE* stream)
{
    CONSOLE_SCREEN_BUFFER_INFO info{};
    GetConsoleScreenBufferInfo(
        GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), &info);
    // A console starts a new line by itself once the last column is written.
    return info.srWindow.Right - info.srWindow.Left;
}

bool isTerminal(std::FILE* stream)
{
    return consoleOf(stream) != nullptr;
}

void cancelOnInterrupt(CancelToken& token)
{
    interruptToken = &token;
    SetConsoleCtrlHandler(onInterrupt, TRUE);
}

std::optional<QString> readTerminalLine()
{
    if (!isTerminal(stdin)) {
        std::array<char, 4096> bytes{};
        return std::fgets(bytes.data(), static_cast<int>(bytes.size()), stdin)
                   ? std::optional(QString::fromUtf8(bytes.data()).trimmed())
                   : std::nullopt;
    }
    std::array<wchar_t, 4096> line{};
    DWORD size = 0;
    if (ReadConsoleW(consoleOf(stdin), line.data(), static_cast<DWORD>(line.size()), &size,
                     nullptr) == 0 ||
        size == 0)
        return std::nullopt;
    return QString::fromWCharArray(line.data(), size).trimmed();
}

} // namespace opwright::platform
