// nvcc gives host code a min and a max of any two numbers. clang has them only for the device.
#pragma once

#include <type_traits>

template <typename A, typename B>
using ThinCommon =
    std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>, std::common_type_t<A, B>>;

template <typename A, typename B>
__host__ ThinCommon<A, B> min(A a, B b)
{
    return b < a || a != a ? b : a;
}

template <typename A, typename B>
__host__ ThinCommon<A, B> max(A a, B b)
{
    return a < b || a != a ? b : a;
}
