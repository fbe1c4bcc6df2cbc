"""Makes DeepSpeed's setup.py look only at the chosen ops."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable

from opwright_target.build_watch import unrecognised
from opwright_target.protocol import Message, phrase

ARCH_LIST = "TORCH_CUDA_ARCH_LIST"


def restoring_arch_list(function: Callable[..., Any]) -> Callable[..., Any]:
    chosen = os.environ[ARCH_LIST]

    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        finally:
            os.environ[ARCH_LIST] = chosen

    return call


def describe_processor() -> Any:
    """setup.py reads only its architecture and flags, and not its speed."""
    command = [sys.executable, str(Path(__file__).with_name("cpu_info.py")), "--json"]
    return json.loads(subprocess.run(command, input=b"", capture_output=True, check=True).stdout)


def start_early() -> None:
    """Older releases ask py-cpuinfo several times for each op."""
    with contextlib.suppress(ImportError):
        cpuinfo: Any = importlib.import_module("cpuinfo")
        cpuinfo.get_cpu_info = ThreadPoolExecutor(1).submit(describe_processor).result


def prepare_builders(request: Message) -> None:
    # setup.py imports the whole package if it can, and works without it, as under pip in a new
    # environment. Refusing the import saves seconds and hides an installed copy's builders.
    sys.modules[request["package"]] = None  # type: ignore[assignment]
    try:
        builders = importlib.import_module("op_builder.all_ops").ALL_OPS
    except (ModuleNotFoundError, AttributeError) as error:
        if getattr(error, "name", "op_builder") not in ("op_builder", "op_builder.all_ops", None):
            raise
        raise unrecognised(phrase("it has no op_builder.all_ops.ALL_OPS")) from error
    for name, builder in builders.items():
        if name not in request["ops"]:
            # setup.py probes every op: slow, and the source of alarming lines about unwanted ones.
            builder.is_compatible = lambda *_args, **_kwargs: False
        elif request["isolate_arch_lists"] and ARCH_LIST in os.environ:
            builder.builder = restoring_arch_list(builder.builder)
