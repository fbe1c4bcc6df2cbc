// Written as for CUDA 11.
#include <cub/cub.cuh>
#include <nvToolsExt.h>
#include <thrust/functional.h>

__device__ double atomicAdd(double* address, double value)
{
    return *address += value;
}

struct Twice : thrust::unary_function<int, int> {
    __host__ __device__ int operator()(int value) const { return 2 * value; }
};

__global__ void largest(int* values, double* total)
{
    using Reduce = cub::BlockReduce<int, 32>;
    __shared__ Reduce::TempStorage storage;
    cub::TransformInputIterator<int, Twice, int*> doubled(values, Twice());
    cub::CTA_SYNC();
    atomicAdd(total, Reduce(storage).Reduce(doubled[cub::LaneId()], cub::Max()));
}

void launch(int* values)
{
    thrust::device_vector<double> total(1);
    largest<<<1, 32>>>(values, total.data().get());
    size_t bytes = 0;
    cudaStream_t stream = nullptr;
    cub::DeviceScan::InclusiveSum(nullptr, bytes, values, values, 32, stream, false);
    cudaThreadSynchronize();
}
