"""Asks the user's index which of some requirements pip would have to build from source."""

from __future__ import annotations

from pathlib import Path

from . import protocol
from .fetch import OFFLINE_SECONDS
from .index import Index, downloading
from .protocol import Message
from .requirements import requirement_type


def release_without_wheel(index: Index, line: str) -> str:
    wanted = requirement_type()(line)
    with index.files_of(wanted.name) as files:
        allowed = set(wanted.specifier.filter(str(each.version) for each in files))
        usable = [
            each for each in files if str(each.version) in allowed and not each.link.is_yanked
        ]
    best = max(usable, key=lambda each: (each.version, each.link.is_wheel), default=None)
    return str(best.version) if best and not best.link.is_wheel else ""


def run(request: Message) -> None:
    releases = []
    with downloading(Path.cwd()):
        for line in request["lines"]:
            index = Index()
            # The install asks again with more patience, and says what is wrong.
            index.options.retries = 0
            index.options.timeout = min(index.options.timeout, OFFLINE_SECONDS)
            releases.append(release_without_wheel(index, line))
    protocol.send(releases=releases)
