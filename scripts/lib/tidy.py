"""tidy.py BUILD PATTERN [OPTION...]: clang-tidy on BUILD's files that match.

Files of one folder are linted as one unit, so that the headers they share are read once.
A unit that passed is not linted again until it, a header that it reads, its flags, the settings or
clang-tidy has changed. The checkout's place does not count, so a fresh clone gains too.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-14"


def inputs_of(entry: dict[str, str], included: list[str]) -> list[bytes]:
    words = shlex.split(entry["command"]) + included
    del words[words.index("-o") : words.index("-o") + 2]
    rule = subprocess.check_output([*words, "-M"], cwd=entry["directory"], text=True)
    files = shlex.split(rule.replace("\\\n", " "))[1:]
    contents = [Path(entry["directory"], file).read_bytes() for file in files]
    return [entry["command"].encode(), *contents]


def passes(unit: list[dict[str, str]], command: list[str], shared: list[bytes]) -> bool:
    *others, entry = unit
    included = [word for other in others for word in ("-include", other["file"])]
    command = command + [f"--extra-arg={word}" for word in included]
    inputs = b"\0".join([*shared, *inputs_of(entry, included)]).replace(bytes(Path.cwd()), b"")
    mark = Path(os.environ["OPWRIGHT_DEV_CACHE"], "tidy", hashlib.sha256(inputs).hexdigest())
    if not mark.exists() and subprocess.run([*command, entry["file"]]).returncode == 0:
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return mark.exists()


def main(build: str, pattern: str, *options: str) -> int:
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    units: dict[Path, list[dict[str, str]]] = {}
    for entry in entries:
        if re.search(pattern, entry["file"]):
            units.setdefault(Path(entry["file"]).parent, []).append(entry)
    command = [TIDY, "--quiet", "-p", build, "--config-file=.clang-tidy", *options]
    version = subprocess.check_output([TIDY, "--version"]).partition(b"Host CPU")[0]
    shared = [version, Path(".clang-tidy").read_bytes(), " ".join(options).encode()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, command, shared), units.values()))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
