#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <thin/tensor.h>

namespace py = pybind11;

namespace pybind11::detail {

template <>
struct type_caster<c10::Tensor> {
    PYBIND11_TYPE_CASTER(c10::Tensor, _("torch.Tensor"));

    bool load(handle source, bool)
    {
        if (!c10::thin::isTensor(source.ptr()))
            return false;
        value = c10::Tensor::adopt(source.inc_ref().ptr());
        return true;
    }

    static handle cast(const c10::Tensor& tensor, return_value_policy, handle)
    {
        return handle(tensor.defined() ? static_cast<PyObject*>(tensor.object()) : Py_None)
            .inc_ref();
    }
};

} // namespace pybind11::detail
