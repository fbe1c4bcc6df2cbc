"""Imports the canary that was just compiled, and runs it against plain torch."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from . import protocol
from .protocol import Message, TaskError, phrase

NAME = "opwright_canary"


def load(module: Path) -> Any:
    path = str(module)
    # Ops are loaded from the environment, so a cache on a noexec disk is no fault.
    if sys.platform == "linux" and os.statvfs(path).f_flag & os.ST_NOEXEC:
        path = f"/proc/self/fd/{os.memfd_create(NAME)}"
        Path(path).write_bytes(module.read_bytes())
    loader = importlib.machinery.ExtensionFileLoader(NAME, path)
    loaded = importlib.util.module_from_spec(
        importlib.machinery.ModuleSpec(NAME, loader, origin=path)
    )
    loader.exec_module(loaded)
    return loaded


def prove(folder: str, has_kernel: bool) -> Message:
    import torch

    from .compare import expect_close

    canary = load(Path(folder, NAME + (".pyd" if sys.platform == "win32" else ".so")))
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
