"""The proofs of torch-sparse. Its samplers run only on the CPU, and METIS is not built in."""

from __future__ import annotations

from typing import Any

import torch

from .graphs import NODES, cuda_version_check, equal, follows_edges, random_graph

OPS = torch.ops.torch_sparse

SEEDS = [3, 11]


def product(_module: Any, device: str) -> str:
    matrix, starts, columns = random_graph()
    values, dense = torch.randn(len(columns)), torch.randn(NODES, 7)
    starts, columns, on_device, right = (
        each.to(device) for each in (starts, columns, values, dense)
    )
    result = OPS.spmm_sum(None, starts, columns, on_device, None, None, right)
    return equal(result, torch.zeros(NODES, NODES).masked_scatter(matrix, values) @ dense)


def conversion(_module: Any, device: str) -> str:
    matrix, starts, _ = random_graph()
    return equal(OPS.ind2ptr(matrix.nonzero()[:, 0].contiguous().to(device), NODES), starts)


def diagonal(_module: Any, device: str) -> str:
    matrix, _, columns = random_graph()
    rows = matrix.nonzero()[:, 0].contiguous()
    filled = (matrix | torch.eye(NODES).bool()).nonzero()
    return equal(
        OPS.non_diag_mask(rows.to(device), columns.to(device), NODES, NODES, 0),
        filled[:, 0] != filled[:, 1],
    )


def walk(_module: Any, device: str) -> str:
    matrix, starts, columns = random_graph()
    return follows_edges(
        OPS.random_walk(
            starts.to(device), columns.to(device), torch.arange(NODES, device=device), 5
        ),
        matrix,
    )


def subgraph(_module: Any, _device: str) -> str:
    matrix, starts, columns = random_graph()
    rows, inner, _ = OPS.saint_subgraph(
        torch.arange(10), starts, matrix.nonzero()[:, 0].contiguous(), columns
    )
    return equal(torch.stack([rows, inner], 1), matrix[:10, :10].nonzero())


def relabelling(_module: Any, _device: str) -> str:
    _, _, columns = random_graph()
    labels, nodes = OPS.relabel(columns, torch.tensor(SEEDS))
    return equal(nodes[labels], columns)


def are_neighbours(nodes: torch.Tensor, matrix: torch.Tensor) -> str:
    reached = (matrix | torch.eye(NODES).bool())[SEEDS].any(0)
    return equal(nodes.unique(), reached.nonzero()[:, 0])


def sample(_module: Any, _device: str) -> str:
    matrix, starts, columns = random_graph()
    return are_neighbours(
        OPS.sample_adj(starts, columns, torch.tensor(SEEDS), -1, False)[2], matrix
    )


def neighbour_sample(_module: Any, _device: str) -> str:
    matrix, starts, columns = random_graph()
    return are_neighbours(
        OPS.neighbor_sample(starts, columns, torch.tensor(SEEDS), [-1], False, True)[0], matrix
    )


def ego_sample(_module: Any, _device: str) -> str:
    matrix, starts, columns = random_graph()
    return are_neighbours(
        OPS.ego_k_hop_sample_adj(starts, columns, torch.tensor(SEEDS), 1, NODES, False)[2], matrix
    )


def hgt_sample(_module: Any, _device: str) -> str:
    matrix, starts, columns = random_graph()
    kind = "node__to__node"
    found = OPS.hgt_sample(
        {kind: starts}, {kind: columns}, {"node": torch.tensor(SEEDS)}, {"node": [NODES]}, 1
    )
    return are_neighbours(found[0]["node"], matrix)


CHECKS = {
    "*._spmm_*": product,
    "*._convert_*": conversion,
    "*._diag_*": diagonal,
    "*._rw_*": walk,
    "*._saint_*": subgraph,
    "*._relabel_*": relabelling,
    "*._sample_*": sample,
    "*._neighbor_sample_*": neighbour_sample,
    "*._ego_sample_*": ego_sample,
    "*._hgt_sample_*": hgt_sample,
    "*._version_*": cuda_version_check("torch_sparse"),
}
