"""Finds how much of what lies around a package's folder its build needs. pip builds in place."""

from __future__ import annotations

import os
import re
from pathlib import Path

REACHES_OUT = r"[\"']\.\.[\"'/]|\.parent\.parent|\.parents\[[1-9]|dirname\(\s*[\w.]*dirname\("
INCLUDERS = (".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hpp")
MOST_READ = 500


def named_outside(folder: Path, script: str, files: list[Path]) -> list[Path]:
    """What exists of the paths out of the folder that its setup.py and its includes write out."""
    named = [folder / each for each in re.findall(r"[\"'](\.\./[\w./-]*\w)/?[\"']", script)]
    for file in [folder / each for each in files if each.suffix in INCLUDERS][:MOST_READ]:
        if os.path.isfile(file) and os.access(file, os.R_OK):
            with file.open("rb") as code:
                found = re.findall(rb'#\s*include\s*"(\.\./[^"\0]+)"', code.read(16384))
            named += [file.parent / os.fsdecode(each) for each in found]
    paths = (Path(os.path.normpath(each)) for each in named)
    return [each for each in paths if folder not in (each, *each.parents) and os.path.exists(each)]


def repository_around(folder: Path, script: str, files: list[Path]) -> Path:
    """The folder itself, unless its build reaches out of it."""
    if (folder / ".git").exists():
        return folder
    outside = named_outside(folder, script, files)
    if not outside and not re.search(REACHES_OUT, script):
        return folder
    repository = next((each for each in folder.parents if (each / ".git").exists()), None)
    if repository:
        return repository
    # One that was downloaded as an archive shows its top by its licence.
    tops = [each for each in [folder, *folder.parents][:5] if any(each.glob("LICEN[SC]E*"))]
    if outside:
        tops = [Path(os.path.commonpath([folder, *outside]))]
    return next((each for each in tops if each not in (Path.home(), *Path.home().parents)), folder)
