#include <torch/extension.h>
double value()
{
    std::mt19937 fromAnotherHeader;
    return (sizeof(exp(1.0f)) == sizeof(float)) + 10 * (abs(-1.5) == 1.5)
#if PY_MAJOR_VERSION == 3 && AT_PARALLEL_OPENMP && !defined(AT_PER_OPERATOR_HEADERS)
           + 100
#endif
        ;
}
