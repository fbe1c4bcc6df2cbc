#pragma once

#define Py_LIMITED_API 0x03080000
#include <Python.h>

#define SAMPLE_MODULE(name, factor)                                                                \
    PyMODINIT_FUNC PyInit_##name()                                                                 \
    {                                                                                              \
        static PyModuleDef definition{PyModuleDef_HEAD_INIT, #name};                               \
        PyObject* module = PyModule_Create(&definition);                                           \
        PyModule_AddIntConstant(module, "FACTOR", factor);                                         \
        return module;                                                                             \
    }
