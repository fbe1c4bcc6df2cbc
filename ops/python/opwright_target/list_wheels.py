"""Asks several places at once which wheels of a package they have for this Python and system.

A place is a page of `links`, an `index`, GitHub's `releases`, or the user's `own` folder or
address, which can be a page or an index. An empty place stands for the user's indexes.
"""

from __future__ import annotations

import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from . import protocol
from .index import Index, downloading, without_login
from .protocol import Message, Phrase, phrase
from .refusals import noted

SILENT_SECONDS = 4
FOLDER_LIST = "opwright-wheels.json"
RATE_LIMITS = (403, 429)


class Place:
    def __init__(self, question: Message, request: Message) -> None:
        self.question = question
        self.package: str = request["package"]
        self.first_index_wins: bool = request["first_index_wins"]
        self.python = tuple(request["python"])
        self.index = Index()
        self.index.options.retries = 0
        self.index.options.timeout = min(self.index.options.timeout, SILENT_SECONDS)
        self.session = self.index.open_session(list(filter(None, [question.get("own")])))
        self.problems: list[Phrase] = []
        self.noted_request = noted(self.session.request, self.problems)
        self.session.request = self.watched_request
        self.silent_hosts: set[str] = set()
        self.was_served = False
        self.wheels: dict[str, Message] = {}
        self.sources: list[str] = []
        self.answer: Message = {"problem": phrase("it did not answer in time").message}

    def watched_request(self, method: str, url: str, *rest: Any, **options: Any) -> Any:
        """A host that has not answered once is not waited for again."""
        from pip._vendor.requests.exceptions import ConnectionError as Unreachable

        host = urlsplit(url).netloc
        if host in self.silent_hosts:
            raise Unreachable
        try:
            response = self.noted_request(method, url, *rest, **options)
        except Exception:
            self.silent_hosts.add(host)
            raise Unreachable from None
        self.was_served |= response.ok
        if response.status_code in RATE_LIMITS and self.question.get("releases"):
            self.problems[-1] = phrase("it has had too many requests from this address")
        return response

    def add(self, address: str, hashed: str = "", size: int = 0) -> None:
        name = unquote(urlsplit(address).path.rpartition("/")[2])
        known = self.wheels.setdefault(name, {"name": name, "address": without_login(address)})
        known["hash"] = known.get("hash") or hashed
        known["bytes"] = known.get("bytes") or size

    def add_if_it_suits(self, address: str, hashed: str, size: int) -> None:
        name = unquote(urlsplit(address).path.rpartition("/")[2])
        if name.endswith(".whl") and self.index.suits(name, self.package, self.python):
            self.add(address, hashed, size)

    def read_pages(self) -> None:
        for found in self.index.candidates(self.session, self.package, self.python):
            link = found.link
            if link.is_yanked:
                continue
            if link.is_wheel:
                hashed = f"{link.hash_name}={link.hash}" if link.hash else ""
                self.add(link.url_without_fragment, hashed)
            elif not found.version.is_prerelease:
                self.sources.append(str(found.version))

    def json_at(self, address: str) -> Any:
        try:
            response = self.session.get(address)
            return response.json() if response.ok else None
        except (OSError, ValueError):
            return None

    def read_folder_list(self, place: str) -> None:
        """Many static servers do not list a folder, so Opwright leaves a list in it."""
        address = place.rstrip("/") + "/" + FOLDER_LIST
        listed = self.json_at(address)
        for file in listed.get("files", []) if isinstance(listed, dict) else []:
            hashed = "sha256=" + file["hashes"]["sha256"]
            self.add_if_it_suits(urljoin(address, file["url"]), hashed, file["size"])

    def read_releases(self, address: str) -> None:
        tagged = [self.json_at(f"{address}/tags/{tag}") for tag in self.question["tags"]]
        for release in filter(None, tagged or self.json_at(address) or []):
            for file in release["assets"]:
                hashed = (file.get("digest") or "").replace(":", "=")
                self.add_if_it_suits(file["browser_download_url"], hashed, file["size"])
        # GitHub counts the requests for its lists, but not those for a file whose name is known.
        for guess in self.question["files"] if self.problems else []:
            size = size_at(self.session, guess)
            if size is not None:
                self.add(guess, size=size)

    def read(self) -> None:
        question = self.question
        own = question.get("own", "")
        if question.get("releases"):
            self.read_releases(question["releases"])
            return
        if question:
            self.index.keep_to(own or question["index"], own or question["links"])
        elif self.first_index_wins:
            self.index.keep_to_first_with(self.package)
        self.read_pages()
        if "://" in own:
            self.read_folder_list(own)

    def ask(self) -> None:
        try:
            self.read()
        except Exception as error:
            self.problems.append(phrase("its answer could not be read: %1", type(error).__name__))
            self.was_served = False
        answer: Message = {"wheels": list(self.wheels.values()), "sources": self.sources}
        # A static server may refuse to list a folder, and still serve the list that is in it.
        if self.problems and not self.wheels and not self.was_served:
            answer["problem"] = self.problems[0].message
        self.answer = answer


def size_at(session: Any, address: str) -> int | None:
    """None if there is no such file, and 0 if the server does not say."""
    try:
        response = session.head(address, allow_redirects=True)
        return int(response.headers.get("Content-Length", 0)) if response.ok else None
    except (OSError, ValueError):
        return None


def run(request: Message) -> None:
    with downloading(Path.cwd()):
        places = [Place(question, request) for question in request["places"]]
        if request.get("size_of"):
            protocol.send(bytes=size_at(places[0].session, request["size_of"]) or 0)
            return
    # Looking up a host's name has no timeout, so a thread that hangs is left behind.
    threads = [threading.Thread(target=place.ask, daemon=True) for place in places]
    for thread in threads:
        thread.start()
    end = time.monotonic() + request["seconds"]
    for thread in threads:
        thread.join(max(0, end - time.monotonic()))
    protocol.send(places=[place.answer for place in places])
