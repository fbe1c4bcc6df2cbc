"""Imports a package as its users do, which shows what its Python code lacks."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import os
import re
from typing import Any, NoReturn

from . import protocol
from .protocol import Message, TaskError

# Careless packages install these beside their own code.
NOT_FOR_USERS = r"tests?|testing|examples?|docs?|benchmarks?|scripts|tools|demos?|build"


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise ImportError("it would compile code as it is imported")


def packages_of(distribution: str) -> set[str]:
    try:
        files = importlib.metadata.files(distribution) or []
    except importlib.metadata.PackageNotFoundError:
        return set()
    tops = {file.parts[0] for file in files if file.parts[1:] == ("__init__.py",)}
    tops = {top for top in tops if not re.fullmatch(NOT_FOR_USERS, top)}
    # Several are rather the folders of a larger project, which its own code imports in place.
    return tops if len(tops) == 1 else set()


def import_and_answer(request: Message) -> None:
    from torch.utils import cpp_extension

    cpp_extension._jit_compile = refuse_jit
    modules = request["modules"]
    tops = {module.partition(".")[0] for module in modules if "." in module}
    own = request["package"].replace("-", "_")
    # Beside a module that stands alone, the Python package can have any name.
    beside = {own} if tops or importlib.util.find_spec(own) else packages_of(request["package"])
    names = tops or {*beside, *modules}
    found = [top for top in sorted(names) if importlib.util.find_spec(top)]
    for top in found:
        try:
            # A module on its own has been proven from its file, and need not be one for Python.
            if top not in modules:
                importlib.import_module(top)
        except Exception as error:
            if "beyond top-level package" in str(error) and top != own and not tops:
                continue
            raise TaskError("op-load-failed", protocol.describe(error)) from error
    protocol.send(found=bool(found))


def run(request: Message) -> None:
    import_and_answer(request)
    # Unloading torch would take another second.
    os._exit(0)
