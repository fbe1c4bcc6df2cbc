"""The command line of scripts/bench."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

from . import (
    all_ops,
    compatibility,
    corpus,
    cpu_ops,
    diagnose,
    extensions,
    faults,
    flash,
    kernels,
    launchers,
    log_view,
    own_tests,
    project,
    repeats,
    same_code,
    scan,
    speed,
    upgrade,
    verdicts,
)
from .harness import Bench, describe_hardware

BENCHMARKS = {
    "speed": speed,
    "all-ops": all_ops,
    "upgrade": upgrade,
    "launchers": launchers,
    "extensions": extensions,
    "corpus": corpus,
    "own-tests": own_tests,
    "repeats": repeats,
    "flash-attn": flash,
    "project": project,
    "same-code": same_code,
    "kernels": kernels,
    "compatibility": compatibility,
    "cpu-ops": cpu_ops,
    "verdicts": verdicts,
    "scan": scan,
    "diagnose": diagnose,
    "faults": faults,
    "log-view": log_view,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:15}{each.__doc__}" for name, each in BENCHMARKS.items()),
    )
    parser.add_argument("benchmark", choices=BENCHMARKS)
    parser.add_argument(
        "--python",
        type=Path,
        default=os.environ.get("OPWRIGHT_TEST_PYTHON"),
        required="OPWRIGHT_TEST_PYTHON" not in os.environ,
        help="an interpreter with a CUDA build of torch; it stays untouched",
    )
    parser.add_argument("--source", type=Path, help="the package's sdist, instead of the index")
    parser.add_argument("--only", default="", help="run the rows whose names match this pattern")
    parser.add_argument("--keep", type=Path, help="work in this folder, and keep its logs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="opwright-bench-") as temporary:
        folder = (options.keep or Path(temporary)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        source = options.source and options.source.absolute()
        print(describe_hardware(), end="\n\n", flush=True)
        passed = BENCHMARKS[options.benchmark].run(
            Bench(folder, options.python.absolute(), source, options.only)
        )
    return 0 if passed else 1


sys.exit(main())
