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
import struct
import zipfile
from pathlib import Path
from typing import Any

from . import protocol
from .disk import means_no_room
from .protocol import Message, TaskError

HAS_DESCRIPTOR = 0x08
NAME_LENGTH_OFFSET = 26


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


def stamped_version(source: zipfile.ZipFile, old: str, request: Message) -> str:
    """Its hash is of the files and the manifest, so that two builds differ in name."""
    contents = sorted((entry.filename, entry.CRC) for entry in source.infolist())
    inputs = [contents, request["manifest"], request["proof"]]
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
    return f"{old.partition('+')[0]}+{request['local_version'][:-8]}{digest}"


def new_version(source: zipfile.ZipFile, old: str, request: Message) -> str:
    if "manifest" in request:
        return stamped_version(source, old, request)
    if "requirements" in request:
        return version_with(old, request["requirements"], request["local_version"])
    return version_without(old, list(request["modules"]))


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


def copy_packed(source: Any, entry: zipfile.ZipInfo, target: Any, name: str) -> None:
    """Unpacking thousands of files only to pack them again would take a second."""
    source.fp.seek(entry.header_offset + NAME_LENGTH_OFFSET)
    source.fp.seek(sum(struct.unpack("<HH", source.fp.read(4))), io.SEEK_CUR)
    renamed = copy.copy(entry)
    renamed.filename, renamed.extra = name, b""
    renamed.flag_bits &= ~HAS_DESCRIPTOR
    renamed.header_offset = target.fp.tell()
    target.fp.write(renamed.FileHeader() + source.fp.read(entry.compress_size))
    target.filelist.append(renamed)
    target.start_dir = target.fp.tell()


def hashes_in_record(source: zipfile.ZipFile) -> dict[str, list[str]]:
    names = [name for name in source.namelist() if re.fullmatch(r"[^/]+\.dist-info/RECORD", name)]
    rows = csv.reader(io.StringIO(source.read(names[0]).decode() if names else ""))
    return {row[0]: row[1:] for row in rows if len(row) == 3 and row[1]}


class Repacking:
    """`modules` has the dotted name of each op that is to go. With a `manifest`, that is added."""

    def __init__(self, source: zipfile.ZipFile, name: str, request: Message) -> None:
        self.source, self.request = source, request
        self.layout = protocol.recipe(request["recipe"], "layout")
        stem, self.old, tags = name.split("-", 2)
        self.new = new_version(source, self.old, request)
        # Older tools keep the capitals and dots of a name, which others then do not find.
        stem = re.sub(r"[_.]+", "_", stem).lower()
        self.release = f"{stem}-{self.new}"
        self.metadata = f"{self.release}.dist-info/"
        # A package that keeps a record of its build gets the manifest beside that.
        home = f"{stem}/" if self.layout.BUILD_RECORD else self.metadata
        self.manifest_name = home + "opwright.json"
        self.answer: Message = {
            "wheel": Path(request["folder"], f"{self.release}-{tags}").as_posix()
        }

    def changed(self, name: str, entry: zipfile.ZipInfo) -> bytes | None:
        """None for an entry that stays as it is."""
        modules = self.request["modules"]
        if name == self.layout.BUILD_RECORD:
            record = functools.reduce(self.layout.record_without, modules, self.source.read(entry))
            return record.replace(self.old.encode(), self.new.encode(), 1)
        if name == self.metadata + "METADATA":
            requirements = self.request.get("requirements", [])
            added = "".join(f"\nRequires-Dist: {each}" for each in requirements)
            fields = f"Version: {self.new}{added}".encode()
            return re.sub(rb"(?m)^Version: \S+", fields, self.source.read(entry), count=1)
        if name == self.manifest_name:
            manifest = self.answer["manifest"] = json.loads(self.source.read(entry))
            gone = {*modules, *modules.values()}
            manifest["ops"] = [op for op in manifest["ops"] if op not in gone]
            return json.dumps(manifest, indent=4).encode()
        return None

    def added(self) -> dict[str, bytes]:
        files = self.request.get("files", {})
        contents = {name: Path(file).read_bytes() for name, file in files.items()}
        if "manifest" in self.request:
            contents[self.manifest_name] = json.dumps(self.request["manifest"], indent=4).encode()
        if self.request.get("proof"):
            contents[self.metadata + "opwright-proof.py"] = self.request["proof"].encode()
        return contents

    def write(self) -> None:
        gone = {module.replace(".", "/") for module in self.request["modules"].values()}
        hashes, added = hashes_in_record(self.source), self.added()
        rows = io.StringIO()
        record = csv.writer(rows, lineterminator="\n")
        with zipfile.ZipFile(self.answer["wheel"], "w") as target:
            for entry in self.source.infolist():
                name = re.sub(r"^[^/]+(?=\.(dist-info|data)/)", self.release, entry.filename)
                is_gone = name.endswith((".so", ".pyd")) and name.split(".")[0] in gone
                if is_gone or entry.is_dir() or name in added or name == self.metadata + "RECORD":
                    continue
                content = self.changed(name, entry)
                if content is None and entry.filename in hashes:
                    copy_packed(self.source, entry, target, name)
                    record.writerow([name, *hashes[entry.filename]])
                    continue
                content = self.source.read(entry) if content is None else content
                renamed = copy.copy(entry)
                renamed.filename = name
                target.writestr(renamed, content, compresslevel=1)
                record.writerow(record_row(name, content))
            for name, content in added.items():
                target.writestr(readable(name), content)
                record.writerow(record_row(name, content))
            record.writerow((self.metadata + "RECORD", "", ""))
            target.writestr(
                readable(self.metadata + "RECORD"), rows.getvalue(), zipfile.ZIP_DEFLATED
            )


def run(request: Message) -> None:
    wheel = Path(request["wheel"])
    try:
        with zipfile.ZipFile(wheel) as source:
            repacking = Repacking(source, wheel.name, request)
            repacking.write()
        protocol.send(**repacking.answer)
    except OSError as error:
        if means_no_room(error):
            raise TaskError("disk-full", request["folder"]) from None
        raise
