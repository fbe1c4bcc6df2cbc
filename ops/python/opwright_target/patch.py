"""Writes the corrections of a build as a patch, which `git apply` and `patch -p1` take."""

from __future__ import annotations

import difflib
import os
import re
from pathlib import Path
from typing import Iterator

from . import protocol
from .protocol import Message

CODE = {".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hpp", ".inl"}


def difference(name: str, before: bytes | None, after: bytes) -> Iterator[bytes]:
    # git ends a name that has spaces with a tab.
    path = os.fsencode(name) + (b"\t" if " " in name else b"")
    old, new = (re.findall(rb"[^\n]*\n|[^\n]+", text or b"") for text in (before, after))
    old_path = b"/dev/null" if before is None else b"a/" + path
    for line in difflib.diff_bytes(difflib.unified_diff, old, new, old_path, b"b/" + path):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def files_below(folder: Path) -> dict[str, Path]:
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {file.relative_to(folder).as_posix(): file for file in sorted(found) if file.is_file()}


def included_by(file: Path) -> list[str]:
    return re.findall(r'#\s*include\s*[<"]([^>"\n]+)', file.read_text(errors="replace"))


def used_headers(request: Message) -> dict[str, Path]:
    ours = files_below(Path(request["headers"])) if request["headers"] else {}
    sources = files_below(Path(request["copy"])).values() if ours else []
    named = [name for file in sources if file.suffix in CODE for name in included_by(file)]
    named += request["flags"]
    used: dict[str, Path] = {}
    for name in named:
        if name in ours and name not in used:
            used[name] = ours[name]
            named += included_by(ours[name])
    return used


def run(request: Message) -> None:
    lines = [request["text"].encode()]
    for name, file in files_below(Path(request["before"])).items():
        lines += difference(name, file.read_bytes(), Path(request["copy"], name).read_bytes())
    for name, file in used_headers(request).items():
        lines += difference(f"{request['folder']}/{name}", None, file.read_bytes())
    Path(request["patch"]).write_bytes(b"".join(lines))
    protocol.send(done=True)
