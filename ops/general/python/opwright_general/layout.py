"""An extension's source has no files that Opwright can count on."""

from __future__ import annotations

REQUIRED_FILES: tuple[str, ...] = ()
VERSION_FILE = ""
LINKED_FOLDERS: tuple[str, ...] = ()
BUILD_RECORD = ""
LEFTOVERS: tuple[str, ...] = ()
