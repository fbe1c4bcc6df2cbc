"""Gathers what a bug report asks of an environment. The package's own report is the output."""

from __future__ import annotations

import contextlib
import os

from . import protocol
from .protocol import Message


def nccl_version() -> str:
    # A torch without NCCL fails in one of several ways.
    with contextlib.suppress(Exception):
        import torch

        version = torch.cuda.nccl.version()
        return ".".join(map(str, version)) if isinstance(version, tuple) else str(version)
    return ""


def run(request: Message) -> None:
    protocol.send(nccl=nccl_version())
    if request["is_installed"]:
        protocol.recipe(request["recipe"], "loading").print_own_report()
    # Unloading torch would take another second.
    os._exit(0)
