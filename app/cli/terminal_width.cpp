#include "console.h"

// The name of this file keeps it last in a unity build, as windows.h has macros such as "near".
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/ioctl.h>
#endif

namespace opwright::cli {

int columnsOf(std::FILE* stream)
{
    if (!platform::isTerminal(stream))
        return 0;
#ifdef _WIN32
    CONSOLE_SCREEN_BUFFER_INFO info{};
    GetConsoleScreenBufferInfo(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &info);
    // A console starts a new line by itself once the last column is written.
    const int columns = info.srWindow.Right - info.srWindow.Left;
#else
    winsize size{};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    const int columns = size.ws_col;
#endif
    return columns > 0 ? columns : std::max(0, qEnvironmentVariableIntValue("COLUMNS"));
}

} // namespace opwright::cli
