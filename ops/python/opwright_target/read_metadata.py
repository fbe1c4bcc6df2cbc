"""A build back end that answers with the metadata which a source's files show, and runs nothing."""

from __future__ import annotations

import email
import importlib
import importlib.metadata
import os
import re
import sys
import types
from pathlib import Path
from typing import Any

from .bundled_pip import make_pip_importable
from .declared import declared_in
from .requirements import normalised
from .survey import text_of

# It meets every lower bound. Opwright knows it as "no version".
UNKNOWN_VERSION = "9999"


def pyproject_in(folder: Path) -> Any:
    text = text_of(folder / "pyproject.toml")
    if sys.version_info >= (3, 11):
        return importlib.import_module("tomllib").loads(text)
    make_pip_importable()
    return importlib.import_module("pip._vendor.tomli").loads(text)


def with_extras(requirements: list[str], extras: dict[str, list[str]]) -> list[str]:
    for extra, lines in extras.items():
        for line in lines:
            head, _, marker = line.partition(";")
            condition = f"({marker}) and " if marker else ""
            requirements = [*requirements, f"{head} ; {condition}extra == '{extra}'"]
    return requirements


def fields_of_release(folder: Path) -> tuple[str, str, list[str]]:
    """Older releases have their requirements only in an .egg-info folder."""
    fields = email.message_from_string(text_of(folder / "PKG-INFO"))
    requirements = fields.get_all("Requires-Dist") or []
    for info in [*folder.glob("*.egg-info"), *folder.glob("*/*.egg-info")][:1]:
        requirements = requirements or importlib.metadata.PathDistribution(info).requires or []
    return fields["Name"], fields["Version"], requirements


def likely_name(folder: Path) -> str:
    """uv refuses another name than the one that the project's requirement gives."""
    words = {normalised(each) for each in re.findall(r"[\w.-]+", text_of(folder / "setup.py"))}
    named = os.environ.get("OPWRIGHT_DECLARED_NAMES", "").split()
    own = re.sub(r"[\W_]+", "-", folder.name, flags=re.ASCII).strip("-") or "package"
    return next((name for name in named if name in words), own)


def fields_of_checkout(folder: Path) -> tuple[str, str, list[str]]:
    project, declared = pyproject_in(folder).get("project", {}), declared_in(folder)
    version = str(project.get("version") or declared["version"])
    return (
        project.get("name") or declared["name"] or likely_name(folder),
        version if re.fullmatch(r"\d+(\.\d+)*", version) else UNKNOWN_VERSION,
        with_extras(
            project.get("dependencies") or declared["requirements"] or [],
            project.get("optional-dependencies") or declared["extras"] or {},
        ),
    )


def prepare_metadata(directory: str, *_settings: Any) -> str:
    folder = Path.cwd()
    read = fields_of_release if (folder / "PKG-INFO").is_file() else fields_of_checkout
    name, version, requirements = read(folder)
    extras = set(re.findall(r"extra *== *[\"']([\w.-]+)", "\n".join(requirements)))
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Provides-Extra: {each}" for each in sorted(extras)]
    lines += [f"Requires-Dist: {each}" for each in requirements]
    info = Path(directory, f"{normalised(name).replace('-', '_')}-{version}.dist-info")
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return info.name


class Backend(types.ModuleType):
    """A back end is named as "module:object", so any other attribute is the back end again."""

    prepare_metadata_for_build_wheel = staticmethod(prepare_metadata)
    prepare_metadata_for_build_editable = staticmethod(prepare_metadata)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__legacy__":
            raise AttributeError(name)
        return self


def stand_in_for_backend() -> None:
    named = pyproject_in(Path.cwd()).get("build-system", {}).get("build-backend", "")
    for module in ("setuptools.build_meta", named.partition(":")[0]):
        parts = module.split(".")
        for depth in range(len(parts) if module else 0):
            name = ".".join(parts[: depth + 1])
            sys.modules[name] = Backend(name)
