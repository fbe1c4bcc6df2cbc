"""setup of a project with one extension, and with few or many plain dependencies."""

from __future__ import annotations

import os
import shutil
import statistics
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from . import harness
from .harness import REPOSITORY, Bench, print_heading, print_row, site_packages

DEPENDENCY_COUNTS = (30, 300, 3000)
REPEATS = 5
BUILD_TOOLS = ("ninja", "packaging", "setuptools", "wheel")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class IndexServer(ThreadingHTTPServer):
    # uv opens 50 connections at once, and each one that is dropped would cost it a second.
    request_queue_size = 256


def publish(index: Path, name: str, version: str, files: dict[str, str]) -> None:
    info = f"{name}-{version}.dist-info"
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    (index / name).mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(index / name / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def serve_index(bench: Bench, names: list[str]) -> str:
    """The wheel of torch only leads to the real torch, so that no download is timed."""
    index = bench.folder / "index"
    for name in names:
        publish(index, name, "1.0", {f"{name}.py": ""})
    real = site_packages(bench.python)
    version = next(real.glob("torch-*.dist-info")).stem.partition("-")[2]
    publish(index, "torch", version, {"real_torch.pth": str(real)})
    for name in BUILD_TOOLS:
        options = ["--no-deps", "--dest", str(index / name)]
        harness.run(bench.python, "-m", "pip", "download", *options, name).required()
    server = IndexServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(index)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def write_project(folder: Path, file: str, names: list[str], index: str, minor: str) -> None:
    shutil.copytree(REPOSITORY / "tests/data/extension", folder / "twice")
    (folder / ".python-version").write_text(minor)
    # The setuptools beside the real torch may have been patched for another Python.
    names = ["torch", "setuptools", *names]
    if file == "requirements.txt":
        lines = [f"--index-url {index}", "./twice", *names]
        (folder / file).write_text("\n".join(lines))
        return
    (folder / "pyproject.toml").write_text(
        f"[project]\nname = 'paper'\nversion = '1'\nrequires-python = '=={minor}.*'\n"
        f"dependencies = {['twice', *names]}\n"
        "[tool.uv.sources]\ntwice = { path = 'twice' }\n"
        "[[tool.uv.dependency-metadata]]\nname = 'twice'\nversion = '1.0'\n"
        f"[[tool.uv.index]]\nurl = '{index}'\ndefault = true\n"
    )
    harness.run("uv", "lock", "--no-cache", "--project", folder).required()


def time_project(folder: Path) -> list[str]:
    variables = {"UV_CACHE_DIR": f"{folder}-uv", "OPWRIGHT_HOME": f"{folder}-home"}

    def seconds(command: str, *words: str) -> float:
        start = [os.environ["OPWRIGHT"], command, "--project", folder]
        return harness.run(*start, *words, variables=variables).required().seconds

    def usual(command: str, *words: str) -> float:
        return statistics.median(seconds(command, *words) for _ in range(REPEATS))

    choices = ["--accelerator", "cpu"]
    times = [
        seconds("setup", "--dry-run", *choices),
        seconds("setup", "--yes", *choices),
        seconds("setup"),
        usual("setup"),
        usual("run", "--", "true"),
    ]
    seconds("verify", "--package", "twice")
    return [f"{each:.2f}" for each in times]


def run(bench: Bench) -> bool:
    names = [f"plain{number}" for number in range(max(DEPENDENCY_COUNTS))]
    index = serve_index(bench, names)
    script = "import sysconfig; print(sysconfig.get_python_version())"
    minor = harness.run(bench.python, "-c", script).required().stdout.strip()
    print_heading(
        "Declared in",
        "Plain packages",
        "Dry run, s",
        "Setup, s",
        "Second setup, s",
        "Later ones, s",
        "`run -- true`, s",
    )
    for file in ("requirements.txt", "uv.lock"):
        for count in DEPENDENCY_COUNTS:
            if bench.wants(f"{file} {count}"):
                folder = bench.folder / f"{Path(file).stem}-{count}"
                write_project(folder, file, names[:count], index, minor)
                print_row(f"`{file}`", count, *time_project(folder))
    return True
