// Another module in the probe's process, as a real run loads several ops.
#include <pybind11/pybind11.h>

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {}
