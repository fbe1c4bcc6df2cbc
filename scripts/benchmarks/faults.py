"""Kills, cancels or fills the disk at each stage of real installs, and compares the environment."""

from __future__ import annotations

import hashlib
import itertools
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from . import harness
from .harness import Bench, print_heading, print_row

# Each stage's heading, and the seconds after it within which the fault comes.
STAGES = {
    "Downloading": 0.5,
    "Installing the packages": 3.0,
    "Preparing the source": 0.5,
    "Asking setup.py": 2.0,
    "Compiling": 2.0,
    "Packing": 1.0,
    "Installing DeepSpeed": 2.0,
    "Moving DeepSpeed": 0.15,
    "Running each op": 2.0,
    "[cpu_adam] ran": 0.02,  # The commit.
    "Remove ": 0.1,  # A rollback, after its review.
}
# These stages move files for a moment only, so their seconds count from this file's appearing.
FIRST_MOVES = {"Moving DeepSpeed": "open/1/old/0", "Remove ": "open"}
FAULTS = ("kill", "cancel", "fill")
SEEDS = (1, 2, 3)
QUICK = {
    ("kill", "Moving DeepSpeed"),
    ("fill", "Installing the packages"),
    ("cancel", "Running each op"),
}
SKIPPED = 77
OLD_RELEASE = "0.19.5"
# These name the stage, the wheel's file or a time, and so differ between equal installs.
VARYING = (".pyc", "RECORD", "direct_url.json")


def listing(environment: Path, *, exact: bool) -> dict[str, object]:
    entries: dict[str, object] = {}
    for path in environment.rglob("*"):
        name = str(path.relative_to(environment))
        if ".opwright" in name or (not exact and name.endswith(VARYING)):
            continue
        status = path.lstat()
        entries[name] = status.st_mode
        if path.is_file() and not path.is_symlink():
            content = path.read_bytes().replace(bytes(environment), b"")
            entries[name] = (
                status.st_mode,
                hashlib.md5(content).digest(),
                exact and status.st_mtime_ns,
            )
    return entries


def processes_in(folder: Path) -> list[str]:
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if bytes(folder) + b"/" in (process / "environ").read_bytes():
                found.append((process / "comm").read_text().strip())
    return found


@dataclass
class Trial:
    """A copy of the old environment and of the cache, on a small disk of its own."""

    bench: Bench
    disk: Path

    @property
    def environment(self) -> Path:
        return self.disk / "env"

    def command(self, name: str) -> list[str]:
        choices = ["--ops", "cpu_adam", "--accelerator", "cpu"] if name == "install" else []
        consent = [] if name == "check" else ["--yes"]
        return [
            os.environ["OPWRIGHT"],
            name,
            "--python",
            str(self.environment),
            "--json",
            *choices,
            *consent,
        ]

    def finish(self, name: str) -> harness.Run:
        return harness.run(*self.command(name), variables={"OPWRIGHT_HOME": self.disk / "home"})

    def fill(self) -> None:
        with (self.disk / "filler").open("wb") as filler:
            for step in (1 << 26, 1 << 20, 1 << 12):
                with suppress(OSError):
                    while True:
                        os.posix_fallocate(filler.fileno(), os.fstat(filler.fileno()).st_size, step)

    def interrupt(self, name: str, stage: str, fault: str, delay: float) -> tuple[int, list[str]]:
        variables = {**os.environ, "OPWRIGHT_HOME": str(self.disk / "home"), "PYTHONPATH": ""}
        if stage == "Compiling":
            variables.update(CPPFLAGS="-DNOT_IN_THE_CACHE", CCACHE_DISABLE="1")
        if stage == "Downloading":
            shutil.rmtree(self.disk / "home/cache/sources")
        with subprocess.Popen(
            self.command(name),
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as job:
            assert job.stderr
            if not any(line.lstrip("=- ").startswith(stage) for line in job.stderr):
                raise SystemExit(f"The job ended before '{stage}': {job.communicate()[0]}")
            moved = f"lib/*/site-packages/.opwright/{FIRST_MOVES.get(stage)}"
            while (
                stage in FIRST_MOVES
                and job.poll() is None
                and not any(self.environment.glob(moved))
            ):
                time.sleep(0.002)
            time.sleep(delay)
            if fault == "fill":
                self.fill()
            else:
                job.send_signal(signal.SIGKILL if fault == "kill" else signal.SIGINT)
            answer = json.loads(job.communicate()[0] or "{}")
        (self.disk / "filler").unlink(missing_ok=True)
        return job.returncode, [
            each["cause"] for each in answer.get("findings", []) if each["severity"] == "error"
        ]

    def __enter__(self) -> Trial:
        self.disk.mkdir(exist_ok=True)
        harness.run("mount", "-t", "tmpfs", "-o", "size=400m", "trial", self.disk).required()
        harness.run(
            "cp", "-a", self.bench.folder / "env", self.bench.folder / "home", self.disk
        ).required()
        return self

    def __exit__(self, *_: object) -> None:
        harness.run("umount", "--lazy", self.disk)


def try_fault(bench: Bench, new: dict[str, object], fault: str, stage: str, seed: int) -> bool:
    chance = random.Random(f"{fault} {stage} {seed}")
    delay = chance.uniform(0, STAGES[stage])
    with Trial(bench, bench.folder / f"disk-{chance.getrandbits(32):08x}") as trial:
        old = listing(trial.environment, exact=True)
        name = "rollback" if stage == "Remove " else "install"
        if name == "rollback":
            trial.finish("install").required()
        status, errors = trial.interrupt(name, stage, fault, delay)
        time.sleep(0.5)
        problems = [f"{each} outlived it" for each in processes_in(trial.disk)]
        if fault == "fill" and status != 0 and "disk-full" not in errors:
            problems.append(f"a full disk was called {errors}")
        recovery = ""
        if "install-interrupted" in trial.finish("check").stdout:
            recovery = chance.choice(["rollback", "rebuild"])
            if fault == "cancel":
                problems.append("cancelling left it interrupted")
            if (recovered := trial.finish(recovery)).status != 0:
                said = " ".join((recovered.stderr[-400:] + recovered.stdout[:800]).split())
                problems.append(f"{recovery} ended with {recovered.status}: {said}")

        state = "old" if listing(trial.environment, exact=True) == old else "new"
        if state == "new":
            if differing := listing(trial.environment, exact=False).items() ^ new.items():
                problems.append(f"it is neither old nor new: {min(name for name, _ in differing)}")
            trial.finish("rollback")
            if listing(trial.environment, exact=True) != old:
                problems.append("it cannot be rolled back")
        if (
            status >= 0
            and not recovery
            and (status == 0) != ((state == "new") == (name == "install"))
        ):
            problems.append("the exit status says otherwise")
        print_row(fault, stage, seed, f"{delay:.2f}", status, recovery, state, "; ".join(problems))
        return not problems


def run(bench: Bench) -> bool:
    if "OPWRIGHT_OWN_MOUNTS" not in os.environ:
        if harness.run("unshare", "--mount", "--map-root-user", "true").status != 0:
            print("This system allows no mount namespace for the small disks.")
            raise SystemExit(SKIPPED)
        again = [
            "unshare",
            "--mount",
            "--map-root-user",
            sys.executable,
            "-Bm",
            __package__,
            *sys.argv[1:],
        ]
        return subprocess.run(again, env={**os.environ, "OPWRIGHT_OWN_MOUNTS": "1"}).returncode == 0

    # An older DeepSpeed from pip, one requirement too old and two missing.
    python = bench.layer("env")
    packages = [
        name for name in harness.REQUIREMENTS.split() if name not in ("hjson", "einops", "pydantic")
    ]
    harness.pip_install(python, *packages, "pydantic<2")
    harness.pip_install(python, "--no-deps", "--no-build-isolation", f"deepspeed=={OLD_RELEASE}")
    bench.opwright(
        "build",
        "--python",
        python,
        "--ops",
        "cpu_adam",
        "--accelerator",
        "cpu",
        "--out",
        bench.folder / "out",
        "--yes",
    ).required()
    with Trial(bench, bench.folder / "disk") as trial:
        trial.finish("install").required()
        new = listing(trial.environment, exact=False)

    cases = [
        (fault, stage, seed)
        for seed, stage, fault in itertools.product(SEEDS, STAGES, FAULTS)
        if bench.wants(
            f"{fault} {stage} {seed}" + " quick" * (seed == 1 and (fault, stage) in QUICK)
        )
    ]
    print_heading("Fault", "Stage", "Seed", "After, s", "Status", "Recovery", "Ends as", "Problems")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda case: try_fault(bench, new, *case), cases))
    print(f"\n{sum(results)} of {len(results)} runs passed.")
    return bool(results) and all(results)
