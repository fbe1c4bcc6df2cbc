"""Checks of single GPU kernels. References are computed on the CPU in single precision."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, Callable

import torch
from torch.nn import functional

from opwright_target.compare import expect_close, require_gpu
from opwright_target.protocol import phrase

HALF_LIMIT = 1e-2  # Results stay below 16, where half precision steps by 8e-3.


def halves(*shape: int) -> torch.Tensor:
    return torch.randn(*shape).half()


def quantizer(module: Any) -> str:
    device, values = require_gpu(), halves(4, 256)
    settings = (4, 8, module.Symmetric)
    restored = module.dequantize(*module.quantize(values.to(device), *settings), *settings)
    step = float(values.abs().max()) / 127
    return expect_close(
        restored, values.float(), 1.1 * step, phrase("its input after 8-bit rounding")
    )


def fp_quantizer(_module: Any) -> str:
    import inspect

    from deepspeed.ops.fp_quantizer import FP_Quantize

    device, values = require_gpu(), torch.randn(4, 1024).bfloat16()
    takes_size = "group_size" in inspect.signature(FP_Quantize).parameters
    codec = FP_Quantize(512 if takes_size else SimpleNamespace(group_size=512))
    restored = codec.dequantize(codec.quantize(values.to(device), q_bits=8), q_bits=8)
    limit = 0.07 * float(values.abs().max())
    return expect_close(restored, values.float(), limit, phrase("its input after FP8 rounding"))


def fused_glu(module: Any) -> str:
    device, values = require_gpu(), torch.randn(8, 512).bfloat16()
    gate, up = values.float().chunk(2, dim=1)
    expected = functional.silu(gate) * up
    limit = float(expected.abs().max()) / 64
    return expect_close(
        module.silu_mul(values.to(device), 256), expected, limit, phrase("silu(gate) * up")
    )


def random_ltd(module: Any) -> str:
    device, tokens = require_gpu(), torch.randn(2, 16, 8)
    kept = torch.tensor([[0, 3, 7, 15], [1, 2, 8, 9]])
    actual = module.token_gather(tokens.to(device), kept.int().to(device), True)
    expected = tokens.gather(1, kept.unsqueeze(-1).expand(-1, -1, 8))
    return expect_close(actual, expected, 0, "torch.gather")


def spatial_inference(module: Any) -> str:
    device, image, bias = require_gpu(), halves(1, 192, 16, 16), halves(192)
    channels_last = image.to(device).contiguous(memory_format=torch.channels_last)
    actual = module.nhwc_bias_add(channels_last, bias.to(device))
    expected = image.float() + bias.float().view(1, -1, 1, 1)
    return expect_close(actual, expected, HALF_LIMIT, phrase("adding the bias in torch"))


def layer_norm_problem(*shape: int) -> tuple[list[torch.Tensor], torch.Tensor]:
    device = require_gpu()
    values, gamma, beta = halves(*shape), halves(shape[-1]), halves(shape[-1])
    expected = functional.layer_norm(values.float(), shape[-1:], gamma.float(), beta.float(), 1e-5)
    return [tensor.to(device) for tensor in (values, gamma, beta)], expected


def expect_bias_added(add_in_place: Callable[..., object], *shape: int) -> None:
    """These kernels read arrays as another type, which a compiler can get wrong."""
    device, values, bias = require_gpu(), halves(*shape), halves(shape[-1])
    actual = values.to(device)
    add_in_place(actual, bias.to(device))
    expect_close(
        actual, values.float() + bias.float(), HALF_LIMIT, phrase("adding the bias in torch")
    )


def transformer_inference(module: Any) -> str:
    expect_bias_added(module.bias_add_fp16, 1, 8, 512)
    inputs, expected = layer_norm_problem(1, 8, 512)
    return expect_close(module.layer_norm(*inputs, 1e-5), expected, HALF_LIMIT, "layer_norm")


def inference_core_ops(module: Any) -> str:
    identity = 6  # Its ActivationType, whose Python module imports far more than this check needs.
    expect_bias_added(lambda values, bias: module.bias_activation(values, bias, identity), 8, 512)
    inputs, expected = layer_norm_problem(8, 512)
    output = torch.zeros_like(inputs[0])
    module.layer_norm(output, *inputs, 1e-5)
    return expect_close(output, expected, HALF_LIMIT, "layer_norm")


def ragged_device_ops(module: Any) -> str:
    device = require_gpu()
    tokens = halves(8, 512)
    output = torch.zeros(1, 512, dtype=torch.half, device=device)
    batch = torch.tensor([8, 1], dtype=torch.int32, device=device)
    sequences = torch.tensor([[0, 8, 0, 0]], dtype=torch.int32, device=device)
    module.gather_for_logits(output, tokens.to(device), batch, sequences)
    return expect_close(output, tokens[-1:], 0, phrase("the sequence's last token"))


def cutlass_ops(module: Any) -> str:
    from deepspeed.inference.v2.inference_utils import ActivationType

    device = require_gpu()
    inputs = [halves(13, 2048), halves(1, 2048, 2048) / 64, halves(1, 2048)]
    rows = torch.tensor([13], device=device)
    output = torch.zeros(13, 2048, dtype=torch.half, device=device)
    on_gpu = [tensor.to(device) for tensor in inputs]
    module.moe_gemm(output, *on_gpu, rows, int(ActivationType.IDENTITY))
    tokens, weights, bias = (tensor.float() for tensor in inputs)
    return expect_close(output, tokens @ weights[0] + bias, HALF_LIMIT, phrase("a matrix product"))


def evoformer_attn(_module: Any) -> str:
    from deepspeed.ops.deepspeed4science import DS4Sci_EvoformerAttention

    device = require_gpu()
    inputs = [halves(1, 2, 32, 4, 32) for _ in range(3)]
    biases = [halves(1, 2, 1, 1, 32), halves(1, 1, 4, 32, 32)]
    actual = DS4Sci_EvoformerAttention(
        *(tensor.to(device) for tensor in inputs), [bias.to(device) for bias in biases]
    )
    query, key, value = (tensor.float().transpose(-2, -3) for tensor in inputs)
    scores = query @ key.transpose(-1, -2) / 32**0.5 + biases[0].float() + biases[1].float()
    expected = (scores.softmax(-1) @ value).transpose(-2, -3)
    return expect_close(actual, expected, HALF_LIMIT, phrase("softmax attention"))
