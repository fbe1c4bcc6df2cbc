"""Checks of the optimizers: a few steps against torch's own, or against the formula."""

from __future__ import annotations

from typing import Any, Callable

import torch
from torch import Tensor

from opwright_target.compare import expect_close, require_gpu
from opwright_target.protocol import phrase

SIZE = 1103  # Fills the widest SIMD loop and leaves a tail.
STEPS = 3
LR, DECAY, EPS = 1e-2, 0.1, 1e-8
ADAM_BETAS, LION_BETAS = (0.9, 0.999), (0.9, 0.99)
LIMIT = 1e-5  # A step moves a weight by about LR, and decay by about a tenth of that.

MakeOptimizer = Callable[[Any], Any]


def problem() -> tuple[Tensor, list[Tensor]]:
    """Gradients that half precision holds exactly, since some ops take them in that form."""
    return torch.randn(SIZE), [torch.randn(SIZE).half().float() for _ in range(STEPS)]


def train(make: MakeOptimizer, start: Tensor, grads: list[Tensor], device: str = "cpu") -> Tensor:
    weights = torch.nn.Parameter(start.clone().to(device))
    optimizer = make([weights])
    for grad in grads:
        weights.grad = grad.clone().to(device)
        optimizer.step()
    return weights.data


def adamw(start: Tensor, grads: list[Tensor]) -> Tensor:
    return train(lambda p: torch.optim.AdamW(p, lr=LR, weight_decay=DECAY), start, grads)


def lion(weights: Tensor, grads: list[Tensor]) -> Tensor:
    blend, memory = LION_BETAS
    momentum = torch.zeros(SIZE)
    for grad in grads:
        weights = weights * (1 - LR * DECAY) - LR * (blend * momentum + (1 - blend) * grad).sign()
        momentum = memory * momentum + (1 - memory) * grad
    return weights


def lamb(weights: Tensor, grads: list[Tensor]) -> Tensor:
    first, second = ADAM_BETAS
    mean, square = torch.zeros(SIZE), torch.zeros(SIZE)
    for step, grad in enumerate(grads, 1):
        mean = first * mean + (1 - first) * grad
        square = second * square + (1 - second) * grad * grad
        direction = mean / (square.sqrt() + EPS) + DECAY * weights
        trust = (weights.norm() / direction.norm()).clamp(0.01, 10)
        weights = weights - LR * (1 - second**step) ** 0.5 / (1 - first**step) * trust * direction
    return weights


def compare(
    optimizer: Any, device: str, reference: Callable[[Tensor, list[Tensor]], Tensor], name: str
) -> str:
    start, grads = problem()
    actual = train(lambda p: optimizer(p, lr=LR, weight_decay=DECAY), start, grads, device)
    return expect_close(actual, reference(start, grads), LIMIT, name)


def cpu_adam(_module: Any) -> str:
    from deepspeed.ops.adam import DeepSpeedCPUAdam

    return compare(DeepSpeedCPUAdam, "cpu", adamw, "torch.optim.AdamW")


def fused_adam(_module: Any) -> str:
    from deepspeed.accelerator import get_accelerator
    from deepspeed.ops.adam import FusedAdam

    device = "cpu" if get_accelerator().device_name() == "cpu" else require_gpu()
    return compare(FusedAdam, device, adamw, "torch.optim.AdamW")


def cpu_adagrad(_module: Any) -> str:
    from deepspeed.ops.adagrad import DeepSpeedCPUAdagrad

    # No decay: DeepSpeed leaves it out of the step's numerator, and torch does not.
    start, grads = problem()
    actual = train(lambda p: DeepSpeedCPUAdagrad(p, lr=LR), start, grads)
    expected = train(lambda p: torch.optim.Adagrad(p, lr=LR), start, grads)
    return expect_close(actual, expected, LIMIT, "torch.optim.Adagrad")


def cpu_lion(_module: Any) -> str:
    from deepspeed.ops.lion import DeepSpeedCPULion

    def make(parameters: Any, **settings: float) -> Any:
        return DeepSpeedCPULion(parameters, betas=LION_BETAS, **settings)

    return compare(make, "cpu", lion, phrase("Lion in plain torch"))


def fused_lion(_module: Any) -> str:
    from deepspeed.ops.lion import FusedLion

    def make(parameters: Any, **settings: float) -> Any:
        return FusedLion(parameters, betas=LION_BETAS, **settings)

    return compare(make, require_gpu(), lion, phrase("Lion in plain torch"))


def fused_lamb(_module: Any) -> str:
    from deepspeed.ops.lamb import FusedLamb

    return compare(FusedLamb, require_gpu(), lamb, phrase("LAMB in plain torch"))


def reflow_cpu_adam(module: Any) -> str:
    start, grads = problem()
    weights, mean, square = start.clone(), torch.zeros(SIZE), torch.zeros(SIZE)
    settings = (LR, *ADAM_BETAS, EPS, DECAY)
    module.reflow_create_adam(0, *settings, True, False, 1)
    for step, grad in enumerate(grads, 1):
        module.reflow_adam_update_state_halfgrad(
            0, step, *settings, True, weights, grad.half(), mean, square, 1.0
        )
    return expect_close(weights, adamw(start, grads), LIMIT, "torch.optim.AdamW")


def reflow_cpu_lion(module: Any) -> str:
    start, grads = problem()
    weights, momentum = start.clone(), torch.zeros(SIZE)
    settings = (LR, *LION_BETAS, DECAY)
    module.reflow_create_lion(0, *settings, False, 1)
    for step, grad in enumerate(grads, 1):
        module.reflow_lion_update_state_halfgrad(
            0, step, *settings, weights, grad.half(), momentum, 1.0
        )
    return expect_close(weights, lion(start, grads), LIMIT, phrase("Lion in plain torch"))
