// The types of a tensor's elements.
#pragma once

#include "errors.h"

#include <cstdint>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define THIN_ANYWHERE __host__ __device__
#else
#define THIN_ANYWHERE
#endif

namespace c10 {

struct alignas(2) Half {
    uint16_t x;

    Half() = default;
    THIN_ANYWHERE Half(float value) : x(__builtin_bit_cast(uint16_t, static_cast<_Float16>(value)))
    {
    }
    THIN_ANYWHERE operator float() const { return __builtin_bit_cast(_Float16, x); }
#ifdef __CUDACC__
    THIN_ANYWHERE Half(const __half& value) : x(__half_raw(value).x) {}
    THIN_ANYWHERE operator __half() const
    {
        return __half_raw{x};
    }
#endif
};

struct alignas(2) BFloat16 {
    uint16_t x;

    BFloat16() = default;
    THIN_ANYWHERE BFloat16(float value)
    {
#if __CUDA_ARCH__ >= 800
        x = __bfloat16_as_ushort(__float2bfloat16(value));
#else
        // To the nearest, and from half way to the even one.
        const auto bits = __builtin_bit_cast(uint32_t, value);
        x = value != value ? 0x7fc0 : (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
#endif
    }
    THIN_ANYWHERE operator float() const
    {
        return __builtin_bit_cast(float, uint32_t{x} << 16);
    }
};

// With its own kind or an integer the result is rounded, as in torch. With a float it is not.
#define THIN_OPERATOR(Short, op)                                                                   \
    inline THIN_ANYWHERE Short operator op(Short a, Short b)                                       \
    {                                                                                              \
        return float(a) op float(b);                                                               \
    }                                                                                              \
    inline THIN_ANYWHERE Short& operator op##=(Short& a, Short b)                                  \
    {                                                                                              \
        return a = a op b;                                                                         \
    }                                                                                              \
    template <typename T, typename Result = thin::Mixed<Short, T>>                                 \
    THIN_ANYWHERE Result operator op(Short a, T b)                                                 \
    {                                                                                              \
        return Result(a) op Result(b);                                                             \
    }                                                                                              \
    template <typename T, typename Result = thin::Mixed<Short, T>>                                 \
    THIN_ANYWHERE Result operator op(T a, Short b)                                                 \
    {                                                                                              \
        return Result(a) op Result(b);                                                             \
    }
#define THIN_ARITHMETIC(Short)                                                                     \
    THIN_OPERATOR(Short, +)                                                                        \
    THIN_OPERATOR(Short, -)                                                                        \
    THIN_OPERATOR(Short, *) THIN_OPERATOR(Short, /) inline THIN_ANYWHERE Short operator-(Short a)  \
    {                                                                                              \
        return -float(a);                                                                          \
    }

namespace thin {
template <typename Short, typename T>
using Mixed =
    std::enable_if_t<std::is_arithmetic_v<T>, std::conditional_t<std::is_integral_v<T>, Short, T>>;
}

THIN_ARITHMETIC(Half)
THIN_ARITHMETIC(BFloat16)
#undef THIN_ARITHMETIC
#undef THIN_OPERATOR

/// The C++ type, torch's names for it in C++ and in Python, and DLPack's code for its kind.
#define THIN_SCALAR_TYPES(X)                                                                       \
    X(uint8_t, Byte, uint8, 1)                                                                     \
    X(int8_t, Char, int8, 0)                                                                       \
    X(int16_t, Short, int16, 0)                                                                    \
    X(int32_t, Int, int32, 0)                                                                      \
    X(int64_t, Long, int64, 0)                                                                     \
    X(Half, Half, float16, 2)                                                                      \
    X(float, Float, float32, 2)                                                                    \
    X(double, Double, float64, 2)                                                                  \
    X(bool, Bool, bool, 6)                                                                         \
    X(BFloat16, BFloat16, bfloat16, 4)

#define THIN_NAME(Type, Name, python, kind) Name,
/// A tensor of any other type says Undefined.
enum class ScalarType : int8_t { THIN_SCALAR_TYPES(THIN_NAME) Undefined };
#undef THIN_NAME

template <typename Type>
struct CppTypeToScalarType;

#define THIN_CONSTANTS(Type, Name, python, kind)                                                   \
    constexpr ScalarType k##Name = ScalarType::Name;                                               \
    template <>                                                                                    \
    struct CppTypeToScalarType<Type> : std::integral_constant<ScalarType, k##Name> {               \
    };
THIN_SCALAR_TYPES(THIN_CONSTANTS)
#undef THIN_CONSTANTS

constexpr ScalarType kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                     kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble;

const char* toString(ScalarType type);
size_t elementSize(ScalarType type);

inline ScalarType typeMetaToScalarType(ScalarType type)
{
    return type;
}

inline std::ostream& operator<<(std::ostream& stream, ScalarType type)
{
    return stream << toString(type);
}

namespace thin {
template <typename Type, bool onGpu>
struct Sum;
template <bool onGpu>
struct Sum<double, onGpu> : std::common_type<double> {
};
template <bool onGpu>
struct Sum<float, onGpu> : std::conditional<onGpu, float, double> {
};
template <bool onGpu>
struct Sum<Half, onGpu> : std::common_type<float> {
};
template <bool onGpu>
struct Sum<BFloat16, onGpu> : std::common_type<float> {
};
} // namespace thin

template <typename Type, bool onGpu>
using acc_type = typename thin::Sum<Type, onGpu>::type;

} // namespace c10

#define THIN_CASE(Name, Type, ...)                                                                 \
    case ::c10::k##Name: {                                                                         \
        using scalar_t = Type;                                                                     \
        return __VA_ARGS__();                                                                      \
    }
#define THIN_DISPATCH(type, name, ...)                                                             \
    [&] {                                                                                          \
        switch (const ::c10::ScalarType thinType = type) {                                         \
            __VA_ARGS__                                                                            \
        default:                                                                                   \
            AT_ERROR('"', name, "\" not implemented for '", thinType, "'");                        \
        }                                                                                          \
    }()
#define THIN_FLOATING_CASES(...)                                                                   \
    THIN_CASE(Double, double, __VA_ARGS__) THIN_CASE(Float, float, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                                                \
    THIN_DISPATCH(type, name, THIN_FLOATING_CASES(__VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...)                                       \
    THIN_DISPATCH(type, name,                                                                      \
                  THIN_FLOATING_CASES(__VA_ARGS__) THIN_CASE(Half, ::c10::Half, __VA_ARGS__))
