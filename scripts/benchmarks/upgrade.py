"""The same ops after an upgrade of torch from 2.15 to 2.16, against a cold build."""

from __future__ import annotations

from . import speed
from .harness import DEV_CACHE, Bench, Run, print_heading, print_row

SELECTIONS = {"five ops": ",".join(speed.OPS), "quantizer": "quantizer"}


def build(bench: Bench, ops: str, torch: str, home: str) -> Run:
    python = bench.prepared_layer("env", DEV_CACHE / f"torch-{torch}/bin/python")
    choices = ["--python", python, "--source", bench.sdist(python), "--ops", ops, "--arch", "9.0"]
    choices += ["--launcher", "none", "--out", bench.folder / "out", "--yes"]
    return bench.opwright("build", *choices, home=home).required()


def run(bench: Bench) -> bool:
    print_heading("Ops", "Cold, s", "After the upgrade, s", "Share of a cold build", "Files reused")
    for name in filter(bench.wants, SELECTIONS):
        ops = SELECTIONS[name]
        build(bench, ops, "2.15", home=f"{name}, upgraded")
        after = build(bench, ops, "2.16", home=f"{name}, upgraded")
        cold = build(bench, ops, "2.16", home=f"{name}, cold")
        share = f"{after.seconds / cold.seconds:.2f}"
        reused = after.stderr.count("cached: ")
        print_row(name, f"{cold.seconds:.1f}", f"{after.seconds:.1f}", share, reused)
    return True
