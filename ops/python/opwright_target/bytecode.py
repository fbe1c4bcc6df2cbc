"""Compiles on the idle cores what an import is about to need, where a package has no bytecode."""

from __future__ import annotations

import importlib.util
import os
import re
import subprocess
import sys
from contextlib import contextmanager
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


@contextmanager
def compiling_ahead(modules: list[str], cores: int) -> Iterator[None]:
    count = min(cores - 1, MOST_HELPERS)
    first = file_of(modules[0]) if modules and sys.pycache_prefix and count > 0 else None
    is_needed = first and not os.path.exists(importlib.util.cache_from_source(str(first)))
    files = files_behind(modules) if is_needed else []
    command = [sys.executable, "-IS", "-X", f"pycache_prefix={sys.pycache_prefix}"]
    helpers = []
    for index in range(count if files else 0):
        helper = subprocess.Popen(
            [*command, "-m", "compileall", "-qq", "-i", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        # A lone helper would only repeat what the import does, so it starts at the other end.
        helpers.append((helper, files[index::count] if count > 2 else files[::-1][index::count]))
    for helper, share in helpers:
        assert helper.stdin
        with helper.stdin as names:
            names.write(b"\n".join(map(os.fsencode, share)))
    try:
        yield
    finally:
        for helper, _ in helpers:
            helper.kill()
            helper.wait()
