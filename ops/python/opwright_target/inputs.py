"""Notes the files that this process depends on, so that Opwright can tell when one has changed."""

from __future__ import annotations

import os
import shutil
import sys
from typing import Any


class InputWatch:
    """Sees modules, files opened for reading and programs, but not what those programs read."""

    def __init__(self) -> None:
        # distutils opens it only if it is there.
        self._paths = {os.path.expanduser(f"~/{dot}pydistutils.cfg") for dot in ("", ".")}
        self._programs: set[str] = set()
        sys.addaudithook(self._note)

    def _note(self, event: str, values: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(values[0], int):
            if not values[2] & (os.O_WRONLY | os.O_RDWR):
                self._paths.add(os.fsdecode(values[0]))
        elif event == "subprocess.Popen" and values[0]:
            self._programs.add(os.fsdecode(values[0]))

    def files(self) -> list[str]:
        # Some modules make up any attribute that they are asked for.
        modules = [
            getattr(each, "__dict__", {}).get("__file__") for each in [*sys.modules.values()]
        ]
        paths = {*self._paths, *modules, *map(shutil.which, self._programs)}
        return sorted(
            path.replace(os.sep, "/")
            for path in paths
            if isinstance(path, str) and os.path.isabs(path) and not path.endswith(".pyc")
        )
