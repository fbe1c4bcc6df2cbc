// The helpers for threads and warps that CUB had before CUDA 13.
#pragma once

#include <cuda/ptx>

namespace cub {
// clang-format off
__device__ inline void CTA_SYNC() { __syncthreads(); }
__device__ inline void WARP_SYNC(unsigned lanes) { __syncwarp(lanes); }
__device__ inline unsigned LaneId() { return ::cuda::ptx::get_sreg_laneid(); }
__device__ inline unsigned WarpId() { return ::cuda::ptx::get_sreg_warpid(); }
__device__ inline unsigned LaneMaskLt() { return ::cuda::ptx::get_sreg_lanemask_lt(); }
__device__ inline unsigned LaneMaskLe() { return ::cuda::ptx::get_sreg_lanemask_le(); }
__device__ inline unsigned LaneMaskGt() { return ::cuda::ptx::get_sreg_lanemask_gt(); }
__device__ inline unsigned LaneMaskGe() { return ::cuda::ptx::get_sreg_lanemask_ge(); }
// clang-format on
} // namespace cub
