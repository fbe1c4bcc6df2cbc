"""Says what `pip install` would add, for a pip before 22.2, which has no --dry-run.

Those releases no longer change, so their internals can be relied on.
"""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any
from unittest import mock

from . import protocol
from .bundled_pip import make_pip_importable
from .protocol import Message


def report(requirements: list[Any], *_: object, **__: object) -> None:
    wanted = [each.metadata for each in requirements if not each.constraint]
    protocol.send(pins=[f"{each['Name']}=={each['Version']}" for each in wanted])
    os._exit(0)


def run(request: Message) -> None:
    make_pip_importable()
    module = importlib.import_module("pip._internal.commands.install")
    commands = importlib.import_module("pip._internal.commands")
    create = getattr(commands, "create_command", lambda _: module.InstallCommand())
    with mock.patch.object(module, "install_given_reqs", report):
        sys.exit(create("install").main(request["arguments"]))
