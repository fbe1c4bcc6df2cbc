"""The user's package index, reached with all the settings that their pip has."""

from __future__ import annotations

import re
import runpy
import shutil
import sys
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Callable, Iterator
from urllib.parse import unquote, urlsplit

from .bundled_pip import make_pip_importable
from .disk import means_no_room
from .protocol import TaskError, phrase

# pip promises nothing about its internals. After one of these, its command is used instead.
CHANGED_INTERNALS = (ImportError, AttributeError, TypeError)
NOTHING_LEFT = 416


class StatusError(TaskError):
    def __init__(self, response: Any) -> None:
        self.status: int = response.status_code
        super().__init__("index-unreachable", phrase("HTTP status %1", self.status))
        asked = response.headers.get("Retry-After", "")
        self.wait = int(asked) if asked.isdigit() else 1


def without_login(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


@lru_cache
def tags_of(python: tuple[int, ...]) -> set[Any]:
    from pip._internal.utils.compatibility_tags import get_supported

    return set(get_supported(version=f"{python[0]}{python[1]}"))


class Index:
    def __init__(self) -> None:
        from pip._internal.commands import create_command

        # Mirrors' guides put settings under [install], where `pip download` does not look.
        self.command: Any = create_command("install")
        self.options, _ = self.command.parse_args([])
        # Whatever pip is told about wheels and sources, the caller knows which one it needs.
        self.options.format_control.only_binary.clear()
        self.options.format_control.no_binary.clear()

    @contextmanager
    def files_of(self, project: str) -> Iterator[list[Any]]:
        """Those that suit this Python. They can be fetched until the block ends."""
        with self.command.main_context():
            self.session = self.command.get_default_session(self.options)
            finder = self.command._build_package_finder(options=self.options, session=self.session)
            yield finder.find_all_candidates(project)

    def open_session(self, places: list[str]) -> Any:
        """One that also knows the logins in the addresses of these places, and of pip's own."""
        session = self.command._build_session(self.options)
        options = self.options
        for place in [options.index_url, *options.extra_index_urls, *options.find_links, *places]:
            parts = urlsplit(place)
            if parts.username:
                login = unquote(parts.username), unquote(parts.password or "")
                session.auth.passwords[parts.netloc.rpartition("@")[2]] = login
        # pip passes over plain HTTP unless it is told to trust the host. The user has named these.
        for parts in map(urlsplit, places):
            if parts.scheme == "http":
                session.pip_trusted_origins.append((parts.hostname, parts.port))
        return session

    def keep_to(self, index: str, links: str) -> None:
        """In place of the user's own. Either may be empty."""
        options = self.options
        options.no_index = "://" not in index
        options.index_url, options.extra_index_urls = index, []
        options.find_links = [links] if links else []

    def candidates(self, session: Any, project: str, python: tuple[int, ...]) -> list[Any]:
        """Those for a Python of that version, which need not be this one."""
        from pip._internal.models.target_python import TargetPython

        finder = self.command._build_package_finder(
            options=self.options,
            session=session,
            target_python=TargetPython(py_version_info=python),
        )
        return list(finder.find_all_candidates(project))

    @staticmethod
    def suits(file_name: str, project: str, python: tuple[int, ...]) -> bool:
        """Whether that is the name of a wheel of the project, for that Python on this system."""
        from pip._internal.exceptions import InvalidWheelFilename
        from pip._internal.models.wheel import Wheel

        try:
            wheel = Wheel(file_name)
        except InvalidWheelFilename:
            return False
        is_project = re.sub(r"[-_.]+", "-", wheel.name).lower() == project
        return is_project and wheel.supported(tags_of(python))

    def keep_to_first_with(self, project: str) -> None:
        """As uv does: only an index that says it has no such project gives way to the next."""
        options = self.options
        indexes = [] if options.no_index else [options.index_url, *options.extra_index_urls]
        if len(set(indexes)) < 2:
            return
        session = self.command._build_session(options)
        for address in indexes[:-1]:
            try:
                page = address.rstrip("/") + f"/{project}/"
                if session.get(page + "index.html" * page.startswith("file:")).status_code != 404:
                    break
            except OSError:
                break
        else:
            address = indexes[-1]
        options.index_url, options.extra_index_urls = address, []

    def save(
        self,
        link: Any,
        destination: Path,
        most_bytes: int,
        report: Callable[[int, int], None] | None = None,
    ) -> None:
        """Goes on from the end of `destination` where the server can. Stops past `most_bytes`."""
        if link.is_file:
            shutil.copyfile(link.file_path, destination)
            return
        # Without "identity", some mirrors unzip the archive on the way and change its hash.
        headers = {"Accept-Encoding": "identity"}
        if destination.exists() and destination.stat().st_size:
            headers["Range"] = f"bytes={destination.stat().st_size}-"
            headers["Cache-Control"] = "no-cache"
        response = self.session.get(link.url_without_fragment, headers=headers, stream=True)
        if response.status_code == NOTHING_LEFT:
            return
        if response.status_code not in (200, 206):
            raise StatusError(response)
        with destination.open("ab" if response.status_code == 206 else "wb") as file:
            length = response.headers.get("Content-Length", "")
            total = file.tell() + int(length) if length.isdigit() else 0
            # An old pip takes a connection that is cut for the end of the file.
            response.raw.enforce_content_length = True
            for chunk in response.raw.stream(1 << 16, decode_content=False):
                file.write(chunk)
                if report:
                    report(file.tell(), total)
                if file.tell() > most_bytes:
                    return


def download_with_command(folder: Path, *arguments: str) -> None:
    sys.argv = ["pip", "download", "--no-deps", "--dest", str(folder), *arguments]
    try:
        runpy.run_module("pip", run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise TaskError("index-unreachable", phrase("pip download failed")) from None


@contextmanager
def downloading(destination: Path) -> Iterator[None]:
    """Makes pip importable, and turns what a download can raise into a TaskError."""
    if not make_pip_importable():
        raise TaskError("pip-missing", sys.executable)
    try:
        yield
    except TaskError:
        raise
    except Exception as error:
        if means_no_room(error):
            raise TaskError("disk-full", str(destination)) from None
        # The type alone: the text of a network error can hold the index's password.
        raise TaskError("index-unreachable", type(error).__name__) from None
