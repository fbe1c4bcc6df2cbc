"""Fetches one commit of a git repository with its submodules, as source.tar.gz in this folder."""

from __future__ import annotations

import os
import subprocess
import tarfile
from pathlib import Path

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError, phrase
from .source import leaves_archive

WORK = Path("source")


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


def without_git(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    # Such links lead to the author's data, and an archive that has one is refused.
    leaves = member.issym() and leaves_archive(member.name.partition("/")[2], member.linkname)
    return None if leaves or Path(member.name).name == ".git" else member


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
    try:
        with tarfile.open("source.tar.gz", "w:gz", compresslevel=1) as archive:
            archive.add(WORK, filter=without_git)
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", os.getcwd()) from None
        raise
    protocol.send(commit=commit, is_whole=is_whole)
