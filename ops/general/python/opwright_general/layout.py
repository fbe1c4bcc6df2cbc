"""An extension's source has no files that Opwright can count on."""

from __future__ import annotations

REQUIRED_FILES: tuple[str, ...] = ()
VERSION_FILE = ""
LINKED_FOLDERS: tuple[str, ...] = ()
BUILD_RECORD = ""
# Other libraries may be ones that it links with.
LEFTOVERS = ("__pycache__", "*.egg-info", "*.cpython-*.so", "*.abi3.so", "*.pyd", ".git")
