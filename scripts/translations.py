#!/usr/bin/env python3
"""Brings translations/*.ts up to date with the code and the data files, for Qt Linguist.

With --check it changes nothing, and fails on text that is untranslated or has lost a placeholder.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator
from xml.etree import ElementTree

ROOT = Path(__file__).parents[1]
# The fields that hold text for users, by file.
DATA = {
    "resources/causes/*.json": {"summary", "title", "label", "inWizard"},
    "resources/fixes.json": {"title", "label", "inWizard"},
    "ops/*/catalog.json": {"purpose", "seen", "title", "summary"},
    "ops/*/package.json": {"summary"},
    "ops/*/releases.json": {"reason"},
    "ops/general/rules.json": {"reason"},
    "ops/recipes/*.json": {"reason", "summary", "purpose", "title"},
}
PLACEHOLDER = re.compile(r"%\d|\{\w+\}|\[\[|\]\]|&(?=\w)")


def texts_in(value: Any, fields: set[str]) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item, fields)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [item] if key in fields and item else texts_in(item, fields)


def texts_outside_code() -> Iterator[str]:
    for pattern, fields in DATA.items():
        for file in sorted(ROOT.glob(pattern)):
            # A file's own title is only for the troubleshooting page.
            yield from texts_in({**json.loads(file.read_bytes()), "title": None}, fields)
    for group in json.loads((ROOT / "resources/phrases.json").read_bytes()).values():
        yield from group.values()
    for file in sorted(ROOT.glob("ops/**/*.py")):
        yield from re.findall(r'phrase\(\s*"([^"]+)"', file.read_text(encoding="utf-8"))


def update(translation: Path, scratch: Path) -> None:
    data = scratch / "data.cpp"
    # lupdate reads only code.
    literals = (json.dumps(text, ensure_ascii=False) for text in texts_outside_code())
    data.write_text("".join(f'QT_TRANSLATE_NOOP("Data", {each});\n' for each in literals), "utf-8")
    lupdate = shutil.which("lupdate", path="/usr/lib/qt6/bin:/usr/lib64/qt6/bin") or "lupdate"
    options = ["-silent", "-no-obsolete", "-locations", "none", "-I", str(ROOT)]
    sources = [str(ROOT / "app"), str(ROOT / "core"), str(data)]
    subprocess.run([lupdate, *options, *sources, "-ts", str(translation)], check=True)


def problems_in(translation: Path) -> Iterator[str]:
    for message in ElementTree.parse(translation).iter("message"):
        source, text = message.findtext("source", ""), message.findtext("translation", "")
        if not text or message.find("translation[@type]") is not None:
            yield f"{translation.name}: untranslated: {source}"
        elif sorted(PLACEHOLDER.findall(source)) != sorted(PLACEHOLDER.findall(text)):
            yield f"{translation.name}: other placeholders: {source}"


def main() -> int:
    problems: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for file in sorted(ROOT.glob("translations/*.ts")):
            translation = Path(shutil.copy(file, scratch)) if "--check" in sys.argv else file
            update(translation, Path(scratch))
            problems += problems_in(translation)
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
