#!/usr/bin/env python3
"""Writes docs/troubleshooting.md from resources/causes. With --check, only compares."""

from __future__ import annotations

import json
import re
import sys
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, Iterable, Iterator

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/troubleshooting.md"
SHARED = json.loads((ROOT / "resources/fixes.json").read_text("utf-8"))
INTRODUCTION = """\
<!-- scripts/troubleshooting.py writes this page from resources/causes. Edit those files. -->
# Troubleshooting

This page lists every problem that Opwright knows, with its messages and its fixes. The quickest
way to find yours is to give Opwright the log. It names the cause, and shows only the fixes that
suit your machine:

```sh
opwright diagnose build.log
```

If DeepSpeed's own build has failed, under pip or at the start of a run, one command cures most of
the causes below. It builds the ops beforehand, and offers a fix for whatever is in the way:

```sh
opwright install --fix
```

To look a problem up yourself, search this page for a few words of your message, or use the index
of [errors in logs](#index-of-errors-in-logs) or of
[Opwright's messages](#index-of-opwrights-messages).

Each section gives the cause's id, which is the value of `cause` in
[JSON output](json.md). Words in *italics*, and the capitals in a command, stand for the names and
versions of your own case, which Opwright fills in for you. If a fix ends in an option, such as
`--fix`, repeat your `opwright` command with that option.
"""
WORDS = json.loads((ROOT / "scripts/troubleshooting.json").read_text("utf-8"))
# The introduction gives this fix once, for all causes.
GENERAL_FIX = "own-build"
# A fix with one of these conditions is for a rare machine, and would mislead on the others.
RARE = {"nvccOnlyFromNvidia", "nvccTooOld", "nvccInConda", "toolkitIsFromSystem", "namedRelease"}
# A fix with one of these facts means nothing until Opwright has looked at the machine.
ONLY_ON_THE_MACHINE = r"\{(otherCompiler|otherToolkit|installer|copy|similar|toolkitPrefix)\}"
OPTIONS = {
    "publisher": "--allow publisher",
    "next": "",
    "release": "--deepspeed",
    "break": "--fix --allow",
    "all": "--all",
}
MOST_PHRASES = 4


@dataclass
class Cause:
    name: str
    group: str
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)


def sentence(text: str, cause: str) -> str:
    """Versions, and facts that have no words of their own, are X, Y and Z in their order."""
    letters: dict[str, str] = {}
    nouns = {**WORDS["inSentences"], **WORDS["inOneCause"].get(cause, {})}
    text = re.sub(r"\[\[.*?\]\]", "", text)
    for pattern, replacement in WORDS["rewordings"]:
        text = re.sub(pattern, replacement, text)

    def words(match: re.Match[str]) -> str:
        noun = nouns.get(match[2]) or letters.setdefault(match[2], "XYZUVW"[len(letters)])
        starts = match[1] is not None
        return f"{match[1] or ''}*{noun[0].upper() + noun[1:] if starts else noun}*"

    text = re.sub(r"(^|\. )?\{(\w+)\}", words, text)
    return text if text.endswith((".", "…")) else text + "."


def command(text: str) -> str:
    def word(fact: re.Match[str]) -> str:
        if fact[1] not in WORDS["inCommands"]:
            sys.exit(f"Add a word for {fact[0]} to inCommands in scripts/troubleshooting.json.")
        return str(WORDS["inCommands"][fact[1]])

    return re.sub(r"\{(!?\w+)\}", word, text)


def quoted(words: list[str]) -> str:
    return " ".join(f'"{word}"' if re.search(r"[ <>;*\[]", word) else word for word in words)


def command_of(fix: dict[str, Any], windows: bool) -> str:
    if "into" in fix:
        return "--fix"
    if "choose" in fix:
        option = OPTIONS.get(fix["option"], f"--{fix['option']}")
        value = {"yes": "", "all": ""}.get(fix["choose"][0], fix["choose"][0])
        value = "break" if fix["option"] == "break" else value
        return "" if option in fix["title"] else f"{option} {value}".strip()
    if "set" in fix:
        name, value = fix["set"]
        return f'$env:{name} = "{value}"' if windows else f"export {name}={quoted([value])}"
    if "opwright" in fix:
        options = [each for each in fix.get("options", []) if isinstance(each, list)]
        return " --".join([f"opwright {fix['opwright']}", *map(" ".join, options)])
    programs = {
        "pip install": fix.get("pip"),
        "conda install -c conda-forge": fix.get("conda"),
        "sudo apt install": fix.get("system", {}).get("apt"),
        "rm": fix.get("remove"),
    }
    lines = [f"{program} {quoted(words)}" for program, words in programs.items() if words]
    return lines[0] if lines else str(fix.get("command", ""))


def flattened(fixes: list[Any]) -> Iterator[dict[str, Any]]:
    for fix in fixes:
        if not isinstance(fix, str):
            yield fix
        elif fix != GENERAL_FIX:
            yield from flattened(SHARED[fix])


def fixes_of(entry: dict[str, Any], cause: Cause) -> dict[str, str]:
    """Each fix's line under its title, so that a title is listed once."""
    lines: dict[str, str] = {}
    for fix in flattened(entry.get("fixes", [])):
        conditions = set(fix.get("if", []))
        if conditions & RARE or re.search(ONLY_ON_THE_MACHINE, json.dumps(fix)):
            continue
        title = sentence(fix["title"], cause.name)
        how = command(command_of(fix, cause.group == "Windows" or "windows" in conditions))
        line = f"{title.rstrip('.')}: `{how}`" if how else title
        if "windows" in conditions and cause.group != "Windows" and "Windows" not in title:
            line = f"On Windows, {line[0].lower()}{line[1:]}"
        lines.setdefault(how if how.startswith("winget") else title, line)
    return lines


def phrases_of(entry: dict[str, Any]) -> list[str]:
    """What a log shows, from as many signs as there is room for, and the surest signs first."""
    sure, partial = [], []
    for sign in entry.get("signs", []):
        texts = [text for text in sign["text"] if not text.startswith("@")]
        texts = [text for text in texts if text not in WORDS["vague"]]
        sure.append([text for text in texts if text in WORDS["telling"]])
        if "missingFile" in sign:
            sure.append([f"{text.rstrip(':')}: No such file or directory" for text in texts])
        elif sign.get("rank") == "guess":
            continue
        elif "match" not in sign and "near" not in sign and sign.get("rank") != "weak":
            sure.append(texts)
        else:
            modules = [text for text in texts if text.startswith("No module named ")]
            sure.append([] if "near" in sign or "rank" in sign else modules)
            partial.append([text for text in texts if len(text) > 15])
    in_turn = [text for row in zip_longest(*(sure if any(sure) else partial)) for text in row]
    phrases = [re.sub(r"(?<=^No module named )(\S+)", r"'\1'", text) for text in in_turn if text]
    return list(dict.fromkeys(phrases))[:MOST_PHRASES]


def has_own_words(entry: dict[str, Any]) -> bool:
    """Some messages only pass on what a tool has said."""
    return bool(re.search(r"[a-z]{5}", re.sub(r"\{\w+\}", "", entry["summary"])))


def opening_of(entry: dict[str, Any], cause: Cause) -> str:
    return re.split(r"(?<=\.) ", sentence(entry["summary"], cause.name))[0].rstrip(".")


def heading_of(cause: Cause) -> str:
    """The first sentence of the message that depends least on the case."""
    usual = [cause.variants[name] for name in ("", "log") if name in cause.variants]
    openings = [opening_of(entry, cause) for entry in usual or cause.variants.values()]
    best = min(openings, key=lambda opening: opening.count("*"))
    return str(WORDS["headings"].get(cause.name, best.replace("*", "")))


def cases_of(cause: Cause) -> list[tuple[list[dict[str, Any]], dict[str, str]]]:
    """Variants that have a fix in common are shown together, above all their fixes."""
    cases: list[tuple[list[dict[str, Any]], dict[str, str]]] = []
    for entry in cause.variants.values():
        fixes = fixes_of(entry, cause)
        case = next((each for each in cases if each[1].keys() & fixes.keys()), None)
        if case is None:
            cases.append(([entry], fixes))
        else:
            case[0].append(entry)
            case[1].update({title: line for title, line in fixes.items() if title not in case[1]})
    return cases


def section(cause: Cause) -> Iterator[str]:
    yield f'### <a id="{cause.name}"></a>{heading_of(cause)}'
    yield f"Cause: `{cause.name}`"
    heading = f"Error: {heading_of(cause)}."
    for entries, fixes in cases_of(cause):
        messages = []
        for entry in entries:
            kind = str(entry.get("severity", "error")).capitalize()
            shown = ", ".join(f"`{phrase}`" for phrase in phrases_of(entry))
            if has_own_words(entry):
                message = f"**{kind}:** {sentence(entry['summary'], cause.name)}"
                messages.append(message + (f" A log may show {shown}." if shown else ""))
        if len(cause.variants) > 1 or [each.replace("*", "") for each in messages] != [heading]:
            yield from dict.fromkeys(messages)
        if fixes:
            yield "\n".join(f"- {line}" for line in fixes.values())


def index(rows: Iterable[tuple[str, Cause]]) -> str:
    links: dict[str, dict[str, str]] = {}
    for message, cause in rows:
        links.setdefault(message, {})[cause.name] = f"[{cause.name}](#{cause.name})"
    ordered = sorted(links, key=lambda message: re.sub(r"[^\w ]", "", message.lower()))
    lines = [f"| {message} | {', '.join(links[message].values())} |" for message in ordered]
    return "\n".join(["| Message | Cause |", "|---|---|", *lines])


def indexes(causes: list[Cause]) -> Iterator[str]:
    entries = [(entry, cause) for cause in causes for entry in cause.variants.values()]
    yield "## Index of errors in logs"
    yield "pip, the compilers, torch and DeepSpeed print these. A line in your log may be longer."
    yield index((f"`{text}`", cause) for entry, cause in entries for text in phrases_of(entry))
    yield "## Index of Opwright's messages"
    yield "Each row has the first sentence of a message."
    yield index((opening_of(*each), each[1]) for each in entries if has_own_words(each[0]))


def all_causes() -> tuple[list[str], list[Cause]]:
    """A cause is in the group of its main entry, wherever its variants are."""
    groups = []
    causes: dict[str, Cause] = {}
    for file in sorted((ROOT / "resources/causes").glob("*.json")):
        group = json.loads(file.read_text("utf-8"))
        groups.append(group["title"])
        for key, entry in group["causes"].items():
            name, _, variant = key.partition("/")
            cause = causes.setdefault(name, Cause(name, group["title"]))
            cause.variants[variant] = entry
            if not variant:
                cause.group = group["title"]
    return groups, list(causes.values())


def page() -> str:
    groups, causes = all_causes()
    anchors = [re.sub(r"[^\w\- ]", "", group.lower()).replace(" ", "-") for group in groups]
    contents = "\n".join(f"- [{group}](#{anchor})" for group, anchor in zip(groups, anchors))
    parts = [INTRODUCTION.strip(), contents]
    for group in groups:
        parts.append(f"## {group}")
        parts.extend(part for cause in causes if cause.group == group for part in section(cause))
    return "\n\n".join([*parts, *indexes(causes)]) + "\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PAGE.write_text(page(), "utf-8")
    elif PAGE.read_text("utf-8") != page():
        sys.exit("docs/troubleshooting.md is out of date: run scripts/troubleshooting.py.")
