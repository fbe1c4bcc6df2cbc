"""Packages from PyPI, and DeepSpeed, built by pip and by Opwright: are they the same program?"""

from __future__ import annotations

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import harness
from .harness import REPOSITORY, Bench, Run, print_heading, print_row
from .wheel_comparison import compare

# Some leave their kernels out under pip unless it sees a GPU.
PACKAGES = [
    "deepspeed",
    "torch-edit-distance==0.4.0",
    "nerfacc==0.5.3",
    "chamferdist==1.0.3",
    "diso==0.1.4",
    "inplace-abn==1.1.0",
    "spatial-correlation-sampler==0.5.0",
    "torch-discounted-cumsum==1.1.0",
    "torchlpc==0.7.2",
    "torchsort==0.1.10",
    "warp-rnnt==0.7.0",
]
# Between them they take each of the shortcuts that are only for DeepSpeed.
OPS = ["cpu_adam", "cpu_lion", "fused_adam", "fused_lamb", "quantizer", "ragged_ops", "utils"]
JOBS = 4


def recipe_variables(name: str) -> dict[str, str]:
    """With these, pip compiles the same modules as Opwright does."""
    file = REPOSITORY / f"ops/recipes/{name}.json"
    variables = json.loads(file.read_text()).get("variables", {}) if file.exists() else {}
    return {**variables.get("always", {}), **variables.get("cuda", {})}


def pip_variables(python: Path, name: str, toolkit: str, jobs: int) -> dict[str, object]:
    return {
        **recipe_variables(name),
        "FORCE_CUDA": 1,
        "TORCH_CUDA_ARCH_LIST": "9.0",
        "CUDA_HOME": toolkit,
        "MAX_JOBS": jobs,
        "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
    }


def cuda_tools(bench: Bench, python: Path) -> tuple[str, Path]:
    """The toolkit's folder, and cuobjdump."""
    checked = bench.opwright("check", "--python", python, "--arch", "9.0", home="tools").json
    toolkit = checked["cuda_toolkit"]["root"]
    cuobjdump = Path(toolkit, "bin/cuobjdump")
    if not cuobjdump.exists():
        harness.pip_install(python, "nvidia-cuda-cuobjdump", "nvidia-cuda-nvdisasm")
        cuobjdump = next(harness.site_packages(python).glob("nvidia/*/bin/cuobjdump"))
    return toolkit, cuobjdump


def build_both(bench: Bench, python: Path, wanted: str, toolkit: str) -> tuple[Run, Run]:
    name = wanted.partition("==")[0]
    what: list[object] = ["--package", wanted]
    if name == "deepspeed":
        what = ["--source", bench.sdist(python), "--ops", ",".join(OPS)]
        # Its setup.py builds for this processor, and Opwright would not where there is no GPU.
        what += ["--cpu-level", "native"]
    jobs = min(JOBS, len(os.sched_getaffinity(0)))
    choices = ["--python", python, "--arch", "9.0", "--launcher", "none", "--jobs", jobs, "--yes"]
    ours = bench.opwright("build", *what, *choices, "--out", bench.folder / f"ours-{name}")
    if name == "deepspeed":
        with_ninja = {"DS_ENABLE_NINJA": 1, "MAX_JOBS": jobs, "CUDA_HOME": toolkit}
        return bench.pip_wheel(python, OPS, f"pip-{name}", **with_ninja), ours

    variables = pip_variables(python, name, toolkit, jobs)
    options = ["--verbose", "--no-build-isolation", "--no-deps", "--no-cache-dir"]
    options += ["--no-binary", name, "--wheel-dir", str(bench.folder / f"pip-{name}")]
    pip = harness.run(python, "-m", "pip", "wheel", *options, wanted, variables=variables)
    (bench.folder / f"pip-{name}.log").write_text(pip.stdout + pip.stderr)
    return pip, ours


def run(bench: Bench) -> bool:
    python = bench.prepared_layer("env")
    harness.pip_install(python, "setuptools-scm")
    toolkit, cuobjdump = cuda_tools(bench, python)

    def judge(wanted: str) -> list[str] | None:
        """What is unexplained; None where pip has built nothing to compare with."""
        name = wanted.partition("==")[0]
        pip, ours = build_both(bench, python, wanted, toolkit)
        if pip.status or ours.status:
            outcome = "pip fails" if pip.status else "pip builds it"
            print_row(wanted, "", "", "", f"{outcome}; Opwright ends with {ours.status}", "")
            return None if pip.status else [f"{name}: {ours.stdout[-2000:]}"]
        wheels = (bench.wheel_in(f"{side}-{name}") for side in ("pip", "ours"))
        found = compare(next(wheels), next(wheels), cuobjdump, "sm_90")
        reasons = ", ".join(f"{reason} ({count})" for reason, count in found.explained.items())
        print_row(
            wanted, found.kernels, found.symbols, found.files, reasons, len(found.unexplained)
        )
        return [f"{name}: {each}" for each in found.unexplained]

    print_heading("Package", "Kernels", "Exported symbols", "Files", "Explained", "Unexplained")
    with ThreadPoolExecutor(max(1, len(os.sched_getaffinity(0)) // 2)) as pool:
        results = [
            each for each in pool.map(judge, filter(bench.wants, PACKAGES)) if each is not None
        ]
    unexplained = [line for lines in results for line in lines]
    print("", *unexplained, f"{len(results)} packages were compared.", sep="\n")
    return bool(results) and not unexplained
