// Each name with "Idle" or "idle" in it must be pruned. All else changes what the program prints.
#pragma once

#include <cstdio>

namespace library {

inline int idleFunction() { return 1; }
struct IdleClass {
    int idleMethod() const { return idleFunction(); }
};
template <typename T>
using IdleAlias = T;
constexpr int idleConstant = sizeof(IdleClass);
static_assert(idleConstant == 1);
enum class IdleEnum { One };

// Overloads, by their names and by their arguments' namespaces.
inline int pick(long) { return 1; }
inline int pick(int) { return 2; }
namespace found {
struct Thing {};
inline int byArgument(Thing) { return 3; }
inline int operator+(Thing, int) { return 4; }
} // namespace found
template <typename T>
int callLater(T thing)
{
    return byArgument(thing) + (thing + 0);
}
template <typename T>
int byArgument(T)
{
    return -1;
}

template <typename T>
struct Wrapper {
    Wrapper(int) {}
};
template <typename T>
int converted(T, ...)
{
    return -1;
}
template <typename T>
int converted(T, Wrapper<int>)
{
    return 18;
}

// Specialisations, also for a type that only an alias names here.
template <typename T>
struct Trait {
    static constexpr int value = 0;
};
using OtherName = found::Thing;
template <>
struct Trait<OtherName> {
    static constexpr int value = 5;
};
template <>
struct Trait<IdleClass> {
    static constexpr int value = 6;
};
struct Pointee {};
template <typename Pointee>
struct Trait<Pointee*> {
    static constexpr int value = 7;
};

// Members that shape a class although nothing names them.
struct Base {
    Base(int) {}
    virtual ~Base() = default;
    virtual int unnamedVirtual() { return 0; }
    virtual int answer() { return 0; }
    int run() { return answer(); }
};
struct Derived : Base {
    using Base::Base;
    int answer() { return 8; }
    int idleMember() { return 0; }
    Pointee (*callback)(int) = nullptr;
    int declared(), besideIt = 0;
    struct {
        int inner;
    } unnamed{};
    int bits : 3;
};

// What the language calls by itself.
struct Range {
    int values[2]{9, 10};
    const int* begin() const { return values; }
    const int* end() const { return values + 2; }
};
struct Convertible {
    Convertible(int value) : value{value}, other{value} {}
    operator double() const;
    int value, other;
};
inline Convertible::operator double() const { return value + 0.5; }
inline int operator"" _twice(unsigned long long value) { return 2 * static_cast<int>(value); }

// A member that is only asked for.
struct Detected {
    void marker();
};
template <typename T>
auto detect(T thing, int) -> decltype(thing.marker(), 1)
{
    return 11;
}
template <typename T>
int detect(T, long)
{
    return -1;
}

// What happens when the program starts.
struct Announcer {
    Announcer(const char* text) { std::puts(text); }
};
constexpr const char* greeting = "direct";
static Announcer direct(greeting);
namespace {
Announcer unnamed(greeting);
}
struct Holder {
    static inline Announcer member{"member"};
};
__attribute__((constructor)) inline void early() { std::puts("constructor"); }

// Names that other namespaces show.
inline namespace version2 {
inline int versioned() { return 12; }
} // namespace version2
namespace hidden {
inline int opened() { return 13; }
inline int aliased() { return 14; }
inline int byAddress() { return 15; }
} // namespace hidden
namespace shortcut = hidden;
inline int throughDirective()
{
    using namespace hidden;
    int (*const function)() = byAddress;
    return opened() + function();
}

#pragma pack(push, 1)
struct IdlePacked {
    int idleLoop()
    {
#pragma GCC unroll 2
        for (int step = 0; step < 2; ++step) {
        }
        return 0;
    }
};
struct Packed {
    char first;
    int second;
};
#pragma pack(pop)

inline const char* idleText() { return R"(
# 1 "idle"
})"; }
inline const char* text() { return R"x(

# 7 "no marker"
  )" })x"; }
inline int line() { return __builtin_LINE(); }

#if __cplusplus >= 202002L
template <typename T>
requires requires(T thing) { thing.values; }
int constrained(T) { return 16; }
template <typename T>
requires requires(T thing) { thing.values; } && (sizeof(T) > 1)
int idleConstrained(T) { return 0; }
#else
inline int constrained(Range) { return 16; }
#endif

} // namespace library
