"""Imports the canary that was just compiled, and runs it against plain torch."""

from __future__ import annotations

import importlib
import sys

from . import protocol
from .protocol import Message, TaskError, phrase


def prove(folder: str, has_kernel: bool) -> Message:
    import torch

    from .compare import expect_close

    sys.path.insert(0, folder)
    canary = importlib.import_module("opwright_canary")
    values = torch.randn(1000)
    expect_close(canary.scaled(values, 4.0), values * 4, 0, phrase("torch's product"))
    if not has_kernel:
        return {"state": "ran", "detail": phrase("its C++ code matches plain torch")}
    if not torch.cuda.is_available():
        return {"state": "loaded", "detail": phrase("its C++ code ran, but its kernel needs a GPU")}
    expect_close(canary.scaled(values.cuda(), 4.0), values * 4, 0, phrase("torch's product"))
    return {"state": "ran", "detail": phrase("its C++ code and its CUDA kernel match plain torch")}


def run(request: Message) -> None:
    try:
        protocol.send(**prove(request["folder"], request["has_kernel"]))
    except Exception as error:
        raise TaskError("canary-failed", protocol.describe(error)) from error
