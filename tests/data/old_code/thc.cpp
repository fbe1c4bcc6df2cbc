// Written as for torch 1.0.
#include <ATen/ATen.h>
#include <THC/THC.h>

extern THCState* state;

void* scratch(size_t bytes)
{
    THCudaCheck(cudaGetLastError());
    return THCudaMalloc(state, bytes);
}

double value()
{
    try {
        AT_CHECK(at::zeros({2}).numel() == 2, "unreached");
        THArgCheck(false, 3, "%d is wrong", 7);
    } catch (const c10::Error& error) {
        return error.msg() == "invalid argument 3: 7 is wrong" ? 42 : 1;
    }
    return 0;
}
