"""Follows requirements through the installed packages, and describes those to a resolver."""

from __future__ import annotations

import importlib.metadata
import re
import sys
import zipfile
from pathlib import Path
from typing import Any

from . import protocol
from .protocol import Message, TaskError
from .requirements import holds, normalised, requirement_type

OWN_BUILD = r"\+.*\.h[0-9a-f]{8}$"


def requirements_by_name() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in importlib.metadata.distributions():
        # The description can be long, and parsing it would take most of the time.
        text = (each.read_text("METADATA") or each.read_text("PKG-INFO") or "").split("\n\n", 1)[0]
        lines = re.findall(r"(?m)^Requires-Dist: *(.+)", text)
        if not lines and each.read_text("requires.txt"):
            lines = each.requires or []
        for name in re.findall(r"(?m)^Name: *(\S+)", text)[:1]:
            found.setdefault(normalised(name), lines)
    return found


def follow(request: Message, parse: Any, requirements: dict[str, list[str]]) -> Message:
    """`unmet` has each line that is not met, with the package that asks it."""
    versions, unmet, seen = request["versions"], [], set()
    waiting = [("", line, "") for line in request["lines"]]
    while waiting:
        by, line, extra = waiting.pop()
        if by and not extra and re.search(r";.*\bextra\b", line):
            continue
        try:
            each = parse(line)
            name = normalised(each.name)
            if not holds(each, extra):
                continue
            is_met = name in versions and each.specifier.contains(versions[name], prereleases=True)
        except Exception:  # Old packages have lines that no parser takes any more.
            unmet += [] if by else [{"by": by, "line": line}]
            continue
        if not is_met:
            each.marker = None
            unmet.append({"by": by, "line": str(each)})
        for part in ("", *each.extras) if name in versions else ():
            if (name, part) not in seen:
                seen.add((name, part))
                waiting += [(name, more, part) for more in requirements.get(name, [])]
    return {"names": sorted({name for name, _ in seen}), "unmet": unmet}


def write_stand_ins(request: Message, requirements: dict[str, list[str]]) -> None:
    """A wheel with only its metadata lets a resolver keep a package that no index has."""
    for name, version in request["versions"].items():
        lines = [line for line in requirements.get(name, []) if "@" not in line]
        if re.search(OWN_BUILD, version):
            # Opwright's own build is made again for another torch, and must not hold that back.
            version = version.partition("+")[0]
            lines = [line for line in lines if not re.match(r"torch==[\d.]+\*$", line)]
        stem = f"{name.replace('-', '_')}-{version}"
        extras = sorted(set(re.findall(r"extra *== *[\"']([\w.-]+)", "\n".join(lines))))
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        fields += [f"Provides-Extra: {each}" for each in extras]
        fields += [f"Requires-Dist: {each}" for each in lines]
        if not re.fullmatch(r"\w+-\d[\w.!+]*", stem):
            continue
        with zipfile.ZipFile(Path(request["stand_ins"], f"{stem}-py3-none-any.whl"), "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(fields) + "\n")
            wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
            wheel.writestr(f"{stem}.dist-info/RECORD", "")


def run(request: Message) -> None:
    requirements = requirements_by_name()
    if "stand_ins" in request:
        write_stand_ins(request, requirements)
        protocol.send()
        return
    parse = requirement_type()
    if not parse:
        raise TaskError("pip-missing", sys.executable)
    protocol.send(**follow(request, parse, requirements))
