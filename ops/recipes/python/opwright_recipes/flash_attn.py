"""The proof of flash-attn: each head size, forward and backward, against attention in fp32."""

from __future__ import annotations

import importlib
import itertools
from functools import partial
from typing import Any, Callable, Iterator

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase

# The first call of a custom operator imports this, which can take five seconds.
SLOW_IMPORTS = ("torch._dynamo",)
HEAD_SIZES = (32, 64, 96, 128, 192, 256)
# As a share of the largest expected value. Each is about five roundings of its type.
LIMITS = {torch.float16: 3e-3, torch.bfloat16: 2e-2}
# They end within a block, and span more than one.
LENGTHS = (150, 37, 71)
HEADS, KEY_HEADS = 4, 2


def attention(query: Any, key: Any, value: Any, causal: bool) -> Any:
    """Of one sequence. Its queries are the last of its positions."""
    key, value = (each.repeat_interleave(HEADS // KEY_HEADS, dim=1) for each in (key, value))
    scores = torch.einsum("qhd,khd->hqk", query, key) * query.shape[-1] ** -0.5
    if causal:
        is_later = torch.ones(len(query), len(key)).triu(len(key) - len(query) + 1).bool()
        scores = scores.masked_fill(is_later, -torch.inf)
    return torch.einsum("hqk,khd->qhd", scores.softmax(-1), value)


def attention_of_each(lengths: tuple[int, ...], causal: bool, *inputs: Any) -> Any:
    sequences = zip(*(each.split(lengths) for each in inputs))
    return torch.cat([attention(query, key, value, causal) for query, key, value in sequences])


def with_gradients(function: Callable[..., Any], inputs: list[Any], slope: Any) -> list[Any]:
    leaves = [each.detach().requires_grad_() for each in inputs]
    result = function(*leaves)
    return [result, *torch.autograd.grad(result, leaves, slope)]


def results(size: int, dtype: Any, causal: bool, device: str) -> Iterator[tuple[Any, Any]]:
    """Each of the package's results with the expected one. Its Python functions are called, as
    those stay the same between releases and publishers."""
    flash = importlib.import_module("flash_attn")
    total, longest = sum(LENGTHS), max(LENGTHS)
    shapes = (HEADS, KEY_HEADS, KEY_HEADS, HEADS)
    *inputs, slope = (torch.randn(total, heads, size).to(dtype) for heads in shapes)
    given, exact = [each.to(device) for each in inputs], [each.float() for each in inputs]
    starts = torch.tensor([0, *itertools.accumulate(LENGTHS)], dtype=torch.int32, device=device)

    def batched(*tensors: Any) -> Any:
        batches = (each.unflatten(0, (2, -1)) for each in tensors)
        return flash.flash_attn_func(*batches, causal=causal).flatten(0, 1)

    def ragged(*tensors: Any) -> Any:
        bounds = starts, starts, longest, longest
        return flash.flash_attn_varlen_func(*tensors, *bounds, causal=causal)

    for call, lengths in (batched, (total // 2, total // 2)), (ragged, LENGTHS):
        expected = with_gradients(partial(attention_of_each, lengths, causal), exact, slope.float())
        yield from zip(with_gradients(call, given, slope.to(device)), expected)

    # Decoding has kernels of its own, which split the keys.
    query, key, value = given[0][None, -3:], given[1][None], given[2][None]
    decoded = flash.flash_attn_with_kvcache(query, key, value, causal=causal, num_splits=2)
    yield decoded[0], attention(exact[0][-3:], exact[1], exact[2], causal)


def prove(sizes: tuple[int, ...], _module: Any, device: str) -> str:
    # The sizes are proven side by side, and their threads would only wait for one another.
    torch.set_num_threads(1)
    reference = phrase("attention in fp32")
    details = []
    for dtype, limit in LIMITS.items():
        actual, expected = [], []
        for size, causal in itertools.product(sizes, (False, True)):
            for own, right in results(size, dtype, causal, device):
                scale = right.detach().abs().max()
                actual.append(own.detach().cpu().flatten().float() / scale)
                expected.append(right.detach().flatten() / scale)
        details.append(expect_close(torch.cat(actual), torch.cat(expected), limit, reference))
    return details[-1]


# A module that does not say which sizes it holds must have them all.
CHECKS = {
    "flash_attn_2_cuda": partial(prove, HEAD_SIZES),
    **{f"hdim{size}": partial(prove, (size,)) for size in HEAD_SIZES},
}
