"""Has an extension's setup.py build for the chosen hardware, whatever this machine has."""

from __future__ import annotations

import functools
import os
from types import SimpleNamespace
from typing import Any, NoReturn

from opwright_target.protocol import Message, TaskError

ARCH_LIST = "TORCH_CUDA_ARCH_LIST"


def describe_gpus(cuda: Any, architectures: list[str]) -> None:
    """Many a setup.py leaves its kernels out, or stops, where it sees no GPU."""
    capabilities = [
        tuple(int(part) for part in name.rstrip("af+PTX").split(".")) for name in architectures
    ]

    def capability(device: Any = 0) -> Any:
        return capabilities[device if isinstance(device, int) else 0]

    def properties(device: Any = 0) -> SimpleNamespace:
        major, minor = capability(device)
        return SimpleNamespace(major=major, minor=minor, name=f"sm_{major}{minor}")

    cuda.is_available = lambda: True
    cuda.device_count = lambda: len(capabilities)
    cuda.current_device = lambda: 0
    cuda.get_device_capability = capability
    cuda.get_device_properties = properties
    cuda.get_device_name = lambda device=0: properties(device).name


def refuse_kernels(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise TaskError("no-gpu-at-build-time/package", "")


def prepare_builders(request: Message) -> None:
    import torch
    from torch.utils import cpp_extension

    helpers: Any = cpp_extension
    if not request["architectures"]:
        helpers.CUDA_HOME = None
        helpers.CUDAExtension = refuse_kernels
    elif not torch.cuda.is_available():
        describe_gpus(torch.cuda, request["architectures"])

    chosen = os.environ.get(ARCH_LIST, "")
    build = helpers.BuildExtension.build_extensions

    @functools.wraps(build)
    def build_as_chosen(self: Any) -> None:
        # Some packages set a list of their own, and some turn ninja off.
        os.environ[ARCH_LIST] = chosen
        self.use_ninja = self.use_ninja or request["records"]
        build(self)

    helpers.BuildExtension.build_extensions = build_as_chosen
    helpers.BuildExtension.may_use_ninja = True
