"""What follows a first build: a second package, the same one again, and one edited kernel."""

from __future__ import annotations

import os
from pathlib import Path

from . import harness
from .corpus import archive_of, build_environment, build_with_opwright, build_with_pip
from .harness import Bench, Run, checkout_of, print_heading, print_row
from .same_code import cuda_tools, pip_variables

FIRST = "warp-rnnt==0.7.0"
SECOND = "torch-discounted-cumsum==1.1.0"


def print_pair(title: str, theirs: Run, ours: Run) -> None:
    seconds = [each.required().seconds for each in (theirs, ours)]
    print_row(title, *(f"{each:.1f}" for each in seconds), f"{seconds[0] / seconds[1]:.1f}")


def edit_kernel(checkout: Path) -> None:
    with next(checkout.rglob("*.cu")).open("a") as kernel:
        kernel.write("\n__global__ void added_by_an_edit(float* values) { *values = 1; }\n")


def edited_builds(bench: Bench, python: Path, archive: Path, toolkit: str) -> tuple[Run, Run]:
    """Each side has built the checkout once before the edit."""
    theirs, ours = (checkout_of(archive, bench.folder / name) for name in ("theirs", "ours"))
    variables = pip_variables(python, "", toolkit, len(os.sched_getaffinity(0)))
    in_place = ["env", "-C", theirs, python, "setup.py", "build_ext", "--inplace"]
    choices = ["--python", python, "--arch", "9.0", "--launcher", "none", "--yes"]
    for _ in ("before the edit", "after it"):
        runs = (
            harness.run(*in_place, variables=variables).required(),
            bench.opwright("install", "--package", ours, "--editable", *choices).required(),
        )
        edit_kernel(theirs)
        edit_kernel(ours)
    return runs


def run(bench: Bench) -> bool:
    python = build_environment(bench)
    toolkit, _ = cuda_tools(bench, python)
    first, second = (archive_of(bench, python, each) for each in (FIRST, SECOND))
    print_heading(SECOND, "The other, s", "Opwright, s", "Times faster")
    build_with_opwright(bench, python, first, "home").required()
    if bench.wants("second"):
        pip = build_with_pip(bench, python, second, toolkit)
        print_pair(f"After {FIRST}", pip, build_with_opwright(bench, python, second, "home"))
        print_pair("Again", pip, build_with_opwright(bench, python, second, "home"))
    if bench.wants("edited"):
        print_pair("One edited kernel", *edited_builds(bench, python, second, toolkit))
    return True
