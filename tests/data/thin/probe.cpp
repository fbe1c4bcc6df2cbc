// Gives Python each function of the thin headers. It compiles with torch's own as well.
#include <torch/extension.h>

#include <ATen/AccumulateType.h>

#include <set>
#include <thread>

namespace {

using at::Tensor;
using Numbers = std::vector<int64_t>;

Tensor kept;
int deletions = 0;

at::TensorOptions optionsLike(const Tensor& model)
{
    return at::TensorOptions().dtype(model.dtype()).layout(model.layout()).device(model.device());
}

template <typename Short>
std::vector<double> arithmetic(float first, float second)
{
    const Short a = first;
    const Short b = second;
    Short sum = a;
    sum += b;
    return {
        a,       a + b, a - b, a * b, a / b, -a, sum, a * second, a * static_cast<double>(second),
        a * 259, 3 / b};
}

template <typename Short>
void convert(const Tensor& floats, const Tensor& shorts, const Tensor& back)
{
    const float* from = floats.data_ptr<float>();
    Short* narrow = shorts.data_ptr<Short>();
    float* wide = back.data_ptr<float>();
    for (int64_t index = 0, count = floats.numel(); index < count; ++index) {
        narrow[index] = from[index];
        wide[index] = narrow[index];
    }
}

void describing(py::module& module)
{
    module.def("shape", [](const Tensor& tensor) {
        // From two calls, as DeepSpeed's quantizer does.
        const Numbers sizes(tensor.sizes().begin(), tensor.sizes().end());
        return std::tuple(sizes, tensor.strides().vec(), tensor.dim(), tensor.numel(),
                          at::numel(tensor));
    });
    module.def("along", [](const Tensor& tensor, int64_t dimension) {
        return std::pair(tensor.size(dimension), tensor.stride(dimension));
    });
    module.def("storage", [](const Tensor& tensor) {
        return std::tuple(reinterpret_cast<uintptr_t>(tensor.data_ptr()), tensor.element_size(),
                          tensor.nbytes(), c10::elementSize(tensor.scalar_type()));
    });
    module.def("contiguity", [](const Tensor& tensor) {
        return std::pair(tensor.is_contiguous(),
                         tensor.is_contiguous(at::MemoryFormat::ChannelsLast));
    });
    module.def("type_names", [](const Tensor& tensor) {
        return std::pair<std::string, std::string>(
            c10::toString(tensor.type().scalarType()),
            c10::str(c10::typeMetaToScalarType(tensor.options().dtype())));
    });
    module.def("place", [](const Tensor& tensor) {
        return std::tuple(tensor.is_cpu(), tensor.is_cuda(), tensor.get_device(),
                          static_cast<int>(tensor.device().index()),
                          at::device_of(tensor) == at::Device(at::kCPU));
    });
    module.def("is_same", [](const Tensor& a, const Tensor& b) { return a.is_same(b); });
    module.def("undefined",
               [] { return std::tuple(Tensor(), Tensor().defined(), Tensor().numel()); });
    module.def("is_given", [](const c10::optional<Tensor>& tensor) { return tensor.has_value(); });
    module.def("first_float", [](const Tensor& tensor) { return *tensor.data_ptr<float>(); });
}

void making(py::module& module)
{
    module.def("contiguous", [](const Tensor& tensor) { return tensor.contiguous(); });
    module.def("clone", [](const Tensor& tensor) { return tensor.clone(); });
    module.def("detach", [](const Tensor& tensor) { return tensor.detach(); });
    module.def("select", [](const Tensor& tensor, int64_t dimension, int64_t index) {
        return tensor.select(dimension, index);
    });
    module.def("slice", [](const Tensor& tensor, int64_t dimension, int64_t start, int64_t end) {
        return tensor.slice(dimension, start, end);
    });
    module.def("copy", [](const Tensor& to, const Tensor& from) { return to.copy_(from); });
    module.def("empty", [](const Numbers& sizes) { return torch::empty(sizes); });
    module.def("empty_like", [](const Tensor& model) { return torch::empty_like(model); });
    module.def("zeros", [](const Tensor& model, bool learns) {
        return torch::zeros({2, 3}, optionsLike(model).requires_grad(learns));
    });
    module.def("bytes", [](const Tensor& tensor) {
        return at::from_blob(tensor.data_ptr(), static_cast<int64_t>(tensor.nbytes()),
                             optionsLike(tensor).dtype(torch::kUInt8));
    });
    module.def("strided", [](const Tensor& tensor, const Numbers& sizes, const Numbers& strides) {
        return at::from_blob(tensor.data_ptr(), sizes, strides, tensor.options());
    });
    module.def("owned", [] {
        const auto remove = [](void* data) {
            delete[] static_cast<float*>(data);
            ++deletions;
        };
        return torch::from_blob(new float[2]{1, 2}, {2}, remove, at::kFloat);
    });
    module.def("deletions", [] { return deletions; });
    module.def("keep",
               [](const c10::optional<Tensor>& tensor) { kept = tensor.value_or(Tensor()); });
    module.def("kept", [] { return std::pair(kept, kept.sizes().vec()); });
}

void computing(py::module& module)
{
    module.def("half_arithmetic", &arithmetic<at::Half>);
    module.def("bfloat_arithmetic", &arithmetic<at::BFloat16>);
    module.def("through_half", &convert<at::Half>);
    module.def("through_bfloat", &convert<at::BFloat16>);
    module.def("dispatch", [](const Tensor& tensor) {
        return AT_DISPATCH_FLOATING_TYPES_AND_HALF(tensor.scalar_type(), "probe", [&] {
            return std::tuple(sizeof(scalar_t), sizeof(at::acc_type<scalar_t, true>),
                              sizeof(at::acc_type<scalar_t, false>));
        });
    });
    module.def("dispatch_wide", [](const Tensor& tensor) {
        return AT_DISPATCH_FLOATING_TYPES(tensor.scalar_type(), "probe",
                                          [&] { return sizeof(scalar_t); });
    });
    module.def("check", [](int number) {
        TORCH_CHECK(number != 1, "number is ", number);
        TORCH_CHECK(number != 2);
        if (number == 3)
            AT_ERROR("three");
    });
}

/// Each thread calls tensors' methods, and drops the last copy of one.
int64_t countInThreads(const Tensor& tensor)
{
    const py::gil_scoped_release released;
    std::vector<int64_t> counts(4);
    std::vector<std::thread> threads;
    for (int64_t& count : counts) {
        threads.emplace_back([&count, tensor] {
            for (int round = 0; round < 200; ++round) {
                count += tensor.clone().numel() + tensor.sizes()[0];
                try {
                    tensor.size(9);
                } catch (const std::exception&) {
                    ++count;
                }
            }
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    return counts[0] + counts[1] + counts[2] + counts[3];
}

/// How often each index was visited, and by how many threads.
std::pair<Numbers, size_t> shareLoop(int first, int end, bool inParallel)
{
    Numbers visits(end - first);
    std::vector<std::thread::id> visitors(end - first);
#pragma omp parallel for if (inParallel)
    for (int index = first; index < end; ++index) {
        ++visits[index - first];
        visitors[index - first] = std::this_thread::get_id();
    }
#pragma omp parallel for
    for (size_t index = 0; index < visits.size(); index += 2)
        visits[index] += 10;
    return {visits, std::set(visitors.begin(), visitors.end()).size()};
}

} // namespace

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module)
{
    describing(module);
    making(module);
    computing(module);
    module.def("count_in_threads", &countInThreads);
    module.def("share_loop", &shareLoop);
}
