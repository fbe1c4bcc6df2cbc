// The functions of the thin headers that need a GPU. It compiles with torch's own as well.
#include <torch/extension.h>

#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <c10/cuda/CUDAGuard.h>

namespace {

template <typename Short>
__global__ void addRounded(const float* from, Short* to)
{
    to[threadIdx.x] = Short(from[threadIdx.x]) + Short(0.1F);
}

template <typename Short>
void launch(const at::Tensor& from, const at::Tensor& to, int threads)
{
    const at::cuda::OptionalCUDAGuard guard(device_of(from));
    addRounded<<<1, threads, 0, at::cuda::getCurrentCUDAStream()>>>(from.data_ptr<float>(),
                                                                    to.data_ptr<Short>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}

} // namespace

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module)
{
    module.def("add_as_half", &launch<at::Half>);
    module.def("add_as_bfloat", &launch<at::BFloat16>);
    module.def("stream", [] {
        return reinterpret_cast<uintptr_t>(at::cuda::getCurrentCUDAStream().stream());
    });
    module.def("pooled_stream", [] {
        return reinterpret_cast<uintptr_t>(at::cuda::getStreamFromPool(true).stream());
    });
    module.def("processors",
               [] { return at::cuda::getCurrentDeviceProperties()->multiProcessorCount; });
    module.def("is_small", [](const at::Tensor& tensor) {
        return at::cuda::detail::canUse32BitIndexMath(tensor);
    });
    module.def("empty", [](int64_t size) {
        return torch::empty(size, at::TensorOptions().dtype(at::kByte).device(at::kCUDA));
    });
    module.def("pinned", [] { return torch::empty(4, at::TensorOptions().pinned_memory(true)); });
    module.def("view", [](const at::Tensor& tensor) {
        return at::from_blob(tensor.data_ptr(), tensor.sizes(),
                             at::TensorOptions().device(at::kCUDA));
    });
}
