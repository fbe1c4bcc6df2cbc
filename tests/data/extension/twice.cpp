#include "factor.h"

#include <ATen/ops/mul.h>
#include <torch/library.h>

TORCH_LIBRARY(twice, library)
{
    library.def("of", [](const at::Tensor& values) { return at::mul(values, factor); });
}
