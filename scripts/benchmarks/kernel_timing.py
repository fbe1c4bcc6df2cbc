"""Runs in an environment with DeepSpeed: prints the median milliseconds of an op's calls."""

from __future__ import annotations

import statistics
import sys
import time
from typing import Any, Callable

import torch
from deepspeed.ops.adam import DeepSpeedCPUAdam, FusedAdam
from deepspeed.ops.op_builder import InferenceBuilder, QuantizerBuilder

SIZE = 1 << 26


def report(name: str, call: Callable[[], object], batch: int = 20) -> None:
    samples = []
    for _ in range(25):
        start = time.perf_counter()
        for _ in range(batch):
            call()
        torch.cuda.synchronize()
        samples.append((time.perf_counter() - start) * 1000 / batch)
    print("timed", name, statistics.median(samples[5:]), sep="\t")


def optimizer_step(optimizer: Any, device: str) -> Any:
    weights = torch.nn.Parameter(torch.randn(SIZE, device=device))
    weights.grad = torch.randn_like(weights)
    return optimizer([weights]).step


def cpu_adam() -> None:
    report("cpu_adam step", optimizer_step(DeepSpeedCPUAdam, "cpu"), batch=2)


def fused_adam() -> None:
    report("fused_adam step", optimizer_step(FusedAdam, "cuda"))


def quantizer() -> None:
    module, groups, devices = QuantizerBuilder().load(), SIZE // 4096, 8
    values = torch.randn(SIZE, device="cuda").half()
    settings = (groups, 4, module.Symmetric)
    packed, scales = module.quantize(values, *settings)
    report("quantize", lambda: module.quantize(values, *settings))
    report("dequantize", lambda: module.dequantize(packed, scales, *settings))
    # This one is in the file that the fast engine has nvcc split.
    reduction = (groups, groups // devices, 4, module.Symmetric, devices)
    report("quantized_reduction", lambda: module.quantized_reduction(packed, scales, *reduction))


def transformer_inference() -> None:
    module, width = InferenceBuilder().load(), 4096
    values = torch.randn(8, SIZE // 8 // width, width, device="cuda").half()
    weights = torch.randn(width, device="cuda").half()
    report("layer_norm", lambda: module.layer_norm(values, weights, weights, 1e-5))
    report("rms_norm", lambda: module.rms_norm(values, weights, 1e-5))
    report("bias_gelu", lambda: module.bias_gelu_fp16(values, weights))
    scores, none = values.view(8, 8, 1024, 1024), torch.empty(1)
    flags = (False, False, False, 1, False, 1.0, 0, 1)
    report("softmax", lambda: module.softmax_fp16(scores, none, none, *flags))


if __name__ == "__main__":
    timers = (cpu_adam, fused_adam, quantizer, transformer_inference)
    {each.__name__: each for each in timers}[sys.argv[1]]()
