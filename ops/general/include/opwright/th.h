// The checks of torch's former TH library, in terms of today's torch.
#pragma once

#include <c10/util/Exception.h>

#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace opwright_th {

template <typename... Values>
std::string formatted(const char* format, Values... values)
{
    char text[2048];
    // The last argument is for a format that has no values, which compilers refuse to pass on.
    std::snprintf(text, sizeof text, format, values..., 0);
    return text;
}

} // namespace opwright_th

#define THError(...) TORCH_CHECK(false, opwright_th::formatted(__VA_ARGS__))
#define THAssert(condition) TORCH_CHECK(condition, "Assertion `" #condition "' failed.")
#define THAssertMsg(condition, ...) TORCH_CHECK(condition, opwright_th::formatted(__VA_ARGS__))
#define THArgCheck(condition, number, ...)                                                         \
    TORCH_CHECK(condition, "invalid argument ", number, ": ", opwright_th::formatted(__VA_ARGS__))
