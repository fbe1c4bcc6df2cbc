"""The proof of mamba-ssm."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase


def selective_scan(module: Any, device: str) -> str:
    signal, steps = torch.randn(2, 8, 24), torch.rand(2, 8, 24) / 2
    decay, writing, reading = -torch.rand(8, 4), torch.randn(2, 1, 4, 24), torch.randn(2, 1, 4, 24)
    inputs = [each.to(device) for each in (signal, steps, decay, writing, reading)]
    result = module.fwd(*inputs, None, None, None, False)[0]

    state = torch.zeros(2, 8, 4, dtype=torch.float64)
    outputs = []
    for time in range(24):
        step = steps[..., time, None]
        state = (step * decay).exp() * state + step * writing[..., time] * signal[..., time, None]
        outputs.append((state * reading[..., time]).sum(-1))
    return expect_close(
        result, torch.stack(outputs, -1), 1e-3, phrase("its recurrence, step by step")
    )


CHECKS = {"selective_scan_cuda": selective_scan}
