"""Loads a prebuilt op the way that DeepSpeed does, but never compiles one."""

from __future__ import annotations

import importlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

from opwright_target.protocol import Message, TaskError, phrase

# Most of what importing DeepSpeed takes, besides torch.
SLOW_IMPORTS = ("torch._dynamo", "pydantic")
LOADS_THROUGH_PACKAGE = True


class InstalledCopy:
    """Finds a package in one folder, whatever else PYTHONPATH or the user site leads to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name != self.folder.name:
            return None
        return PathFinder.find_spec(name, [str(self.folder.parent)])


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise TaskError("op-not-prebuilt", phrase("DeepSpeed would compile it at run time"))


def prepare(request: Message) -> None:
    import torch

    sys.meta_path.insert(0, InstalledCopy(Path(request["folder"])))
    # DeepSpeed prefers a checkout's builders, if one is on the path.
    hidden = ["op_builder"]
    if os.environ.get("DS_ACCELERATOR") == "cuda" and not torch.cuda.is_available():
        # Where it finds triton, importing DeepSpeed asks the GPU what it can do.
        hidden.append("triton")
    for name in hidden:
        sys.modules[name] = None  # type: ignore[assignment]


def import_optional(release: list[int]) -> None:
    """What that release imports where it is installed, which takes long without bytecode."""
    if release < [0, 20]:
        importlib.import_module("transformers.models.opt.modeling_opt")


def load_prebuilt(name: str, folder: Path) -> Any:
    import deepspeed
    from torch.utils import cpp_extension

    builders = importlib.import_module("deepspeed.ops.op_builder.all_ops").ALL_OPS
    cpp_extension.load = refuse_jit
    for builder in builders.values():
        type(builder).jit_load = refuse_jit
    if name not in builders:
        raise TaskError("op-not-prebuilt", phrase("this DeepSpeed does not have it"))

    loaded = builders[name].load()
    module = importlib.import_module(builders[name].absolute_name())
    for each in (deepspeed, module):
        if folder not in Path(each.__file__ or "").parents:
            raise TaskError("op-not-prebuilt", phrase("it was loaded from %1", each.__file__))
    return loaded


def load(request: Message) -> Any:
    return load_prebuilt(request["op"], Path(request["folder"]))


def check(request: Message, module: Any) -> str:
    import torch

    from opwright_target.compare import CannotRunError

    from .checks import CHECKS

    if request["op"] not in CHECKS:
        raise CannotRunError(phrase("Opwright has no numeric check for it"))
    torch.manual_seed(0)
    return CHECKS[request["op"]](module)


def print_own_report() -> None:
    """What `ds_report` prints."""
    importlib.import_module("deepspeed.env_report").main()
