"""What the proofs of torch-scatter, torch-sparse and torch-cluster share."""

from __future__ import annotations

from typing import Any, Callable

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase

NODES = 24


def equal(actual: torch.Tensor, expected: torch.Tensor) -> str:
    return expect_close(actual, expected.double(), 1e-5, phrase("plain torch's result"))


def random_graph() -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Its symmetric matrix, and its compressed rows and columns. Every node has a neighbour."""
    links = (torch.rand(NODES, NODES) < 0.1) | torch.eye(NODES).roll(1, 0).bool()
    matrix = (links | links.T).fill_diagonal_(False)
    starts = torch.cat([torch.zeros(1, dtype=torch.long), matrix.sum(1).cumsum(0)])
    return matrix, starts, matrix.nonzero()[:, 1].contiguous()


def follows_edges(walks: torch.Tensor, matrix: torch.Tensor) -> str:
    walks = walks.cpu()
    steps = matrix[walks[:, :-1], walks[:, 1:]]
    return expect_close(steps, torch.ones(steps.shape), 0, phrase("the graph's edges"))


def cuda_version_check(library: str) -> Callable[[Any, str], str]:
    def check(_module: Any, device: str) -> str:
        built = getattr(torch.ops, library).cuda_version()
        # This one has no kernel, so the device does not show whether it was built for CUDA.
        expected = (
            -1 if built < 0 and device == "cpu" else int((torch.version.cuda or "0").split(".")[0])
        )
        return expect_close(
            torch.tensor(built // 1000),
            torch.tensor(expected),
            0,
            phrase("the CUDA version that it should have"),
        )

    return check
