"""Five ops from the sdist to a wheel: Opwright, cold and again, against pip."""

from __future__ import annotations

import zipfile
from functools import partial
from typing import Callable

from .harness import Bench, Run, print_heading, print_row

OPS = ["cpu_adam", "cpu_lion", "fused_adam", "utils", "ragged_ops"]


def run(bench: Bench) -> bool:
    python = bench.prepared_layer("env")
    choices = ["--python", python, "--source", bench.sdist(python), "--ops", ",".join(OPS)]
    choices += ["--arch", "9.0", "--launcher", "none", "--yes"]

    def opwright(out: str) -> Run:
        return bench.opwright("build", *choices, "--out", bench.folder / out)

    builds: dict[str, Callable[[str], Run]] = {
        "pip wheel --no-build-isolation": partial(bench.pip_wheel, python, OPS),
        "pip with DS_ENABLE_NINJA=1": partial(bench.pip_wheel, python, OPS, DS_ENABLE_NINJA=1),
        "Opwright, cold": opwright,
        "Opwright, again": opwright,
    }
    print_heading("Build", "Seconds", "Times faster than the first", "Modules", "Wheel, MiB")
    first: Run | None = None
    complete = True
    for index, (name, build) in enumerate(builds.items()):
        if not bench.wants(name):
            continue
        result = build(f"out{index}").required()
        first = first or result
        wheel = bench.wheel_in(f"out{index}")
        with zipfile.ZipFile(wheel) as archive:
            modules = sum(entry.endswith(".so") for entry in archive.namelist())
        complete = complete and modules == len(OPS)
        ratio, size = first.seconds / result.seconds, wheel.stat().st_size / 2**20
        print_row(name, f"{result.seconds:.2f}", f"{ratio:.1f}", modules, f"{size:.1f}")
    return complete and first is not None
