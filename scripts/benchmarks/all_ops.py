"""Nineteen ops from the sdist to the last proof: cold, again, and the proofs alone."""

from __future__ import annotations

import re
from pathlib import Path

from .harness import PROVEN_RELEASES, Bench, Run, print_heading, print_row
from .memory import GIGABYTE, MemoryWatch

OPS = (
    "async_io,gds,pin_memory,dc,utils,cpu_adam,cpu_adagrad,cpu_lion,fused_adam,fused_lamb,"
    "fused_lion,quantizer,random_ltd,ragged_ops,inference_core_ops,spatial_inference,transformer,"
    "stochastic_transformer,transformer_inference"
)


def log_of(job: Run) -> str:
    return Path(job.json["log"]).read_text()


def stages_of(job: Run) -> str:
    found = re.findall(r"^== (.*) \(at ([\d.]+) s\)$", log_of(job), re.MULTILINE)
    timed = [
        (title, float(end) - float(start)) for (title, start), (_, end) in zip(found, found[1:])
    ]
    # The log's clock starts after the checks, but for those of `verify`.
    timed.insert(0, ("Checking", job.seconds - sum(seconds for _, seconds in timed)))
    return "; ".join(f"{title} {seconds:.1f}" for title, seconds in timed)


def print_steps(log: str) -> None:
    steps = {
        (int(end) - int(start), int(start), title)
        for start, end, title in re.findall(r"from (\d+) to (\d+) ms, cost \S+: (.*)", log)
    }
    total = sum(milliseconds for milliseconds, _, _ in steps) / 1000
    print(
        f"\n{len(steps)} steps, {total:.0f} s in all; {log.count('fewer shortcuts')} fell back.\n"
    )
    print_heading("Longest steps", "Starts at, s", "Takes, s")
    for milliseconds, start, title in sorted(steps, reverse=True)[:8]:
        print_row(title, f"{start / 1000:.1f}", f"{milliseconds / 1000:.1f}")


def measure(bench: Bench, release: str) -> None:
    python = bench.prepared_layer(f"env-{release}")
    choices = ["--source", bench.sdist(python, release), "--ops", OPS, "--arch", "9.0"]
    install = ["install", "--python", python, *choices, "--launcher", "none", "--yes"]
    with MemoryWatch() as memory:
        jobs = {"cold": bench.opwright(*install, home=release).required()}
    jobs["again"] = bench.opwright(*install, home=release).required()
    jobs["proofs alone"] = bench.opwright("verify", "--python", python, home=release).required()

    print_heading(f"DeepSpeed {release}", "Seconds", "Ran", "Only loaded", "Stages, s")
    for name, job in jobs.items():
        loaded = [op["name"] for op in job.json["ops"] if op["state"] != "ran"]
        ran = len(job.json["ops"]) - len(loaded)
        print_row(name, f"{job.seconds:.1f}", ran, ", ".join(loaded), stages_of(job))
    print_steps(log_of(jobs["cold"]))
    print(
        f"\nMemory: {memory.peak / GIGABYTE:.1f} GB at once, and "
        f"{memory.largest_compiler / GIGABYTE:.2f} GB in the largest compiler.\n",
        flush=True,
    )


def run(bench: Bench) -> bool:
    releases = [release for release in PROVEN_RELEASES[:2] if bench.wants(release)]
    for release in releases[: 1 if bench.source else None]:
        measure(bench, release)
    return bool(releases)
