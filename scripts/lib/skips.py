"""skips.py RESULTS ALLOWED SYSTEM: names the tests that ctest's JUnit file shows as skipped.

In CI it fails on a skip that ALLOWED does not list for SYSTEM, as that test has guarded nothing.
"""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree


def skips_in(results: Path) -> Iterator[tuple[str, str]]:
    """The name of each, with the reason that it gave."""
    for case in ElementTree.parse(results).iter("testcase"):
        suite, output = case.get("name", ""), case.findtext("system-out", "")
        if case.find("skipped") is not None:
            yield suite, output.strip().rpartition("\n")[2]
        for function, reason in re.findall(r"^SKIP +: [\w:]+::(\w+)(\(.*)", output, re.MULTILINE):
            yield f"{suite}.{function}", re.sub(r"^\(\) ", "", reason.strip())


def main(results: str, allowed_file: str, system: str) -> int:
    rows = [line.split() for line in Path(allowed_file).read_text().splitlines()]
    allowed = {row[1] for row in rows if len(row) > 2 and row[0] == system}
    unexpected = False
    for name, reason in skips_in(Path(results)):
        print(f"Skipped{'' if name in allowed else ', and not allowed to be'}: {name}: {reason}")
        unexpected = unexpected or name not in allowed
    return 1 if unexpected and os.environ.get("CI") else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
