"""The proofs of torch-scatter. Its sums and means by index are plain torch, so maxima are used."""

from __future__ import annotations

from typing import Any

import torch

from .graphs import cuda_version_check, equal

OPS = torch.ops.torch_scatter


def groups() -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    values, index = torch.randn(40), torch.arange(40) // 5
    return values, index, values.view(8, 5).amax(1)


def scatter(_module: Any, device: str) -> str:
    values, index, maxima = groups()
    order = torch.randperm(40)
    return equal(
        OPS.scatter_max(values[order].to(device), index[order].to(device), 0, None, None)[0], maxima
    )


def segment_coo(_module: Any, device: str) -> str:
    values, index, maxima = groups()
    return equal(OPS.segment_max_coo(values.to(device), index.to(device), None, None)[0], maxima)


def segment_csr(_module: Any, device: str) -> str:
    values, _, maxima = groups()
    return equal(
        OPS.segment_max_csr(values.to(device), torch.arange(0, 41, 5, device=device), None)[0],
        maxima,
    )


CHECKS = {
    "*._scatter_*": scatter,
    "*._segment_coo_*": segment_coo,
    "*._segment_csr_*": segment_csr,
    "*._version_*": cuda_version_check("torch_scatter"),
}
