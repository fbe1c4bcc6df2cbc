"""Waits for torch.utils.cpp_extension to be imported, and then has it corrected."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
from typing import Any

HERE = os.path.dirname(__file__)


def loaded(spec: Any) -> Any:
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Watcher:
    @staticmethod
    def find_spec(name: str, path: Any = None, _target: Any = None) -> Any:
        if name != "torch.utils.cpp_extension":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if not spec:
            return None
        execute = spec.loader.exec_module

        def execute_and_correct(module: Any) -> None:
            execute(module)
            file = os.path.join(HERE, "opwright_corrections.py")
            loaded(importlib.util.spec_from_file_location("opwright_corrections", file)).apply(
                module
            )

        spec.loader.exec_module = execute_and_correct
        return spec


def run_hidden_hook() -> None:
    """Python runs only the first sitecustomize, and the system or the user may have one too."""
    others = [folder for folder in sys.path if os.path.abspath(folder) != os.path.abspath(HERE)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        loaded(spec)


if "OPWRIGHT_CORRECTIONS" in os.environ:
    sys.meta_path.insert(0, Watcher)  # type: ignore[arg-type, unused-ignore]
run_hidden_hook()
