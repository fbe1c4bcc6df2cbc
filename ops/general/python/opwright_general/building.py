"""Has an extension's setup.py build for the chosen hardware, whatever this machine has."""

from __future__ import annotations

import functools
import os
import sys
from types import SimpleNamespace
from typing import Any, NoReturn

from opwright_target.backend import require_sources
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


def refuse_kernels(name: str = "", sources: Any = (), *_args: Any, **_kwargs: Any) -> NoReturn:
    # A source that lacks its kernels is taken for one that has none.
    require_sources(sources)
    raise TaskError("no-gpu-at-build-time/package", "")


def drop_idle_lto(extension: Any, toolkit: str | None) -> None:
    """torch gives every device link -dlto, for which nvlink wants a library where NVIDIA's wheels
    have none. It would then ignore the option, unless a kernel was compiled for it."""
    flags = extension.extra_compile_args
    if sys.platform != "linux" or not isinstance(flags, dict) or "nvcc_dlink" not in flags:
        return
    if not os.path.exists(f"{toolkit}/nvvm/lib64") and "lto" not in " ".join(flags.get("nvcc", [])):
        flags["nvcc_dlink"] = [flag for flag in flags["nvcc_dlink"] if flag != "-dlto"]


def prepare_builders(request: Message) -> None:
    import torch
    from torch.utils import cpp_extension

    helpers: Any = cpp_extension
    if not request["architectures"]:
        if not request["backend"]["lacks_kernels"]:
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
        for extension in self.extensions:
            drop_idle_lto(extension, helpers.CUDA_HOME)
        build(self)

    helpers.BuildExtension.build_extensions = build_as_chosen
    helpers.BuildExtension.may_use_ninja = True
