"""Checks of the ops that move data: what goes in must come out."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import torch

from opwright_target.compare import CannotRunError, WrongResultError, expect_close, require_gpu
from opwright_target.protocol import phrase

BLOCK = 4096
# Block size, queue depth, single submit, overlap events, threads.
IO_SETTINGS = (BLOCK, 2, False, False, 1)
# Never destroyed: a handle waits for its thread while holding the GIL, which that thread may need.
OPEN_HANDLES: list[Any] = []


def random_bytes() -> torch.Tensor:
    return torch.randint(0, 256, (BLOCK,), dtype=torch.uint8)


def direct_io_file() -> Path:
    path = Path("direct-io.bin").absolute()
    try:
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_DIRECT))
    except OSError:
        raise CannotRunError(
            phrase("the folder for Opwright's cache does not allow direct I/O")
        ) from None
    path.unlink()
    return path


def round_trip(handle: Any, outgoing: torch.Tensor, incoming: torch.Tensor) -> str:
    OPEN_HANDLES.append(handle)
    path, data = direct_io_file(), random_bytes()
    outgoing.copy_(data)
    incoming.zero_()
    if outgoing.is_cuda:
        torch.cuda.synchronize()
    handle.sync_pwrite(outgoing, str(path))
    expect_close(torch.tensor(list(path.read_bytes())), data, 0, phrase("the bytes to be written"))
    handle.sync_pread(incoming, str(path))
    return expect_close(incoming, data, 0, phrase("the bytes written to disk and read back"))


def async_io(module: Any) -> str:
    handle = module.aio_handle(*IO_SETTINGS)
    buffers = [handle.new_cpu_locked_tensor(BLOCK, random_bytes()) for _ in range(2)]
    return round_trip(handle, *buffers)


def gds(module: Any) -> str:
    device = require_gpu()
    # Without this driver cuFile ends the process instead of reporting an error.
    if not os.path.exists("/proc/driver/nvidia-fs"):
        raise CannotRunError(phrase("the GPUDirect Storage driver (nvidia-fs) is not loaded"))
    handle = module.gds_handle(*IO_SETTINGS)
    buffers = [random_bytes().to(device) for _ in range(2)]
    for buffer in buffers:
        handle.pin_device_tensor(buffer)
    return round_trip(handle, *buffers)


def pin_memory(module: Any) -> str:
    handle, data = module.pin_handle(), random_bytes()
    locked = handle.new_cpu_locked_tensor(BLOCK, data.clone())
    locked.copy_(data)
    if not handle.is_pinned(locked) or handle.is_pinned(data.clone()):
        raise WrongResultError(phrase("it cannot tell its locked memory from ordinary memory"))
    proof = expect_close(locked, data, 0, phrase("the bytes stored in locked memory"))
    handle.free_cpu_locked_tensor(locked)
    return proof


def utils(module: Any) -> str:
    values = torch.randn(256)
    # The result is a view that does not keep its memory alive.
    owner = values.clone()
    actual = module.cast_to_byte_tensor(owner)
    return expect_close(actual, values.view(torch.uint8), 0, phrase("torch's byte view"))


def ragged_ops(module: Any) -> str:
    device, values = require_gpu(), torch.randn(4, 64)
    host = module.allocate_fast_host_buffer(values.to(device))
    if host.is_cuda or host.dtype != values.dtype or host.shape != values.shape:
        raise WrongResultError(phrase("its host buffer does not mirror the GPU tensor"))
    host.copy_(values)
    mirror = host.to(device)
    view = module.allocate_view_like(tuple(mirror.shape), mirror.stride(), mirror, mirror, 0)
    return expect_close(view, values, 0, phrase("the values sent through its buffers"))


def shm_comm(module: Any) -> str:
    # Two ranks need two processes. The fork shares the loaded module and the values.
    values = torch.randn(2, 1024)
    os.environ.update(LOCAL_SIZE="2", MASTER_ADDR="opwright", MASTER_PORT=str(os.getpid()))
    if not hasattr(torch.ops.deepspeed, "inference_all_reduce_"):
        raise CannotRunError(
            phrase("this release has no all-reduce that works outside a process group")
        )
    peer = os.fork()
    rank = 0 if peer else 1
    try:
        module.initialize(2, rank)
        total = values[rank].clone()
        torch.ops.deepspeed.inference_all_reduce_(total)
    finally:
        if not peer:
            os._exit(0)
    os.waitpid(peer, 0)
    for segment in Path("/dev/shm").glob(f"*_opwright_{os.getpid()}_*"):
        segment.unlink()
    return expect_close(total, values.sum(0), 1e-6, phrase("the sum over two processes"))


def deep_compile(module: Any) -> str:
    """Gathers a parameter through the op's own NCCL communicator, with one rank."""
    from deepspeed.compile.config import CompileConfig

    device, values = require_gpu(), torch.randn(1024)
    torch.distributed.init_process_group(
        "nccl", store=torch.distributed.HashStore(), rank=0, world_size=1
    )
    try:
        module.init(torch.distributed.group.WORLD, CompileConfig(), 1 << 20)
        shard = values.to(device)
        module.register_z3_param(0, [1024], shard, torch.zeros_like(shard), False, shard.dtype)
        module.register_graph_z3(0, [0])
    except TypeError:
        raise CannotRunError(
            phrase("this release needs a whole training engine to run it")
        ) from None
    gathered = torch.ops.dc.allgather_param(shard, 0, 0)
    gathered = torch.ops.dc.wait_allgather(gathered, 0, 0)
    proof = expect_close(gathered, values, 0, phrase("the parameter gathered over one rank"))
    module.cleanup()
    torch.distributed.destroy_process_group()
    return proof


def custom_collective(_module: Any) -> str:
    raise CannotRunError(phrase("it runs only inside a job with two GPUs"))
