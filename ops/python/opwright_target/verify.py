"""Proves one installed op: loads its prebuilt module, never a JIT one, and runs its check."""

from __future__ import annotations

import importlib
import os
from typing import Any, NoReturn

from . import protocol
from .protocol import Message, TaskError, phrase


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise TaskError("op-not-prebuilt", phrase("DeepSpeed would compile it at run time"))


def load_prebuilt(name: str) -> Any:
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
    package = os.path.dirname(os.path.realpath(deepspeed.__file__)) + os.sep
    if not os.path.realpath(module.__file__ or "").startswith(package):
        raise TaskError("op-not-prebuilt", phrase("it was loaded from %1", module.__file__))
    return loaded


def prove(name: str) -> Message:
    from .checks import CHECKS
    from .checks.compare import CannotRunError, WrongResultError

    try:
        module = load_prebuilt(name)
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
    protocol.send(**prove(request["op"]))
