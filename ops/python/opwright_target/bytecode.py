"""Compiles on the idle cores what an import is about to need, where a package has no bytecode."""

from __future__ import annotations

import importlib.util
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Iterator

# An indented import may never run. A module that this misses is compiled by the import itself.
IMPORT = re.compile(r"(?m)^(?:from (\.*)([\w.]*) import (\([^)]*\)|.*)|import ([\w.]+))")
MOST_HELPERS = 7


def file_of(name: str) -> Path | None:
    for folder in sys.path:
        stem = os.path.join(folder, *name.split("."))
        for file in (os.path.join(stem, "__init__.py"), stem + ".py"):
            if os.path.isfile(file):
                return Path(file)
    return None


def imports_in(name: str, file: Path) -> Iterator[str]:
    package = (name if file.stem == "__init__" else name.rpartition(".")[0]).split(".")
    for dots, module, members, plain in IMPORT.findall(file.read_text("utf-8", "replace")):
        base = package[: len(package) + 1 - len(dots)] if dots else []
        whole = ".".join(filter(None, [*base, module, plain]))
        yield whole
        # Where the names are modules, they are written in small letters.
        yield from (f"{whole}.{each}" for each in re.findall(r"\b[a-z_][a-z_\d]*\b", members))


def files_behind(modules: list[str]) -> list[Path]:
    """In about the order in which they are imported."""
    files: dict[str, Path | None] = {}
    waiting = modules[::-1]
    while waiting:
        name = waiting.pop()
        parent = name.rpartition(".")[0]
        if parent and parent not in files:
            waiting += [name, parent]
        elif name not in files:
            around = files[parent] if parent else Path("__init__.py")
            file = files[name] = file_of(name) if around and around.stem == "__init__" else None
            waiting += list(imports_in(name, file))[::-1] if file else []
    return [file for file in files.values() if file]


def start_helpers(files: list[Path], count: int, stopping: ExitStack) -> None:
    command = [sys.executable, "-IS", "-X", f"pycache_prefix={sys.pycache_prefix}"]
    command += ["-m", "compileall", "-qq", "-i", "-"]
    helpers = []
    for _ in range(count):
        quiet = subprocess.DEVNULL
        helpers.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet))
        stopping.callback(helpers[-1].wait)
        stopping.callback(helpers[-1].kill)
    # One or two would only repeat what the import does, so they start at the other end.
    ordered = files if count > 2 else files[::-1]
    for index, helper in enumerate(helpers):
        assert helper.stdin
        with helper.stdin as names:
            names.write(b"\n".join(map(os.fsencode, ordered[index::count])))


@contextmanager
def compiling_ahead(modules: list[str], cores: int) -> Iterator[None]:
    count = min(cores - 1, MOST_HELPERS)
    first = file_of(modules[0]) if modules and sys.pycache_prefix and count > 0 else None
    with ExitStack() as stopping:
        if first and not os.path.exists(importlib.util.cache_from_source(str(first))):
            # A limit on processes must not look like a fault of torch's.
            with suppress(OSError):
                start_helpers(files_behind(modules), count, stopping)
        yield
