"""The files of DeepSpeed's source and wheel that Opwright looks at."""

from __future__ import annotations

import re

REQUIRED_FILES = ("setup.py", "version.txt", "op_builder/builder.py")
VERSION_FILE = "version.txt"
LINKED_FOLDERS = ("deepspeed/accelerator", "deepspeed/ops/csrc", "deepspeed/ops/op_builder")
BUILD_RECORD = "deepspeed/git_version_info_installed.py"
LEFTOVERS = (".git", "*.egg-info", "*.so", "*.pyd", "git_version_info_installed.py")


def record_without(record: bytes, op: str) -> bytes:
    return re.sub(rf"('{op}': )\w+".encode(), rb"\1False", record)
