"""The most memory and disk that the programs which a benchmark starts hold at one time."""

from __future__ import annotations

import os
import shutil
import threading
from collections import defaultdict
from pathlib import Path
from typing import TypeVar

GIGABYTE = 10**9
COMPILERS = (b"cc1plus", b"cicc", b"cudafe++", b"ptxas")
PAGE = os.sysconf("SC_PAGE_SIZE")
AnyWatch = TypeVar("AnyWatch", bound="Watch")


def total_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * PAGE


def resident_below(root: int) -> list[tuple[bytes, int]]:
    """Each process's name and bytes. Shared pages count for each, so a sum is too high."""
    children: dict[int, list[tuple[int, bytes, int]]] = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            start, _, rest = stat.read_bytes().rpartition(b")")
        except OSError:
            continue  # It has ended.
        fields, name = rest.split(), start.partition(b"(")[2]
        children[int(fields[1])].append((int(stat.parent.name), name, int(fields[21])))
    found, parents = [], [root]
    while parents:
        for child, name, pages in children.pop(parents.pop(), []):
            found.append((name, pages * PAGE))
            parents.append(child)
    return found


class Watch:
    """Looks four times a second while its `with` block runs."""

    def __init__(self) -> None:
        self.peak = 0
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self: AnyWatch) -> AnyWatch:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._ended.wait(0.25):
            self.peak = max(self.peak, self.look())

    def look(self) -> int:
        raise NotImplementedError


class MemoryWatch(Watch):
    largest_compiler = 0

    def look(self) -> int:
        resident = resident_below(os.getpid())
        compilers = [size for name, size in resident if name in COMPILERS]
        self.largest_compiler = max([self.largest_compiler, *compilers])
        return sum(size for _, size in resident)


class DiskWatch(Watch):
    """Whatever else writes to the folder's disk counts too."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._before = shutil.disk_usage(folder).used

    def look(self) -> int:
        return shutil.disk_usage(self._folder).used - self._before
