"""Finds a pip for an environment that has none."""

from __future__ import annotations

import importlib.util
import os
import sys
import sysconfig
from pathlib import Path


def bundled_wheel() -> str:
    """An environment made by uv or pixi has no pip, but its Python may carry one as a wheel."""
    folders = [os.path.join(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")]
    folders += [sysconfig.get_config_var("WHEEL_PKG_DIR") or "/usr/share/python-wheels"]
    return next((str(wheel) for folder in folders for wheel in Path(folder).glob("pip-*.whl")), "")


def make_pip_importable() -> bool:
    if not importlib.util.find_spec("pip") and bundled_wheel():
        sys.path.insert(0, bundled_wheel())
    return bool(importlib.util.find_spec("pip"))
