"""Makes one package of a setup.py that calls setup() once for each of its modules."""

from __future__ import annotations

import ast
import importlib
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from .named_sources import called_name
from .survey import parsed

LISTS = ("ext_modules", "packages", "py_modules", "install_requires")


def count_setups(body: list[ast.stmt]) -> int:
    """The most calls that one run can make. A loop counts as two."""
    count = 0
    for node in body:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            count += called_name(node.value) == "setup"
        elif isinstance(node, ast.For):
            count += 2 * count_setups(node.body)
        elif isinstance(node, ast.If):
            count += max(count_setups(node.body), count_setups(node.orelse))
    return count


def merged(calls: list[dict[str, Any]]) -> dict[str, Any]:
    """The first call gives the name, and all else that only one can give."""
    whole = {name: value for call in reversed(calls) for name, value in call.items()}
    for name in LISTS:
        if name in whole and len(calls) > 1:
            whole[name] = [each for call in calls for each in call.get(name) or ()]
    return whole


@contextmanager
def as_one_setup(script: Path) -> Iterator[None]:
    """`setup.py install` takes such a script, but each call would make a wheel of its own."""
    if count_setups(parsed(script).body) < 2:
        yield
        return
    owners: list[Any] = [importlib.import_module(each) for each in ("setuptools", "distutils.core")]
    usual = [owner.setup for owner in owners]
    calls: list[dict[str, Any]] = []
    for owner in owners:
        owner.setup = lambda **arguments: calls.append(arguments)
    yield
    for owner, setup in zip(owners, usual):
        owner.setup = setup
    usual[0](**merged(calls))
