"""What two wheels of one source differ in, and which of that leaves the program the same."""

from __future__ import annotations

import json
import os
import re
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .harness import REPOSITORY, run

# nvcc puts a hash of the source's path into the names of what is local to a file.
LOCAL_NAME = re.compile(r"(\d+)(?=_GLOBAL__N_|_INTERNAL_)")
# Bank 4 is the table of a file's addresses, whose order follows from what else the file has.
ADDRESS_SLOT = re.compile(r"c\[0x4\]\[\w+\]")
MATH_FUNCTION = re.compile(
    r"(exp|expm1|log|log1p|log2|log10|pow|sqrt|cbrt|a?(sin|cos|tan)h?|atan2|sincos|erfc?|[lt]gamma|"
    r"fmod|hypot|fma|l?l?round|l?l?rint|floor|ceil|trunc)[fl]?"
)
ARITHMETIC = re.compile(r"v?(add|sub|mul|div|sqrt|rsqrt|rcp|fn?m(add|sub))\d*[sp][sd]")


@dataclass
class Comparison:
    kernels: int = 0
    symbols: int = 0
    files: int = 0
    explained: Counter[str] = field(default_factory=Counter)
    unexplained: list[str] = field(default_factory=list)

    def note(self, difference: str, reason: str | None) -> None:
        if reason:
            self.explained[reason] += 1
        else:
            self.unexplained.append(difference)


def without_local_hashes(name: str) -> str:
    while found := LOCAL_NAME.search(name):
        # The number before a name is its length, which can follow the digits of another name.
        length = int(found[1][-2:])
        name = name[: found.end() - 2] + "<local>" + name[found.end() + length :]
    return name


def kernels_of(module: Path, cuobjdump: Path, architecture: str) -> dict[str, set[str]]:
    """Several files can each have a copy of one."""
    tools = {"PATH": f"{cuobjdump.parent}{os.pathsep}{os.environ['PATH']}"}
    dump = run(cuobjdump, "-sass", "-arch", architecture, module, variables=tools)
    listing = "" if "does not contain device code" in dump.stderr else dump.required().stdout
    kernels: dict[str, set[str]] = {}
    for part in listing.split("Function : ")[1:]:
        name, _, code = part.partition("\n")
        instructions = re.findall(r"(?m)^\s+/\*[0-9a-f]{4,}\*/\s+(.*?;)", code)
        kernels.setdefault(without_local_hashes(name.strip()), set()).add("\n".join(instructions))
    return kernels


def symbols_of(module: Path) -> dict[str, str]:
    rows = (line.split() for line in run("nm", "--dynamic", module).required().stdout.splitlines())
    return {without_local_hashes(row[-1].partition("@")[0]): row[-2] for row in rows}


def arithmetic_of(module: Path) -> set[str]:
    """The kinds of floating-point instruction in its host code, with their registers' width."""
    listing = run("objdump", "--disassemble", "--no-show-raw-insn", module).required().stdout
    found = re.findall(r"(?m):\t(\w+) +\S*?%([xyz]mm)", listing)
    return {f"{name} on {width}" for name, width in set(found) if ARITHMETIC.fullmatch(name)}


def compare_kernels(theirs: dict[str, set[str]], ours: dict[str, set[str]], to: Comparison) -> None:
    def without_slots(copies: set[str]) -> set[str]:
        return {ADDRESS_SLOT.sub("slot", code) for code in copies}

    to.kernels += len(theirs)
    for name in sorted(theirs.keys() | ours.keys()):
        if name not in theirs or name not in ours:
            is_unused = "EmptyKernel" in name
            to.note(f"kernel {name} is in one only", "CUB's empty kernel" if is_unused else None)
        elif theirs[name] != ours[name]:
            is_same = without_slots(theirs[name]) == without_slots(ours[name])
            to.note(f"kernel {name} differs", "slots of addresses" if is_same else None)


def compare_symbols(theirs: dict[str, str], ours: dict[str, str], to: Comparison) -> None:
    to.symbols += sum(kind != "U" for kind in theirs.values())
    for name in sorted(theirs.keys() ^ ours.keys()):
        kind = {**theirs, **ours}[name]
        if kind != "U":
            reason = "callers in the parts of a split file" if "_in_part_" in name else None
            to.note(f"symbol {name} is in one only", "inline copies" if kind in "WVuwv" else reason)
        elif MATH_FUNCTION.fullmatch(name):
            to.note(f"only one calls {name}", None)


def files_of(wheel: Path, folder: Path) -> dict[str, Path]:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        names = [name for name in archive.namelist() if not name.endswith("/")]
    return {re.sub(r"^[^/]+(?=\.(dist-info|data)/)", "", name): folder / name for name in names}


def is_corrected(name: str, theirs: Path, ours: Path) -> bool:
    """Whether the edits of DeepSpeed's corrections, and nothing else, turn one into the other."""
    rules = json.loads((REPOSITORY / "ops/deepspeed/releases.json").read_text())["corrections"]
    texts = {theirs.read_text(errors="replace")}
    for edit in (edit for rule in rules for edit in rule.get("edits", [])):
        if re.search(edit["files"], name):
            texts |= {re.sub("(?m)" + edit["find"], edit["replace"], text) for text in texts}
    return len(texts) > 1 and ours.read_text(errors="replace") in texts


def reason_for_file(name: str, theirs: Path | None, ours: Path | None) -> str | None:
    if not theirs or not ours:
        return "Opwright's manifest" if name.endswith("/opwright.json") and ours else None
    if name == ".dist-info/RECORD":
        return "the list of files"
    if name.endswith("/git_version_info_installed.py"):
        return "DeepSpeed's record of the build"
    if is_corrected(name, theirs, ours):
        return "a correction in the review"

    def fields(file: Path) -> list[str]:
        # DeepSpeed's setup.py writes the requirements of its extras in the order of a set.
        return sorted(re.sub(r"(?m)^(Version: [^+\n]*).*", r"\1", file.read_text()).splitlines())

    is_metadata = name == ".dist-info/METADATA"
    return "the local version" if is_metadata and fields(theirs) == fields(ours) else None


def compare(pips: Path, opwrights: Path, cuobjdump: Path, architecture: str) -> Comparison:
    result = Comparison()
    theirs, ours = (files_of(wheel, wheel.with_suffix("")) for wheel in (pips, opwrights))
    result.files = len(theirs)
    for name in sorted(theirs.keys() | ours.keys()):
        both = [each[name] for each in (theirs, ours) if name in each]
        if len(both) == 2 and name.endswith(".so"):
            first, second = both
            kernels = (kernels_of(each, cuobjdump, architecture) for each in both)
            compare_kernels(next(kernels), next(kernels), result)
            compare_symbols(symbols_of(first), symbols_of(second), result)
            for instruction in sorted(arithmetic_of(first) ^ arithmetic_of(second)):
                result.note(f"only one {name} has {instruction}", None)
        elif len(both) == 1 or both[0].read_bytes() != both[1].read_bytes():
            reason = reason_for_file(name, theirs.get(name), ours.get(name))
            result.note(f"file {name} differs", reason)
    return result
