"""Asks torch which GPUs it would use."""

from __future__ import annotations

import os

from . import protocol
from .protocol import Message


def run(_request: Message) -> None:
    import torch

    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    devices = map(torch.cuda.get_device_properties, range(count))
    protocol.send(
        gpus=[{"name": each.name, "capability": f"{each.major}.{each.minor}"} for each in devices]
    )
    # Unloading torch would take another second.
    os._exit(0)
