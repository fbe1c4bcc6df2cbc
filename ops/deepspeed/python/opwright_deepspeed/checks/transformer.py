"""Checks of the fused BERT layer against the same weights in plain torch."""

from __future__ import annotations

from typing import Any

import torch
from torch.nn import functional

from opwright_target.compare import expect_close, require_gpu
from opwright_target.protocol import phrase

BATCH, LENGTH, HIDDEN, HEADS = 2, 32, 256, 4


def plain_layer(weights: dict[str, torch.Tensor], tokens: torch.Tensor) -> torch.Tensor:
    def dense(values: torch.Tensor, prefix: str) -> torch.Tensor:
        return functional.linear(values, weights[prefix + "w"], weights[prefix + "b"])

    def norm(values: torch.Tensor, prefix: str) -> torch.Tensor:
        gamma, beta = weights[prefix + "w"], weights[prefix + "b"]
        return functional.layer_norm(values, (HIDDEN,), gamma, beta, 1e-12)

    projected = dense(norm(tokens, "norm_"), "attn_qkv").view(BATCH, LENGTH, 3, HEADS, -1)
    query, key, value = projected.permute(2, 0, 3, 1, 4)
    scores = (query @ key.transpose(-1, -2) / (HIDDEN // HEADS) ** 0.5).softmax(-1)
    attended = tokens + dense((scores @ value).transpose(1, 2).flatten(2), "attn_o")
    widened = functional.gelu(dense(norm(attended, "attn_n"), "inter_"), approximate="tanh")
    return attended + dense(widened, "output_")


def compare_layer(*, stochastic_mode: bool) -> str:
    from deepspeed.ops.transformer import DeepSpeedTransformerConfig, DeepSpeedTransformerLayer

    device = require_gpu()
    config = DeepSpeedTransformerConfig(
        batch_size=BATCH,
        hidden_size=HIDDEN,
        intermediate_size=4 * HIDDEN,
        heads=HEADS,
        attn_dropout_ratio=0.0,
        hidden_dropout_ratio=0.0,
        num_hidden_layers=1,
        initializer_range=0.05,
        fp16=True,
        stochastic_mode=stochastic_mode,
    )
    layer = DeepSpeedTransformerLayer(config).half()
    tokens = torch.randn(BATCH, LENGTH, HIDDEN).half()
    weights = {name: weight.detach().float() for name, weight in layer.named_parameters()}
    expected = plain_layer(weights, tokens.float())
    mask = torch.zeros(BATCH, 1, 1, LENGTH, dtype=torch.half, device=device)
    actual = layer.to(device)(tokens.to(device), mask)
    return expect_close(actual, expected, 3e-2, phrase("a BERT layer in plain torch"))


def deterministic(_module: Any) -> str:
    return compare_layer(stochastic_mode=False)


def stochastic(_module: Any) -> str:
    return compare_layer(stochastic_mode=True)
