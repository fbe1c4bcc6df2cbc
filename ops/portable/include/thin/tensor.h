// The part of torch's C++ API that the ops allowed in a package's data use. thin.cpp does the work
// on Python's own tensors, so nothing here depends on how torch was compiled. See
// docs/build-internals.md.
#pragma once

#include "scalars.h"

// Sources count on torch's headers for these.
#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <unordered_map>
#include <vector>

// The API that is imitated, whichever torch is loaded.
#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 11

namespace c10 {

using std::nullopt;
using std::optional;

enum class DeviceType : int8_t { CPU, CUDA, XPU, Other };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kXPU = DeviceType::XPU;
enum class Layout : int8_t { Strided };
constexpr Layout kStrided = Layout::Strided;
enum class MemoryFormat : int8_t { Contiguous, ChannelsLast };

class Device {
public:
    Device(DeviceType type, int index = -1) : m_type(type), m_index(index) {}

    DeviceType type() const { return m_type; }
    int index() const { return m_index; }
    bool is_cpu() const { return m_type == kCPU; }
    bool is_cuda() const { return m_type == kCUDA; }
    bool operator==(const Device& other) const
    {
        return m_type == other.m_type && m_index == other.m_index;
    }
    bool operator!=(const Device& other) const { return !(*this == other); }

private:
    DeviceType m_type;
    int m_index;
};

/// A view, as torch's is: sources take begin() and end() from two calls of sizes().
class IntArrayRef {
public:
    IntArrayRef() = default;
    IntArrayRef(const std::initializer_list<int64_t>& numbers)
        : m_data(numbers.begin()), m_size(numbers.size())
    {
    }
    IntArrayRef(const std::vector<int64_t>& numbers)
        : m_data(numbers.data()), m_size(numbers.size())
    {
    }
    IntArrayRef(const int64_t& number) : m_data(&number), m_size(1) {}

    const int64_t* begin() const { return m_data; }
    const int64_t* end() const { return m_data + m_size; }
    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    const int64_t& operator[](size_t index) const { return m_data[index]; }
    std::vector<int64_t> vec() const { return {begin(), end()}; }

private:
    const int64_t* m_data = nullptr;
    size_t m_size = 0;
};

class TensorOptions {
public:
    TensorOptions() = default;
    TensorOptions(ScalarType type) : m_type(type) {}
    TensorOptions(Device device) : m_device(device) {}
    TensorOptions(DeviceType device) : m_device(device) {}

    /// torch's default, unless one is set.
    ScalarType dtype() const;
    Device device() const { return m_device; }
    bool requires_grad() const { return m_requiresGrad; }
    bool pinned_memory() const { return m_isPinned; }

    TensorOptions dtype(ScalarType type) const { return with(&TensorOptions::m_type, type); }
    TensorOptions device(Device device) const { return with(&TensorOptions::m_device, device); }
    TensorOptions device(DeviceType type, int index) const { return device({type, index}); }
    TensorOptions layout(Layout) const { return *this; }
    TensorOptions requires_grad(bool value) const
    {
        return with(&TensorOptions::m_requiresGrad, value);
    }
    TensorOptions pinned_memory(bool value) const
    {
        return with(&TensorOptions::m_isPinned, value);
    }

private:
    template <typename Member, typename Value>
    TensorOptions with(Member member, Value value) const
    {
        TensorOptions copy = *this;
        copy.*member = value;
        return copy;
    }

    optional<ScalarType> m_type;
    Device m_device = kCPU;
    bool m_requiresGrad = false;
    bool m_isPinned = false;
};

/// Copying needs no GIL. The methods, and the last copy's destructor, take it.
class Tensor {
public:
    /// Takes over a reference to a Python tensor.
    static Tensor adopt(void* object);
    void* object() const { return m_shared ? m_shared->object : nullptr; }

    bool defined() const { return m_shared != nullptr; }
    bool is_same(const Tensor& other) const { return object() == other.object(); }

    void* data_ptr() const { return reinterpret_cast<void*>(number("data_ptr")); }
    template <typename Type>
    Type* data_ptr() const
    {
        constexpr ScalarType wanted = CppTypeToScalarType<std::remove_const_t<Type>>::value;
        TORCH_CHECK(scalar_type() == wanted, "expected scalar type ", wanted, " but found ",
                    scalar_type());
        return static_cast<Type*>(data_ptr());
    }
    template <typename Type>
    Type* data() const
    {
        return data_ptr<Type>();
    }

    int64_t numel() const { return defined() ? number("numel") : 0; }
    int64_t dim() const { return number("dim"); }
    int64_t element_size() const { return number("element_size"); }
    size_t nbytes() const { return numel() * element_size(); }
    int64_t size(int64_t dimension) const { return number("size", dimension); }
    int64_t stride(int64_t dimension) const { return number("stride", dimension); }
    IntArrayRef sizes() const { return numbers("size", &Shared::sizes); }
    IntArrayRef strides() const { return numbers("stride", &Shared::strides); }
    bool is_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;

    ScalarType scalar_type() const;
    ScalarType dtype() const { return scalar_type(); }
    Layout layout() const;
    Device device() const;
    int64_t get_device() const { return number("get_device"); }
    bool is_cpu() const { return device().is_cpu(); }
    bool is_cuda() const { return device().is_cuda(); }
    TensorOptions options() const { return TensorOptions(scalar_type()).device(device()); }

    struct TypeProperties {
        const Tensor& tensor;

        ScalarType scalarType() const { return tensor.scalar_type(); }
        bool is_cuda() const { return tensor.is_cuda(); }
    };
    TypeProperties type() const { return {*this}; }

    Tensor contiguous() const { return tensor("contiguous"); }
    Tensor clone() const { return tensor("clone"); }
    Tensor detach() const { return tensor("detach"); }
    Tensor select(int64_t dimension, int64_t index) const
    {
        return tensor("select", {dimension, index});
    }
    Tensor slice(int64_t dimension, int64_t start, int64_t end) const;
    const Tensor& copy_(const Tensor& source, bool nonBlocking = false) const;

private:
    struct Shared {
        void* object;
        // What the views point to.
        std::vector<int64_t> sizes;
        std::vector<int64_t> strides;
    };

    // These call Python's method of that name.
    int64_t number(const char* method, optional<int64_t> argument = nullopt) const;
    IntArrayRef numbers(const char* method, std::vector<int64_t> Shared::*kept) const;
    Tensor tensor(const char* method, const IntArrayRef& arguments = {}) const;

    std::shared_ptr<Shared> m_shared;
};

inline int64_t numel(const Tensor& tensor)
{
    return tensor.numel();
}

inline optional<Device> device_of(const Tensor& tensor)
{
    return tensor.defined() ? optional<Device>(tensor.device()) : nullopt;
}

Tensor empty(const IntArrayRef& sizes, const TensorOptions& options = {});
Tensor zeros(const IntArrayRef& sizes, const TensorOptions& options = {});
Tensor empty_like(const Tensor& model);

using Deleter = std::function<void(void*)>;

/// Without strides it is contiguous.
Tensor from_blob(void* data, const IntArrayRef& sizes, const IntArrayRef& strides,
                 const Deleter& deleter, const TensorOptions& options = {});

inline Tensor from_blob(void* data, const IntArrayRef& sizes, const IntArrayRef& strides,
                        const TensorOptions& options)
{
    return from_blob(data, sizes, strides, nullptr, options);
}

inline Tensor from_blob(void* data, const IntArrayRef& sizes, const Deleter& deleter,
                        const TensorOptions& options)
{
    return from_blob(data, sizes, {}, deleter, options);
}

inline Tensor from_blob(void* data, const IntArrayRef& sizes, const TensorOptions& options = {})
{
    return from_blob(data, sizes, {}, nullptr, options);
}

namespace thin {

// For the other headers. The first needs the GIL.
bool isTensor(void* object);
void* currentStream();
void* streamFromPool(bool isHighPriority);
/// Returns the GPU that was current. A negative index changes nothing.
int exchangeDevice(int index);

} // namespace thin
} // namespace c10

namespace at {
using namespace c10;
}

namespace torch {
using namespace c10;
}
