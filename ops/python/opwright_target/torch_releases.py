"""Asks the user's index which releases of torch after a given one have a wheel for this Python."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from . import protocol
from .index import Index, downloading
from .protocol import Message

MOST_RELEASES = 3
PATIENCE_SECONDS = 15
METADATA_FILE = r"[^/]+\.dist-info/METADATA"
NAMES_CUDA = r"(?m)^Requires-Dist: *(?:cuda-toolkit|nvidia-cuda-runtime)[^=;\n]*== *(\d+\.\d+)"


def requirements_of(link: Any, session: Any) -> str:
    """Empty if the index gives them only with the whole wheel."""
    try:
        answer = session.get(link.url_without_fragment + ".metadata")
        if answer.ok:
            return str(answer.text)
        from pip._internal.network.lazy_wheel import LazyZipOverHTTP

        # pip's own reader would fetch each of torch's licence files too, in hundreds of requests.
        remote: Any = LazyZipOverHTTP(link.url_without_fragment, session)
        with remote, ZipFile(remote) as wheel:
            name = next(each for each in wheel.namelist() if re.fullmatch(METADATA_FILE, each))
            return wheel.read(name).decode()
    except Exception:  # Servers and pip's releases fail at this in many ways.
        return ""


def run(request: Message) -> None:
    with downloading(Path()):
        index = Index()
        index.options.retries = 0
        index.options.timeout = min(index.options.timeout, PATIENCE_SECONDS)
        with index.files_of("torch") as candidates:
            newest = {
                each.version.release[:2]: each
                for each in sorted(candidates, key=lambda each: each.version)
                if each.link.is_wheel
                and not (each.version.is_prerelease or each.version.local or each.link.is_yanked)
                and list(each.version.release[:2]) > request["after"]
            }
            releases = []
            for each in [*newest.values()][::-1][:MOST_RELEASES]:
                cuda = re.search(NAMES_CUDA, requirements_of(each.link, index.session))
                releases.append({"version": str(each.version), "cuda": cuda[1] if cuda else ""})
    protocol.send(releases=releases)
