#include "platform.h"

#include <QFile>
#include <QProcessEnvironment>

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

namespace opwright::platform {
namespace {

std::atomic<pid_t> attachedChild = 0;
std::atomic<int> attachedTerminal = -1;

void copyWindowSize()
{
    if (winsize size{}; attachedTerminal >= 0 && ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0)
        ioctl(attachedTerminal, TIOCSWINSZ, &size);
}

void passSignalOn(int number, siginfo_t* sender, void* /*context*/)
{
    if (number == SIGWINCH)
        copyWindowSize();
    // What the terminal sends has reached the child already, as both are in its foreground.
    if (sender->si_code != SI_KERNEL || number == SIGHUP)
        kill(attachedChild, number);
}

void passSignalsOn()
{
    struct sigaction action = {};
    action.sa_sigaction = passSignalOn;
    action.sa_flags = SA_SIGINFO;
    for (const int number : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGWINCH}) {
        struct sigaction inherited = {};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN)
            sigaction(number, &action, nullptr);
    }
    signal(SIGPIPE, SIG_IGN);
}

/// The end to read and the end to write. On a terminal it is a terminal too, so that the child
/// keeps its colours and its progress bars.
std::array<int, 2> openChannel()
{
    std::array ends{-1, -1};
    if (isatty(STDERR_FILENO) != 0)
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (ends[0] >= 0 && unlockpt(ends[0]) == 0)
        ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (termios modes{}; tcgetattr(ends[1], &modes) == 0) {
        modes.c_oflag &= ~static_cast<tcflag_t>(OPOST);
        tcsetattr(ends[1], TCSANOW, &modes);
        attachedTerminal = ends[0];
        copyWindowSize();
    } else if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        ends = {-1, -1};
    }
    return ends;
}

bool isOutputWithErrors()
{
    struct stat output = {};
    struct stat errors = {};
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

std::vector<char*> pointersTo(QByteArrayList& texts)
{
    std::vector<char*> pointers;
    for (QByteArray& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

bool writeAllToErrors(QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = write(STDERR_FILENO, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN)
            return false;
        bytes = bytes.sliced(std::max<ssize_t>(written, 0));
    }
    return true;
}

/// Ends with the child, even if something that it has started still holds the channel.
int relayUntilEnd(pid_t child, int channel, AttachedRun& run)
{
    constexpr int mostReadsAfterEnd = 64;
    int status = 0;
    bool hasEnded = false;
    std::array<char, 1 << 16> bytes{};
    for (int readsLeft = mostReadsAfterEnd; readsLeft > 0; readsLeft -= hasEnded ? 1 : 0) {
        pollfd waiting{channel, POLLIN, 0};
        const int ready = poll(&waiting, 1, hasEnded ? 0 : 50);
        const ssize_t size = ready > 0 ? read(channel, bytes.data(), bytes.size()) : 0;
        if (size > 0)
            run.keep({bytes.data(), size});
        // Where nobody reads any more, the child is to find that out as it would alone.
        if ((ready > 0 && size <= 0) || !writeAllToErrors({bytes.data(), size}) ||
            (hasEnded && ready == 0))
            break;
        hasEnded = hasEnded || waitpid(child, &status, WNOHANG) == child;
    }
    attachedTerminal = -1;
    close(channel);
    while (!hasEnded)
        hasEnded = waitpid(child, &status, 0) == child || errno != EINTR;
    return status;
}

} // namespace

AttachedRun runAttached(const QString& program, const QStringList& arguments,
                        const Variables& variables)
{
    QByteArrayList words;
    for (const QString& word : QStringList{program} + arguments)
        words << QFile::encodeName(word);
    QByteArrayList settings;
    for (const QString& name : variables.keys())
        settings << QFile::encodeName(name + '=' + variables.value(name));
    const std::vector<char*> argv = pointersTo(words);
    const std::vector<char*> envp = pointersTo(settings);
    // One channel for both keeps their order.
    const bool takesOutput = isOutputWithErrors();
    const auto [reading, writing] = openChannel();

    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL);
        dup2(writing, STDERR_FILENO);
        if (takesOutput)
            dup2(writing, STDOUT_FILENO);
        execvpe(argv[0], argv.data(), envp.data());
        _exit(126);
    }
    close(writing);
    if (child < 0)
        return {126};
    attachedChild = child;
    passSignalsOn();
    AttachedRun run;
    const int status = relayUntilEnd(child, reading, run);
    run.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run.status = run.signal > 0 ? 128 + run.signal : WEXITSTATUS(status);
    run.wasInterrupted = run.signal == SIGINT || run.signal == SIGTERM || run.signal == SIGPIPE;
    return run;
}

void endBySignal(int number)
{
    // The child has left its own core file, if it was to leave one.
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    raise(number);
}

} // namespace opwright::platform
