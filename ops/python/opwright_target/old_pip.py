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


def pin_of(requirement: Any) -> str:
    if requirement.req.url:
        return f"{requirement.name} @ {requirement.req.url}"
    is_wheel = requirement.link.is_wheel
    version = (
        requirement.link.filename.split("-")[1] if is_wheel else requirement.metadata["Version"]
    )
    return f"{requirement.name}=={version}"


def report(requirements: list[Any], *_: object, **__: object) -> None:
    protocol.send(pins=[pin_of(each) for each in requirements if not each.constraint])
    os._exit(0)


def run(request: Message) -> None:
    make_pip_importable()
    module = importlib.import_module("pip._internal.commands.install")
    commands = importlib.import_module("pip._internal.commands")
    create = getattr(commands, "create_command", lambda _: module.InstallCommand())
    with mock.patch.object(module, "install_given_reqs", report):
        sys.exit(create("install").main(request["arguments"]))
