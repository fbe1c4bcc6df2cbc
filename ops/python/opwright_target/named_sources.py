"""Finds the files that a setup.py names as sources and that are not there. Nothing is run."""

from __future__ import annotations

import ast
import posixpath
import re
from pathlib import Path
from typing import Iterator

SOURCE = r"[\w./+-]+\.(c|cc|cpp|cxx|cu|pyx)"
# With these, a program only answers a question.
ASKING = r"""["' ](rev-parse|describe|-V|--version)["' ]"""
STARTS_PROGRAM = {"system", "run", "call", "check_call", "check_output", "Popen", "spawn"}
MOVES_FILES = r"urlretrieve|urlopen|extract|copy|move|rename|chdir|hipify|cythonize|exec"
WRITES = r"""write_(text|bytes)\(|open\(.*["'][wa]b?["']"""


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def path_of(node: ast.AST) -> str:
    """Empty unless it is written out, whole or as the parts of a join."""
    if isinstance(node, ast.Call) and called_name(node) == "join" and node.args:
        parts = [path_of(each) for each in node.args]
        return posixpath.join(*parts) if all(parts) else ""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def sources_of(call: ast.Call) -> list[str]:
    named = {each.arg: each.value for each in call.keywords}
    listed = named.get("sources", call.args[1] if len(call.args) > 1 else None)
    if not called_name(call).endswith("Extension") or "optional" in named:
        return []
    paths = map(path_of, listed.elts if isinstance(listed, (ast.List, ast.Tuple)) else ())
    return [path for path in paths if re.fullmatch(SOURCE, path)]


def may_make_sources(tree: ast.AST, script: str, folder: Path) -> bool:
    for call in set(calls_in(tree)) - nodes_under_test(tree, "'clean'"):
        name = called_name(call)
        if re.match(MOVES_FILES, name):
            return True
        if name in STARTS_PROGRAM or re.match("open|write_", name):
            text = ast.get_source_segment(script, call) or ""
            is_harmless = ASKING if name in STARTS_PROGRAM else r"(?i)version|\.py\b"
            acts = name in STARTS_PROGRAM or re.search(WRITES, text)
            if acts and not re.search(is_harmless, text):
                return True
    imported = re.findall(r"(?m)^\s*(?:import|from) +(\w+)", script)
    return any((folder / name).is_dir() or (folder / f"{name}.py").exists() for name in imported)


def is_under_test(node: ast.AST, word: str) -> bool:
    return isinstance(node, ast.If) and word in ast.dump(node.test)


def nodes_under_test(tree: ast.AST, word: str) -> set[ast.AST]:
    bodies = [getattr(node, "body", []) for node in ast.walk(tree) if is_under_test(node, word)]
    return {each for body in bodies for statement in body for each in ast.walk(statement)}


def statements_that_always_run(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.Try) or is_under_test(node, "__main__"):
            yield from statements_that_always_run(node.body)  # type: ignore[attr-defined]
        elif isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr)) and not any(
            isinstance(each, (ast.IfExp, ast.BoolOp)) for each in ast.walk(node)
        ):
            yield node


def is_only_added_to(name: str, tree: ast.AST) -> bool:
    # Many a script builds nothing for its documentation, and that is not this build.
    changes = 0
    for node in set(ast.walk(tree)) - nodes_under_test(tree, "READTHEDOCS"):
        if isinstance(node, ast.Assign):
            changes += any(getattr(each, "id", "") == name for each in node.targets)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name:
            changes += node.attr not in ("append", "extend")
    return changes == 1


def extensions_always_built(tree: ast.Module) -> list[ast.Call]:
    setups = [call for call in calls_in(tree) if called_name(call) == "setup"]
    given = [each.value for call in setups for each in call.keywords if each.arg == "ext_modules"]
    if len(setups) != 1 or not given:
        return []
    if isinstance(given[0], ast.List):
        return [each for each in given[0].elts if isinstance(each, ast.Call)]
    name = getattr(given[0], "id", "")
    if not name or not is_only_added_to(name, tree):
        return []
    return [
        call
        for statement in statements_that_always_run(tree.body)
        if any(getattr(each, "id", "") == name for each in ast.walk(statement))
        for call in calls_in(statement)
    ]


def missing_sources(
    tree: ast.Module, script: str, folder: Path, has_any: bool
) -> tuple[list[str], bool]:
    """Those files, and whether every build needs them. `has_any` is false if there is no source."""

    def missing_of(calls: list[ast.Call]) -> list[str]:
        paths = dict.fromkeys(path for call in calls for path in sources_of(call))
        # Cython and SWIG make a source from a file of the same stem.
        return [
            path
            for path in paths
            if not (folder / path).exists()
            and not any(
                (folder / path).with_suffix(each).exists() for each in (".pyx", ".i", ".py")
            )
        ]

    missing = missing_of(calls_in(tree))
    if missing and may_make_sources(tree, script, folder):
        return [] if has_any else missing, False
    needed = missing_of(extensions_always_built(tree))
    return needed or missing, bool(needed)
