#pragma once

#include "tensor.h"

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif

#define C10_CUDA_CHECK(call) ::c10::thin::checkCuda(call)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())

namespace c10::thin {

inline void checkCuda(cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    cudaGetLastError(); // Or the next launch would be blamed.
    // Windows' runtime has no text where there is no driver.
    const char* text = cudaGetErrorString(error);
    AT_ERROR("CUDA error: ", text ? text : str("number ", static_cast<int>(error)));
}

} // namespace c10::thin

namespace c10::cuda {

class CUDAStream {
public:
    explicit CUDAStream(void* handle) : m_handle(static_cast<cudaStream_t>(handle)) {}

    cudaStream_t stream() const { return m_handle; }
    operator cudaStream_t() const { return m_handle; }

private:
    cudaStream_t m_handle;
};

inline CUDAStream getCurrentCUDAStream()
{
    return CUDAStream(thin::currentStream());
}

inline CUDAStream getStreamFromPool(bool isHighPriority = false)
{
    return CUDAStream(thin::streamFromPool(isHighPriority));
}

class OptionalCUDAGuard {
public:
    explicit OptionalCUDAGuard(optional<Device> device)
    {
        TORCH_CHECK(!device || device->is_cuda(),
                    "CUDAGuardImpl initialized with non-CUDA DeviceType");
        if (device)
            m_before = thin::exchangeDevice(device->index());
    }
    OptionalCUDAGuard(const OptionalCUDAGuard&) = delete;
    OptionalCUDAGuard& operator=(const OptionalCUDAGuard&) = delete;

    ~OptionalCUDAGuard()
    {
        // Not through torch, whose failure would be thrown. It asks CUDA which GPU is current.
        int now = m_before;
        if (m_before >= 0 && cudaGetDevice(&now) == cudaSuccess && now != m_before)
            cudaSetDevice(m_before);
    }

private:
    int m_before = -1;
};

inline cudaDeviceProp* getCurrentDeviceProperties()
{
    thread_local std::unordered_map<int, cudaDeviceProp> known;
    const int device = thin::exchangeDevice(-1);
    if (known.count(device) == 0) {
        cudaDeviceProp properties;
        C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
        known[device] = properties;
    }
    return &known[device];
}

namespace detail {

inline bool canUse32BitIndexMath(const Tensor& tensor)
{
    const IntArrayRef sizes = tensor.sizes();
    const IntArrayRef strides = tensor.strides();
    int64_t lastOffset = 0;
    for (size_t index = 0; index < sizes.size(); ++index)
        lastOffset += (sizes[index] - 1) * strides[index];
    return tensor.numel() == 0 || (tensor.numel() < INT_MAX && lastOffset < INT_MAX);
}

} // namespace detail
} // namespace c10::cuda
