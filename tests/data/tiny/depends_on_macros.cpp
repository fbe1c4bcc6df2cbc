#include <torch/extension.h>
double value()
{
    std::condition_variable fromAnotherHeader;
    static_assert(at::internal::GRAIN_SIZE > 0);
    return (sizeof(exp(1.0f)) == sizeof(float)) + 10 * (abs(-1.5) == 1.5)
#if PY_MAJOR_VERSION == 3 && AT_PARALLEL_OPENMP && !defined(AT_PER_OPERATOR_HEADERS)
           + 100
#endif
        ;
}
