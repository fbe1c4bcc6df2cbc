// It uses none of torch's number types, whose operators torch's headers name all the same.
#ifndef __TIMER_H__
#include <c10/core/ScalarType.h>
#endif

template <typename Work>
__global__ void apply(float* values, Work work)
{
    *values = work(*values);
}

void twice(float* values)
{
    apply<<<1, 1>>>(values, [] __host__ __device__(float value) { return 2 * value; });
}
