"""Builds and proves every op that runs on the CPU, for each proven release and each accelerator."""

from __future__ import annotations

import itertools

from .harness import CATALOG, PROVEN_RELEASES, Bench, print_heading, print_row

GPU_PARTS = {"nvcc", "cufile", "nccl"}


def runs_on_cpu(op: str, accelerator: str) -> bool:
    variants = [each for each in CATALOG[op]["variants"] if accelerator in each["on"]]
    return not any(GPU_PARTS.intersection(each.get("needs", [])) for each in variants)


def run(bench: Bench) -> bool:
    print_heading("DeepSpeed", "Built for", "Ran", "Loaded", "Failed", "Fallbacks")
    passed = True
    for release, accelerator in itertools.product(PROVEN_RELEASES, ("cpu", "cuda")):
        name = f"{release}-{accelerator}"
        if not bench.wants(name):
            continue
        target = ["--python", bench.layer(name), "--deepspeed", release]
        target += ["--accelerator", accelerator]
        verdicts = bench.opwright("check", *target).json["ops"]
        ready = [op["name"] for op in verdicts if op["verdict"] == "ready"]
        ops = ",".join(op for op in ready if runs_on_cpu(op, accelerator))
        install = bench.opwright("install", *target, "--ops", ops, "--skip-failed", "--yes")
        passed = passed and install.status == 0
        results = [
            ", ".join(op["name"] for op in install.json["ops"] if op["state"] == state)
            for state in ("ran", "loaded", "failed")
        ]
        print_row(release, accelerator, *results, install.stderr.count("fewer shortcuts"))
        for finding in install.json["findings"]:
            if finding["severity"] == "error":
                print(finding["summary"])
    return passed
