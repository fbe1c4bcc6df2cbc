"""The proof of mmcv."""

from __future__ import annotations

from typing import Any

import torch

from opwright_target.compare import expect_close
from opwright_target.protocol import phrase


def suppression(module: Any, device: str) -> str:
    corners = torch.rand(60, 2) * 20
    boxes, scores = torch.cat([corners, corners + 4 + torch.rand(60, 2) * 8], 1), torch.rand(60)
    result = module.nms(boxes.to(device), scores.to(device), iou_threshold=0.3, offset=0)

    sides = torch.min(boxes[:, None, 2:], boxes[:, 2:]) - torch.max(
        boxes[:, None, :2], boxes[:, :2]
    )
    shared, areas = sides.clamp(min=0).prod(-1), (boxes[:, 2:] - boxes[:, :2]).prod(-1)
    overlaps = shared / (areas[:, None] + areas - shared)
    kept: list[int] = []
    for box in scores.argsort(descending=True).tolist():
        if all(overlaps[box, other] <= 0.3 for other in kept):
            kept.append(box)
    return expect_close(
        result, torch.tensor(kept), 0, phrase("non-maximum suppression in plain torch")
    )


CHECKS = {"mmcv._ext": suppression}
