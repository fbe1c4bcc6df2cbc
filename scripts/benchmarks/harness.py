"""What the benchmarks share: timed commands, throwaway environments and tables."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Mapping

REPOSITORY = Path(__file__).parents[2]
DEV_CACHE = Path(os.environ["OPWRIGHT_DEV_CACHE"])
CATALOG = {
    op["name"]: op
    for op in json.loads((REPOSITORY / "ops/deepspeed/catalog.json").read_text())["ops"]
}
PROVEN_RELEASES = json.loads((REPOSITORY / "ops/deepspeed/releases.json").read_text())["proven"]
DEFAULT_RELEASE = PROVEN_RELEASES[0]
REQUIREMENTS = "einops hjson msgpack ninja numpy packaging psutil py-cpuinfo pydantic tqdm wheel"


@dataclass
class Run:
    seconds: float
    status: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)

    def required(self) -> Run:
        if self.status != 0:
            raise SystemExit(f"{self.stderr[-3000:]}\n{self.stdout[-3000:]}\nA step failed.")
        return self


def run(*words: object, variables: Mapping[str, object] | None = None) -> Run:
    environment = {**os.environ, **{name: str(value) for name, value in (variables or {}).items()}}
    environment.pop("PYTHONPATH", None)
    start = time.perf_counter()
    done = subprocess.run(
        [str(word) for word in words],
        env=environment,
        cwd="/",
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    return Run(time.perf_counter() - start, done.returncode, done.stdout, done.stderr)


def site_packages(python: Path) -> Path:
    script = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(run(python, "-c", script).required().stdout.strip())


def pip_install(python: Path, *arguments: object) -> None:
    run(python, "-m", "pip", "install", *arguments).required()


def checkout_of(archive: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    with tarfile.open(archive) as files:
        files.extractall(folder)
    return next(folder.iterdir())


def ds_report(python: Path, deepspeed: Path, variables: Mapping[str, object]) -> Run:
    script = "import sys; sys.path.insert(0, sys.argv.pop())\n"
    script += "from deepspeed.env_report import cli_main; cli_main()"
    return run(python, "-c", script, deepspeed, variables=variables)


@dataclass
class Bench:
    folder: Path
    python: Path
    source: Path | None
    only: str

    def wants(self, row: str) -> bool:
        return bool(re.search(self.only, row))

    def opwright(
        self, *words: object, home: str = "home", variables: Mapping[str, object] | None = None
    ) -> Run:
        """Each `home` has its own cache, so a new name is a cold start."""
        variables = {"OPWRIGHT_HOME": self.folder / home, **(variables or {})}
        return run(os.environ["OPWRIGHT"], *words, "--json", variables=variables)

    def layer(self, name: str, base: Path | None = None) -> Path:
        """A new venv that sees the packages of `base`, which saves installing torch again."""
        base = base or self.python
        run(base, "-m", "venv", "--clear", "--without-pip", self.folder / name).required()
        python = self.folder / name / "bin/python"
        script = "import sys; print(*(p for p in sys.path if p.endswith('-packages')), sep='\\n')"
        (site_packages(python) / "base.pth").write_text(run(base, "-c", script).stdout)
        return python

    def prepared_layer(self, name: str, base: Path | None = None) -> Path:
        python = self.layer(name, base)
        pip_install(python, *REQUIREMENTS.split())
        return python

    def sdist(self, python: Path, release: str = DEFAULT_RELEASE) -> Path:
        kept = DEV_CACHE / f"deepspeed-{release}.tar.gz"
        if not self.source and not kept.exists():
            options = ["--no-deps", "--no-build-isolation", "--no-binary", "deepspeed"]
            options += ["--dest", str(DEV_CACHE), f"deepspeed=={release}"]
            run(python, "-m", "pip", "download", *options).required()
        return self.source or kept

    def pip_wheel(self, python: Path, ops: list[str], name: str, **variables: object) -> Run:
        """DeepSpeed's own build for architecture 9.0, as its documentation has users run it."""
        variables.update({CATALOG[op]["variable"]: 1 for op in ops})
        variables.update(DS_ACCELERATOR="cuda", TORCH_CUDA_ARCH_LIST="9.0")
        variables["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
        options = ["--no-build-isolation", "--no-deps", "--no-cache-dir", "--wheel-dir"]
        source, out = self.sdist(python), self.folder / name
        return run(python, "-m", "pip", "wheel", *options, out, source, variables=variables)

    def plain_deepspeed(self, python: Path, release: str) -> Path:
        """A folder with DeepSpeed as `pip install` leaves it, with no op built."""
        folder = DEV_CACHE / f"plain-deepspeed-{release}"
        if not folder.exists():
            options = ["--no-deps", "--no-build-isolation", "--no-cache-dir", "--target", folder]
            pip_install(python, *options, f"deepspeed=={release}")
        return folder

    def wheel_in(self, name: str) -> Path:
        return next((self.folder / name).glob("*.whl"))


def describe_hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    parts = [f"{len(os.sched_getaffinity(0))} cores", model[1] if model else "unknown processor"]
    parts.append("g++ " + run("g++", "-dumpfullversion").stdout.strip())
    if shutil.which("nvidia-smi"):
        parts.append(run("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").stdout.strip())
    return ", ".join(parts)


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")
