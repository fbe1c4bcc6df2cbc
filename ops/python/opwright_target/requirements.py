"""Judges the installed packages against requirements: ours, and each other's."""

from __future__ import annotations

import importlib
import importlib.metadata
import re
from typing import Any

from . import protocol
from .bundled_pip import make_pip_importable
from .protocol import Message


def requirement_type() -> Any:
    """That of `packaging`, or of the copy in pip. None if there is neither."""
    for parent in ("packaging", "pip._vendor.packaging"):
        if parent == "packaging" or make_pip_importable():
            try:
                return importlib.import_module(f"{parent}.requirements").Requirement
            except Exception:  # A broken one is no reason to refuse the environment.
                continue
    return None


def is_met(requirement: Any, versions: dict[str, str]) -> bool:
    try:
        # As pip judges what is installed: 2.1rc1 is at least 2, and 2.0rc1 is not.
        return bool(requirement.specifier.contains(versions[requirement.name], prereleases=True))
    except (KeyError, ValueError):
        return False


def compare_requirements(specifiers: list[str], versions: dict[str, str]) -> Message:
    """Those that cannot be compared here are left to the installer, which changes what it must."""
    parse = requirement_type()
    doubted = [each for each in specifiers if not parse or not is_met(parse(each), versions)]
    return {"doubted": doubted, "compared": bool(parse)}


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def demands_among(requirements: dict[str, list[str]]) -> list[Message]:
    """The limits on versions that hold here. Those of extras are left out: nothing records them."""
    parse = requirement_type()
    demands = []
    for by, lines in requirements.items() if parse else ():
        for line in lines:
            if not re.match(r"[^;]*[<>=]", line) or re.search(r";.*\bextra\b", line):
                continue
            try:
                each = parse(line)
                if not each.marker or each.marker.evaluate():
                    name, specifier = normalised(each.name), str(each.specifier)
                    demands.append({"by": by, "name": name, "specifier": specifier})
            except Exception:  # Old packages have lines that no parser takes any more.
                continue
    return demands


def import_errors(imports: dict[str, str], versions: dict[str, str]) -> dict[str, str]:
    """`imports` has "module" or "module:name" by package. The name sets off a lazy import."""
    errors = {}
    for package in imports.keys() & versions.keys():
        module, _, name = imports[package].partition(":")
        try:
            getattr(importlib.import_module(module), name, None)
        except Exception as error:
            # Where a package lists no files, nothing says that it has a module of that name.
            is_absent = isinstance(error, ModuleNotFoundError) and error.name == module
            if not is_absent or importlib.metadata.distribution(package).read_text("RECORD"):
                errors[package] = protocol.describe(error)
    return errors
