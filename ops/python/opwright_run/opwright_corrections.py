"""Applies Opwright's general corrections to what torch.utils.cpp_extension builds.

A cure is applied only after the build has failed with its sign. The build's folder remembers it,
so that later runs find their module ready.
"""

from __future__ import annotations

import functools
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ARCH_LIST = "TORCH_CUDA_ARCH_LIST"
CODE = (".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp", ".inl")
MOST_TRIES = 20
MOST_FILES = 5000
GENCODE = r"(?<!\S)(?:-gencode|--generate-code|-arch|--gpu-architecture)[ =]+\S*?_(\d+)\S*"

SETTINGS: Any = json.loads(Path(os.environ["OPWRIGHT_CORRECTIONS"]).read_text(encoding="utf-8"))


def say(text: str) -> None:
    print(f"opwright: {text}", file=sys.stderr)


def with_known_architectures(flags: list[str]) -> list[str]:
    """Without the architectures that the toolkit has dropped. The chosen ones take their place."""
    oldest = SETTINGS["oldest_architecture"]
    text = " \0".join(flags).replace(" \0arch=", " arch=").replace("-arch \0", "-arch ")
    words = [word.strip() for word in text.split("\0")]

    def is_dropped(word: str) -> bool:
        return any(int(number) < oldest for number in re.findall(GENCODE, word))

    if not any(map(is_dropped, words)):
        return flags
    kept = [word for word in words if not is_dropped(word)]
    return kept + [flag for flag in SETTINGS["architecture_flags"] if flag not in kept]


def corrected(flags: list[str] | None, cures: list[Any], field: str) -> list[str]:
    words = list(flags or [])
    for cure in cures:
        words = [cure["replace"].get(word, word) for word in words] + cure[field]
    return words


def errors_in(folder: Path, error: Exception) -> str:
    """A verbose build has printed them, and has kept them out of its exception."""
    if "FAILED:" in str(error):
        return str(error)
    again = subprocess.run(["ninja", "-k0"], cwd=folder, capture_output=True, check=False)
    return again.stdout.decode(errors="replace")


class Build:
    def __init__(self, arguments: dict[str, Any]) -> None:
        self.arguments = arguments
        self.folder = Path(arguments["build_directory"])
        self.root = Path(os.path.commonpath([Path(each).parent for each in self.sources()]))
        self.copy = self.folder / "opwright-source"
        self.memory = self.folder / "opwright-cures.json"
        # The numbers of the lines that each cure edits, by its id and then by the file.
        self.applied: dict[str, dict[str, list[int]]] = {}
        if self.memory.exists():
            self.applied = json.loads(self.memory.read_text(encoding="utf-8"))

    def sources(self) -> list[str]:
        given = self.arguments["sources"]
        return [os.path.abspath(each) for each in ([given] if isinstance(given, str) else given)]

    def cures(self) -> list[Any]:
        return [cure for cure in SETTINGS["cures"] if cure["id"] in self.applied]

    def edited(self, name: str, content: bytes) -> bytes:
        for cure in self.cures():
            named = self.applied[cure["id"]].get(name, [])
            for edit in cure["edits"] if named else ():

                def replacement(match: Any, edit: Any = edit, named: list[int] = named) -> Any:
                    first = match.string.count(b"\n", 0, match.start()) + 1
                    lines = range(first, first + match[0].count(b"\n") + 1)
                    is_named = any(number in lines for number in named)
                    return match.expand(edit["replace"].encode()) if is_named else match[0]

                content = re.sub(edit["find"].encode(), replacement, content, flags=re.MULTILINE)
        return content

    def write_copy(self) -> None:
        """The user's files stay as they are. One that has not changed keeps its time, for ninja."""
        for number, (parent, folders, names) in enumerate(os.walk(self.root)):
            folders[:] = [each for each in folders if each[0] != "." and each != self.copy.name]
            if number > MOST_FILES:
                break
            for file in (Path(parent, name) for name in names if name.endswith(CODE)):
                name = file.relative_to(self.root).as_posix()
                content, target = self.edited(name, file.read_bytes()), self.copy / name
                if not target.exists() or target.read_bytes() != content:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(content)

    def corrected_arguments(self) -> dict[str, Any]:
        given, cures = dict(self.arguments), self.cures()
        given["extra_cflags"] = corrected(given["extra_cflags"], cures, "compile")
        given["extra_cuda_cflags"] = corrected(given["extra_cuda_cflags"], cures, "nvcc")
        folders = [folder for cure in cures for folder in cure["folders"]]
        given["extra_include_paths"] = [*(given["extra_include_paths"] or []), *folders]
        if any(self.applied.values()):
            self.write_copy()
            places = [Path(each) for each in self.sources()]
            given["sources"] = [str(self.copy / each.relative_to(self.root)) for each in places]
            # An include that leads out of the copy is then found from the original's folder.
            more = dict.fromkeys(str(each.parent) for each in places)
            given["extra_include_paths"] += more
        return given

    def lines_named(self, errors: str) -> dict[str, set[int]]:
        lines: dict[str, set[int]] = {}
        start = f"(?:{re.escape(str(self.copy))}|{re.escape(str(self.root))})"
        for name, number in re.findall(start + r"[/\\]([^:(\n]+)[:(](\d+)", errors):
            lines.setdefault(name.replace("\\", "/"), set()).add(int(number))
        return lines

    def add_cure(self, errors: str) -> bool:
        """Returns whether it is worth another try."""
        for cure in SETTINGS["cures"]:
            if not re.search(cure["sign"], errors):
                continue
            known = self.applied.get(cure["id"])
            lines = dict(known or {})
            for name, numbers in self.lines_named(errors).items() if cure["edits"] else ():
                lines[name] = sorted({*lines.get(name, []), *numbers})
            if lines != known:
                if known is None:
                    say(cure["reason"])
                self.applied[cure["id"]] = lines
                self.memory.write_text(json.dumps(self.applied), encoding="utf-8")
                return True
        return False


def apply(helpers: Any) -> None:
    write, build = helpers._write_ninja_file, helpers._write_ninja_file_and_build_library
    flags_of_list = helpers._get_cuda_arch_flags

    @functools.wraps(flags_of_list)
    def flags_of_chosen(*arguments: Any, **named: Any) -> Any:
        # Some code empties the list, and torch then needs a GPU to ask.
        if not os.environ.get(ARCH_LIST) and SETTINGS["architectures"]:
            os.environ[ARCH_LIST] = SETTINGS["architectures"]
        return flags_of_list(*arguments, **named)

    @functools.wraps(write)
    def write_corrected(*arguments: Any, **named: Any) -> Any:
        for field in ("cuda_cflags", "cuda_post_cflags"):
            if named.get(field):
                named[field] = with_known_architectures(named[field])
        return write(*arguments, **named)

    @functools.wraps(build)
    def build_with_cures(*arguments: Any, **named: Any) -> Any:
        if arguments:  # No release of torch calls it so.
            return build(*arguments, **named)
        attempt = Build(named)
        for _ in range(MOST_TRIES):
            try:
                return build(**attempt.corrected_arguments())
            except RuntimeError as error:
                was_run = (attempt.folder / ".ninja_log").exists()
                if not was_run or not attempt.add_cure(errors_in(attempt.folder, error)):
                    raise
        return build(**attempt.corrected_arguments())

    helpers._get_cuda_arch_flags = flags_of_chosen
    helpers._write_ninja_file = write_corrected
    helpers._write_ninja_file_and_build_library = build_with_cures
