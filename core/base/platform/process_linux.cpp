#include "core/base/files.h"
#include "core/base/lists.h"
#include "guard_linux.h"
#include "process_table.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QRegularExpression>
#include <QThread>

#include <csignal>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace opwright::platform {
namespace {

std::atomic<CancelToken*> interruptToken = nullptr;

/// The fields of its status that follow its name, which can hold any character.
QList<QByteArray> statusOfProcess(qint64 id)
{
    const QByteArray status = readFile("/proc/" + QString::number(id) + "/stat");
    return status.mid(status.lastIndexOf(')') + 2).split(' ');
}

QList<qint64> allProcesses()
{
    return mapped(QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted),
                  [](const QString& name) { return name.toLongLong(); });
}

/// By session, not by group: ninja gives each compiler a process group of its own.
QList<pid_t> livingMembers(qint64 session)
{
    QList<pid_t> members;
    for (const qint64 id : allProcesses()) {
        const QList<QByteArray> fields = statusOfProcess(id);
        if (fields.size() > 3 && fields[0] != "Z" && fields[3].toLongLong() == session)
            members << static_cast<pid_t>(id);
    }
    return members;
}

} // namespace

QList<ListedProcess> listProcesses()
{
    return mapped(allProcesses(), [](qint64 id) {
        return ListedProcess{id, statusOfProcess(id).value(1).toLongLong()};
    });
}

qint64 memoryOfProcess(qint64 id)
{
    constexpr int residentPages = 21;
    return statusOfProcess(id).value(residentPages).toLongLong() * sysconf(_SC_PAGESIZE);
}

struct ProcessTree::Handles {
    qint64 session = 0;
};

ProcessTree::ProcessTree() : m_handles(std::make_unique<Handles>()) {}

ProcessTree::~ProcessTree()
{
    if (m_handles->session > 0)
        guard::tell(-static_cast<pid_t>(m_handles->session));
}

void ProcessTree::prepare(QProcess& process)
{
    process.setChildProcessModifier([] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
}

void ProcessTree::adopt(const QProcess& process)
{
    m_handles->session = process.processId();
    guard::tell(static_cast<pid_t>(m_handles->session));
}

void ProcessTree::stop()
{
    const qint64 rootId = m_handles->session;
    if (rootId <= 0)
        return;
    // Asked first, so that compilers remove their temporary files.
    for (const pid_t member : livingMembers(rootId))
        kill(member, SIGTERM);
    const QDeadlineTimer patience(1000);
    const QDeadlineTimer limit(5000);
    for (auto members = livingMembers(rootId); !members.isEmpty() && !limit.hasExpired();
         members = livingMembers(rootId)) {
        if (patience.hasExpired()) {
            for (const pid_t member : members)
                kill(member, SIGKILL);
        }
        QThread::msleep(20);
    }
}

QString usersShell(const Variables& variables)
{
    return variables.value("SHELL").section('/', -1);
}

QString quoteForShell(const QString& word, const QString& shell)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_@%+=:,./-]+\z)");
    if (plain.match(word).hasMatch())
        return word;
    QString text = word;
    if (shell == "fish")
        return '\'' + text.replace('\\', "\\\\").replace('\'', "\\'") + '\'';
    text.replace('\'', "'\\''");
    return '\'' + (shell.endsWith("csh") ? text.replace('!', "\\!") : text) + '\'';
}

QString decodeOutput(const QByteArray& line)
{
    return QString::fromUtf8(line);
}

void writeText(std::FILE* stream, const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

int binaryStandardInput()
{
    return STDIN_FILENO;
}

int terminalWidth(std::FILE* stream)
{
    winsize size{};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col;
}

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

void cancelOnInterrupt(CancelToken& token)
{
    interruptToken = &token;
    struct sigaction action = {};
    action.sa_handler = [](int) { interruptToken.load()->cancel(); };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited = {};
        sigaction(number, nullptr, &inherited);
        if (number != SIGHUP || inherited.sa_handler != SIG_IGN) // Respects nohup.
            sigaction(number, &action, nullptr);
    }
}

std::optional<QString> readTerminalLine()
{
    QByteArray line;
    for (char character = 0; read(STDIN_FILENO, &character, 1) == 1; line += character) {
        if (character == '\n')
            return QString::fromLocal8Bit(line).trimmed();
    }
    return std::nullopt;
}

} // namespace opwright::platform
