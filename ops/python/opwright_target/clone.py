"""Fetches one commit of a git repository with its submodules, as source.tar.gz in this folder."""

from __future__ import annotations

import os
import re
import subprocess
import tarfile
from pathlib import Path

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError, phrase
from .source import leaves_archive
from .survey import HELPER, files_below

WORK = Path("source")
ASKS_GIT = rb"""(?i)["'(\s]git["'\s]|[_-](scm|vcs)\b|versioneer|git.versioning|dynamic.versioning"""
ASKS_HISTORY = rb"(?i)describe|rev-list|\btags?\b|[_-](scm|vcs)\b|versioneer|versioning"
# They can hold the login of the address, and git does without them.
PRIVATE = {"FETCH_HEAD", "logs", "hooks"}


class Git:
    def __init__(self, request: Message) -> None:
        self.address: str = request["address"]
        self.start = [request["git"], "-C", str(WORK), "-c", "core.longpaths=true"]
        # Only a repository on this machine may lead to others on it.
        if self.address.startswith("file:"):
            self.start += ["-c", "protocol.file.allow=always"]
        self.error = ""

    def output(self, *words: str) -> str | None:
        """None if it fails."""
        # Nobody could answer a question for a password, and a hook's folders are not ours.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
        }
        done = subprocess.run(
            [*self.start, *words],
            env={**inherited, "GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        self.error = done.stderr.strip().partition("\n")[0]
        return done.stdout.strip() if done.returncode == 0 else None

    def required(self, *words: str) -> str:
        output = self.output(*words)
        if output is None:
            raise TaskError("git-failed", self.error)
        return output


def is_still_at(git: Git, revision: str, commit: str) -> bool:
    """A name can move, so it fails where the address does not answer."""
    if len(revision) >= 7 and commit.startswith(revision):
        return True
    listing = git.required("ls-remote", "--", git.address, revision, revision + "^{}")
    commits = {name: each for each, name in map(str.split, listing.splitlines())}
    # git lists every name that ends so. This is the order in which it takes them for a fetch.
    for start in ("", "refs/", "refs/tags/", "refs/heads/"):
        if start + revision in commits:
            return commit == commits.get(start + revision + "^{}", commits[start + revision])
    return False


def check_out(git: Git, revision: str) -> str:
    git.required("remote", "add", "origin", git.address)
    target = "FETCH_HEAD"
    fetch = ("fetch", "--quiet", "origin", revision)
    # Some servers give no shallow copy.
    if git.output(*fetch, "--depth=1") is None and git.output(*fetch) is None:
        # A server gives a commit by the start of its name only with all the others.
        git.required("fetch", "--quiet", "--tags", "origin")
        target = git.output("rev-parse", "--verify", revision + "^{commit}") or ""
        if not target:
            raise TaskError("git-failed", phrase("it has no branch, tag or commit %1", revision))
    git.required("checkout", "--quiet", "--detach", target)
    return git.required("rev-parse", "HEAD")


def build_scripts() -> bytes:
    pattern = HELPER + r"|(setup\.(py|cfg)|pyproject\.toml)$"
    files = [WORK / each for each in files_below(WORK) if re.search(pattern, each.as_posix())]
    return b"\n".join(file.read_bytes() for file in files if file.is_file())


def fetch_history(git: Git, revision: str) -> None:
    """The commits and tags from which a version is made, without their files where that can be."""
    deepen = ["--unshallow"] if (WORK / ".git/shallow").exists() else []
    fetch = ("fetch", "--quiet", "--tags", "--no-recurse-submodules", *deepen)
    # A commit that was named by its start has come with all the history.
    if git.output(*fetch, "--filter=blob:none", "origin", revision) is None:
        git.output(*fetch, "origin", revision)


def forget_logins() -> None:
    for file in (WORK / ".git").rglob("config"):
        if file.is_file():
            file.write_bytes(re.sub(rb"(https?://)[^/\s]*@", rb"\1", file.read_bytes()))


def kept(member: tarfile.TarInfo, with_git: bool) -> tarfile.TarInfo | None:
    # Such links lead to the author's data, and an archive that has one is refused.
    leaves = member.issym() and leaves_archive(member.name.partition("/")[2], member.linkname)
    path = Path(member.name)
    is_unwanted = ".git" in path.parts and (not with_git or path.name in PRIVATE)
    return None if leaves or is_unwanted else member


def run(request: Message) -> None:
    if not request["git"]:
        raise TaskError("git-failed", phrase("git is not installed"))
    WORK.mkdir()
    git = Git(request)
    git.required("init", "--quiet")
    revision = request["revision"] or "HEAD"
    if request["cached"] and is_still_at(git, revision, request["cached"]):
        protocol.send(commit=request["cached"], is_whole=True)
        return
    commit = check_out(git, revision)
    # One that cannot be had may not be needed. It stays empty, and is named.
    update = ("submodule", "update", "--quiet", "--init", "--recursive")
    is_whole = git.output(*update, "--depth=1") is not None or git.output(*update) is not None
    # Most builds never ask git, and its folder would double the archive.
    scripts = build_scripts()
    with_git = bool(re.search(ASKS_GIT, scripts))
    if with_git and re.search(ASKS_HISTORY, scripts):
        fetch_history(git, revision)
    forget_logins()
    try:
        with tarfile.open("source.tar.gz", "w:gz", compresslevel=1) as archive:
            archive.add(WORK, filter=lambda member: kept(member, with_git))
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", os.getcwd()) from None
        raise
    protocol.send(commit=commit, is_whole=is_whole)
