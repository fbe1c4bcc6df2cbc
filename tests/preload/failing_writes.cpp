// Preloaded into a job and all that it starts. It counts their writes below FAILING_FOLDER in the
// file FAILING_COUNT, and answers number FAILING_WRITE as a full disk does. With FAILING_LASTS, so
// it does all later ones, except renames, which need no room.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

std::string setting(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::atomic<int>* sharedCount()
{
    const int file = open(setting("FAILING_COUNT").c_str(), O_RDWR);
    void* memory = mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return static_cast<std::atomic<int>*>(memory);
}

bool fails(std::string_view path, bool needsRoom = true)
{
    if (!path.starts_with(setting("FAILING_FOLDER")))
        return false;
    static std::atomic<int>* const count = sharedCount();
    const int number = ++*count;
    const int failing = std::stoi(setting("FAILING_WRITE"));
    const bool lasts = needsRoom && !setting("FAILING_LASTS").empty();
    if (number != failing && (number < failing || !lasts))
        return false;
    errno = ENOSPC;
    return true;
}

bool fails(int file)
{
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(file);
    const int before = errno;
    const bool isNamed = readlink(link.c_str(), path.data(), path.size() - 1) > 0;
    errno = before;
    return isNamed && fails(path.data());
}

bool exists(const char* path)
{
    struct stat status {};
    return lstat(path, &status) == 0;
}

template <typename Result, typename... Arguments>
Result real(const char* name, Arguments... arguments)
{
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
extern "C" {

long write(int file, const void* bytes, size_t size)
{
    return fails(file) ? -1 : real<long>("write", file, bytes, size);
}

int mkdir(const char* path, mode_t mode)
{
    return !exists(path) && fails(path) ? -1 : real<int>("mkdir", path, mode);
}

int rename(const char* from, const char* to)
{
    return fails(to, false) ? -1 : real<int>("rename", from, to);
}

int renameat2(int fromFolder, const char* from, int toFolder, const char* to, unsigned flags)
{
    return fails(to, false) ? -1 : real<int>("renameat2", fromFolder, from, toFolder, to, flags);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags)
{
    return fails(to, false) ? -1 : real<int>("linkat", fromFolder, from, toFolder, to, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
