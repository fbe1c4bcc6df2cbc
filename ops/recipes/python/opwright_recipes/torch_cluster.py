"""The proofs of torch-cluster."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import CannotRunError
from opwright_target.protocol import phrase

from .graphs import NODES, cuda_version_check, equal, follows_edges, random_graph

OPS = torch.ops.torch_cluster


def clouds() -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    points, queries = torch.rand(50, 3), torch.rand(10, 3)
    return points, queries, torch.cdist(queries.double(), points.double())


def as_matrix(pairs: torch.Tensor) -> torch.Tensor:
    return torch.zeros(10, 50).index_put(tuple(pairs.cpu()), torch.tensor(1.0))


def neighbours(_module: Any, device: str) -> str:
    points, queries, distances = clouds()
    pairs = OPS.knn(points.to(device), queries.to(device), None, None, 4, False, 1)
    return equal(as_matrix(pairs), distances <= distances.kthvalue(4, keepdim=True).values)


def radius(_module: Any, device: str) -> str:
    points, queries, distances = clouds()
    return equal(
        as_matrix(OPS.radius(points.to(device), queries.to(device), None, None, 0.4, 50, 1)),
        distances < 0.4,
    )


def nearest(_module: Any, device: str) -> str:
    if device == "cpu":
        raise CannotRunError(phrase("no GPU is available to run it"))
    points, queries, distances = clouds()
    ends = [torch.tensor([0, count], device=device) for count in (10, 50)]
    return equal(OPS.nearest(queries.to(device), points.to(device), *ends), distances.argmin(1))


def farthest(_module: Any, device: str) -> str:
    points, _, _ = clouds()
    chosen = [0]
    while len(chosen) < 25:
        chosen.append(int(torch.cdist(points.double(), points[chosen].double()).amin(1).argmax()))
    ends, share = torch.tensor([0, 50], device=device), torch.tensor(0.5, device=device)
    return equal(OPS.fps(points.to(device), ends, share, False), torch.tensor(chosen))


def grid(_module: Any, device: str) -> str:
    points, _, _ = clouds()
    size, start, end = (torch.full((3,), value, device=device) for value in (0.25, 0.0, 0.999))
    return equal(
        OPS.grid(points.to(device), size, start, end),
        (points * 4).floor() @ torch.tensor([1.0, 4.0, 16.0]),
    )


def matching(_module: Any, device: str) -> str:
    matrix, starts, columns = random_graph()
    clusters = OPS.graclus(starts.to(device), columns.to(device), None).cpu()
    pairs = (clusters[:, None] == clusters).fill_diagonal_(False)
    alone = ~pairs.any(1)
    # Each pair is an edge, and no edge is left between two nodes that are alone.
    return equal(pairs & matrix | matrix & alone & alone[:, None], pairs)


def walk(_module: Any, device: str) -> str:
    matrix, starts, columns = random_graph()
    walks, _ = OPS.random_walk(
        starts.to(device), columns.to(device), torch.arange(NODES, device=device), 5, 1.0, 1.0
    )
    return follows_edges(walks, matrix)


def sampler(_module: Any, _device: str) -> str:
    _, starts, columns = random_graph()
    return equal(
        OPS.neighbor_sampler(torch.arange(NODES), starts, NODES, -1.0).sort().values,
        torch.arange(len(columns)),
    )


CHECKS = {
    "*._knn_*": neighbours,
    "*._radius_*": radius,
    "*._nearest_*": nearest,
    "*._fps_*": farthest,
    "*._grid_*": grid,
    "*._graclus_*": matching,
    "*._rw_*": walk,
    "*._sampler_*": sampler,
    "*._version_*": cuda_version_check("torch_cluster"),
}
