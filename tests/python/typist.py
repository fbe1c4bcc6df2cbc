"""Runs a command in a terminal, answers its questions, and prints what the terminal has shown.

Usage: typist.py COLUMNS ANSWER,ANSWER COMMAND...
"""

import contextlib
import fcntl
import os
import pty
import struct
import sys
import termios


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
            shown += text
            if shown.endswith(b"] "):
                # A question too many gets the end of the input, so that no test hangs.
                os.write(terminal, answers.pop(0).encode() + b"\n" if answers else b"\x04")
    sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n"))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
