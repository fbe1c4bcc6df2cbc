// The one file of the thin headers that talks to torch, through Python's C API.
#include <pybind11/detail/common.h>

#include <thin/tensor.h>

namespace c10 {
namespace {

class Gil {
public:
    Gil() = default;
    Gil(const Gil&) = delete;
    Gil& operator=(const Gil&) = delete;
    ~Gil() { PyGILState_Release(m_state); }

private:
    PyGILState_STATE m_state = PyGILState_Ensure();
};

/// Keeps its Python type, since callers catch IndexError and OutOfMemoryError by name.
class PythonError : public pybind11::builtin_exception {
public:
    PythonError(PyObject* type, const std::string& message)
        : builtin_exception(message), m_type(type)
    {
    }
    void set_error() const override { PyErr_SetString(m_type, what()); }

private:
    PyObject* m_type;
};

PyObject* checked(PyObject* result)
{
    if (result)
        return result;
    PyObject *type = nullptr, *value = nullptr, *traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyObject* text = PyObject_Str(value);
    const char* bytes = text ? PyUnicode_AsUTF8(text) : nullptr;
    const std::string message = bytes ? bytes : "";
    PyErr_Clear();
    Py_XDECREF(text);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    // The type's reference is kept for good: the error may be dropped without the GIL.
    throw PythonError(type, message);
}

/// Owns a new reference, and throws Python's error if there is none.
class Object {
public:
    Object(PyObject* object) : m_object(checked(object)) {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { Py_DECREF(m_object); }

    PyObject* get() const { return m_object; }

private:
    PyObject* m_object;
};

/// An attribute that is looked up once. `name` is a literal.
PyObject* lasting(PyObject* owner, const char* name)
{
    // The GIL guards it, and it outlives the statics of the ops.
    static auto& known =
        *new std::unordered_map<PyObject*, std::unordered_map<const char*, PyObject*>>;
    PyObject*& attribute = known[owner][name];
    if (!attribute)
        attribute = checked(PyObject_GetAttrString(owner, name));
    return attribute;
}

PyObject* inTorch(const char* name)
{
    // Not a guarded initialiser: importing lets go of the GIL, and another thread would wait with
    // it.
    static PyObject* torch = nullptr;
    if (!torch)
        torch = checked(PyImport_ImportModule("torch"));
    return lasting(torch, name);
}

// torch's own functions and methods, as ZeRO and subclasses replace the public ones.

PyObject* builtin(const char* name)
{
    return lasting(inTorch("_C"), name);
}

PyObject* function(const char* name)
{
    return lasting(builtin("_VariableFunctions"), name);
}

PyObject* member(const char* name)
{
    return lasting(lasting(inTorch("Tensor"), "__base__"), name);
}

PyObject* objectOf(const Tensor& tensor)
{
    TORCH_CHECK(tensor.defined(), "Expected a proper Tensor but got an undefined one");
    return static_cast<PyObject*>(tensor.object());
}

PyObject* tupleOf(const IntArrayRef& numbers, PyObject* first = nullptr)
{
    PyObject* tuple =
        checked(PyTuple_New(static_cast<Py_ssize_t>(numbers.size()) + (first ? 1 : 0)));
    Py_ssize_t index = 0;
    if (first) {
        Py_INCREF(first);
        PyTuple_SET_ITEM(tuple, index++, first);
    }
    for (const int64_t number : numbers)
        PyTuple_SET_ITEM(tuple, index++, PyLong_FromLongLong(number));
    return tuple;
}

PyObject* call(PyObject* callable, const Object& arguments, PyObject* keywords = nullptr)
{
    return checked(PyObject_Call(callable, arguments.get(), keywords));
}

/// While it lives, a subclass's __torch_function__ is not asked, as torch's C++ never asks it.
class Unhooked {
public:
    explicit Unhooked(const Tensor& tensor)
    {
        auto* type = reinterpret_cast<PyObject*>(Py_TYPE(objectOf(tensor)));
        if (type == inTorch("Tensor") || type == lasting(inTorch("nn"), "Parameter"))
            return;
        m_switch.emplace(call(builtin("DisableTorchFunction"), tupleOf({})));
        const Object entered = PyObject_CallMethod(m_switch->get(), "__enter__", nullptr);
    }
    Unhooked(const Unhooked&) = delete;
    Unhooked& operator=(const Unhooked&) = delete;

    ~Unhooked()
    {
        if (m_switch)
            Py_XDECREF(
                PyObject_CallMethod(m_switch->get(), "__exit__", "OOO", Py_None, Py_None, Py_None));
    }

private:
    optional<Object> m_switch;
};

PyObject* callMethod(const Tensor& tensor, const char* name, const IntArrayRef& arguments = {},
                     PyObject* keywords = nullptr)
{
    const Unhooked unhooked(tensor);
    return call(member(name), tupleOf(arguments, objectOf(tensor)), keywords);
}

Object property(const Tensor& tensor, const char* name)
{
    const Unhooked unhooked(tensor);
    PyObject* descriptor = member(name);
    return Py_TYPE(descriptor)->tp_descr_get(descriptor, objectOf(tensor), nullptr);
}

int64_t numberIn(const Object& object)
{
    return PyLong_AsLongLong(object.get());
}

struct TypeRow {
    const char* name;
    const char* python;
    uint8_t size;
    uint8_t dlpackKind;
};

#define THIN_ROW(Type, Name, python, kind) TypeRow{#Name, #python, sizeof(Type), kind},
constexpr TypeRow types[] = {THIN_SCALAR_TYPES(THIN_ROW)};

const TypeRow& rowOf(ScalarType type)
{
    TORCH_CHECK(type != ScalarType::Undefined,
                "Opwright's thin torch headers lack this tensor's type");
    return types[static_cast<size_t>(type)];
}

ScalarType scalarTypeOf(const Object& dtype)
{
    size_t index = 0;
    while (index < std::size(types) && inTorch(types[index].python) != dtype.get())
        ++index;
    return static_cast<ScalarType>(index);
}

std::string nameOf(Device device)
{
    TORCH_CHECK(device.is_cpu() || device.is_cuda(),
                "Opwright's thin torch headers lack this device");
    const std::string type = device.is_cpu() ? "cpu" : "cuda";
    return device.index() < 0 ? type : type + ':' + std::to_string(device.index());
}

PyObject* boolean(bool value)
{
    return value ? Py_True : Py_False;
}

Tensor made(const char* factory, const IntArrayRef& sizes, const TensorOptions& options)
{
    const Gil gil;
    const Object keywords = Py_BuildValue(
        "{sOsssOsO}", "dtype", inTorch(rowOf(options.dtype()).python), "device",
        nameOf(options.device()).c_str(), "requires_grad", boolean(options.requires_grad()),
        "pin_memory", boolean(options.pinned_memory()));
    return Tensor::adopt(
        call(function(factory), Py_BuildValue("(N)", tupleOf(sizes)), keywords.get()));
}

/// DLPack's DLManagedTensor, followed by what it points to.
struct Blob {
    void* data;
    int32_t deviceType;
    int32_t deviceIndex;
    int32_t rank;
    uint8_t kind;
    uint8_t bits;
    uint16_t lanes = 1;
    int64_t* shape = nullptr;
    int64_t* steps = nullptr;
    uint64_t byteOffset = 0;
    void* context = nullptr;
    void (*release)(Blob*) = [](Blob* blob) {
        if (blob->deleter)
            blob->deleter(blob->data);
        delete blob;
    };

    std::vector<int64_t> sizes;
    std::vector<int64_t> strides;
    Deleter deleter;
};

} // namespace

const char* toString(ScalarType type)
{
    return type == ScalarType::Undefined ? "Undefined" : rowOf(type).name;
}

size_t elementSize(ScalarType type)
{
    return rowOf(type).size;
}

ScalarType TensorOptions::dtype() const
{
    if (m_type)
        return *m_type;
    const Gil gil;
    return scalarTypeOf(call(builtin("get_default_dtype"), tupleOf({})));
}

Tensor Tensor::adopt(void* object)
{
    Tensor tensor;
    tensor.m_shared.reset(new Shared{object}, [](Shared* shared) {
        auto* owned = static_cast<PyObject*>(shared->object);
        delete shared;
        // Ops keep tensors in statics, which outlive the interpreter.
        if (!Py_IsInitialized())
            return;
        const Gil gil;
        Py_DECREF(owned);
    });
    return tensor;
}

int64_t Tensor::number(const char* method, optional<int64_t> argument) const
{
    const Gil gil;
    return numberIn(callMethod(*this, method, argument ? IntArrayRef(*argument) : IntArrayRef()));
}

IntArrayRef Tensor::numbers(const char* method, std::vector<int64_t> Shared::*kept) const
{
    const Gil gil;
    const Object tuple = callMethod(*this, method);
    std::vector<int64_t> now;
    for (Py_ssize_t index = 0; index < PyTuple_Size(tuple.get()); ++index)
        now.push_back(PyLong_AsLongLong(PyTuple_GetItem(tuple.get(), index)));
    // Left alone while it holds, as other threads read it without the GIL.
    std::vector<int64_t>& before = (*m_shared).*kept;
    if (before != now)
        before = now;
    return before;
}

Tensor Tensor::tensor(const char* method, const IntArrayRef& arguments) const
{
    const Gil gil;
    return adopt(callMethod(*this, method, arguments));
}

bool Tensor::is_contiguous(MemoryFormat format) const
{
    if (format == MemoryFormat::Contiguous)
        return number("is_contiguous") != 0;
    const Gil gil;
    const Object keywords = Py_BuildValue("{sO}", "memory_format", inTorch("channels_last"));
    return numberIn(callMethod(*this, "is_contiguous", {}, keywords.get())) != 0;
}

ScalarType Tensor::scalar_type() const
{
    const Gil gil;
    return defined() ? scalarTypeOf(property(*this, "dtype")) : ScalarType::Undefined;
}

Layout Tensor::layout() const
{
    const Gil gil;
    TORCH_CHECK(property(*this, "layout").get() == inTorch("strided"),
                "Opwright's thin torch headers lack sparse tensors");
    return kStrided;
}

Device Tensor::device() const
{
    const Gil gil;
    if (numberIn(property(*this, "is_cuda")) != 0)
        return {kCUDA, static_cast<int>(get_device())};
    return numberIn(property(*this, "is_cpu")) != 0 ? kCPU : DeviceType::Other;
}

Tensor Tensor::slice(int64_t dimension, int64_t start, int64_t end) const
{
    const int64_t length = size(dimension);
    const auto within = [length](int64_t index) {
        return std::clamp<int64_t>(index < 0 ? index + length : index, 0, length);
    };
    return tensor("narrow",
                  {dimension, within(start), std::max<int64_t>(0, within(end) - within(start))});
}

const Tensor& Tensor::copy_(const Tensor& source, bool nonBlocking) const
{
    const Gil gil;
    const Unhooked target(*this);
    const Unhooked origin(source);
    const Object same = call(
        member("copy_"), PyTuple_Pack(3, objectOf(*this), objectOf(source), boolean(nonBlocking)));
    return *this;
}

Tensor empty(const IntArrayRef& sizes, const TensorOptions& options)
{
    return made("empty", sizes, options);
}

Tensor zeros(const IntArrayRef& sizes, const TensorOptions& options)
{
    return made("zeros", sizes, options);
}

Tensor empty_like(const Tensor& model)
{
    const Gil gil;
    // The device is named, or torch.set_default_device would choose it.
    const Object keywords = Py_BuildValue("{sO}", "device", property(model, "device").get());
    const Unhooked unhooked(model);
    return Tensor::adopt(
        call(function("empty_like"), tupleOf({}, objectOf(model)), keywords.get()));
}

Tensor from_blob(void* data, const IntArrayRef& sizes, const IntArrayRef& strides,
                 const Deleter& deleter, const TensorOptions& options)
{
    TORCH_CHECK(strides.empty() || strides.size() == sizes.size(), "dimensionality of sizes (",
                sizes.size(), ") must match dimensionality of strides (", strides.size(), ")");
    const Device device = options.device();
    nameOf(device);
    const int index = device.is_cpu()      ? 0
                      : device.index() < 0 ? thin::exchangeDevice(-1)
                                           : device.index();
    const TypeRow& type = rowOf(options.dtype());
    std::unique_ptr<Blob> blob(new Blob{data, device.is_cpu() ? 1 : 2, index,
                                        static_cast<int32_t>(sizes.size()), type.dlpackKind,
                                        static_cast<uint8_t>(8 * type.size)});
    blob->sizes = sizes.vec();
    blob->strides = strides.vec();
    blob->shape = blob->sizes.data();
    blob->steps = strides.empty() ? nullptr : blob->strides.data();
    blob->deleter = deleter;

    const Gil gil;
    // torch owns it from here on, and may release it even when it fails.
    const Object capsule = PyCapsule_New(blob.release(), "dltensor", nullptr);
    Tensor tensor = Tensor::adopt(call(builtin("_from_dlpack"), tupleOf({}, capsule.get())));
    return options.requires_grad() ? Tensor::adopt(callMethod(tensor, "requires_grad_")) : tensor;
}

namespace thin {

void fail(const std::string& message)
{
    throw std::runtime_error(message);
}

bool isTensor(void* object)
{
    return PyObject_TypeCheck(static_cast<PyObject*>(object),
                              reinterpret_cast<PyTypeObject*>(inTorch("Tensor")));
}

void* currentStream()
{
    const Gil gil;
    return PyLong_AsVoidPtr(
        Object(call(builtin("_cuda_getCurrentRawStream"), tupleOf(exchangeDevice(-1)))).get());
}

void* streamFromPool(bool isHighPriority)
{
    const Gil gil;
    const Object keywords = Py_BuildValue("{si}", "priority", isHighPriority ? -1 : 0);
    // The pool's streams are never destroyed, so the handle outlives this object.
    const Object stream = call(lasting(inTorch("cuda"), "Stream"), tupleOf({}), keywords.get());
    return PyLong_AsVoidPtr(Object(PyObject_GetAttrString(stream.get(), "cuda_stream")).get());
}

int exchangeDevice(int index)
{
    const Gil gil;
    const int64_t before = numberIn(call(builtin("_cuda_getDevice"), tupleOf({})));
    if (index >= 0 && index != before)
        const Object none = call(builtin("_cuda_setDevice"), tupleOf(index));
    return static_cast<int>(before);
}

} // namespace thin
} // namespace c10
