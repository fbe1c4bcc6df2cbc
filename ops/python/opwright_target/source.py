"""Reads a package's archive or checkout and, if asked, makes a private copy of it.

Archives are read here because KTar cuts the long paths in a source distribution.
"""

from __future__ import annotations

import os
import posixpath
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path, PurePosixPath
from typing import Any

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError, phrase

MOST_BYTES = 2 << 30
MOST_ENTRIES = 100_000
# On Windows a link takes administrator rights, and setup.py copies those folders itself.
KEEPS_LINKS = sys.platform != "win32"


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
        escapes = member.name.startswith("/") or ".." in parts or re.search(r"[\\:]", member.name)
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
                extract(archive, member, destination / name)
        return version


def extract(archive: tarfile.TarFile, member: tarfile.TarInfo, target: Path) -> None:
    if member.isdir():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if member.issym():
        if KEEPS_LINKS:
            target.symlink_to(member.linkname)
    elif content := archive.extractfile(member):
        with target.open("wb") as file:
            shutil.copyfileobj(content, file)
        target.chmod(0o755 if member.mode & 0o100 else 0o644)


def ignored_by_git(checkout: Path) -> set[Path]:
    """Nothing where there is no repository, or no git."""
    # With the folders named, git also answers for a checkout that another user owns.
    places = ["--git-dir", str(checkout / ".git"), "--work-tree", str(checkout)]
    listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]
    try:
        command = ["git", "-c", "core.fsmonitor=", *places, *listing]
        output = subprocess.run(command, cwd=checkout, capture_output=True, check=False).stdout
    except OSError:
        return set()
    return {checkout / os.fsdecode(name) for name in output.split(b"\0") if name}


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

    leftovers = shutil.ignore_patterns(*layout.LEFTOVERS)
    by_git = ignored_by_git(path)

    def ignored(folder: str, names: list[str]) -> set[str]:
        skipped = set(leftovers(folder, names))
        skipped |= {name for name in names if Path(folder, name) in by_git}
        if Path(folder) == path:
            skipped |= {name for name in names if name in ("build", "dist") or name[0] == "."}
        # An environment or Opwright's own work folder can lie inside a checkout.
        for name in names:
            child = Path(folder, name)
            if not KEEPS_LINKS and child.relative_to(path).as_posix() in layout.LINKED_FOLDERS:
                skipped.add(name)
            if (child / "pyvenv.cfg").exists() or (destination and child in destination.parents):
                skipped.add(name)
        return skipped

    size = entries = 0
    for parent, folders, files in os.walk(path):
        left_out = ignored(parent, folders + files)
        folders[:] = [name for name in folders if name not in left_out]
        copied = [Path(parent, name) for name in folders + files if name not in left_out]
        size += sum(entry.lstat().st_size for entry in copied)
        entries += len(copied)
        require_within_limits(size, entries)

    if destination:
        shutil.copytree(path, destination, symlinks=True, ignore=ignored)
        for folder, _, files in os.walk(destination):
            # The copy of a read-only checkout must be writable for setup.py.
            for entry in (Path(folder), *(Path(folder, name) for name in files)):
                if not entry.is_symlink():
                    entry.chmod(entry.stat().st_mode | 0o200)
    if not layout.VERSION_FILE:
        return b""
    with Path(path, layout.VERSION_FILE).open("rb") as file:
        return file.read(100)


def reason_for(error: Exception, source: Path) -> str:
    if isinstance(error, shutil.Error):
        file, _, reason = error.args[0][0]
        return phrase("%1 cannot be copied (%2)", os.path.relpath(file, source), reason)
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
