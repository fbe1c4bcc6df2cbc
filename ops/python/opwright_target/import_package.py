"""Imports a package as its users do, which shows what its Python code lacks."""

from __future__ import annotations

import importlib.util
import os
from typing import Any, NoReturn

from . import protocol
from .protocol import Message, TaskError


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise ImportError("it would compile code as it is imported")


def import_and_answer(request: Message) -> None:
    from torch.utils import cpp_extension

    cpp_extension._jit_compile = refuse_jit
    modules = request["modules"]
    tops = {module.partition(".")[0] for module in modules if "." in module}
    names = tops or {request["package"].replace("-", "_"), *modules}
    found = [top for top in sorted(names) if importlib.util.find_spec(top)]
    for top in found:
        try:
            # A module on its own has been proven from its file, and need not be one for Python.
            if top not in modules:
                importlib.import_module(top)
        except Exception as error:
            raise TaskError("op-load-failed", protocol.describe(error)) from error
    protocol.send(found=bool(found))


def run(request: Message) -> None:
    import_and_answer(request)
    # Unloading torch would take another second.
    os._exit(0)
