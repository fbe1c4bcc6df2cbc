"""Writes a wheel again: with a manifest, more requirements, or as if some ops were never chosen."""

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


def version_with(version: str, requirements: list[str], local: str) -> str:
    """Any wheel gets a local version that no other has, so that a pin can name it."""
    if "+" not in version:
        version += "+" + local
    elif not re.search(r"\.h[0-9a-f]{8}$", version):
        version += local[local.rindex(".") :]
    return version_without(version, [*requirements, local])


def readable(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o100644 << 16
    return entry


def record_row(name: str, content: bytes) -> tuple[str, str, int]:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return name, f"sha256={digest}", len(content)


def add_modules(wheel: Path, files_by_name: dict[str, str]) -> None:
    """Writes them over the wheel's last entry, which is its RECORD, and a longer one after them."""
    with zipfile.ZipFile(wheel, "a") as archive:
        record = archive.filelist[-1]
        rows = io.StringIO()
        rows.write(archive.read(record).decode())
        del archive.filelist[-1], archive.NameToInfo[record.filename]
        archive.start_dir = record.header_offset
        for name, file in sorted(files_by_name.items()):
            entry, content = zipfile.ZipInfo(name, record.date_time), Path(file).read_bytes()
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
            csv.writer(rows, lineterminator="\n").writerow(record_row(entry.filename, content))
        archive.writestr(record, rows.getvalue())


def stamped_version(source: zipfile.ZipFile, old: str, request: Message) -> str:
    """Its hash is of the files and the manifest, so that two builds differ in name."""
    contents = [(entry.filename, entry.CRC) for entry in source.infolist()]
    inputs = [contents, request["manifest"], request["proof"]]
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
    return f"{old.partition('+')[0]}+{request['local_version'][:-8]}{digest}"


def repack(wheel: Path, folder: Path, request: Message) -> Message:
    """`modules` has the dotted name of each op that is to go. With a `manifest`, that is added."""
    layout = protocol.recipe(request["recipe"], "layout")
    ops = list(request["modules"])
    gone = {module.replace(".", "/") for module in request["modules"].values()}
    stem, old, tags = wheel.name.split("-", 2)
    rows = io.StringIO()
    record = csv.writer(rows, lineterminator="\n")
    with zipfile.ZipFile(wheel) as source:
        is_new = "manifest" in request
        requirements = request.get("requirements", [])
        if is_new:
            new = stamped_version(source, old, request)
        elif "requirements" in request:
            new = version_with(old, requirements, request["local_version"])
        else:
            new = version_without(old, ops)
        # Older tools keep the capitals and dots of a name, which others then do not find.
        stem = re.sub(r"[_.]+", "_", stem).lower()
        answer: Message = {"wheel": (folder / f"{stem}-{new}-{tags}").as_posix()}
        metadata = f"{stem}-{new}.dist-info/"
        with zipfile.ZipFile(answer["wheel"], "w") as target:

            def add(entry: zipfile.ZipInfo, content: bytes) -> None:
                target.writestr(entry, content, compresslevel=1)
                record.writerow(record_row(entry.filename, content))

            for entry in source.infolist():
                name = re.sub(r"^[^/]+(?=\.(dist-info|data)/)", f"{stem}-{new}", entry.filename)
                is_module = name.endswith((".so", ".pyd")) and name.split(".")[0] in gone
                if is_module or entry.is_dir() or name == metadata + "RECORD":
                    continue
                content = source.read(entry)
                if name == layout.BUILD_RECORD:
                    content = functools.reduce(layout.record_without, ops, content)
                    content = content.replace(old.encode(), new.encode(), 1)
                if name == metadata + "METADATA":
                    added = "".join(f"\nRequires-Dist: {each}" for each in requirements)
                    fields = f"Version: {new}{added}".encode()
                    content = re.sub(rb"(?m)^Version: \S+", fields, content, count=1)
                if name in (f"{stem}/opwright.json", metadata + "opwright.json"):
                    manifest = answer["manifest"] = json.loads(content)
                    manifest["ops"] = [op for op in manifest["ops"] if op not in ops]
                    content = json.dumps(manifest, indent=4).encode()
                renamed = copy.copy(entry)
                renamed.filename = name
                add(renamed, content)
            if is_new:
                add(
                    readable(metadata + "opwright.json"),
                    json.dumps(request["manifest"], indent=4).encode(),
                )
            if is_new and request["proof"]:
                add(readable(metadata + "opwright-proof.py"), request["proof"].encode())
            record.writerow((metadata + "RECORD", "", ""))
            target.writestr(readable(metadata + "RECORD"), rows.getvalue())
    return answer


def run(request: Message) -> None:
    wheel, folder = Path(request["wheel"]), Path(request["folder"])
    try:
        protocol.send(**repack(wheel, folder, request))
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", request["folder"]) from None
        raise
