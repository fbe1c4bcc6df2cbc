"""Compares installed versions with requirements by pip's own rules."""

from __future__ import annotations

import importlib
from typing import Any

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
