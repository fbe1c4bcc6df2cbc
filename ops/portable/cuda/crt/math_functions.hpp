// clang reads NVIDIA's file of this name twice, the second time with signbit renamed and for the
// device's sake. That reading must not take the branches for Microsoft's compiler.
#pragma push_macro("_WIN32")
#ifdef signbit
#undef _WIN32
#endif
#include_next <crt/math_functions.hpp>
#pragma pop_macro("_WIN32")
