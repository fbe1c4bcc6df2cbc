#!/usr/bin/env python3
"""Writes docs/troubleshooting.md from resources/causes. With --check, only compares."""

from __future__ import annotations

import json
import re
import shlex
import sys
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/troubleshooting.md"
SHARED = json.loads((ROOT / "resources/fixes.json").read_text())
INTRODUCTION = """# Troubleshooting

Search this page for your message, or let `opwright diagnose FILE` do it: it also fills in the
words in capitals. `scripts/troubleshooting.py` generates the page from `resources/causes`.
"""
KNOWN = {"python": "python", "!pip": "pip install", "wanted": "X.Y", "wantedDashed": "X-Y"}
KNOWN.update({"cuda": "X.Y", "pythonVersion": "3.N", "gcc": "N", "lock": "LOCK-FILE"})
KNOWN.update({"pipName": "PACKAGE", "otherPackage": "the package"})
MOST_MESSAGES = 5


def filled(text: str) -> str:
    text = re.sub(r"\[\[.*?\]\]", "", text)
    return re.sub(r"\{(!?\w+)\}", lambda name: KNOWN.get(name[1], name[1].upper()), text)


def flattened(fixes: list[Any]) -> Iterator[dict[str, Any]]:
    for fix in fixes:
        yield from flattened(SHARED[fix]) if isinstance(fix, str) else [fix]


def command_of(fix: dict[str, Any], windows: bool) -> str:
    if "set" in fix:
        name, value = fix["set"]
        return f"set {name}={value}" if windows else f"export {name}={shlex.quote(filled(value))}"
    words = {
        "pip install": fix.get("pip"),
        "conda install -c conda-forge": fix.get("conda"),
        "sudo apt install": fix.get("system", {}).get("apt"),
        "rm": fix.get("remove"),
    }
    for start, rest in words.items():
        if rest:
            return f"{start} {shlex.join(filled(word) for word in rest)}"
    if "opwright" in fix:
        options = [each for each in fix.get("options", []) if isinstance(each, list)]
        return filled(" --".join([f"opwright {fix['opwright']}", *map(" ".join, options)]))
    return filled(fix.get("command", ""))


def helps_without_opwright(fix: dict[str, Any]) -> bool:
    """The others need Opwright's own plan, or its knowledge of the machine."""
    conditions = set(fix.get("if", [])) - {"foreign", "windows", "oldPydantic"}
    unwanted = "choose" in fix or "into" in fix or "grant" in fix or conditions
    return not unwanted and "foreign" not in fix.get("unless", [])


def messages_of(entry: dict[str, Any]) -> list[str]:
    signs = [sign for sign in entry["signs"] if sign.get("rank") not in ("weak", "guess")]
    signs = sorted(signs or entry["signs"], key=lambda sign: "match" in sign or "near" in sign)
    texts = [text for sign in signs for text in sign["text"] if not text.startswith("@")]
    return list(dict.fromkeys(texts))[:MOST_MESSAGES]


def section(key: str, entry: dict[str, Any], windows: bool) -> Iterator[str]:
    cause, _, variant = key.partition("/")
    yield f"### {cause}" + (f" ({variant})" if variant not in ("", "log") else "")
    yield filled(entry["summary"])
    if messages := messages_of(entry):
        yield "Shown by: " + ", ".join(f"`{message}`" for message in messages)
    fixes = filter(helps_without_opwright, flattened(entry.get("fixes", [])))
    rows = [(filled(fix["title"]), command_of(fix, windows)) for fix in fixes]
    if rows:
        yield "\n".join(f"- {title}: `{how}`" if how else f"- {title}" for title, how in rows)


def page() -> str:
    parts = [INTRODUCTION.strip()]
    for file in sorted((ROOT / "resources/causes").glob("*.json")):
        group = json.loads(file.read_text())
        entries = {key: entry for key, entry in group["causes"].items() if "signs" in entry}
        if entries:
            parts.append(f"## {group['title']}")
        for key, entry in entries.items():
            parts.extend(section(key, entry, group["title"] == "Windows"))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        sys.exit("docs/troubleshooting.md is out of date: run scripts/troubleshooting.py.")
