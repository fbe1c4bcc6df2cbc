"""Writes a wheel again without some of its ops, as if they had never been chosen."""

from __future__ import annotations

import base64
import copy
import csv
import functools
import hashlib
import io
import json
import re
import zipfile
from pathlib import Path

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError


def version_without(version: str, ops: list[str]) -> str:
    """Opwright's local version ends in a hash, so that wheels with other ops differ in name."""
    digest = hashlib.sha256(repr([version, sorted(ops)]).encode()).hexdigest()[:8]
    return re.sub(r"(?<=\.h)[0-9a-f]{8}$", digest, version)


def record_row(name: str, content: bytes) -> tuple[str, str, int]:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return name, f"sha256={digest}", len(content)


def repack(package: str, wheel: Path, folder: Path, modules: dict[str, str]) -> Message:
    """`modules` has the dotted name of each op that is to go."""
    layout = protocol.recipe(package, "layout")
    ops = list(modules)
    old = wheel.name.split("-")[1]
    new = version_without(old, ops)
    gone = {module.replace(".", "/") for module in modules.values()}
    answer: Message = {"wheel": (folder / wheel.name.replace(old, new, 1)).as_posix()}
    rows = io.StringIO()
    record = csv.writer(rows, lineterminator="\n")
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(answer["wheel"], "w") as target:
        for entry in source.infolist():
            name = entry.filename
            is_module = name.endswith((".so", ".pyd")) and name.split(".")[0] in gone
            if is_module or entry.is_dir() or name.endswith(".dist-info/RECORD"):
                continue
            content = source.read(entry)
            if name == layout.BUILD_RECORD:
                content = functools.reduce(layout.record_without, ops, content)
            if name == layout.BUILD_RECORD or name.endswith(".dist-info/METADATA"):
                content = content.replace(old.encode(), new.encode(), 1)
            if name == f"{package}/opwright.json":
                manifest = answer["manifest"] = json.loads(content)
                manifest["ops"] = [op for op in manifest["ops"] if op not in ops]
                content = json.dumps(manifest, indent=4).encode()
            renamed = copy.copy(entry)
            renamed.filename = name.replace(f"{package}-{old}.", f"{package}-{new}.", 1)
            target.writestr(renamed, content, compresslevel=1)
            record.writerow(record_row(renamed.filename, content))
        name = f"{package}-{new}.dist-info/RECORD"
        record.writerow((name, "", ""))
        target.writestr(zipfile.ZipInfo(name), rows.getvalue())
    return answer


def run(request: Message) -> None:
    wheel, folder = Path(request["wheel"]), Path(request["folder"])
    try:
        protocol.send(**repack(request["package"], wheel, folder, request["modules"]))
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", request["folder"]) from None
        raise
