"""Other torch extensions, built for architecture 9.0 by Opwright and by pip with ninja."""

from __future__ import annotations

import json
import os

from . import harness
from .harness import REPOSITORY, Bench, Run, print_heading, print_row
from .memory import GIGABYTE, MemoryWatch, total_memory
from .same_code import pip_variables


def cost(build: Run, memory: MemoryWatch) -> str:
    return f"{build.seconds:.0f} s, {memory.peak / GIGABYTE:.1f} GB"


def run(bench: Bench) -> bool:
    python = bench.layer("env")
    harness.pip_install(python, "ninja", "packaging", "wheel")
    print(f"This machine has {total_memory() / GIGABYTE:.0f} GB of memory.\n")
    print_heading("Package", "pip with ninja", "Opwright", "Times faster")
    for name in filter(bench.wants, ["torch-scatter", "causal-conv1d"]):
        recipe = json.loads((REPOSITORY / f"ops/recipes/{name}.json").read_text())
        wanted = f"{name}=={recipe['proven'][0]}"
        choices = ["--package", wanted, "--arch", "9.0", "--launcher", "none"]
        checked = bench.opwright("check", "--python", python, *choices).required().json
        choices += ["--out", str(bench.folder / "ours"), "--yes"]
        with MemoryWatch() as our_memory:
            ours = bench.opwright("build", "--python", python, *choices, home=name).required()

        toolkit = checked["cuda_toolkit"]["root"]
        variables = pip_variables(python, name, toolkit, len(os.sched_getaffinity(0)))
        options = ["--no-build-isolation", "--no-deps", "--no-cache-dir", "--no-binary", name]
        options += ["--wheel-dir", str(bench.folder / "pip")]
        with MemoryWatch() as pips_memory:
            pip = harness.run(python, "-m", "pip", "wheel", *options, wanted, variables=variables)
        ratio = pip.required().seconds / ours.seconds
        print_row(wanted, cost(pip, pips_memory), cost(ours, our_memory), f"{ratio:.1f}")
    return True
