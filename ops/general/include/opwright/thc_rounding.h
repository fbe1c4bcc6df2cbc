// What THC/THCDeviceUtils.cuh had before it became another name for a header of ATen's.
#pragma once

#include <c10/macros/Macros.h>

template <typename T>
C10_HOST_DEVICE inline T THCCeilDiv(T value, T divisor)
{
    return (value + divisor - 1) / divisor;
}

template <typename T>
C10_HOST_DEVICE inline T THCRoundUp(T value, T step)
{
    return THCCeilDiv(value, step) * step;
}
