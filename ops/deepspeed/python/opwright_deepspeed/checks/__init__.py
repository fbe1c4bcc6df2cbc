"""One numeric check per op. A check gets the loaded module and returns what it proved."""

from __future__ import annotations

from typing import Any, Callable

from . import kernels, memory, optimizers, transformer

CHECKS: dict[str, Callable[[Any], str]] = {
    "cpu_adam": optimizers.cpu_adam,
    "cpu_adagrad": optimizers.cpu_adagrad,
    "cpu_lion": optimizers.cpu_lion,
    "fused_adam": optimizers.fused_adam,
    "fused_lamb": optimizers.fused_lamb,
    "fused_lion": optimizers.fused_lion,
    "reflow_cpu_adam": optimizers.reflow_cpu_adam,
    "reflow_cpu_lion": optimizers.reflow_cpu_lion,
    "async_io": memory.async_io,
    "gds": memory.gds,
    "pin_memory": memory.pin_memory,
    "utils": memory.utils,
    "ragged_ops": memory.ragged_ops,
    "deepspeed_shm_comm": memory.shm_comm,
    "dc": memory.deep_compile,
    "custom_collective": memory.custom_collective,
    "quantizer": kernels.quantizer,
    "fp_quantizer": kernels.fp_quantizer,
    "fused_glu": kernels.fused_glu,
    "random_ltd": kernels.random_ltd,
    "spatial_inference": kernels.spatial_inference,
    "transformer_inference": kernels.transformer_inference,
    "inference_core_ops": kernels.inference_core_ops,
    "ragged_device_ops": kernels.ragged_device_ops,
    "cutlass_ops": kernels.cutlass_ops,
    "evoformer_attn": kernels.evoformer_attn,
    "transformer": transformer.deterministic,
    "stochastic_transformer": transformer.stochastic,
}
