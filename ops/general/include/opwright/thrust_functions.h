// The base classes and the function object that Thrust had before CUDA 13.
#pragma once

namespace thrust {

template <typename Argument, typename Result>
struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <typename First, typename Second, typename Result>
struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

// It converts its argument to T, which the standard's identity does not.
template <typename T>
struct identity : unary_function<T, T> {
    __host__ __device__ constexpr T operator()(const T& value) const { return value; }
};

} // namespace thrust
