"""Talks to Opwright: JSON lines in on stdin, marked JSON lines out on stdout."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import os
import re
import sys
import traceback
from typing import Any, Callable, Dict

Message = Dict[str, Any]

# Site hooks and build tools print to stdout too, so answers carry a mark.
MARK = "@@opwright "


class TaskError(Exception):
    """A failure that Opwright can explain; `cause` is a key in resources/causes."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause
        self.detail = detail


class Phrase(str):
    """Reads as English in a traceback, and is sent as its id and values."""

    message: Message


def phrase(template: str, *values: object) -> Phrase:
    """Text that Opwright translates. The template is its id: one literal, with %1 and so on."""
    text = Phrase(re.sub(r"%(\d)", lambda number: str(values[int(number[1]) - 1]), template))
    sent = [each.message if isinstance(each, Phrase) else str(each) for each in values]
    text.message = {"id": template, "values": sent}
    return text


def recipe(package: str, part: str) -> Any:
    """One of the modules that come with a package's data."""
    return importlib.import_module(f"opwright_{package}.{part}")


def send(**fields: Any) -> None:
    fields = {
        name: each.message if isinstance(each, Phrase) else each for name, each in fields.items()
    }
    sys.stderr.flush()
    # The leading newline ends whatever another writer left unfinished.
    sys.stdout.write(f"\n{MARK}{json.dumps(fields)}\n")
    sys.stdout.flush()


def receive() -> Message:
    line = sys.stdin.buffer.readline()
    if not line:
        raise SystemExit("Opwright closed the connection.")
    message: Message = json.loads(line)
    return message


def wait_for_install() -> Message:
    """A proof starts early, and imports torch while the package is being built or installed."""
    order = receive()
    importlib.invalidate_caches()
    send(proving=True)
    return order


def status_of(work: Callable[[], None]) -> int:
    """Does it, and tells Opwright of a failure that has a cause."""
    try:
        work()
    except TaskError as error:
        if error.__cause__:
            traceback.print_exc()
        send(error=error.cause, detail=error.detail)
        return 1
    return 0


def describe(error: BaseException) -> str:
    lines = str(error).strip().splitlines()
    return f"{type(error).__name__}: {lines[0]}" if lines else type(error).__name__


def replace_damaged_bytecode() -> None:
    """Python checks only a file's header, and a power cut can leave the rest cut short."""
    loader = importlib.machinery.SourceFileLoader
    usual = loader.get_code

    def get_code(self: Any, name: str) -> Any:
        try:
            return usual(self, name)
        except (EOFError, ValueError, TypeError, ImportError):
            cached = importlib.util.cache_from_source(self.path)
            if sys.pycache_prefix and os.path.exists(cached):
                os.remove(cached)
            return usual(self, name)

    loader.get_code = get_code  # type: ignore[assignment]


def keep_bytecode_out_of_environment() -> None:
    """Write nothing into the environment, yet compile a torch without bytecode (uv's) only once."""
    spec = importlib.util.find_spec("torch")
    if spec and spec.origin and not os.path.exists(importlib.util.cache_from_source(spec.origin)):
        sys.pycache_prefix = os.environ["OPWRIGHT_BYTECODE"]
        sys.dont_write_bytecode = False
        replace_damaged_bytecode()
    else:
        sys.dont_write_bytecode = True
