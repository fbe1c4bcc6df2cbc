"""The proof of causal-conv1d."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase


def convolution(module: Any, device: str) -> str:
    signal, weight = torch.randn(2, 16, 40, device=device), torch.randn(16, 4, device=device)
    result = torch.empty_like(signal)
    module.causal_conv1d_fwd(signal, weight, None, None, None, result, None, False)
    padded = torch.nn.functional.pad(signal.cpu().double(), (3, 0))
    expected = torch.nn.functional.conv1d(padded, weight.cpu().double()[:, None], groups=16)
    return expect_close(result, expected, 1e-4, phrase("a grouped conv1d"))


CHECKS = {"causal_conv1d_cuda": convolution}
