"""How fast ops run that pip, the fast engine and the portable compiler built. Needs a GPU."""

from __future__ import annotations

import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import harness
from .harness import Bench, print_heading, print_row

OPS = ["cpu_adam", "fused_adam", "quantizer", "transformer_inference"]
ROUNDS = 3


def stock_environment(bench: Bench, base: Path, op: str) -> Path:
    # One build per op, side by side. ninja runs the same commands as the default, in parallel.
    python = bench.layer(f"stock-{op}", base)
    bench.pip_wheel(base, [op], f"wheel-{op}", DS_ENABLE_NINJA=1).required()
    harness.pip_install(python, "--no-deps", bench.wheel_in(f"wheel-{op}"))
    return python


def milliseconds(python: Path, op: str) -> dict[str, float]:
    script = Path(__file__).with_name("kernel_timing.py")
    output = harness.run(python, script, op).required().stdout
    lines = [line.split("\t") for line in output.splitlines() if line.startswith("timed\t")]
    return {name: float(value) for _, name, value in lines}


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.4g} ({min(values):.4g} to {max(values):.4g})"


def own_environment(bench: Bench, base: Path, name: str, *choices: object) -> Path:
    python = bench.layer(name, base)
    source = ["--source", bench.sdist(base), "--arch", "9.0"]
    bench.opwright("install", "--python", python, *source, *choices, "--yes").required()
    return python


def run(bench: Bench) -> bool:
    base = bench.prepared_layer("base")
    ops = [op for op in OPS if bench.wants(op)]
    chosen = ["--ops", ",".join(ops)]
    engines = {"Fast": chosen}
    if bench.wants("portable"):
        engines["Portable"] = [*chosen, "--compiler", "portable"]
    with ThreadPoolExecutor(len(ops)) as pool:
        building = pool.map(lambda op: stock_environment(bench, base, op), ops)
        own = [own_environment(bench, base, name, *words) for name, words in engines.items()]
        stock = dict(zip(ops, building))

    builds = [f"{name}, ms" for name in ("Stock build", *engines)]
    print_heading("Call", *builds, *(f"{name} / stock" for name in engines))
    for op in ops:
        pythons = (stock[op], *own)
        rounds = [[milliseconds(python, op) for python in pythons] for _ in range(ROUNDS)]
        for call in rounds[0][0]:
            times = [[each[side][call] for each in rounds] for side in range(len(pythons))]
            theirs, *ours = map(statistics.median, times)
            print_row(call, *map(spread, times), *(f"{each / theirs:.3f}" for each in ours))
    return True
