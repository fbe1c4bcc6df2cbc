"""Splits a wheel into one that only leads to a checkout, and the files that the checkout lacks."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import zipfile
from pathlib import Path, PurePosixPath

from . import protocol
from .declared import DEEPEST
from .protocol import Message
from .repack import readable, record_row
from .survey import NOT_SOURCE

RECORD_NAME = "opwright-editable.json"
BUILT = r"\.(so|pyd)$|/opwright\.json$"
FINDER = """\
import importlib.util, sys

FOLDERS = {folders!r}


class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in FOLDERS:
            return importlib.util.spec_from_file_location(name, FOLDERS[name] + "/__init__.py")


sys.meta_path.append(Finder)
"""


def folders_in(root: Path) -> list[Path]:
    """The shallowest first."""
    found = []
    for parent, folders, names in os.walk(root):
        if "pyvenv.cfg" in names or len(Path(parent).relative_to(root).parts) >= DEEPEST:
            folders.clear()
        folders[:] = [name for name in folders if name[0] != "." and name not in NOT_SOURCE]
        found.append(Path(parent))
    return sorted(found, key=lambda folder: (len(folder.parts), folder))


def home_of(top: str, files: list[str], folders: list[Path]) -> Path | None:
    """The folder that a package was packed from. package_dir can have given it another name."""
    code = [file for file in files if file.endswith(".py")][:50]

    def likeness(folder: Path) -> tuple[int, bool]:
        return sum((folder / file).is_file() for file in code), folder.name == top

    best = max(folders, key=likeness)
    return best if any(likeness(best)) else None


def places_of(names: list[str], root: Path) -> dict[str, Path]:
    """Where each top entry of the wheel belongs."""
    folders = folders_in(root)
    places: dict[str, Path | None] = {}
    for top in dict.fromkeys(name.partition("/")[0] for name in names):
        below = [name.partition("/")[2] for name in names if name.startswith(top + "/")]
        if below:
            places[top] = home_of(top, below, folders)
        else:
            places[top] = next((each / top for each in folders if (each / top).is_file()), None)
    parent = next((each.parent for top, each in places.items() if each and each.name == top), root)
    return {top: each or parent / top for top, each in places.items()}


def leading_files(stem: str, places: dict[str, Path]) -> dict[str, bytes]:
    paths = dict.fromkeys(str(each.parent) for top, each in places.items() if each.name == top)
    renamed = {top: each.as_posix() for top, each in places.items() if each.name != top}
    lines, files = list(paths), {}
    if renamed:
        files[f"__editable___{stem}_finder.py"] = FINDER.format(folders=renamed).encode()
        lines.append(f"import __editable___{stem}_finder")
    return {**files, f"__editable__.{stem}.pth": os.fsencode("\n".join(lines) + "\n")}


def run(request: Message) -> None:
    wheel, out = Path(request["wheel"]), Path(request["folder"])
    record_of_build = protocol.recipe(request["recipe"], "layout").BUILD_RECORD
    with zipfile.ZipFile(wheel) as source:
        names = [name for name in source.namelist() if not name.endswith("/")]
        kept = {name for name in names if re.match(r"[^/]+\.(dist-info|data)/|[^/]+\.pth$", name)}
        names = [name for name in names if name not in kept]
        places = places_of(names, Path(request["checkout"]))
        added, copies = dict(request["also_added"]), {}
        for number, name in enumerate(names):
            top, *rest = PurePosixPath(name).parts
            path = places[top].joinpath(*rest)
            is_built = re.search(BUILT, name) or name == record_of_build
            is_built = is_built or path.as_posix() in request["added_before"]
            # Any other file is the user's own, who may have edited it during the build.
            if is_built or not os.path.lexists(path):
                added[name] = path.as_posix()
                copies[added[name]] = (out / str(number)).as_posix()
                (out / str(number)).write_bytes(source.read(name))
        files = {name: source.read(name) for name in sorted(kept)}
        entries = {name: source.getinfo(name) for name in kept}
    record = next(name for name in files if re.fullmatch(r"[^/]+\.dist-info/RECORD", name))
    del files[record]
    files.update(leading_files(wheel.name.partition("-")[0], places))
    files[record.replace("RECORD", RECORD_NAME)] = json.dumps({"files": added}, indent=1).encode()
    rows = io.StringIO()
    table = [*(record_row(name, content) for name, content in files.items()), (record, "", "")]
    csv.writer(rows, lineterminator="\n").writerows(table)
    with zipfile.ZipFile(out / wheel.name, "w") as target:
        for name, content in {**files, record: rows.getvalue().encode()}.items():
            target.writestr(entries.get(name) or readable(name), content)
    protocol.send(wheel=(out / wheel.name).as_posix(), copies=copies)
