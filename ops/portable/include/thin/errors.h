#pragma once

#include <sstream>
#include <string>

namespace c10 {

template <typename... Parts>
std::string str(const Parts&... parts)
{
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

namespace thin {

/// Python sees a RuntimeError.
[[noreturn]] void fail(const std::string& message);

template <typename... Parts>
[[noreturn]] void failCheck(const char* condition, const Parts&... parts)
{
    fail(sizeof...(parts) > 0 ? str(parts...)
                              : str("Expected ", condition, " to be true, but got false."));
}

} // namespace thin
} // namespace c10

#define AT_ERROR(...) ::c10::thin::fail(::c10::str(__VA_ARGS__))
// No "do ... while": as with torch's, the semicolon after it may be left out.
#define TORCH_CHECK(condition, ...)                                                                \
    if (!(condition)) {                                                                            \
        ::c10::thin::failCheck(#condition, ##__VA_ARGS__);                                         \
    }
#define AT_ASSERTM TORCH_CHECK
