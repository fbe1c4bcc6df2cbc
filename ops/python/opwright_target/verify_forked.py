"""Imports once, and forks a process for each proof, so that a crash is still one op's.

CUDA and thread pools do not survive a fork. Where an import has started one, the proofs are forked
from before it, or else left to Opwright's fresh processes.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import importlib
import importlib.util
import json
import os
import re
import signal
import sys
import traceback
from pathlib import Path
from typing import Callable, NoReturn

from . import import_package, protocol, verify
from .protocol import Message

# NVML's, from asking for the GPUs, and that of pyarrow's allocator. No child needs them.
HARMLESS_THREADS = r"cuda[0-9a-f]{11}|jemalloc_bg_thd"
MOST_OUTPUT = 1 << 20
OUTPUT = "output.txt"


def fork(work: Callable[[], int]) -> int:
    def end() -> NoReturn:
        status = 1
        try:
            status = work()
        except BaseException:
            traceback.print_exc()
        finally:
            flush_output()
            os._exit(status)

    flush_output()
    return os.fork() or end()


def flush_output() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


def cuda_has_started() -> bool:
    try:
        driver = ctypes.CDLL("libcuda.so.1", os.RTLD_NOLOAD)
    except OSError:
        return False
    return bool(driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int())) == 0)


def obstacle_to_forking() -> str:
    # OpenBLAS ends its threads at a fork, and starts them again when they are needed.
    os.waitpid(fork(lambda: 0), 0)
    if cuda_has_started():
        return "CUDA has started"
    threads = [name.read_text().strip() for name in Path("/proc/self/task").glob("*/comm")]
    others = [name for name in threads if not re.fullmatch(HARMLESS_THREADS, name)]
    return f"there are threads: {threads}" if len(others) > 1 else ""


def imported_for_forking(load: Callable[[], object]) -> bool:
    # With this, torch answers whether there is a GPU without starting CUDA.
    name = "PYTORCH_NVML_BASED_CUDA_CHECK"
    before = os.environ.get(name, "0")
    os.environ[name] = "1"
    try:
        load()
        obstacle = obstacle_to_forking()
    except Exception as error:
        obstacle = protocol.describe(error)  # Each proof meets it again, and reports it.
    os.environ[name] = before
    if obstacle:
        print(f"Each proof imports for itself: {obstacle}", flush=True)
    return not obstacle


def prove_here(request: Message, folder: Path) -> int:
    os.chdir(folder)
    with open(OUTPUT, "wb") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    signal.alarm(request["seconds"])
    if "import" in request:
        return protocol.status_of(lambda: import_package.import_and_answer(request["import"]))
    verify.prepare(request)
    return protocol.status_of(lambda: protocol.send(**verify.prove(request)))


def report(index: int, status: int) -> None:
    lines = Path(str(index), OUTPUT).read_bytes().decode(errors="replace").split("\n")
    answers = [line[len(protocol.MARK) :] for line in lines if line.startswith(protocol.MARK)]
    output = "\n".join(line for line in lines if line and not line.startswith(protocol.MARK))
    ended_by = os.WTERMSIG(status) if os.WIFSIGNALED(status) else 0
    protocol.send(
        index=index,
        answer=json.loads(answers[-1]) if answers else {},
        output=output[-MOST_OUTPUT:],
        code=ended_by or os.WEXITSTATUS(status),
        crashed=bool(ended_by),
        timed_out=ended_by == signal.SIGALRM,
    )


def prove_each(request: Message) -> int:
    waiting = list(enumerate(request["proofs"]))
    running: dict[int, int] = {}
    while waiting or running:
        if waiting and len(running) < request["at_once"]:
            index, proof = waiting.pop(0)
            folder = Path(str(index))
            folder.mkdir()
            running[fork(functools.partial(prove_here, {**request, **proof}, folder))] = index
        else:
            process, status = os.wait()
            if process in running:
                report(running.pop(process), status)
    return 0


def import_what_is_slow(request: Message) -> None:
    verify.prepare(request)
    for name in verify.loading_of(request).SLOW_IMPORTS:
        if importlib.util.find_spec(name):
            importlib.import_module(name)
    verify.end_if_imported_early(request)


def compile_what_it_will_import(request: Message) -> int:
    """In a process that is thrown away, as these may import the package's earlier copy."""
    if sys.pycache_prefix and request.get("release"):
        with contextlib.suppress(Exception):
            verify.loading_of(request).import_optional(request["release"])
    return 0


def prove_with_package_imported(request: Message) -> int:
    is_ready = imported_for_forking(lambda: importlib.import_module(request["package"]))
    return prove_each(request) if is_ready else 1


def run(request: Message) -> None:
    protocol.send(started=True)
    if imported_for_forking(lambda: import_what_is_slow(request)):
        helper = fork(lambda: compile_what_it_will_import(request))
        request.update(protocol.wait_for_install())
        os.kill(helper, signal.SIGKILL)
        is_shared = verify.loading_of(request).LOADS_THROUGH_PACKAGE
        if not is_shared or os.waitpid(fork(lambda: prove_with_package_imported(request)), 0)[1]:
            prove_each(request)
    # Unloading torch would take another second.
    os._exit(0)
