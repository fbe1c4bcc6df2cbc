// The helpers of torch's former THC library that extensions use, in terms of today's torch. Its
// tensor types and its BLAS calls are not here: code that uses them needs a port.
#pragma once

#include <opwright/th.h>

#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <cuda.h>

struct THCState;

// These are macros so that the state is never read. Code declares it `extern`, and torch no longer
// defines it.
#define THCudaCheck(status) C10_CUDA_CHECK(status)
#define THCudaCheckWarn(status) C10_CUDA_CHECK_WARN(status)
#define THCublasCheck(status)                                                                      \
    TORCH_CHECK((status) == CUBLAS_STATUS_SUCCESS, "A cuBLAS call failed.")
#define THCudaMalloc(state, bytes) c10::cuda::CUDACachingAllocator::raw_alloc(bytes)
#define THCudaFree(state, address) c10::cuda::CUDACachingAllocator::raw_delete(address)
#define THCState_getCurrentStream(state) at::cuda::getCurrentCUDAStream().stream()
#define THCState_getCurrentBlasHandle(state) at::cuda::getCurrentCUDABlasHandle()
#define THCState_getCurrentDeviceProperties(state) at::cuda::getCurrentDeviceProperties()
