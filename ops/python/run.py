"""Entry point inside the user's interpreter: `python run.py TASK`, with a JSON request on stdin."""

import gc
import importlib
import os
import sys

# An embeddable Python does not put a script's folder on its path.
if os.path.dirname(__file__) not in sys.path:
    sys.path.insert(0, os.path.dirname(__file__))

from opwright_target import protocol


def main() -> int:
    # The objects that torch's import makes stay, and each collection would walk them again.
    gc.set_threshold(500_000)
    protocol.keep_bytecode_out_of_environment()
    request = protocol.receive()
    task = importlib.import_module(f"opwright_target.{sys.argv[1]}")
    status = protocol.status_of(lambda: task.run(request))
    gc.freeze()  # So would those at the exit.
    return status


if __name__ == "__main__":
    sys.exit(main())
