"""Starts the command line that this package carries."""

import os
import signal
import subprocess
import sys
import sysconfig


def leave_own_environment() -> None:
    """uvx puts the Python that it made for this program before the user's."""
    first, _, rest = os.environ.get("PATH", "").partition(os.pathsep)
    is_activated = sys.prefix in (os.environ.get("VIRTUAL_ENV"), os.environ.get("CONDA_PREFIX"))
    is_own = sys.prefix != sys.base_prefix and first == sysconfig.get_path("scripts")
    if "UV" in os.environ and is_own and not is_activated:
        os.environ["PATH"] = rest


def main() -> int:
    leave_own_environment()
    command = [os.path.join(os.path.dirname(__file__), "bin", "opwright"), *sys.argv[1:]]
    if sys.platform == "win32":
        # The program gets Ctrl+C too, and needs time to put things back.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)
    # Python ignores these, and the compilers would inherit that.
    for each in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(each, signal.SIG_DFL)
    return os.execv(command[0], command)
