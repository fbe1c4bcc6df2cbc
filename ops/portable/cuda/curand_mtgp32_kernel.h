// clang includes this in every CUDA file, also where the toolkit has no cuRAND.
#if __has_include_next(<curand_mtgp32_kernel.h>)
#include_next <curand_mtgp32_kernel.h>
#endif
