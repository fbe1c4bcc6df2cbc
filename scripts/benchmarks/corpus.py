"""Source distributions from PyPI, built cold on two cores by Opwright and by pip with ninja."""

from __future__ import annotations

import os
import queue
import re
import shutil
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import harness
from .harness import DEV_CACHE, Bench, Run, print_heading, print_row
from .same_code import cuda_tools, pip_variables
from .wheel_comparison import compare

PACKAGES = {
    "beamgrad==2.3.0": "stable ABI, own build_ext",
    "biwkv4-cuda==0.3.2": "C++ and CUDA",
    "chamferdist==1.0.3": "own build_ext",
    "cuneb-chenn==0.0.4": "CMake",
    "dbscan-torch==0.2.0": "C++ and CUDA",
    "dcnv4==1.0.0.post2": "C++ and CUDA",
    "diso==0.1.4": "C++ and CUDA",
    "ds-splat==0.0.2": "Thrust and CUB",
    "evnn-pytorch==0.2.0": "cuBLAS",
    "foldedtensor==0.4.0": "plain pybind11",
    "fpscan==0.1.2": "C++ and CUDA",
    "fussim==0.3.1": "C++ and CUDA",
    "hamming-sim-pytorch==0.1.2.2": "Poetry's back end",
    "inplace-abn==1.1.0": "version from git",
    "megablocks==0.10.0": "one CUDA file",
    "monotonic-align==1.0.0": "Cython",
    "nerfacc==0.5.3": "C++ and CUDA",
    "neural-renderer-pytorch==1.1.3": "for torch 1.0",
    "rotary-emb==0.5.2": "own architectures",
    "sam2==1.1.0": "own build_ext",
    "spatial-correlation-sampler==0.5.0": "OpenMP",
    "torch-discounted-cumsum==1.1.0": "two modules",
    "torch-dwconv==0.1.0": "C++ and CUDA",
    "torch-edit-distance==0.4.0": "C++ and CUDA",
    "torch-spline-conv==1.2.2": "TORCH_LIBRARY and autograd",
    "torchlpc==0.7.2": "stable ABI",
    "torchsort==0.1.10": "two modules",
    "warp-rnnt==0.7.0": "C++ and CUDA",
}
BUILD_TOOLS = "ninja packaging wheel setuptools>=77,<81 setuptools-scm pybind11 cython poetry-core"
CORES = 2
WRITING_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}


@dataclass
class Outcome:
    pip: Run
    ours: Run
    ratio: float | None = None
    unexplained: tuple[str, ...] = ()


def archive_of(bench: Bench, python: Path, wanted: str) -> Path:
    """From the index, unless the folder that --source names already has it."""
    kept = (bench.source or DEV_CACHE / "corpus") / (wanted.replace("==", "-") + ".tar.gz")
    if not kept.exists():
        choices = ["--python", python, "--package", wanted, "--from-source"]
        bench.opwright("check", *choices, home=f"fetch-{wanted}")
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(next((bench.folder / f"fetch-{wanted}/cache/sources").glob("*.gz")), kept)
    return kept


def build_environment(bench: Bench) -> Path:
    python = bench.layer("env")
    harness.pip_install(python, *BUILD_TOOLS.split())
    # An environment that is in use has its bytecode. Otherwise pip's first build would make it.
    harness.run(python, "-c", "import torch.utils.cpp_extension", variables=WRITING_BYTECODE)
    return python


def build_with_opwright(bench: Bench, python: Path, archive: Path, home: str) -> Run:
    choices = [
        "--arch",
        "9.0",
        "--launcher",
        "none",
        "--out",
        bench.folder / f"ours-{archive.name}",
    ]
    return bench.opwright(
        "build", "--python", python, "--package", archive, *choices, "--yes", home=home
    )


def build_with_pip(
    bench: Bench, python: Path, archive: Path, toolkit: str, jobs: int = CORES
) -> Run:
    options = ["--verbose", "--no-build-isolation", "--no-deps", "--no-cache-dir", "--wheel-dir"]
    variables = pip_variables(python, archive.name.rpartition("-")[0], toolkit, jobs)
    out = bench.folder / f"pip-{archive.name}"
    pip = harness.run(python, "-m", "pip", "wheel", *options, out, archive, variables=variables)
    (bench.folder / f"pip-{archive.name}.log").write_text(pip.stdout + pip.stderr)
    return pip


def is_about_gpu_code(difference: str) -> bool:
    return bool(re.match(r"kernel .* in one only|file .*\.so differs", difference))


def cell_for(build: Run) -> str:
    return f"{build.seconds:.1f}" if build.status == 0 else f"fails after {build.seconds:.0f}"


def run(bench: Bench) -> bool:
    python = build_environment(bench)
    toolkit, cuobjdump = cuda_tools(bench, python)
    wanted = list(filter(bench.wants, PACKAGES))
    archives = {each: archive_of(bench, python, each) for each in wanted}
    cores = sorted(os.sched_getaffinity(0))
    free: queue.Queue[list[int]] = queue.Queue()
    for start in range(0, max(1, len(cores) - 1), CORES):
        free.put(cores[start : start + CORES])

    def measure(package: str) -> Outcome:
        archive, own_cores = archives[package], free.get()
        # This thread's programs inherit its cores.
        os.sched_setaffinity(0, own_cores)
        ours = build_with_opwright(bench, python, archive, home=f"home-{package}")
        (bench.folder / f"ours-{archive.name}.json").write_text(ours.stdout)
        outcome = Outcome(build_with_pip(bench, python, archive, toolkit), ours)
        remark = ""
        if outcome.pip.status == 0 and ours.status == 0:
            wheels = [bench.wheel_in(f"{side}-{archive.name}") for side in ("pip", "ours")]
            found = compare(wheels[0], wheels[1], cuobjdump, "sm_90")
            if found.kernels == 0 and any(map(is_about_gpu_code, found.unexplained)):
                remark = "pip leaves the kernels out, as it sees no GPU"
            else:
                outcome.ratio = outcome.pip.seconds / ours.seconds
                outcome.unexplained = tuple(f"{package}: {each}" for each in found.unexplained)
                remark = f"{found.kernels} kernels, {len(found.unexplained)} unexplained"
        free.put(own_cores)
        ratio = f"{outcome.ratio:.1f}" if outcome.ratio else ""
        print_row(package, PACKAGES[package], cell_for(outcome.pip), cell_for(ours), ratio, remark)
        return outcome

    print_heading(
        "Package", "Style", "pip, s", "Opwright, s", "Times faster", "Against pip's wheel"
    )
    with ThreadPoolExecutor(free.qsize()) as pool:
        outcomes = list(pool.map(measure, wanted))
    ratios = [each.ratio for each in outcomes if each.ratio]
    unexplained = [line for each in outcomes for line in each.unexplained]
    ours, pips = sum(not x.ours.status for x in outcomes), sum(not x.pip.status for x in outcomes)
    print("", *unexplained, f"Of {len(outcomes)}, Opwright built {ours} and pip {pips}.", sep="\n")
    if ratios:
        print(
            f"The median is {statistics.median(ratios):.1f} times, and the least {min(ratios):.1f}."
        )
    return not unexplained and not any(x.ours.status and not x.pip.status for x in outcomes)
