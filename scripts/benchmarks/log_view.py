"""How long the wizard keeps its user waiting: for the first page, and with a million log lines."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from .harness import Bench

MOST_MS_TO_FIRST_PAGE = 500
# It runs inside the one X server, whose own start is not the wizard's.
THREE_STARTS = """
for start in 1 2 3; do
  began=$(date +%s%N)
  timeout 60 "$0" | { read -r line && echo $((($(date +%s%N) - began) / 1000000)); cat >/dev/null; }
done
"""


def first_page_is_quick(bench: Bench, program: Path) -> bool:
    variables = {
        **os.environ,
        "OPWRIGHT_HOME": str(bench.folder / "first-page"),
        "VIRTUAL_ENV": str(bench.layer("env").parents[1]),
    }
    command = ["xvfb-run", "-a", "bash", "-c", THREE_STARTS, str(program)]
    first, *later = map(int, subprocess.check_output(command, env=variables, text=True).split())
    print(f"The first page is usable after {first} ms, and on later starts after {later} ms.\n")
    return max(later) <= MOST_MS_TO_FIRST_PAGE


def run(bench: Bench) -> bool:
    build = Path(os.environ["OPWRIGHT"]).parents[1]
    targets = ["first_page_benchmark", "log_view_benchmark"]
    command = ["cmake", "--build", str(build), "--target", *targets]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    is_quick = first_page_is_quick(bench, build / "bin/first_page_benchmark")
    log_view = subprocess.run(["xvfb-run", "-a", build / "bin/log_view_benchmark"])
    return is_quick and log_view.returncode == 0
