"""Judges the installed packages against requirements: ours, and each other's."""

from __future__ import annotations

import importlib
import importlib.metadata
import json
import re
from typing import Any
from urllib.parse import unquote

from . import protocol
from .bundled_pip import make_pip_importable
from .protocol import Message


def packaging_module(name: str) -> Any:
    """That of `packaging`, or of the copy in pip. None if there is neither."""
    for parent in ("packaging", "pip._vendor.packaging"):
        if parent == "packaging" or make_pip_importable():
            try:
                return importlib.import_module(f"{parent}.{name}")
            except Exception:  # A broken one is no reason to refuse the environment.
                continue
    return None


def requirement_type() -> Any:
    return getattr(packaging_module("requirements"), "Requirement", None)


def holds(requirement: Any, extra: str = "") -> bool:
    return not requirement.marker or bool(requirement.marker.evaluate({"extra": extra}))


def comes_from(name: str, address: str) -> bool:
    """Whether the installer has noted that address. A branch counts as the commit that it gave."""
    noted = json.loads(importlib.metadata.distribution(name).read_text("direct_url.json") or "{}")
    vcs = noted.get("vcs_info", {})
    url = vcs["vcs"] + "+" + noted["url"] if vcs else noted.get("url", "")
    revisions = [vcs[key] for key in ("requested_revision", "commit_id") if key in vcs]
    plain = re.sub(r"(?<=://)[^/@]*@", "", address.partition("#")[0])
    return unquote(plain) in map(unquote, [url, *(f"{url}@{each}" for each in revisions)])


def is_met(requirement: Any, versions: dict[str, str], seen: frozenset[str] = frozenset()) -> bool:
    name = normalised(requirement.name)
    # As pip judges what is installed: 2.1rc1 is at least 2, and 2.0rc1 is not.
    if name not in versions or not requirement.specifier.contains(versions[name], prereleases=True):
        return False
    if requirement.url and not comes_from(name, requirement.url):
        return False
    if not requirement.extras or str(requirement) in seen:
        return True
    return all(
        is_met(each, versions, seen | {str(requirement)})
        for each in map(type(requirement), importlib.metadata.requires(name) or [])
        if not holds(each) and any(holds(each, extra) for extra in requirement.extras)
    )


def state_of(line: str, parse: Any, versions: dict[str, str]) -> str:
    """What cannot be judged here is left to the installer, which changes only what it must."""
    try:
        requirement = parse(line)
        if not holds(requirement):
            return "elsewhere"
        return "met" if is_met(requirement, versions) else "unmet"
    except Exception:  # There is no parser, or it does not take an old line or version.
        return "elsewhere" if re.search(r";.*\bextra\b", line) else "unknown"


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def demands_among(requirements: dict[str, list[str]]) -> list[Message]:
    """The limits on versions that hold here. Those of extras are left out: nothing records them."""
    parse = requirement_type()
    demands = []
    for by, lines in requirements.items() if parse else ():
        for line in lines:
            if not re.match(r"[^;]*[<>=]", line) or re.search(r";.*\bextra\b", line):
                continue
            try:
                each = parse(line)
                if holds(each):
                    name, specifier = normalised(each.name), str(each.specifier)
                    demands.append({"by": by, "name": name, "specifier": specifier})
            except Exception:  # Old packages have lines that no parser takes any more.
                continue
    return demands


def import_errors(imports: dict[str, str], versions: dict[str, str]) -> dict[str, str]:
    """`imports` has "module" or "module:name" by package. The name sets off a lazy import."""
    errors = {}
    for package in imports.keys() & versions.keys():
        module, _, name = imports[package].partition(":")
        try:
            getattr(importlib.import_module(module), name, None)
        except Exception as error:
            # Where a package lists no files, nothing says that it has a module of that name.
            is_absent = isinstance(error, ModuleNotFoundError) and error.name == module
            if not is_absent or importlib.metadata.distribution(package).read_text("RECORD"):
                errors[package] = protocol.describe(error)
    return errors


def run(request: Message) -> None:
    parse = requirement_type()
    protocol.send(states=[state_of(line, parse, request["versions"]) for line in request["lines"]])
