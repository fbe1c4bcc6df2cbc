"""Fills a folder with conda-forge's packages where there is no conda, through conda's rattler."""

from __future__ import annotations

import asyncio
import importlib
import inspect
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

from .protocol import Message, send


class Progress:
    """Passes on how many bytes have arrived. The library calls it from several threads."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.arrived: list[int] = []
        self.sent_at = 0.0
        self.lock = threading.Lock()

    def on_download_start(self, _entry: int) -> int:
        with self.lock:
            self.arrived.append(0)
            return len(self.arrived) - 1

    def on_download_progress(self, download: int, arrived: int, _total: int | None) -> None:
        with self.lock:
            self.arrived[download] = arrived
            if time.monotonic() - self.sent_at > 0.2:
                self.sent_at = time.monotonic()
                send(arrived=sum(self.arrived), total=self.total)

    def __getattr__(self, _event: str) -> Any:
        return lambda *_: 0


async def create(channel: str, prefix: str, packages: list[str], cache: Path) -> None:
    rattler = importlib.import_module("rattler")
    records = await rattler.solve(
        [channel],
        packages,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    total = sum(record.size or 0 for record in records)
    print(f"Downloading {len(records)} packages, {total / 1e6:.0f} MB")
    send(arrived=0, total=total)
    # The releases that old Pythons get cannot report their progress.
    can_report = "reporter" in inspect.signature(rattler.install).parameters
    more = {"reporter": Progress(total)} if can_report else {}
    await rattler.install(
        records, prefix, cache_dir=cache / "packages", show_progress=False, **more
    )
    send(arrived=total, total=total)


def run(request: Message) -> None:
    sys.path.insert(0, request["library"])
    asyncio.run(
        create(request["channel"], request["prefix"], request["packages"], Path(request["cache"]))
    )
    # The library's threads can crash an interpreter that is shutting down.
    os._exit(0)
