#include "guard_linux.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace opwright::platform::guard {
namespace {

// The guard is the fork of a threaded program, so it allocates nothing.

using Sessions = std::array<pid_t, 1024>;

bool killMembers(const Sessions& sessions, int processes)
{
    bool found = false;
    alignas(dirent64) std::array<char, 8192> entries{};
    lseek(processes, 0, SEEK_SET);
    for (long size = 0;
         (size = syscall(SYS_getdents64, processes, entries.data(), entries.size())) > 0;) {
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
            at += entry->d_reclen;
            const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
            const pid_t session = process > 0 ? getsid(process) : 0;
            if (session > 0 &&
                std::find(sessions.begin(), sessions.end(), session) != sessions.end())
                found = kill(process, SIGKILL) == 0 || found;
        }
    }
    return found;
}

[[noreturn]] void keepWatch(int input)
{
    // Out of reach of what is aimed at the program's name or its process group.
    prctl(PR_SET_NAME, "compiler-guard");
    setsid();
    // A copy of a pipe would keep its reader waiting, and one of a lock would keep it held.
    dup2(input, STDIN_FILENO);
    // By its number, which old C libraries do not name. It is the same on x86 and Arm.
    constexpr long closeRange = 436;
    if (syscall(closeRange, 1, ~0U, 0) != 0) {
        for (int handle = 1; handle < 4096; ++handle)
            close(handle);
    }
    Sessions sessions{};
    pid_t message = 0;
    for (ssize_t size = 0; (size = read(STDIN_FILENO, &message, sizeof(message))) != 0;) {
        if (size < 0 && errno != EINTR)
            break;
        auto* slot = std::find(sessions.begin(), sessions.end(), message > 0 ? 0 : -message);
        if (size > 0 && slot != sessions.end())
            *slot = std::max(message, 0);
    }
    const bool anyLeft = *std::ranges::max_element(sessions) > 0;
    const int processes = anyLeft ? open("/proc", O_RDONLY) : -1;
    // Again, for what was started during the round before.
    for (int round = 0; round < 20 && processes >= 0 && killMembers(sessions, processes); ++round)
        usleep(20'000);
    _exit(0);
}

int startGuard()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return -1;
    if (fork() == 0)
        keepWatch(ends[0]);
    close(ends[0]);
    return ends[1];
}

} // namespace

void tell(pid_t session)
{
    static const int channel = startGuard();
    send(channel, &session, sizeof(session), MSG_NOSIGNAL);
}

} // namespace opwright::platform::guard
