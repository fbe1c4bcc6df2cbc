"""portable_runtime.py SYSTEM FOLDER: builds the portable compiler's C++ library into FOLDER.

Windows packages carry it, which spares each user the minutes that it takes. The Python that runs
this must have the pinned release of ziglang.
"""

from __future__ import annotations

import importlib
import json
import sys
from importlib import metadata
from pathlib import Path

OPS = Path(__file__).parents[2] / "ops"


def main(system: str, folder: str) -> None:
    pins = json.loads((OPS / "portable/compiler.json").read_text())
    wheel = metadata.distribution(pins["project"])
    if wheel.version != pins["release"]:
        sys.exit(f"This needs {pins['project']} {pins['release']}, not {wheel.version}.")
    sys.path.insert(0, str(OPS / "python"))
    task = importlib.import_module("opwright_target.portable")
    zig = Path(str(wheel.locate_file("ziglang/zig")))
    task.build_runtime(zig, pins["systems"][system]["target"], Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
