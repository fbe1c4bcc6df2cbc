"""Writes a DeepSpeed wheel again without some of its ops, as if they had never been chosen."""

from __future__ import annotations

import base64
import copy
import csv
import hashlib
import io
import json
import re
import zipfile
from pathlib import Path

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError

BUILD_RECORD = "deepspeed/git_version_info_installed.py"
MANIFEST = "deepspeed/opwright.json"


def version_without(version: str, ops: list[str]) -> str:
    """Opwright's local version ends in a hash, so that wheels with other ops differ in name."""
    digest = hashlib.sha256(repr([version, sorted(ops)]).encode()).hexdigest()[:8]
    return re.sub(r"(?<=\.h)[0-9a-f]{8}$", digest, version)


def without_ops(name: str, content: bytes, ops: list[str]) -> bytes:
    if name == BUILD_RECORD:
        for op in ops:
            content = re.sub(rf"('{op}': )\w+".encode(), rb"\1False", content)
    if name == MANIFEST:
        manifest = json.loads(content)
        manifest["ops"] = [op for op in manifest["ops"] if op not in ops]
        return json.dumps(manifest, indent=4).encode()
    return content


def record_row(name: str, content: bytes) -> tuple[str, str, int]:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return name, f"sha256={digest}", len(content)


def repack(wheel: Path, folder: Path, modules: dict[str, str]) -> Message:
    """`modules` has the dotted name of each op that is to go."""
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
            content = without_ops(name, source.read(entry), ops)
            if name == BUILD_RECORD or name.endswith(".dist-info/METADATA"):
                content = content.replace(old.encode(), new.encode(), 1)
            if name == MANIFEST:
                answer["manifest"] = json.loads(content)
            renamed = copy.copy(entry)
            renamed.filename = name.replace(f"deepspeed-{old}.", f"deepspeed-{new}.", 1)
            target.writestr(renamed, content, compresslevel=1)
            record.writerow(record_row(renamed.filename, content))
        name = f"deepspeed-{new}.dist-info/RECORD"
        record.writerow((name, "", ""))
        target.writestr(zipfile.ZipInfo(name), rows.getvalue())
    return answer


def run(request: Message) -> None:
    try:
        protocol.send(**repack(Path(request["wheel"]), Path(request["folder"]), request["modules"]))
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", request["folder"]) from None
        raise
