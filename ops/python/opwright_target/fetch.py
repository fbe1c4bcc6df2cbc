"""Downloads a package's source distribution from wherever this user's pip would.

The request has the checksums of the copies that are `cached`, and in `origins` the one that each
set of index settings gave last. The answer is the checksum of the right copy.
"""

from __future__ import annotations

import hashlib
import runpy
import shutil
import sys
from pathlib import Path
from typing import Any

from . import protocol
from .bundled_pip import make_pip_importable
from .disk import means_no_room
from .protocol import Message, TaskError, phrase

MOST_BYTES = 256 << 20
OFFLINE_SECONDS = 10


def save(session: Any, link: Any, destination: Path) -> None:
    if link.is_file:
        shutil.copyfile(link.file_path, destination)
    else:
        # Without "identity", some mirrors unzip the archive on the way and change its hash.
        headers = {"Accept-Encoding": "identity"}
        response = session.get(link.url_without_fragment, headers=headers, stream=True)
        if response.status_code != 200:
            raise TaskError("index-unreachable", phrase("HTTP status %1", response.status_code))
        with destination.open("wb") as file:
            for chunk in response.raw.stream(1 << 16, decode_content=False):
                file.write(chunk)
                if file.tell() > MOST_BYTES:
                    raise TaskError("download-damaged", link.filename)
    if link.hash and hashlib.new(link.hash_name, destination.read_bytes()).hexdigest() != link.hash:
        raise TaskError("download-damaged", link.filename)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fetch_with_finder(request: Message, destination: Path) -> Message:
    """Unlike `pip download`, this never runs setup.py, which needs torch and takes seconds."""
    from pip._internal.commands import create_command

    command: Any = create_command("download")
    options, _ = command.parse_args([])
    settings = [options.no_index, options.index_url, options.extra_index_urls, options.find_links]
    origin = checksum(repr(settings).encode())
    last = request["origins"].get(origin)
    if last in request["cached"]:
        # Offline, the copy that these settings gave before will do, so the wait is kept short.
        options.retries, options.timeout = 0, min(options.timeout, OFFLINE_SECONDS)
    with command.main_context():
        session = command.get_default_session(options)
        finder = command._build_package_finder(options=options, session=session)
        candidates = finder.find_all_candidates(request["package"])
        if not candidates and last in request["cached"]:
            return {"origin": origin, "sha256": last}
        if not candidates:
            raise TaskError("index-unreachable", phrase("it gave no list of releases"))
        sources = [found for found in candidates if not found.link.is_wheel]
        links = [found.link for found in sources if str(found.version) == request["release"]]
        if not links:
            newest = max((found.version for found in sources), default="none")
            raise TaskError("release-not-found", str(newest))
        if links[0].hash in request["cached"]:
            return {"origin": origin, "sha256": links[0].hash}
        save(session, links[0], destination)
    return {"origin": origin, "sha256": checksum(destination.read_bytes())}


def fetch_with_command(package: str, version: str, destination: Path) -> None:
    sys.argv = ["pip", "download", "--no-deps", "--no-build-isolation", "--no-binary", package]
    sys.argv += ["--dest", str(destination.parent), f"{package}=={version}"]
    try:
        runpy.run_module("pip", run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise TaskError("index-unreachable", phrase("pip download failed")) from None
    next(destination.parent.glob(f"{package}-*.tar.gz")).replace(destination)


def run(request: Message) -> None:
    if not make_pip_importable():
        raise TaskError("pip-missing", sys.executable)
    version, destination = request["release"], Path(request["destination"])
    try:
        answer = fetch_with_finder(request, destination)
    except (ImportError, AttributeError, TypeError):
        # pip promises nothing about its internals.
        fetch_with_command(request["package"], version, destination)
        answer = {"sha256": checksum(destination.read_bytes())}
    except TaskError:
        raise
    except Exception as error:
        if means_no_room(error):
            raise TaskError("disk-full", str(destination)) from None
        # The type alone: the text of a network error can hold the index's password.
        raise TaskError("index-unreachable", type(error).__name__) from None
    protocol.send(**answer)
