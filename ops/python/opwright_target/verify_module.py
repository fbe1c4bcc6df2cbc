"""Proves one module of an extension from its file; or, given none, imports the package itself."""

from __future__ import annotations

import fnmatch
import importlib.machinery
import importlib.util
import inspect
import os
import runpy
import sys
from typing import Any, NoReturn

from . import protocol
from .protocol import Message, TaskError, phrase
from .verify import judged


def load_file(name: str, file: str) -> Any:
    """None for a library that only registers operators."""
    import torch

    loader = importlib.machinery.ExtensionFileLoader(name, file)
    try:
        spec: Any = importlib.util.spec_from_loader(name, loader, origin=file)
        module = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
    except ImportError as error:
        if "does not define module export function" not in str(error):
            raise
        torch.ops.load_library(file)
        return None
    sys.modules[name] = module
    return module


def load(name: str, file: str) -> Any:
    try:
        return load_file(name, file)
    except (ImportError, OSError) as error:
        # Its package may load another library first.
        try:
            importlib.import_module(name.rpartition(".")[0])
        except Exception:
            raise error from None
        return sys.modules.get(name) or load_file(name, file)


def checks_of(package: str, proof: str) -> dict[str, Any]:
    if proof:
        return dict(runpy.run_path(proof)["CHECKS"])
    name = "opwright_recipes." + package.replace("-", "_")
    return importlib.import_module(name).CHECKS if importlib.util.find_spec(name) else {}


def detail_of(outcome: Any) -> str:
    """A proof raises or returns something false for a wrong result, and may return what it did."""
    from .compare import WrongResultError

    if inspect.isgenerator(outcome) or inspect.iscoroutine(outcome):
        raise TaskError("op-run-failed", phrase("its proof must be a plain function"))
    if isinstance(outcome, str) or outcome is None:
        return outcome or phrase("passes its own proof")
    if not (outcome.all() if hasattr(outcome, "all") else outcome):
        raise WrongResultError(phrase("its proof returned %1", repr(outcome)[:100]))
    return phrase("passes its own proof")


def prove(request: Message) -> Message:
    from .compare import CannotRunError

    name = request["op"]
    try:
        module = load(name, request["file"])
    except Exception as error:
        raise TaskError("op-load-failed", protocol.describe(error)) from error

    def check() -> str:
        checks = checks_of(request["name"], request["proof"])
        found = [each for pattern, each in checks.items() if fnmatch.fnmatchcase(name, pattern)]
        if not found:
            raise CannotRunError(phrase("Opwright has no numeric check for it"))
        import torch

        if request["has_kernels"] and not torch.cuda.is_available():
            raise CannotRunError(phrase("no GPU is available to run it"))
        try:
            device = "cuda" if request["has_kernels"] else "cpu"
            details = [detail_of(proof(module, device)) for proof in found]
            return details[0]
        except (TypeError, AttributeError) as error:
            if request["proof"]:
                raise
            # A fork, or another release than the recipe's.
            raise CannotRunError(
                phrase("its functions differ from those that the proof calls")
            ) from error

    return judged(check)


def refuse_jit(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise ImportError("it would compile code as it is imported")


def import_package(name: str, modules: list[str]) -> None:
    from torch.utils import cpp_extension

    cpp_extension._jit_compile = refuse_jit
    tops = {module.partition(".")[0] for module in modules if "." in module}
    names = tops or {name.replace("-", "_"), *modules}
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
    if "modules" in request:
        import_package(request["name"], request["modules"])
    else:
        protocol.send(started=True)
        protocol.send(**prove({**request, **protocol.wait_for_install()}))
    # Unloading torch would take another second.
    os._exit(0)
