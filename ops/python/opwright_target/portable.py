"""Downloads the portable compiler, unpacks it, and builds its C++ library where none is shipped."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from .disk import means_no_room
from .index import CHANGED_INTERNALS, Index, download_with_command, downloading
from .protocol import Message, TaskError, phrase

# A try that brings no more bytes ends the download, so this only bounds a server that drips.
MOST_TRIES = 20


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def download_in_parts(request: Message, wheel: Path) -> None:
    pin = request["system"]
    index = Index()
    with index.files_of(request["project"]) as candidates:
        links = [found.link for found in candidates if found.link.filename == pin["file"]]
        if not links:
            raise TaskError("index-unreachable", phrase("it does not list %1", pin["file"]))
        for tries_left in reversed(range(MOST_TRIES)):
            before = size_of(wheel)
            try:
                index.save(links[0], wheel, pin["bytes"])
                return
            except Exception as error:
                if size_of(wheel) <= before or means_no_room(error) or not tries_left:
                    raise


def download(request: Message, wheel: Path) -> None:
    """What has arrived stays in `wheel` for the next run, unless it is wrong."""
    pin = request["system"]
    if size_of(wheel) < pin["bytes"]:
        with downloading(wheel):
            try:
                download_in_parts(request, wheel)
            except CHANGED_INTERNALS:
                wheel.unlink(missing_ok=True)
                wanted = f"{request['project']}=={request['release']}"
                download_with_command(wheel.parent, "--only-binary", ":all:", wanted)
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != pin["sha256"]:
        wheel.unlink()
        raise TaskError("download-damaged", wheel.name)


def unpack(wheel: Path, folder: Path, system: Message, with_sources: bool) -> None:
    """Most of its 19,000 files are the C libraries of other systems."""
    parts = system["headers"] + (system["librarySources"] if with_sources else [])
    wanted = tuple(f"ziglang/lib/{part}/" for part in parts)
    unwanted = "ziglang/lib/libc/" if with_sources else "ziglang/lib/"
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.startswith(wanted) or not name.startswith(unwanted):
                archive.extract(name, folder)
    for program in folder.glob("ziglang/zig*"):
        program.chmod(0o755)


def build_runtime(zig: Path, target: str, destination: Path) -> None:
    """Keeps what `zig c++` builds on its first use and then links, numbered in the link's order."""
    with tempfile.TemporaryDirectory(dir=destination.parent) as work:
        Path(work, "empty.cpp").touch()
        variables = {name: each for name, each in os.environ.items() if not name.startswith("ZIG_")}
        # Relative, so that the printed command has no path with a space in it.
        variables.update(
            ZIG_VERBOSE_LINK="1", ZIG_GLOBAL_CACHE_DIR="made", ZIG_LOCAL_CACHE_DIR="made"
        )
        command = [str(zig), "c++", "-target", target, "-mcpu=baseline", "-O2", "-s", "-shared"]
        built = subprocess.run(
            [*command, "empty.cpp", "-o", "empty.so"],
            cwd=work,
            env=variables,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if built.returncode:
            print(built.stderr)
            raise SystemExit(built.returncode)
        link = next(line for line in built.stderr.splitlines() if "empty.so" in line)
        inputs = [Path(work, word) for word in link.split() if word.startswith("made")]
        kept = Path(work, "kept")
        kept.mkdir()
        for number, path in enumerate(each for each in inputs if each.stem != "empty"):
            shutil.copyfile(path, kept / f"{number:02}-{path.name}")
        kept.rename(destination)


def run(request: Message) -> None:
    system, folder = request["system"], Path(request["folder"])
    wheel = Path(request["downloads"], system["file"])
    shipped = Path(request["shipped_runtime"])
    try:
        download(request, wheel)
        unpack(wheel, folder, system, with_sources=not shipped.is_dir())
        if shipped.is_dir():
            shutil.copytree(shipped, folder / "runtime", copy_function=shutil.copyfile)
        else:
            print("Building its C++ library, once. This takes a few minutes on 2 cores.")
            build_runtime(Path(request["program"]), system["target"], folder / "runtime")
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", str(folder)) from None
        raise
