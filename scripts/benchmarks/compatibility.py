"""Builds and proves ops for each DeepSpeed release that Opwright calls proven."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Callable

from .environments import cpu_torch, from_wheels, toolkit_wheels
from .harness import DEFAULT_RELEASE, Bench, print_heading, print_row

NEWEST_TORCH, ITS_CUDA = "2.16.0", "13.2"


def newest_torch(bench: Bench) -> Path:
    requirements = [f"torch=={NEWEST_TORCH}", *toolkit_wheels(ITS_CUDA)]
    return from_wheels("newest-torch", bench.python, *requirements)


def run(bench: Bench) -> bool:
    cpu, cuda = ["--ops", "cpu_adam"], ["--ops", "cpu_adam,fused_adam", "--arch", "9.0"]
    for_cpu = ["--ops", "cpu_adam,fused_adam", "--accelerator", "cpu"]
    rows: dict[str, tuple[str, Callable[[], Path], list[str]]] = {
        "0.14.5": ("0.14.5", lambda: cpu_torch("3.10", "2.4"), cpu),
        "0.16.4": ("0.16.4", lambda: cpu_torch("3.11", "2.6"), cpu),
        "0.17.6": ("0.17.6", lambda: cpu_torch("3.8", "2.1"), cpu),
        "0.18.9": ("0.18.9", lambda: cpu_torch("3.8", "2.4"), cpu),
        "0.19.5": ("0.19.5", lambda: bench.python, cuda),
        "oldest-python": ("0.16.4", lambda: cpu_torch("3.8", "2.1"), cpu),
        "oldest-torch": (DEFAULT_RELEASE, lambda: cpu_torch("3.9", "2.1"), cpu),
        "default": (DEFAULT_RELEASE, lambda: bench.python, cuda),
        "newest-0.18.9": ("0.18.9", lambda: newest_torch(bench), for_cpu),
        "newest-0.19.5": ("0.19.5", lambda: newest_torch(bench), cuda),
        "newest": (DEFAULT_RELEASE, lambda: newest_torch(bench), cuda),
    }
    print_heading("DeepSpeed", "Python", "torch", "Toolkit", "Ops", "Fallbacks", "Seconds")
    passed = True
    for name, (release, base, choices) in rows.items():
        if not bench.wants(name):
            continue
        python = bench.layer(name, base())
        target = ["--python", python, "--deepspeed", release, *choices]
        install = bench.opwright(
            "install", *target, "--launcher", "none", "--yes", home=f"{name}-home"
        )
        passed = passed and install.status == 0
        if "wheel" not in install.json:
            print_row(release, name, "", "", install.json["findings"][0]["summary"], "", "")
            continue
        manifest = json.loads(Path(install.json["wheel"] + ".json").read_text())
        print_row(
            release,
            manifest["python"],
            manifest["torch"]["version"],
            manifest["cuda_toolkit"] or "none",
            ", ".join(f"{op['name']} {op['state']}" for op in install.json["ops"]),
            install.stderr.count("fewer shortcuts"),
            f"{install.seconds:.0f}",
        )
    return passed
