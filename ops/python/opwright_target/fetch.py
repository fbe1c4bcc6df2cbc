"""Downloads a package's source distribution from wherever this user's pip would.

The request has the checksums of the copies that are `cached`, and in `origins` the one that each
set of index settings gave last. Where the project has `hashes` for the release, only a file with
one of them will do. The answer is the checksum of the right copy.
"""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

from . import protocol
from .index import CHANGED_INTERNALS, Index, download_with_command, downloading
from .protocol import Message, TaskError, phrase
from .refusals import noting_refusals

MOST_BYTES = 256 << 20
OFFLINE_SECONDS = 10


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def newest_among(sources: list[Any], limits: str) -> str:
    from pip._vendor.packaging.specifiers import SpecifierSet

    current = [
        found.version
        for found in sources
        if not found.version.is_prerelease
        and not found.link.is_yanked
        and str(found.version) in SpecifierSet(limits)
    ]
    return str(max(current, default="none"))


def is_release(version: Any, release: str) -> bool:
    """1.5 names 1.5.0 too."""
    try:
        return bool(version == type(version)(release))
    except ValueError:
        return False


def download(index: Index, link: Any, destination: Path) -> str:
    destination.unlink(missing_ok=True)
    index.save(link, destination, MOST_BYTES)
    content = destination.read_bytes()
    if len(content) > MOST_BYTES or (
        link.hash and hashlib.new(link.hash_name, content).hexdigest() != link.hash
    ):
        raise TaskError("download-damaged", link.filename)
    return checksum(content)


def fetch_with_finder(request: Message, destination: Path) -> Message:
    """Unlike `pip download`, this never runs setup.py, which needs torch and takes seconds."""
    index = Index()
    options = index.options
    settings = [options.no_index, options.index_url, options.extra_index_urls, options.find_links]
    origin = checksum(repr(settings).encode())
    last = None if request["hashes"] else request["origins"].get(origin)
    if last in request["cached"]:
        # Offline, the copy that these settings gave before will do, so the wait is kept short.
        options.retries, options.timeout = 0, min(options.timeout, OFFLINE_SECONDS)
    if request["first_index_wins"]:
        index.keep_to_first_with(request["package"])
    with noting_refusals() as refusals, index.files_of(request["package"]) as candidates:
        if not candidates and last in request["cached"]:
            return {"origin": origin, "sha256": last}
        if not (candidates or refusals or options.no_index or request["is_known"]):
            raise TaskError("release-not-found/name", "")
        if not candidates:
            unknown = phrase("it has no package of that name, or did not answer")
            raise TaskError("index-unreachable", refusals[0] if refusals else unknown)
        sources = [found for found in candidates if found.link.filename.endswith(".tar.gz")]
        release = request["release"] or newest_among(sources, request["limits"])
        links = [found.link for found in sources if is_release(found.version, release)]
        if not links:
            raise TaskError("release-not-found", newest_among(sources, ""))
        newest = "" if request["release"] else newest_among(candidates, request["limits"])
        for link in sorted(links, key=lambda each: each.is_yanked):
            is_cached = link.hash in request["cached"]
            given = link.hash if is_cached else download(index, link, destination)
            if not request["hashes"] or given in request["hashes"]:
                page = str(link.comes_from or link.url_without_fragment)
                named = next(str(found.version) for found in sources if found.link is link)
                return {
                    "origin": origin,
                    "sha256": given,
                    "release": named,
                    "page": page,
                    "yanked": link.yanked_reason,
                    "newer": "" if newest == release else newest,
                }
    raise TaskError("source-not-as-locked", given)


def fetch_with_command(package: str, release: str, destination: Path) -> Message:
    options = ("--no-build-isolation", "--only-binary", ":none:", "--no-binary", package)
    download_with_command(destination.parent, *options, f"{package}=={release}")
    next(destination.parent.glob("*-*.tar.gz")).replace(destination)
    return {"sha256": checksum(destination.read_bytes())}


def run(request: Message) -> None:
    destination = Path(request["destination"])
    with downloading(destination):
        try:
            answer = fetch_with_finder(request, destination)
        except CHANGED_INTERNALS:
            # pip's command runs setup.py, before any hash is compared or consent is given.
            if not request["is_known"] or request["hashes"]:
                raise
            answer = fetch_with_command(request["package"], request["release"], destination)
    protocol.send(**answer)
