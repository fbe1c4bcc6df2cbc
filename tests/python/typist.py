"""Runs a command in a terminal, answers its questions, and prints what the terminal has shown.

Usage: typist.py COLUMNS ANSWER,ANSWER COMMAND...
"""

import contextlib
import fcntl
import os
import pty
import re
import struct
import sys
import termios
import time

# Wine's console shows and hides the cursor, and moves it forward in place of writing spaces.
CURSOR_SHOWN = re.compile(rb"\x1b\[\?25[hl]")
CURSOR_FORWARD = re.compile(rb"(?:\x1b\[K)?\x1b\[(\d+)C")


def wait_for_wine(terminal: int) -> None:
    """Its console takes over the terminal only as it begins to read, and misreads earlier keys."""
    deadline = time.monotonic() + 30
    while termios.tcgetattr(terminal)[3] & termios.ICANON and time.monotonic() < deadline:
        time.sleep(0.05)


def main(columns: str, typed: str, *command: str) -> int:
    answers = typed.split(",")
    child, terminal = pty.fork()
    if child == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, int(columns), 0, 0))
        os.execvpe(command[0], command, {**os.environ, "NO_COLOR": "1"})
    shown = b""
    # Linux gives an error in place of the end of the output.
    with contextlib.suppress(OSError):
        while text := os.read(terminal, 65536):
            text = CURSOR_SHOWN.sub(b"", text)
            shown = CURSOR_FORWARD.sub(lambda move: b" " * int(move[1]), shown + text)
            if text and shown.endswith(b"] "):
                if command[0] == "wine":
                    wait_for_wine(terminal)
                # A question too many gets the end of the input, so that no test hangs.
                os.write(terminal, answers.pop(0).encode() + b"\r" if answers else b"\x04")
    sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n"))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
