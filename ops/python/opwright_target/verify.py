"""Proves one installed op: loads its prebuilt module, never a JIT one, and runs its check."""

from __future__ import annotations

import importlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

from . import protocol
from .protocol import Message, TaskError, phrase


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise TaskError("op-not-prebuilt", phrase("DeepSpeed would compile it at run time"))


class InstalledCopy:
    """Finds DeepSpeed in one folder, whatever else PYTHONPATH or the user site leads to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        return (
            PathFinder.find_spec(name, [str(self.folder.parent)]) if name == "deepspeed" else None
        )


def prepare_import(folder: Path) -> None:
    import torch

    sys.meta_path.insert(0, InstalledCopy(folder))
    # DeepSpeed prefers a checkout's builders, if one is on the path.
    hidden = ["op_builder"]
    if os.environ.get("DS_ACCELERATOR") == "cuda" and not torch.cuda.is_available():
        # Where it finds triton, importing DeepSpeed asks the GPU what it can do.
        hidden.append("triton")
    for name in hidden:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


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


def prove(name: str, folder: Path) -> Message:
    from .checks import CHECKS
    from .checks.compare import CannotRunError, WrongResultError

    try:
        module = load_prebuilt(name, folder)
    except TaskError:
        raise
    except Exception as error:
        raise TaskError("op-load-failed", protocol.describe(error)) from error
    if name not in CHECKS:
        return {"state": "loaded", "detail": phrase("Opwright has no numeric check for it")}

    import torch

    torch.manual_seed(0)
    try:
        return {"state": "ran", "detail": CHECKS[name](module)}
    except CannotRunError as reason:
        return {"state": "loaded", "detail": str(reason)}
    except WrongResultError as error:
        raise TaskError("op-wrong-result", str(error)) from error
    except TaskError:
        raise
    except Exception as error:
        cause = "no-kernel-image" if "no kernel image" in str(error) else "op-run-failed"
        raise TaskError(cause, protocol.describe(error)) from error


def run(request: Message) -> None:
    folder = Path(request["package"])
    prepare_import(folder)
    protocol.send(**prove(request["op"], folder))
    # An orderly end would destroy what the checks keep alive.
    os._exit(0)
