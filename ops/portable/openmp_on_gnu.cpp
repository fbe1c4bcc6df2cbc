// clang turns OpenMP's directives into calls of LLVM's runtime, and torch on Linux loads GNU's.
// These pass the directives that the ops use on to that, so that both share one pool of threads.
// Any other directive fails to link.
#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <type_traits>
#include <utility>

extern "C" {
void GOMP_parallel(void (*body)(void*), void* data, unsigned threads, unsigned flags);
int omp_get_thread_num();
int omp_get_num_threads();
}

namespace {

constexpr int mostCaptures = 64;
constexpr int32_t staticSchedule = 34;
// Marks the schedule as monotonic, or as not.
constexpr int32_t scheduleModifiers = 3 << 29;

/// The depth of regions whose "if" was false. Their one thread may belong to a team outside.
thread_local int serialDepth = 0;

struct Region {
    void (*body)(int32_t* thread, int32_t* boundThread, ...);
    void* captures[mostCaptures];
};

/// The caller clears the stack, so a body is not harmed by more arguments than it takes.
template <size_t... index>
void runBody(const Region& region, std::index_sequence<index...>)
{
    int32_t thread = omp_get_thread_num();
    const int outside = std::exchange(serialDepth, 0);
    region.body(&thread, &thread, region.captures[index]...);
    serialDepth = outside;
}

/// Narrows the loop's bounds, which are inclusive, to this thread's share.
template <typename Index>
void shareLoop(int32_t schedule, int32_t* isLast, Index* lower, Index* upper,
               std::make_signed_t<Index>* stride)
{
    if ((schedule & ~scheduleModifiers) != staticSchedule)
        std::abort();
    const uint64_t count = static_cast<uint64_t>(*upper - *lower) + 1;
    const uint64_t threads = serialDepth > 0 ? 1 : omp_get_num_threads();
    const uint64_t thread = serialDepth > 0 ? 0 : omp_get_thread_num();
    const uint64_t first = count / threads * thread + std::min(thread, count % threads);
    const uint64_t share = count / threads + (thread < count % threads ? 1 : 0);
    *isLast = share > 0 && first + share == count;
    *stride = count;
    *lower += first;
    *upper = *lower + share - 1;
}

} // namespace

extern "C" {

void __kmpc_fork_call(void*, int32_t count, decltype(Region::body) body, ...)
{
    if (count > mostCaptures)
        std::abort();
    Region region{body, {}};
    va_list captures;
    va_start(captures, body);
    std::generate_n(region.captures, count, [&] { return va_arg(captures, void*); });
    va_end(captures);
    const auto run = [](void* data) {
        runBody(*static_cast<Region*>(data), std::make_index_sequence<mostCaptures>());
    };
    GOMP_parallel(run, &region, 0, 0);
}

#define THIN_STATIC_LOOP(suffix, Index)                                                            \
    void __kmpc_for_static_init_##suffix(void*, int32_t, int32_t schedule, int32_t* isLast,        \
                                         Index* lower, Index* upper,                               \
                                         std::make_signed_t<Index>* stride, Index, Index)          \
    {                                                                                              \
        shareLoop(schedule, isLast, lower, upper, stride);                                         \
    }
THIN_STATIC_LOOP(4, int32_t)
THIN_STATIC_LOOP(4u, uint32_t)
THIN_STATIC_LOOP(8, int64_t)
THIN_STATIC_LOOP(8u, uint64_t)

void __kmpc_for_static_fini(void*, int32_t) {}

int32_t __kmpc_global_thread_num(void*)
{
    return omp_get_thread_num();
}

void __kmpc_serialized_parallel(void*, int32_t)
{
    ++serialDepth;
}

void __kmpc_end_serialized_parallel(void*, int32_t)
{
    --serialDepth;
}

} // extern "C"
