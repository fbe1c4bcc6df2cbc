"""Describes this interpreter, its torch and its packages. Changes nothing."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import os
import platform
import re
import site
import sys
import sysconfig
from pathlib import Path
from typing import Any

from . import protocol
from .bundled_pip import bundled_wheel
from .bytecode import compiling_ahead
from .protocol import Message
from .requirements import demands_among, import_errors, normalised


def slashed(path: str) -> str:
    """Opwright writes paths with forward slashes on every system."""
    return path.replace(os.sep, "/")


def metadata_by_name(folders: list[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for distribution in importlib.metadata.distributions(path=folders):
        try:
            metadata = distribution.metadata
            if metadata["Name"] and metadata["Version"]:
                found.setdefault(normalised(metadata["Name"]), metadata)
        except (OSError, KeyError, TypeError, ValueError):
            continue  # Left over from an interrupted install.
    return found


def versions_in(metadata: dict[str, Any]) -> dict[str, str]:
    return {name: each["Version"] for name, each in metadata.items()}


def folders_ahead() -> list[str]:
    """Those that Python searches before the environment's own, such as the user site."""
    own = {os.path.realpath(sysconfig.get_path(name)) for name in ("purelib", "platlib")}
    added = [*os.environ.get("PYTHONPATH", "").split(os.pathsep), site.getusersitepackages()]
    path = sys.path[1:]
    for index, folder in enumerate(path):
        if os.path.realpath(folder) in own:
            return path[:index]
    return [folder for folder in path if folder in added]


def conda_prefix_of(path: str) -> Path | None:
    """Only where `path` is in that prefix's own packages; a venv can lie anywhere below one."""
    found = re.match(r"(?i)(.*)/lib/(?:python[^/]+/)?site-packages/", slashed(path))
    return Path(found[1]) if found and Path(found[1], "conda-meta").is_dir() else None


def conda_folders(name: str, torch: Any) -> list[str]:
    """For a torch that cannot say where conda put its parts, or that looks in the wrong prefix."""
    prefix = conda_prefix_of(os.path.realpath(torch.__file__))
    return [(prefix / part / name).as_posix() for part in ("", "Library")] if prefix else []


def kernel_architectures(torch: Any) -> list[str]:
    # torch.cuda.get_arch_list() gives the same, but only where there is a GPU.
    flags = getattr(torch._C, "_cuda_getArchFlags", str)() or ""
    return [
        f"{major}.{minor}" + ("+PTX" if kind == "compute" else "")
        for kind, major, minor in re.findall(r"(sm|compute)_(\d+)(\d)", flags)
    ]


def loaded_cxx_library() -> str:
    maps = Path("/proc/self/maps")
    found = maps.exists() and re.search(r"/.*/libstdc\+\+\.so.*", os.fsdecode(maps.read_bytes()))
    return found[0] if found else ""


def describe_build_helpers(directory: str) -> Message:
    try:
        helpers = importlib.import_module("torch.utils.cpp_extension")
        includes, libraries = helpers.include_paths(), helpers.library_paths()
    except Exception as error:
        return {
            "build_helpers_error": protocol.describe(error),
            "include_dirs": [f"{directory}/include", f"{directory}/include/torch/csrc/api/include"],
            "library_dirs": [f"{directory}/lib"],
        }
    newest = {}
    for family in ("gcc", "clang"):
        bounds = getattr(helpers, f"CUDA_{family.upper()}_VERSIONS", {})
        for cuda, (_, refused) in bounds.items():
            # Older releases give the last accepted version instead, as in (11, 5, 0).
            newest[f"{family} {cuda}"] = refused[0] - (not any(refused[1:]))
    return {
        "newest_compilers": newest,
        "locks_with_file": hasattr(helpers, "FileBaton"),
        "include_dirs": [slashed(each) for each in includes],
        "library_dirs": [slashed(each) for each in libraries],
    }


def describe_torch() -> Message:
    if importlib.util.find_spec("torch") is None:
        return {}
    try:
        import torch

        directory = slashed(os.path.dirname(torch.__file__))
        return {
            "version": str(torch.__version__),
            "cuda": torch.version.cuda,
            "hip": getattr(torch.version, "hip", None),
            "xpu": getattr(torch.version, "xpu", None),
            "commit": torch.version.git_version,
            "cxx11_abi": torch.compiled_with_cxx11_abi(),
            "directory": directory,
            "architectures": kernel_architectures(torch),
            "cxx_library": loaded_cxx_library(),
            "conda_include_dirs": conda_folders("include", torch),
            "conda_library_dirs": conda_folders("lib", torch),
            **describe_build_helpers(directory),
        }
    except Exception as error:
        return {"error": protocol.describe(error)}


def describe_installed(package: str, ahead: list[str]) -> str | None:
    """The folder of the environment's own copy, even where another hides it; else of any copy."""
    whole, sys.path = sys.path, [each for each in sys.path if each not in ahead]
    spec = importlib.util.find_spec(package)
    sys.path = whole
    if spec is None or spec.origin is None:
        spec = importlib.util.find_spec(package)
    return Path(spec.origin).parent.as_posix() if spec and spec.origin else None


def header_folder() -> str:
    """A Python that was moved can still have its headers where it was built for."""
    own, configured = sysconfig.get_path("include"), sysconfig.get_config_var("INCLUDEPY") or ""
    with_headers = [each for each in (own, configured) if Path(each, "Python.h").exists()]
    return with_headers[0] if with_headers else own


def run(request: Message) -> None:
    imported = [each.partition(":")[0] for each in request["imports"].values()]
    first = ["torch", "torch.utils.cpp_extension", *imported] if request["with_torch"] else []
    with compiling_ahead(first, request["cores"]):
        answer(request)


def answer(request: Message) -> None:
    paths = sysconfig.get_paths()
    in_venv = sys.prefix != sys.base_prefix
    ahead = folders_ahead()
    metadata = metadata_by_name(sys.path)
    packages = versions_in(metadata)
    requires = {name: each.get_all("Requires-Dist") or [] for name, each in metadata.items()}
    protocol.send(
        version=platform.python_version(),
        abi=sysconfig.get_config_var("EXT_SUFFIX"),
        prefix=slashed(sys.prefix),
        base_prefix=slashed(sys.base_prefix),
        include=slashed(header_folder()),
        link_libraries=slashed(os.path.join(sys.base_exec_prefix, "libs")),
        scripts=slashed(paths["scripts"]),
        site_packages=slashed(paths["purelib"]),
        import_paths=[slashed(each) for each in (*sys.path[1:], site.getusersitepackages())],
        externally_managed=not in_venv and Path(paths["stdlib"], "EXTERNALLY-MANAGED").exists(),
        can_make_venv=all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")),
        packages=packages,
        ahead=[
            {"folder": slashed(each), "packages": versions_in(metadata_by_name([each]))}
            for each in ahead
        ],
        torch=describe_torch() if request["with_torch"] else {},
        broken=import_errors(request["imports"], packages),
        bundled_pip=slashed(bundled_wheel()),
        installed={name: describe_installed(name, ahead) for name in request["recorded"]},
        # Last, as this may add to the import path.
        demands=demands_among(requires),
    )
