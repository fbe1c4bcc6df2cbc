"""The proof of gsplat."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase


def covariances(module: Any, device: str) -> str:
    turns = torch.nn.functional.normalize(torch.randn(32, 4), dim=1)
    scales = torch.rand(32, 3) + 0.5
    result, _ = module.quat_scale_to_covar_preci_fwd(
        turns.to(device), scales.to(device), True, False, False
    )

    # Row by row, where each quaternion takes the three axes.
    real, imaginary = turns[:, None, :1], turns[:, None, 1:].expand(-1, 3, -1)
    axes = torch.eye(3).expand(32, -1, -1)
    twice = 2 * torch.cross(imaginary, axes, dim=-1)
    stretched = (axes + real * twice + torch.cross(imaginary, twice, dim=-1)) * scales[..., None]
    expected = stretched.transpose(1, 2) @ stretched
    return expect_close(result, expected, 1e-4, phrase("the covariances of its Gaussians"))


CHECKS = {"gsplat.csrc": covariances}
