"""Proves one installed op: loads its prebuilt module, never a JIT one, and runs its check."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any, Callable

from . import protocol
from .protocol import Message, TaskError


def judged(check: Callable[[], str]) -> Message:
    from .compare import CannotRunError, WrongResultError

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


def loading_of(request: Message) -> Any:
    return protocol.recipe(request["recipe"], "loading")


def prove(request: Message) -> Message:
    loading = loading_of(request)
    try:
        module = loading.load(request)
    except TaskError:
        raise
    except Exception as error:
        raise TaskError("op-load-failed", protocol.describe(error)) from error
    return judged(lambda: loading.check(request, module))


def prepare(request: Message) -> None:
    """Does not look at the package, which may not be installed yet."""
    importlib.import_module("torch")
    loading_of(request).prepare(request)


def end_if_imported_early(request: Message) -> None:
    if request["package"] in sys.modules and not request.get("is_in_place"):
        raise SystemExit("A hook has imported the package that is about to be replaced.")


def run(request: Message) -> None:
    protocol.send(started=True)
    prepare(request)
    end_if_imported_early(request)
    protocol.send(**prove({**request, **protocol.wait_for_install()}))
    # An orderly end would destroy what the checks keep alive.
    os._exit(0)
