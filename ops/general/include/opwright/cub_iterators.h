// The iterators that CUB had before CUDA 13, as Thrust's.
#pragma once

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace cub {
template <typename Value, typename Offset = std::ptrdiff_t>
using ConstantInputIterator = ::thrust::constant_iterator<Value>;
template <typename Value, typename Offset = std::ptrdiff_t>
using CountingInputIterator = ::thrust::counting_iterator<Value>;
template <typename Value, typename Convert, typename Input, typename Offset = std::ptrdiff_t>
using TransformInputIterator = ::thrust::transform_iterator<Convert, Input, Value, Value>;
} // namespace cub
