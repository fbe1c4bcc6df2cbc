"""Notes what this process depends on, so that Opwright can tell when that has changed."""

from __future__ import annotations

import builtins
import functools
import os
import shutil
import sys
from pathlib import Path
from typing import Any, Callable

from .protocol import Message

# With these, a program only describes itself.
ASKING = {"--version", "-V", "-v", "-dumpversion", "-dumpfullversion", "-p"}
UNSEEN_EVENTS = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "socket.connect"}
# What these modules give can differ from one run to the next, with no file to show it.
CHANGING_MODULES = {"time", "datetime", "random", "uuid", "secrets", "ctypes", "psutil", "socket"}


class InputWatch:
    """Sees modules, files opened for reading and programs, but not what those programs read."""

    def __init__(self) -> None:
        # distutils opens it only if it is there.
        self._paths = {os.path.expanduser(f"~/{dot}pydistutils.cfg") for dot in ("", ".")}
        self._programs: set[str] = set()
        self._probed: set[str] = set()
        self._copy = ""
        self._is_repeatable = True
        sys.addaudithook(self._note)

    def watch_unknown_setup(self, copy: str) -> None:
        """Also notes listings and tests for a file, and whatever would make a second run differ."""
        self._copy = os.path.abspath(copy)
        for owner, names in ((os.path, "exists isfile isdir"), (Path, "exists is_file is_dir")):
            for name in names.split():
                setattr(owner, name, self._probing(getattr(owner, name)))
        usual = builtins.__import__

        def noting_import(name: str, *rest: Any, **named: Any) -> Any:
            importer = str((rest[0] or {}).get("__file__", "")) if rest else ""
            if name in CHANGING_MODULES and importer.startswith(self._copy):
                self._is_repeatable = False
            return usual(name, *rest, **named)

        builtins.__import__ = noting_import

    def _probing(self, test: Callable[..., bool]) -> Callable[..., bool]:
        @functools.wraps(test)
        def noting(path: Any, *rest: Any, **named: Any) -> bool:
            if isinstance(path, (str, os.PathLike)):
                self._probed.add(os.path.abspath(path))
            return test(path, *rest, **named)

        return noting

    def _note(self, event: str, values: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(values[0], int):
            if not values[2] & (os.O_WRONLY | os.O_RDWR):
                self._note_read(values[0])
        elif event == "subprocess.Popen":
            self._note_program(values[0], values[1])
        elif self._copy and event in ("os.listdir", "os.scandir"):
            if not isinstance(values[0], int):
                self._note_read(values[0] or ".")
        elif self._copy and event in UNSEEN_EVENTS:
            self._is_repeatable = False

    def _note_read(self, path: Any) -> None:
        whole = os.path.abspath(os.fsdecode(path))
        self._paths.add(whole)
        if self._copy and whole.startswith(self._copy) and ".git" in Path(whole).parts:
            self._is_repeatable = False

    def _note_program(self, program: Any, words: Any) -> None:
        # Windows gives one line.
        words = words.rsplit(" ", 1) if isinstance(words, str) else [*map(os.fsdecode, words)]
        self._programs.add(os.fsdecode(program or words[0].strip('"')))
        only_asks = words[0] == "which" or (len(words) > 1 and ASKING.issuperset(words[1:]))
        if self._copy and not only_asks:
            self._is_repeatable = False

    def described(self) -> Message:
        # Some modules make up any attribute that they are asked for.
        modules = [
            getattr(each, "__dict__", {}).get("__file__") for each in [*sys.modules.values()]
        ]
        programs = [*map(shutil.which, self._programs)]
        return {
            "inputs": listed({*self._paths, *modules, *programs}),
            "probed": listed({*self._probed}),
            "is_repeatable": self._is_repeatable,
        }


def listed(paths: set[Any]) -> list[str]:
    return sorted(
        path.replace(os.sep, "/")
        for path in paths
        if isinstance(path, str) and os.path.isabs(path) and not path.endswith(".pyc")
    )
