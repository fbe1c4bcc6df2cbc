"""Finds a pip for an environment that has none."""

from __future__ import annotations

import importlib.util
import os
import sys
import sysconfig
from pathlib import Path


def make_pip_importable() -> bool:
    """An environment made by uv has no pip, but its Python may carry one as a wheel."""
    if importlib.util.find_spec("pip"):
        return True
    folders = [os.path.join(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")]
    folders += [sysconfig.get_config_var("WHEEL_PKG_DIR") or "/usr/share/python-wheels"]
    wheels = [str(wheel) for folder in folders for wheel in Path(folder).glob("pip-*.whl")]
    sys.path[:0] = wheels[:1]
    return bool(wheels)
