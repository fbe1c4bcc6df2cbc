"""Reads a package's archive or checkout and, if asked, makes a private copy of it.

Archives are read here because KTar cuts the long paths in a source distribution.
"""

from __future__ import annotations

import os
import posixpath
import re
import shutil
import sys
import tarfile
from pathlib import Path, PurePosixPath
from typing import Any

from . import protocol
from .checkout import KEEPS_LINKS, CheckoutCopy
from .disk import means_no_room
from .protocol import Message, TaskError, phrase

MOST_BYTES = 2 << 30
MOST_ENTRIES = 100_000


def unreadable(detail: str) -> TaskError:
    return TaskError("source-unreadable", detail)


def leaves_archive(link: str, target: str) -> bool:
    # After a name, which may itself be a link, ".." can lead anywhere.
    turns_back = PurePosixPath(target) != PurePosixPath(posixpath.normpath(target))
    path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target))
    return turns_back or path.split("/")[0] in ("", ".", "..")


def checked_members(archive: tarfile.TarFile) -> dict[str, tarfile.TarInfo]:
    """The members by their path below the archive's top folder."""
    members = {}
    size = 0
    for count, member in enumerate(archive):
        size += abs(member.size)  # A header can claim less than nothing.
        require_within_limits(size, count + 1)
        parts = PurePosixPath(member.name).parts
        # On Windows these lead to another folder or drive.
        is_odd = sys.platform == "win32" and re.search(r"[\\:]", member.name)
        escapes = member.name.startswith("/") or ".." in parts or is_odd
        if escapes or member.isdev() or member.islnk():
            raise unreadable(
                phrase("its entry %1 is not a plain file inside the archive", member.name)
            )
        name = "/".join(parts[1:])
        if member.issym() and leaves_archive(name, member.linkname):
            raise unreadable(phrase("its link %1 points outside the archive", member.name))
        if name:
            members[name] = member
    links = {PurePosixPath(name) for name, member in members.items() if member.issym()}
    for name in members:
        if links and not links.isdisjoint(PurePosixPath(name).parents):
            raise unreadable(phrase("its entry %1 lies behind a link", name))
    return members


def read_archive(path: Path, destination: Path | None, layout: Any) -> bytes:
    with tarfile.open(path) as archive:
        members = checked_members(archive)
        # tarfile takes a cut-off stream for its end; reading on makes gzip check its sum.
        while archive.fileobj and archive.fileobj.read(1 << 20):
            if archive.fileobj.tell() > 2 * MOST_BYTES:
                raise unreadable(phrase("it goes on long after its last entry"))
        for name in layout.REQUIRED_FILES:
            if name not in members or not members[name].isfile():
                raise unreadable(phrase("it has no %1", name))
        version_file = layout.VERSION_FILE and archive.extractfile(members[layout.VERSION_FILE])
        version = version_file.read(100) if version_file else b""
        if destination:
            for name, member in members.items():
                if ".git" not in layout.LEFTOVERS or ".git" not in name.split("/"):
                    extract(archive, member, destination / name)
        return version


def extract(archive: tarfile.TarFile, member: tarfile.TarInfo, target: Path) -> None:
    if member.isdir():
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if member.issym():
        if KEEPS_LINKS:
            target.symlink_to(member.linkname)
    elif content := archive.extractfile(member):
        with target.open("wb") as file:
            shutil.copyfileobj(content, file)
        target.chmod(0o755 if member.mode & 0o100 else 0o644)


def require_within_limits(size: int, entries: int) -> None:
    if size > MOST_BYTES or entries > MOST_ENTRIES:
        raise unreadable(
            phrase("it has more than %1 GiB or %2 entries", MOST_BYTES >> 30, MOST_ENTRIES)
        )


def read_checkout(path: Path, destination: Path | None, layout: Any) -> bytes:
    for name in layout.REQUIRED_FILES:
        if not (path / name).is_file():
            raise unreadable(phrase("it has no %1", name))

    for name in layout.LINKED_FOLDERS:
        if KEEPS_LINKS and (path / name).is_file():
            raise TaskError("source-tree-links-broken", name)

    copy = CheckoutCopy(path, layout, destination, require_within_limits)
    if destination:
        copy.write_to(destination)
    if not layout.VERSION_FILE:
        return b""
    with Path(path, layout.VERSION_FILE).open("rb") as file:
        return file.read(100)


def reason_for(error: Exception, source: Path) -> str:
    if isinstance(error, OSError) and error.filename and source.is_dir():
        file = os.path.relpath(error.filename, source)
        return phrase("%1 cannot be copied (%2)", file, error.strerror)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if source.is_dir():
        return protocol.describe(error)
    return phrase("it is damaged, or not a .tar.gz archive")


def run(request: Message) -> None:
    path = Path(request["path"])
    destination = Path(request["destination"]) if request.get("destination") else None
    layout = protocol.recipe(request["recipe"], "layout")
    try:
        version = (read_checkout if path.is_dir() else read_archive)(path, destination, layout)
    except TaskError:
        raise
    except Exception as error:  # tarfile and its unpackers raise nearly any kind.
        if means_no_room(error):
            raise TaskError("disk-full", str(destination)) from None
        raise unreadable(reason_for(error, path)) from None
    protocol.send(version=version.decode(errors="replace").strip())
