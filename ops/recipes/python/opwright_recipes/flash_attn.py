"""The proof of flash-attn."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase


def attention(_module: Any, device: str) -> str:
    # Its module's own arguments change with every release.
    from flash_attn import flash_attn_func

    halves = [torch.randn(2, 96, 4, 64, device=device).half().requires_grad_() for _ in range(3)]
    result = flash_attn_func(*halves, causal=True)
    upstream = torch.randn_like(result)
    actual = [result, *torch.autograd.grad(result, halves, upstream)]

    query, key, value = exact = [each.detach().cpu().double().requires_grad_() for each in halves]
    scores = torch.einsum("bqhd,bkhd->bhqk", query, key) / 8
    scores = scores.masked_fill(torch.ones(96, 96).triu(1).bool(), -torch.inf)
    plain = torch.einsum("bhqk,bkhd->bqhd", scores.softmax(-1), value)
    expected = [plain, *torch.autograd.grad(plain, exact, upstream.cpu().double())]
    reference = phrase("softmax attention and its gradients")
    return expect_close(torch.stack(actual), torch.stack(expected), 1e-2, reference)


CHECKS = {"flash_attn_2_cuda": attention}
