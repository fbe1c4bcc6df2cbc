"""The longest that the wizard's log keeps the window waiting, with a million lines."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from .harness import Bench


def run(_bench: Bench) -> bool:
    build = Path(os.environ["OPWRIGHT"]).parents[1]
    command = ["cmake", "--build", str(build), "--target", "log_view_benchmark"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return subprocess.run(["xvfb-run", "-a", build / "bin/log_view_benchmark"]).returncode == 0
