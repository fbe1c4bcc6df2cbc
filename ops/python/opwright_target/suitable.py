"""Has `packaging` say which markers hold, and which wheel tags suit, for one version of Python."""

from __future__ import annotations

import sys

from . import protocol
from .protocol import Message, TaskError
from .requirements import packaging_module


def run(request: Message) -> None:
    markers, tags = packaging_module("markers"), packaging_module("tags")
    if not markers or not tags:
        raise TaskError("pip-missing", sys.executable)
    version = tuple(request["python"][:2])
    full = ".".join(str(number) for number in [*request["python"], 0][:3])
    values = {"python_version": full.rpartition(".")[0], "python_full_version": full, "extra": ""}
    if version == sys.version_info[:2]:
        known = list(tags.sys_tags())
    else:
        known = [*tags.cpython_tags(version), *tags.compatible_tags(version)]
    ranks = {tag: rank for rank, tag in enumerate(known)}

    def best_rank(text: str) -> int:
        return min((ranks[tag] for tag in tags.parse_tag(text) if tag in ranks), default=-1)

    protocol.send(
        holds={each: markers.Marker(each).evaluate(values) for each in request["markers"]},
        ranks={each: best_rank(each) for each in request["tags"]},
    )
