"""Loads one module of an extension from its file, and runs the proofs that name it."""

from __future__ import annotations

import contextlib
import fnmatch
import importlib.machinery
import importlib.util
import inspect
import runpy
import sys
from typing import Any

from opwright_target.protocol import Message, TaskError, phrase

SLOW_IMPORTS: tuple[str, ...] = ()
LOADS_THROUGH_PACKAGE = False


def prepare(request: Message) -> None:
    """A module is loaded from its file, so no other copy can get in the way."""
    # The proof meets a failure again, and reports it.
    with contextlib.suppress(Exception):
        for name in getattr(built_in_proof_of(request["package"]), "SLOW_IMPORTS", ()):
            importlib.import_module(name)


def import_optional(_release: list[int]) -> None:
    """Nothing is known of what an extension imports."""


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


def load(request: Message) -> Any:
    name, file = request["module"], request["file"]
    try:
        return load_file(name, file)
    except (ImportError, OSError) as error:
        # Its package may load another library first.
        try:
            importlib.import_module(name.rpartition(".")[0])
        except Exception:
            raise error from None
        return sys.modules.get(name) or load_file(name, file)


def built_in_proof_of(package: str) -> Any:
    """None if there is none."""
    name = "opwright_recipes." + package.replace("-", "_")
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


def checks_of(package: str, proof: str) -> dict[str, Any]:
    if proof:
        return dict(runpy.run_path(proof)["CHECKS"])
    return getattr(built_in_proof_of(package), "CHECKS", {})


def detail_of(outcome: Any) -> str:
    """A proof raises or returns something false for a wrong result, and may return what it did."""
    from opwright_target.compare import WrongResultError

    if inspect.isgenerator(outcome) or inspect.iscoroutine(outcome):
        raise TaskError("op-run-failed", phrase("its proof must be a plain function"))
    if isinstance(outcome, str) or outcome is None:
        return outcome or phrase("passes its own proof")
    if not (outcome.all() if hasattr(outcome, "all") else outcome):
        raise WrongResultError(phrase("its proof returned %1", repr(outcome)[:100]))
    return phrase("passes its own proof")


def check(request: Message, module: Any) -> str:
    import torch

    from opwright_target.compare import CannotRunError

    checks = checks_of(request["package"], request["proof"])
    of_op, of_module = (
        [pattern for pattern in checks if fnmatch.fnmatchcase(name, pattern)]
        for name in (request["op"], request["module"])
    )
    # A part of a module has its own checks, as those of the whole may need the other parts.
    patterns = of_op if set(of_op) - set(of_module) else of_module
    found = [checks[pattern] for pattern in patterns]
    if not found:
        raise CannotRunError(phrase("Opwright has no numeric check for it"))
    if request["has_kernels"] and not torch.cuda.is_available():
        raise CannotRunError(phrase("no GPU is available to run it"))
    torch.manual_seed(0)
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
