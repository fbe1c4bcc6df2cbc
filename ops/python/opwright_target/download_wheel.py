"""Downloads a wheel with the proxy, certificates and logins that this user's pip has.

It goes on from the end of `destination`, and from wherever a connection is cut. Its messages say
how many bytes have arrived.
"""

from __future__ import annotations

import hashlib
import time
import zipfile
from pathlib import Path

from . import protocol
from .disk import means_no_room
from .index import Index, StatusError, downloading
from .protocol import Message, TaskError, phrase
from .refusals import reason_for

MOST_BYTES = 4 << 30
SILENT_SECONDS = 15
FRUITLESS_TRIES = 2
PASSING_STATUSES = (429, 500, 502, 503, 504)
LONGEST_WAIT = 10


class Download:
    def __init__(self, request: Message) -> None:
        from pip._internal.models.link import Link

        self.index = Index()
        options = self.index.options
        # pip's cache would keep a second copy.
        options.retries, options.cache_dir = 0, None
        options.timeout = min(options.timeout, SILENT_SECONDS)
        self.index.session = self.index.open_session(request["places"])
        self.link = Link(request["address"])
        self.hash_name, _, self.digest = request["hash"].partition("=")
        self.file = Path(request["destination"])
        self.reported = 0.0

    def size(self) -> int:
        return self.file.stat().st_size if self.file.exists() else 0

    def report(self, arrived: int, total: int) -> None:
        if arrived == total or time.monotonic() - self.reported > 0.2:
            self.reported = time.monotonic()
            protocol.send(bytes=arrived, total=total)

    def fetch(self) -> None:
        furthest, fruitless = self.size(), 0
        while True:
            try:
                self.index.save(self.link, self.file, MOST_BYTES, self.report)
                return
            except Exception as error:
                fruitless = 0 if self.size() > furthest else fruitless + 1
                furthest = max(furthest, self.size())
                if means_no_room(error):
                    raise
                if not isinstance(error, StatusError):
                    if fruitless >= FRUITLESS_TRIES:
                        raise TaskError("index-unreachable", reason_for(error)) from None
                    continue
                may_pass = error.status in PASSING_STATUSES and error.wait <= LONGEST_WAIT
                if not may_pass or fruitless >= FRUITLESS_TRIES:
                    raise
                time.sleep(error.wait)

    def has_published_hash(self) -> bool:
        if not self.digest:
            return True
        hashed = hashlib.new(self.hash_name)
        with self.file.open("rb") as file:
            while chunk := file.read(1 << 20):
                hashed.update(chunk)
        return bool(hashed.hexdigest() == self.digest.lower())

    def run(self) -> None:
        # What an earlier run has left may be the beginning of another file.
        for _ in range(2 if self.size() else 1):
            self.fetch()
            # A proxy can answer with a page for signing in, which must not stay in the cache.
            if self.size() > MOST_BYTES or not zipfile.is_zipfile(self.file):
                problem = phrase("what arrived is no wheel")
            elif not self.has_published_hash():
                problem = phrase("it does not have the hash that is published")
            else:
                return
            self.file.unlink()
        raise TaskError("download-damaged", problem)


def run(request: Message) -> None:
    with downloading(Path(request["destination"])):
        Download(request).run()
    protocol.send(done=True)
