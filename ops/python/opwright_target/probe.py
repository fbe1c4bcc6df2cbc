"""Describes this interpreter, its torch and its DeepSpeed. Changes nothing."""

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
from .protocol import Message


def slashed(path: str) -> str:
    """Opwright writes paths with forward slashes on every system."""
    return path.replace(os.sep, "/")


def installed_packages() -> dict[str, str]:
    packages: dict[str, str] = {}
    for distribution in importlib.metadata.distributions():
        try:
            metadata = distribution.metadata
            name, version = metadata["Name"], metadata["Version"]
        except (OSError, KeyError, TypeError, ValueError):
            continue  # Left over from an interrupted install.
        if name and version:
            packages.setdefault(re.sub(r"[-_.]+", "-", name).lower(), version)
    return packages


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


def describe_build_helpers() -> Message:
    try:
        helpers = importlib.import_module("torch.utils.cpp_extension")
    except Exception as error:
        return {"build_helpers_error": protocol.describe(error)}
    newest = {}
    for family in ("gcc", "clang"):
        bounds = getattr(helpers, f"CUDA_{family.upper()}_VERSIONS", {})
        for cuda, (_, refused) in bounds.items():
            # Older releases give the last accepted version instead, as in (11, 5, 0).
            newest[f"{family} {cuda}"] = refused[0] - (not any(refused[1:]))
    return {"newest_compilers": newest}


def describe_torch() -> Message:
    if importlib.util.find_spec("torch") is None:
        return {}
    try:
        import torch

        return {
            "version": str(torch.__version__),
            "cuda": torch.version.cuda,
            "hip": getattr(torch.version, "hip", None),
            "commit": torch.version.git_version,
            "cxx11_abi": torch.compiled_with_cxx11_abi(),
            "directory": slashed(os.path.dirname(torch.__file__)),
            "architectures": kernel_architectures(torch),
            "cxx_library": loaded_cxx_library(),
            **describe_build_helpers(),
        }
    except Exception as error:
        return {"error": protocol.describe(error)}


def describe_deepspeed() -> Message:
    spec = importlib.util.find_spec("deepspeed")
    if spec is None or spec.origin is None:
        return {}
    folder = Path(spec.origin).parent
    return {
        "folder": folder.as_posix(),
        "modules": [each.as_posix() for each in folder.rglob("*.pyd")],
    }


def header_folder() -> str:
    """A Python that was moved can still have its headers where it was built for."""
    own, configured = sysconfig.get_path("include"), sysconfig.get_config_var("INCLUDEPY") or ""
    with_headers = [each for each in (own, configured) if Path(each, "Python.h").exists()]
    return with_headers[0] if with_headers else own


def run(_request: Message) -> None:
    paths = sysconfig.get_paths()
    in_venv = sys.prefix != sys.base_prefix
    protocol.send(
        version=platform.python_version(),
        abi=sysconfig.get_config_var("EXT_SUFFIX"),
        prefix=slashed(sys.prefix),
        include=slashed(header_folder()),
        link_libraries=slashed(os.path.join(sys.base_exec_prefix, "libs")),
        scripts=slashed(paths["scripts"]),
        site_packages=slashed(paths["purelib"]),
        import_paths=[slashed(each) for each in (*sys.path[1:], site.getusersitepackages())],
        externally_managed=not in_venv and Path(paths["stdlib"], "EXTERNALLY-MANAGED").exists(),
        can_make_venv=all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")),
        packages=installed_packages(),
        torch=describe_torch(),
        deepspeed=describe_deepspeed(),
    )
