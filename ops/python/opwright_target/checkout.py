"""Makes a private copy of a user's folder that has all which pip would see in it."""

from __future__ import annotations

import fnmatch
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

# On Windows a link takes administrator rights, and setup.py copies those folders itself.
KEEPS_LINKS = sys.platform != "win32"
# What is neither source nor this small is linked in place of being copied: data sets, checkpoints.
SMALL_BYTES = 32 << 20
SMALL_ENTRIES = 2000
# An earlier build's leftovers name the user's folder, and would count as up to date.
LEFTOVERS = ("__pycache__", "CMakeCache.txt", "CMakeFiles")
LEFTOVERS_IN_BUILD = ("lib.*", "temp.*", "bdist.*", "scripts-*")


def git_lines(checkout: Path, *words: str) -> list[str]:
    """Nothing where there is no repository, or no git."""
    # With the folders named, git also answers for a checkout that another user owns.
    places = ["--git-dir", str(checkout / ".git"), "--work-tree", str(checkout)]
    try:
        command = ["git", "-c", "core.fsmonitor=", *places, *words]
        output = subprocess.run(command, cwd=checkout, capture_output=True, check=False).stdout
    except OSError:
        return []
    return [os.fsdecode(line) for line in output.split(b"\0" if "-z" in words else b"\n") if line]


def is_small(top: Path) -> bool:
    size, entries = top.lstat().st_size, 0
    for parent, folders, files in os.walk(top):
        entries += len(folders) + len(files)
        if entries > SMALL_ENTRIES:
            return False
        size += sum(Path(parent, name).lstat().st_size for name in files)
    return size <= SMALL_BYTES


def copy_writable(source: Any, target: Any) -> None:
    """The copy of a read-only checkout must be writable for setup.py."""
    shutil.copy2(source, target)
    os.chmod(target, os.stat(target).st_mode | 0o200)


def copy_git_folder(source: Path, target: Path) -> None:
    """Without its objects, which git is told to borrow, and never writes to."""
    target.mkdir(parents=True, exist_ok=True)
    is_repository = (source / "HEAD").exists()
    for entry in source.iterdir():
        if is_repository and entry.name == "objects":
            (target / "objects/info").mkdir(parents=True)
            (target / "objects/info/alternates").write_bytes(os.fsencode(entry.resolve()) + b"\n")
        elif is_repository and entry.name in ("lfs", "worktrees", "hooks", "commondir", "gitdir"):
            continue
        elif entry.is_dir():
            copy_git_folder(entry, target / entry.name)
        elif entry.is_file():
            copy_writable(entry, target / entry.name)


def copy_repository(checkout: Path, destination: Path) -> None:
    """A setup.py can take its version from git, and what it has git write must go to the copy."""
    # Those of a submodule and of a second work tree lie elsewhere.
    for folder in dict.fromkeys(git_lines(checkout, "rev-parse", "--git-common-dir", "--git-dir")):
        copy_git_folder(checkout / folder, destination / ".git")
    settings = ("config", "--file", str(destination / ".git/config"))
    git_lines(checkout, *settings, "--unset", "core.worktree")
    git_lines(checkout, *settings, "core.bare", "false")


class CheckoutCopy:
    """It is planned first, so that a folder past the limits is refused before any write."""

    def __init__(
        self, root: Path, layout: Any, avoided: Path | None, check: Callable[[int, int], None]
    ) -> None:
        self.root, self._layout, self._avoided, self._check = root, layout, avoided, check
        listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        self._ignored = {root / name for name in git_lines(root, *listing)}
        self._size = 0
        self._copied: list[Path] = []
        self._linked: list[Path] = []
        self._plan(root)

    def _is_left_out(self, entry: Path) -> bool:
        patterns = LEFTOVERS + self._layout.LEFTOVERS
        if entry.parent.name == "build":
            patterns += LEFTOVERS_IN_BUILD
        relative = entry.relative_to(self.root).as_posix()
        return (
            any(fnmatch.fnmatch(entry.name, pattern) for pattern in patterns)
            or (not KEEPS_LINKS and relative in self._layout.LINKED_FOLDERS)
            # Opwright's own work folder can lie inside a checkout.
            or (self._avoided is not None and entry in self._avoided.parents)
            or not (entry.is_symlink() or entry.is_dir() or entry.is_file())
            or entry == self.root / ".git"
        )

    def _is_bulk(self, entry: Path) -> bool:
        if entry.is_symlink() or entry.name == "build":  # setuptools writes to that one.
            return False
        is_extra = (
            entry in self._ignored
            or entry.parent.name == "build"
            or (entry.parent == self.root and (entry.name == "dist" or entry.name[0] == "."))
        )
        is_environment = os.path.exists(entry / "pyvenv.cfg")
        return is_environment or (is_extra and not is_small(entry))

    def _plan(self, folder: Path) -> None:
        for entry in folder.iterdir():
            if self._is_left_out(entry):
                continue
            if not entry.is_symlink() and not os.access(entry, os.R_OK):
                self._linked.append(entry)  # A build that needs it then fails as pip's does.
            elif entry.name == ".git" and entry.is_dir():
                continue
            elif self._is_bulk(entry):
                self._linked.append(entry)
            else:
                self._copied.append(entry)
                self._size += entry.lstat().st_size
                self._check(self._size, len(self._copied))
                if entry.is_dir() and not entry.is_symlink():
                    self._plan(entry)

    def _target_of(self, link: Path, destination: Path) -> Path:
        """One that leads into the folder leads into the copy, and any other to the same place."""
        target = Path(os.path.realpath(link))
        try:
            inside = target.relative_to(self.root.resolve())
        except ValueError:
            return target
        place = destination / link.parent.relative_to(self.root)
        return Path(os.path.relpath(destination / inside, place))

    def write_to(self, destination: Path) -> None:
        destination.mkdir(parents=True, exist_ok=True)
        for entry in self._copied:
            target = destination / entry.relative_to(self.root)
            if entry.is_symlink() and KEEPS_LINKS:
                target.symlink_to(self._target_of(entry, destination))
            elif entry.is_symlink() and entry.is_dir():
                shutil.copytree(entry, target, copy_function=copy_writable)
            elif entry.is_dir():
                target.mkdir()
            elif entry.exists():
                copy_writable(entry, target)
        for entry in self._linked if KEEPS_LINKS else ():
            (destination / entry.relative_to(self.root)).symlink_to(entry)
        if ".git" not in self._layout.LEFTOVERS:
            for entry in (self.root, *filter(Path.is_dir, self._copied)):
                if (entry / ".git").is_dir() or (entry == self.root and (entry / ".git").exists()):
                    copy_repository(entry, destination / entry.relative_to(self.root))
