"""py-cpuinfo's command, less the second for which it keeps a core busy to time the clock."""

import importlib
import time

# Also in the process that it starts, which on Windows imports this file again.
time.sleep = lambda _seconds: None

if __name__ == "__main__":
    importlib.import_module("cpuinfo").main()
