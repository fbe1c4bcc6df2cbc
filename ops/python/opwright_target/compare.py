"""What every check ends in: a comparison with plain torch."""

from __future__ import annotations

import torch

from .protocol import phrase


class WrongResultError(Exception):
    """The op ran and its result differs from the reference."""


class CannotRunError(Exception):
    """This machine lacks what the op needs to run; says nothing against the op."""


def require_gpu() -> str:
    if not torch.cuda.is_available():
        raise CannotRunError(phrase("no GPU is available to run it"))
    return "cuda"


def expect_close(actual: torch.Tensor, expected: torch.Tensor, limit: float, reference: str) -> str:
    if actual.shape != expected.shape:
        raise WrongResultError(
            phrase("its result has shape %1, unlike %2", tuple(actual.shape), reference)
        )
    # Copying to the CPU waits for the kernel, which is when a failed launch shows.
    difference = float((actual.detach().cpu().double() - expected.detach().cpu()).abs().max())
    if not difference <= limit:  # Written so that NaN fails.
        raise WrongResultError(
            phrase(
                "it is %1 from %2; the limit is %3", f"{difference:.1e}", reference, f"{limit:.0e}"
            )
        )
    if difference == 0:
        return phrase("equals %1", reference)
    return phrase("matches %1 within %2", reference, f"{difference:.1e}")
