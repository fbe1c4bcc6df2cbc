"""Reads what an extension's files say about it. Its setup.py is parsed, and never run."""

from __future__ import annotations

import ast
import email
import os
import re
import tokenize
from collections import Counter
from pathlib import Path
from typing import Any

from . import protocol
from .named_sources import called_name, calls_in, missing_sources
from .protocol import Message, TaskError, phrase
from .source import require_within_limits
from .surroundings import repository_around

MOST_BYTES = 4 << 20
NOT_SOURCE = {"build", "dist", "node_modules", "__pycache__"}
NOT_BUILT = {"third_party", "third-party", "cutlass", "composable_kernel", "tests", "examples"}
# A setup.py further down is another package's.
HELPER = r"(CMakeLists\.txt|\.cmake|meson\.build)$|(?<!/)setup.*\.py$|(build|setup\w).*\.py$"
# What a setup.py may import that torch does not bring.
TOOLS = {
    "numpy": "numpy",
    "packaging": "packaging",
    "psutil": "psutil",
    "Cython": "cython",
    "pybind11": "pybind11",
    "setuptools_scm": "setuptools-scm",
    "skbuild": "scikit-build",
    "cffi": "cffi",
    "toml": "toml",
    "yaml": "pyyaml",
    "requests": "requests",
}
NATIVE = (".c", ".cpp", ".cc", ".cxx", ".pyx", ".rs", ".f90")
MAKES_MODULES = (
    r"(?i)Extension\s*\(|ext.modules|cythonize|cmake|meson|maturin|scikit.build|cffi|rust"
)


def text_of(file: Path) -> str:
    if not file.is_file():
        return ""
    if file.stat().st_size > MOST_BYTES:
        raise TaskError("source-unreadable", phrase("its %1 has more than 4 MiB", file.name))
    return file.read_text(encoding="utf-8-sig", errors="replace")


def parsed(file: Path) -> ast.Module:
    try:
        if not text_of(file):
            return ast.parse("")
        with tokenize.open(file) as code:
            return ast.parse(code.read())
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        detail = phrase("its setup.py is not valid for this Python (%1)", protocol.describe(error))
        raise TaskError("source-unreadable", detail) from None


def setup_arguments(tree: ast.AST) -> dict[str, Any]:
    """Those that are written out, or are a name which is set once. The others are None."""
    nodes = list(ast.walk(tree))
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    stores = Counter(
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    values = {
        node.targets[0].id: node.value
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }

    def value_of(node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id in values and stores[node.id] == 1:
            # A list that is named anywhere else may be added to there.
            is_fixed = isinstance(values[node.id], ast.Constant) or uses[node.id] == 2
            node = values[node.id] if is_fixed else node
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return None

    calls = [call for call in calls_in(tree) if called_name(call) == "setup"]
    return {each.arg or "**": value_of(each.value) for call in calls for each in call.keywords}


def switches_in(tree: ast.AST, script: str) -> list[str]:
    read = re.findall(r"(?:getenv\(|environ\.get\(|environ\[)\s*[\"']([A-Za-z_]\w*)", script)
    # Some keep them in a table. Names with the same prefix as a known one are likely switches too.
    prefixes = {name.partition("_")[0] + "_" for name in read if "_" in name} - {"TORCH_", "CUDA_"}
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    listed = [
        text
        for text in texts
        if isinstance(text, str)
        and re.fullmatch(r"[A-Z\d_]+", text)
        and text.startswith(tuple(prefixes))
    ]
    return [name for name in dict.fromkeys(listed + read) if name != "TORCH_CUDA_ARCH_LIST"]


def files_below(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if name[0] != "."
            and name not in NOT_SOURCE
            and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        files += [Path(parent, name).relative_to(folder) for name in names]
        require_within_limits(0, len(files))
    return files


def empty_submodules(root: Path, folder: Path, depth: int = 3) -> list[str]:
    empty = []
    for name in re.findall(r"(?m)^\s*path\s*=\s*\"?(.*[^\s\"])", text_of(folder / ".gitmodules")):
        module = folder / name
        if not module.is_dir() or not any(each.name != ".git" for each in module.iterdir()):
            empty.append(Path(os.path.relpath(module, root)).as_posix())
        elif depth > 0:
            empty += empty_submodules(root, module, depth - 1)
    return empty


def imported_helpers(folder: Path, script: str) -> str:
    """The text of the package's own modules that its setup.py imports."""
    imports = re.findall(r"(?m)^\s*(?:from +([\w.]+) +)?import +(\w[\w.]*)", script)
    names = {name for top, inner in imports for name in (top, f"{top}.{inner}".strip("."))}
    stems = [name.replace(".", "/") for name in sorted(names) if name[:1] not in ("", ".")]
    return "".join(text_of(folder / f"{stem}.py") for stem in stems)


def repository_named_in(metadata: Any) -> str:
    """It goes into a command that is shown, so only a plain address will do."""
    fields = [*metadata.get_all("Project-URL", []), *metadata.get_all("Home-page", [])]
    found = re.search(r"https://git(hub|lab)\.com/[\w.-]+/[\w.-]+", " ".join(map(str, fields)))
    return found[0] if found else ""


def requirements_of(arguments: dict[str, Any], metadata: Any, folder: Path) -> list[str] | None:
    if metadata.get_all("Requires-Dist"):
        return list(metadata.get_all("Requires-Dist"))
    given = arguments.get("install_requires")
    if isinstance(given, (list, tuple)):
        return [str(each) for each in given]
    has_none = "install_requires" not in arguments and "**" not in arguments
    return [] if has_none and "install_requires" not in text_of(folder / "setup.cfg") else None


def extensions_among(files: list[Path], folder: Path) -> list[str]:
    """The folders further down whose setup.py has compiled code, but for other people's."""
    return sorted(
        file.parent.as_posix()
        for file in files
        if file.name == "setup.py"
        and file.parent != Path()
        and NOT_BUILT.isdisjoint(file.parts)
        and re.search(r"Extension\s*\(|ext_modules", text_of(folder / file))
    )


def survey(root: Path, subdirectory: str, may_widen: bool) -> Message:
    folder = root / subdirectory
    if not (folder / "setup.py").is_file() and not (folder / "pyproject.toml").is_file():
        below = [file.parent.as_posix() for file in files_below(folder) if file.name == "setup.py"]
        detail = phrase("it has no %1", "setup.py")
        if below:
            detail = phrase(
                "it has no setup.py, but these folders in it do: %1", ", ".join(below[:10])
            )
        raise TaskError("source-unreadable", detail)
    script = text_of(folder / "setup.py")
    tree = parsed(folder / "setup.py")
    arguments = setup_arguments(tree)
    metadata = email.message_from_string(text_of(folder / "PKG-INFO"))
    files = files_below(folder)
    if may_widen:
        root = repository_around(folder, script, files)

    built = Counter(file.suffix for file in files if NOT_BUILT.isdisjoint(file.parts))
    # A setup.py can leave the work to a helper beside it, or to CMake.
    helpers = [
        file for file in files if len(file.parts) <= 3 and re.search(HELPER, file.as_posix())
    ]
    imported_scripts = script + imported_helpers(folder, script)
    all_scripts = imported_scripts + "".join(text_of(folder / each) for each in helpers)
    scripts = imported_scripts if "cpp_extension" in imported_scripts else all_scripts
    pyproject = text_of(folder / "pyproject.toml")
    has_native_code = any(built[each] for each in NATIVE)
    has_cu = root != folder or any(file.suffix == ".cu" for file in files)
    uses_torch = bool(re.search(r"cpp_extension|(?i:find_package\s*\(\s*torch)", scripts))
    compiles = uses_torch or (
        (has_native_code or has_cu) and bool(re.search(MAKES_MODULES, all_scripts + pyproject))
    )
    calls = set(map(called_name, calls_in(tree)))
    # A module can call cuBLAS or cuDNN, and have no kernel of its own.
    has_kernels = compiles and bool(
        (has_cu and re.search(r"CUDAExtension|\.cu\b", scripts))
        or (has_native_code and "CUDAExtension" in calls)
    )
    missing, needs_missing = missing_sources(tree, script, folder, has_native_code or has_cu)
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(tree)}
    imported = set(re.findall(r"(?m)^(?:import|from) +(\w+)", script))
    return {
        "root": root.as_posix(),
        "subdirectory": folder.relative_to(root).as_posix() if folder != root else "",
        "has_setup": bool(script),
        "pyproject": pyproject,
        "name": str(metadata["Name"] or arguments.get("name") or ""),
        "version": str(metadata["Version"] or arguments.get("version") or ""),
        "requirements": requirements_of(arguments, metadata, folder),
        "build_requirements": [TOOLS[name] for name in TOOLS if name in imported],
        "imports": sorted(set(re.findall(r"(?m)^\s*(?:import|from) +(\w+)", script))),
        "uses_torch": uses_torch,
        "compiles": compiles,
        "may_record": "cpp_extension" in scripts
        and ("BuildExtension" in all_scripts or "cmake" not in script),
        "missing_sources": missing,
        "needs_missing": needs_missing,
        "repository": repository_named_in(metadata),
        "extensions_below": extensions_among(files, folder),
        "has_native_code": has_native_code,
        "has_kernels": has_kernels,
        "needs_gpu": has_kernels and "CUDAExtension" in calls and "CppExtension" not in names,
        "source_bytes": sum((folder / file).lstat().st_size for file in files),
        "cxx_files": built[".cpp"] + built[".cc"],
        "cuda_files": built[".cu"],
        "switches": switches_in(tree, script),
        "empty_submodules": empty_submodules(root, root),
        "recipe": text_of(folder / "opwright-recipe.json"),
        "proof": text_of(folder / "opwright-proof.py"),
    }


def run(request: Message) -> None:
    try:
        answer = survey(Path(request["root"]), request["subdirectory"], request["may_widen"])
    except OSError as error:
        raise TaskError("source-unreadable", protocol.describe(error)) from None
    protocol.send(**answer)
