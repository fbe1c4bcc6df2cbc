"""Proves one installed op: loads its prebuilt module, never a JIT one, and runs its check."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Callable

from . import protocol
from .protocol import Message, TaskError, phrase


class InstalledCopy:
    """Finds a package in one folder, whatever else PYTHONPATH or the user site leads to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name != self.folder.name:
            return None
        return PathFinder.find_spec(name, [str(self.folder.parent)])


def judged(check: Callable[[], str]) -> Message:
    import torch

    from .compare import CannotRunError, WrongResultError

    torch.manual_seed(0)
    try:
        return {"state": "ran", "detail": check()}
    except CannotRunError as reason:
        return {"state": "loaded", "detail": reason.args[0]}
    except WrongResultError as error:
        raise TaskError("op-wrong-result", error.args[0]) from error
    except AssertionError as error:
        raise TaskError("op-wrong-result", protocol.describe(error)) from error
    except TaskError:
        raise
    except Exception as error:
        cause = "no-kernel-image" if "no kernel image" in str(error) else "op-run-failed"
        raise TaskError(cause, protocol.describe(error)) from error


def prove(name: str, folder: Path) -> Message:
    checks = protocol.recipe(folder.name, "checks").CHECKS
    try:
        module = protocol.recipe(folder.name, "loading").load_prebuilt(name, folder)
    except TaskError:
        raise
    except Exception as error:
        raise TaskError("op-load-failed", protocol.describe(error)) from error
    if name not in checks:
        return {"state": "loaded", "detail": phrase("Opwright has no numeric check for it")}
    return judged(lambda: checks[name](module))


def prepare(request: Message) -> None:
    """Does not look at the package, which may not be installed yet."""
    sys.meta_path.insert(0, InstalledCopy(Path(request["folder"])))
    protocol.recipe(request["package"], "loading").prepare_import()


def end_if_imported_early(request: Message) -> None:
    if request["package"] in sys.modules and not request.get("is_in_place"):
        raise SystemExit("A hook has imported the package that is about to be replaced.")


def run(request: Message) -> None:
    protocol.send(started=True)
    prepare(request)
    end_if_imported_early(request)
    protocol.send(**prove(protocol.wait_for_install()["op"], Path(request["folder"])))
    # An orderly end would destroy what the checks keep alive.
    os._exit(0)
