"""Notices what an unknown setup.py does that a recording of its commands would lose."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Iterable

from .compiler_shim import with_lasting_paths
from .protocol import TaskError, phrase

# Opwright has settled these.
SETTLED = {"TORCH_CUDA_ARCH_LIST", "MAX_JOBS"}
CHOOSE_COMPILERS = {"CC", "CXX", "PYTORCH_NVCC", "CUDA_HOME"}
HOOKS = ("_write_ninja_file_and_compile_objects", "_write_ninja_file", "_run_ninja_build")
MOST_GENERATED_BYTES = 1 << 20


def unrecognised(detail: str) -> TaskError:
    return TaskError("fast-engine-unsupported", detail)


def stamps_below(folders: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for folder in folders:
        for parent, children, names in os.walk(folder):
            children[:] = [name for name in children if name not in (".git", "__pycache__")]
            for path in (os.path.join(parent, name) for name in names):
                status = os.lstat(path)
                stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


class BuildWatch:
    """Every module is compiled after the last is recorded, so nothing may change in between."""

    def __init__(self, copy: str, original: str, helpers: Any) -> None:
        self.copy, self.original = copy, original
        self.variables: dict[str, str | None] | None = None
        self._helpers = helpers
        self._hooks = [getattr(helpers, name, None) for name in HOOKS]
        self._first_variables = dict(os.environ)
        self._first_files = stamps_below([copy]) if original else {}
        self._files: dict[str, tuple[int, int]] | None = None

    def make_generated_paths_last(self) -> None:
        """A header or a version.py that setup.py has written can name its folder too."""
        for path, stamp in stamps_below([self.copy]).items() if self.original else ():
            is_generated = stamp != self._first_files.get(path) and not os.path.islink(path)
            if not is_generated or stamp[1] > MOST_GENERATED_BYTES:
                continue
            text = os.fsdecode(Path(path).read_bytes())
            if self.copy in text and "\0" not in text and path.endswith((".py", ".h", ".hpp")):
                lines = [
                    line
                    if "#include" in line
                    else with_lasting_paths(line, self.copy, self.original)
                    for line in text.splitlines(keepends=True)
                ]
                Path(path).write_bytes(os.fsencode("".join(lines)))

    def require_torchs_commands(self) -> None:
        if self._hooks != [getattr(self._helpers, name, None) for name in HOOKS]:
            raise unrecognised(phrase("its setup.py changes how torch compiles"))

    def note_compile(self, sources: list[str]) -> None:
        names = (os.environ.keys() | self._first_variables.keys()) - SETTLED
        changed = {
            name: os.environ.get(name)
            for name in names
            if os.environ.get(name) != self._first_variables.get(name)
        }
        if not CHOOSE_COMPILERS.isdisjoint(changed):
            raise unrecognised(phrase("its setup.py chooses a compiler of its own"))
        if self.variables not in (None, changed):
            raise unrecognised(phrase("its setup.py sets other variables for each module"))
        self.variables = changed
        self.require_same_files(but_for_new=sources)

    def note_link(self, module: str) -> None:
        """An empty file stands for the module, so that work on it shows."""
        Path(module).parent.mkdir(parents=True, exist_ok=True)
        Path(module).write_bytes(b"")
        self._files = self._stamps()

    def require_same_files(self, but_for_new: Iterable[str] = ()) -> None:
        if self._files is None:
            return
        now = self._stamps()
        for source in set(map(os.path.abspath, but_for_new)) - self._files.keys():
            now.pop(source, None)
        if now != self._files:
            raise unrecognised(phrase("its setup.py works on files between or after its compiles"))

    def _stamps(self) -> dict[str, tuple[int, int]]:
        return stamps_below([os.path.abspath(self.copy), os.environ.get("TMPDIR", self.copy)])
