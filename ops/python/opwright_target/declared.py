"""Reads a project's setup.py and setup.cfg, and looks through its tree. Nothing in it is run."""

from __future__ import annotations

import configparser
import os
import re
from pathlib import Path
from typing import Any

from . import protocol
from .protocol import Message, TaskError
from .survey import NOT_SOURCE, empty_submodules, extensions_among, parsed, setup_arguments, text_of

DEEPEST = 6
# Past these, a tree is a data set.
MOST_IN_FOLDER = 2000
MOST_FILES = 50_000
MOST_READ = 2000


def lines_of(value: Any) -> list[str] | None:
    if isinstance(value, str):
        value = value.splitlines()
    if not isinstance(value, (list, tuple, set)):
        return None
    lines = (re.sub(r"(^|\s)#.*", "", str(each)).strip() for each in value)
    return [line for line in lines if line]


def settings_in(folder: Path) -> dict[str, Any]:
    """setup.cfg, under the names that setup() has for the same things."""
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text_of(folder / "setup.cfg"), "setup.cfg")

    def section(name: str) -> dict[str, str]:
        return dict(parser[name]) if parser.has_section(name) else {}

    def expanded(value: str) -> str:
        if not value.startswith("file:"):
            return value
        return "\n".join(text_of(folder / name.strip()) for name in value[5:].split(","))

    settings: dict[str, Any] = {**section("metadata"), **section("options")}
    if "install_requires" in settings:
        settings["install_requires"] = expanded(settings["install_requires"])
    extras = {name: expanded(each) for name, each in section("options.extras_require").items()}
    return {**settings, "extras_require": extras}


def declared_in(folder: Path) -> Message:
    """The requirements and the extras are None where only running setup.py would show them."""
    arguments = setup_arguments(parsed(folder / "setup.py"))
    given = {**settings_in(folder), **arguments}
    extras = given["extras_require"]
    pins = set(re.findall(r"(?m)^\s*[\"'](torch==[\d.]+)[\"'],?\s*$", text_of(folder / "setup.py")))
    return {
        "name": str(given.get("name") or ""),
        "version": str(given.get("version") or ""),
        "likely_torch": list(pins) if len(pins) == 1 else [],
        "python": str(given.get("python_requires") or ""),
        "requirements": lines_of(given.get("install_requires", None if "**" in given else [])),
        "extras": {name: lines_of(each) or [] for name, each in extras.items()}
        if isinstance(extras, dict)
        else None,
    }


def python_files_in(root: Path) -> list[Path]:
    files: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(root):
        here = Path(parent).relative_to(root)
        seen += len(folders) + len(names)
        is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
        if is_environment or len(here.parts) >= DEEPEST or len(folders) > MOST_IN_FOLDER:
            folders.clear()
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in NOT_SOURCE)
        files += [here / name for name in sorted(names) if name.endswith(".py")]
        if seen > MOST_FILES:
            break
    return files


def torch_imports(files: list[Path], root: Path) -> list[str]:
    """Research code often leaves torch to its README."""
    names: set[bytes] = set()
    for file in files[:MOST_READ]:
        if os.path.isfile(root / file) and os.access(root / file, os.R_OK):
            with (root / file).open("rb") as code:
                lines = re.findall(rb"(?m)^(?:from +\w+|import [\w., ]+)", code.read(8192))
            names.update(re.findall(rb"[ ,](torch(?:vision|audio)?)\b", b"\n".join(lines)))
    return sorted(name.decode() for name in names)


def run(request: Message) -> None:
    root = Path(request["root"])
    try:
        files = python_files_in(root)
        protocol.send(
            setup=declared_in(root) if request["reads_setup"] else None,
            empty_submodules=empty_submodules(root, root),
            extensions=extensions_among(files, root),
            torch_imports=torch_imports(files, root),
        )
    except (OSError, configparser.Error) as error:
        raise TaskError("source-unreadable", protocol.describe(error)) from None
