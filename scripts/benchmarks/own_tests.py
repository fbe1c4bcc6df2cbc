"""The tests in the corpus's own archives, on pip's wheels and on Opwright's. They need a GPU."""

from __future__ import annotations

import os
import shutil
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from . import harness
from .corpus import archive_of, build_environment, build_with_opwright, build_with_pip
from .harness import Bench, checkout_of, print_heading, print_row
from .same_code import cuda_tools

# Each package's folder with tests, and what pytest is told there.
TESTS = {
    "dbscan-torch==0.2.0": ("tests", "."),
    "foldedtensor==0.4.0": ("tests", "."),
    "fussim==0.3.1": ("tests", ". --ignore=test_performance.py"),
    "nerfacc==0.5.3": ("tests", "."),
    "torch-discounted-cumsum==1.1.0": ("tests", "test.py"),
    "torch-edit-distance==0.4.0": ("torch_edit_distance", "test.py"),
    "warp-rnnt==0.7.0": ("warp_rnnt", "test.py --import-mode=importlib"),
}
SECONDS_PER_TEST = 60


def outcomes_of(bench: Bench, base: Path, wanted: str, build: str) -> dict[str, str]:
    """The tests are taken out of the source, which would hide the wheel's package."""
    archive = archive_of(bench, base, wanted)
    python = bench.layer(f"tested-{build}", base)
    with zipfile.ZipFile(bench.wheel_in(build)) as wheel:
        wheel.extractall(harness.site_packages(python))
    folder, arguments = TESTS[wanted]
    tests = python.parents[1] / "tests"
    shutil.copytree(checkout_of(archive, python.parents[1] / "source") / folder, tests)
    if folder != "tests":
        (tests / "__init__.py").unlink()
    report = tests / "results.xml"
    pytest = ["-m", "pytest", f"--timeout={SECONDS_PER_TEST}", f"--junit-xml={report}"]
    pytest += ["--continue-on-collection-errors", *arguments.split()]
    ran = harness.run("env", "-C", tests, python, *pytest, variables={"OMP_NUM_THREADS": 1})
    (bench.folder / f"tested-{build}.log").write_text(ran.stdout + ran.stderr)
    return {
        f"{case.get('classname')}.{case.get('name')}": case[0].tag if len(case) else "passed"
        for case in (ElementTree.parse(report).iter("testcase") if report.exists() else [])
    }


def summary(outcomes: dict[str, str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in Counter(outcomes.values()).most_common())


def run(bench: Bench) -> bool:
    python = build_environment(bench)
    harness.pip_install(python, "pytest", "pytest-timeout", "scikit-learn", "numba", "tqdm", "rich")
    toolkit, _ = cuda_tools(bench, python)

    cores = len(os.sched_getaffinity(0))

    def tested(wanted: str, side: str) -> dict[str, str]:
        archive = archive_of(bench, python, wanted)
        build = f"{side}-{archive.name}"
        # `corpus` has left the wheels, if it was given the same folder to keep.
        if not any((bench.folder / build).glob("*.whl")):
            if side == "pip":
                build_with_pip(bench, python, archive, toolkit, cores).required()
            else:
                build_with_opwright(bench, python, archive, f"home-{wanted}").required()
        return outcomes_of(bench, python, wanted, build)

    print_heading("Package", "On pip's build", "On Opwright's", "Tests that differ")
    agree = True
    with ThreadPoolExecutor(cores) as pool:
        runs = {
            wanted: [pool.submit(tested, wanted, side) for side in ("pip", "ours")]
            for wanted in filter(bench.wants, TESTS)
        }
        for wanted, both in runs.items():
            pips, ours = (each.result() for each in both)
            differing = [
                name
                for name in sorted(pips.keys() | ours.keys())
                if pips.get(name) != ours.get(name)
            ]
            print_row(wanted, summary(pips), summary(ours), ", ".join(differing) or "none")
            agree &= "passed" in ours.values() and not differing
    return agree
