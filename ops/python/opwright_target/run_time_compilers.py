"""Has each compiler that works at run time build a small file, with the tools that it would find.

torch is not imported, as that takes longer than all the trials together.
"""

from __future__ import annotations

import inspect
import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable

from . import protocol
from .protocol import Message, TaskError, phrase

WITH_PYTHON = "#include <Python.h>\nint answer(void) { return PY_MAJOR_VERSION; }\n"


def written(name: str, code: str) -> str:
    Path(name).write_text(code, encoding="utf-8")
    return os.path.abspath(name)


def run_tool(name: str, *arguments: str) -> None:
    program = shutil.which(name)
    if not program:
        raise TaskError("", phrase("%1 is not on PATH", name))
    done = subprocess.run([program, *arguments], capture_output=True, check=False)
    lines = (done.stderr + done.stdout).decode(errors="replace").splitlines()
    if done.returncode:
        raise TaskError("", next((each for each in lines if "error" in each), "".join(lines[:1])))


def build_module(name: str, usual: str, *flags: str) -> None:
    source = written(f"{name}.cpp", WITH_PYTHON)
    headers = "-I" + sysconfig.get_path("include")
    if sys.platform == "win32":
        run_tool(os.environ.get("CXX", "cl"), "/nologo", "/c", headers, source)
        return
    compiler = os.environ.get("CXX", usual).split()
    run_tool(*compiler, "-shared", "-fPIC", headers, *flags, source, "-o", f"{name}.so")


def build_kernel(name: str, request: Message) -> None:
    home = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH")
    nvcc = f"{home}/bin/nvcc" if home else shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc"
    host = ["-ccbin", os.environ["CC"]] if "CC" in os.environ else []
    source = written(f"{name}.cu", "__global__ void kernel() {}\n")
    run_tool(nvcc, *host, "-arch=sm_" + request["gpu"], "-c", source, "-o", f"{name}.o")


def try_triton(_request: Message) -> None:
    """triton builds a C module for its driver and for each kernel's launch."""
    from triton.runtime import build

    values: dict[str, Any] = {"name": "trial", "src": written("trial.c", WITH_PYTHON)}
    values["srcdir"] = os.getcwd()
    # Its releases differ in the lists of folders and flags that it takes.
    parameters = inspect.signature(build._build).parameters
    needed = [name for name, each in parameters.items() if each.default is each.empty]
    build._build(**{name: values.get(name, []) for name in needed})


def try_inductor(_request: Message) -> None:
    build_module("inductor", "g++", "-fopenmp")


def try_cpp_extension(request: Message) -> None:
    run_tool("ninja", "--version")
    build_module("extension", "c++")
    if request["gpu"]:
        build_kernel("extension", request)


def try_flashinfer(request: Message) -> None:
    run_tool("ninja", "--version")
    build_kernel("flashinfer", request)


TRIALS: dict[str, Callable[[Message], None]] = {
    "cpp_extension.load": try_cpp_extension,
    "torch.compile": try_inductor,
    "triton": try_triton,
    "flashinfer": try_flashinfer,
}


def problem_of(name: str, request: Message) -> Any:
    try:
        TRIALS[name](request)
    except TaskError as error:
        return getattr(error.detail, "message", error.detail)
    except Exception as error:
        return protocol.describe(error)
    return ""


def run(request: Message) -> None:
    with ThreadPoolExecutor() as pool:
        problems = pool.map(lambda name: problem_of(name, request), request["names"])
        protocol.send(problems=list(problems))
