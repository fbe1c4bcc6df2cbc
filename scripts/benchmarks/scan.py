"""scan against uv's list of Pythons, scan over many environments, and check against ds_report."""

from __future__ import annotations

import os
import shutil
import statistics
from functools import partial
from typing import Callable

from . import harness
from .harness import DEFAULT_RELEASE, Bench, Run, print_heading, print_row, site_packages

ENVIRONMENT_COUNTS = (100, 200, 400, 800)


def compare(ours: Callable[[], Run], theirs: Callable[[], Run], rounds: int) -> list[str]:
    """Medians of alternating runs, after one of each to warm up."""
    times = [(ours().required().seconds, theirs().required().seconds) for _ in range(rounds + 1)]
    first, second = (statistics.median(each) for each in zip(*times[1:]))
    return [f"{first * 1000:.0f}", f"{second * 1000:.0f}", f"{second / first:.1f}"]


def print_first_scans(bench: Bench) -> bool:
    """Returns whether every environment was listed with its torch."""
    complete = True
    model = bench.folder / "model"
    harness.run(bench.python, "-m", "venv", "--without-pip", model).required()
    torch = site_packages(model / "bin/python") / "torch"
    torch.mkdir()
    shutil.copy(site_packages(bench.python) / "torch/version.py", torch)
    print_heading("Environments", "Listed with torch", "First scan, ms")
    for count in ENVIRONMENT_COUNTS:
        home = bench.folder / f"user{count}"
        for number in range(count):
            shutil.copytree(model, home / f"venvs/env{number}", symlinks=True)
        scan = bench.opwright("scan", home=f"cold{count}", variables={"HOME": home}).required()
        rows = [row for row in scan.json["interpreters"] if row["path"].startswith(str(home))]
        listed = sum(bool(row["torch"]) for row in rows)
        print_row(count, listed, f"{scan.seconds * 1000:.0f}")
        complete = complete and listed == count
    return complete


def run(bench: Bench) -> bool:
    python = bench.prepared_layer("env")
    deepspeed = bench.plain_deepspeed(python, DEFAULT_RELEASE)
    print_heading("Repeated", "Against", "Opwright, ms", "The other, ms", "Times faster")
    listing = [shutil.which("uv"), "python", "list", "--only-installed"]
    # uv starts every shim on PATH each time, so it is timed without them too.
    for name, path in {"scan": os.environ["PATH"], "scan, bare PATH": "/usr/bin:/bin"}.items():
        ours = partial(bench.opwright, "scan", variables={"PATH": path})
        theirs = partial(harness.run, *listing, variables={"PATH": path})
        print_row(name, "uv python list --only-installed", *compare(ours, theirs, 20))
    for accelerator, choices in {"cpu": [], "cuda": ["--arch", "9.0"]}.items():
        check = partial(bench.opwright, "check", "--python", python, *choices)
        report = partial(harness.ds_report, python, deepspeed, {"DS_ACCELERATOR": accelerator})
        print_row(f"check, {accelerator}", "ds_report", *compare(check, report, 3))
    print()
    return print_first_scans(bench)
