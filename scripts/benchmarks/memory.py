"""The most memory that the programs which a benchmark starts hold at one time."""

from __future__ import annotations

import os
import threading
from collections import defaultdict
from pathlib import Path

GIGABYTE = 10**9
PAGE = os.sysconf("SC_PAGE_SIZE")


def total_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * PAGE


def resident_below(root: int) -> int:
    """Pages that processes share count once for each, so this errs on the high side."""
    children: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_bytes().rpartition(b")")[2].split()
        except OSError:
            continue  # It has ended.
        children[int(fields[1])].append((int(stat.parent.name), int(fields[21])))
    pages, parents = 0, [root]
    while parents:
        for child, resident in children.pop(parents.pop(), []):
            pages += resident
            parents.append(child)
    return pages * PAGE


class MemoryWatch:
    """Looks four times a second while its `with` block runs."""

    def __init__(self) -> None:
        self.peak = 0
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> MemoryWatch:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._ended.wait(0.25):
            self.peak = max(self.peak, resident_below(os.getpid()))
