// With --use_fast_math, CUDA 13's nvcc takes the GPU's own tanh. NVIDIA's device library has no
// function for it. The compiler's flags give clang's tanhf this one's name.
#pragma once

#undef __nv_tanhf
extern "C" __device__ float __nv_tanhf(float value);

extern "C" __device__ inline float thinFastTanh(float value)
{
#if __CUDACC_VER_MAJOR__ >= 13 && __CUDA_ARCH__ >= 750
    asm("tanh.approx.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return __nv_tanhf(value);
#endif
}
