#!/usr/bin/env python3
"""Follows the manual in a new home folder, and writes each command's output into its page.

The pages say what to run in comments:

  <!-- sample: OPTIONS -->   The next block's lines that start with "$ " are typed in a terminal.
  <!-- file: NAME -->        The next block is saved under that name.
  <!-- prepare: COMMAND -->  The command is run, and the page does not show it.

A sample's options are these:

  activated      The environment of Getting started is activated first.
  answers=A,B    These are typed at the questions. An empty one is Enter, and the default is "y".
  from=PATTERN   The output is shown from the first line that starts so.
  until=PATTERN  The output is shown up to the first line that starts so.
  skip=A,B       The output from the line that starts with A up to that with B is left out.
                 More such pairs can follow.

Each page starts in the home folder, and finds the files that the pages before it have left. A
command that fails ends the script.

With --windows it follows the Windows guide instead. It makes the installer, and runs that in a new
Windows under wine, which has no Python and no compiler.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [
    "installing",
    "getting-started",
    "choosing-ops",
    "json",
    "extensions",
    "published-wheels",
    "editable",
    "run-time",
    "rebuilding",
    "undoing",
    "when-it-fails",
    "reports",
    "offline",
    "clusters",
    "setup",
    "projects",
    "ides",
    "discovery",
    "stored-files",
]
WINDOWS_PAGES = ["windows"]
STEP = re.compile(
    r"<!-- prepare: (?P<prepare>.*?) -->"
    r"|(?P<head><!-- (?P<kind>sample|file):? ?(?P<options>.*?) ?-->\n```\w*\n)(?P<body>(?s:.*?))```"
)
# It is as long as the real home's path, so that columns and wrapped lines stay right.
SHOWN_HOME = "/home/example"
COLUMNS = "100"
# Only the way to the network is taken from the caller.
NETWORK = re.compile(r"(?i).*_proxy|.*_CA_BUNDLE|SSL_CERT_.*|PIP_(CERT|INDEX_URL)|UV_DEFAULT_INDEX")
# The stages of a job, with the installers' and the compilers' lines, are too long for a page.
STAGES = r"(?:^== .*\n(?:  .*\n)*)+"
# What scripts/lib/windows.sh has set, for wine and for torch under it.
WINE = re.compile(r"WINE.*|KMP_AFFINITY|DISPLAY|XAUTHORITY|PATH|USER")
INDEX = r"https?://[^\s)]+/simple\b"


class Terminal:
    """Runs commands as one shell would: the folder and the variables carry over."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.state = home / ".shell-state"
        self.state.write_text("")
        self.transcript = home / "transcript.txt"

    def variables(self) -> dict[str, str]:
        path = f"{self.home}/.local/bin:/usr/bin:/bin"
        return {"PATH": path, "SHELL": "/bin/bash", "SAMPLES": str(ROOT / "tests/data")}

    def shell(self, command: str) -> list[str]:
        save = f'{{ export -p; printf "cd %q\\n" "$PWD"; }} >{self.state}'
        return ["bash", "-c", f". {self.state}; trap '{save}' EXIT; {command}"]

    def run(self, command: str, answers: str = "") -> str:
        print(f"$ {command}", file=sys.stderr)
        variables = {**inherited(NETWORK), **self.variables()}
        variables.update(HOME=str(self.home), TERM="xterm", LANG="C.UTF-8")
        shell = self.shell(command)
        words = [sys.executable, str(ROOT / "tests/python/typist.py"), COLUMNS, answers, *shell]
        done = subprocess.run(words, cwd=self.home, env=variables, stdout=subprocess.PIPE)
        output = on_screen(done.stdout)
        with self.transcript.open("a", encoding="utf-8") as transcript:
            transcript.write(f"$ {command}\n{output}")
        if done.returncode:
            sys.exit(f"{output[-4000:]}\nThe command ended with {done.returncode}.")
        return output


class WindowsTerminal(Terminal):
    """Gives each command to a cmd of its own."""

    def variables(self) -> dict[str, str]:
        return inherited(WINE)

    def shell(self, command: str) -> list[str]:
        return ["wine", "cmd", "/c", command]


def inherited(names: re.Pattern[str]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if names.fullmatch(name)}


def on_screen(received: bytes) -> str:
    """A progress bar draws over itself, and only what is drawn last stays."""
    text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", received.decode("utf-8", "replace"))
    return "\n".join(line.rpartition("\r")[2] for line in re.split(r"\r*\n", text))


def shortened(output: str, options: dict[str, str]) -> str:
    text = "".join(f"{line.rstrip()}\n" for line in output.rstrip().splitlines())
    cuts = [STAGES]
    if "from" in options:
        cuts.append(rf"\A(?s:.*?)(?=^{options['from']})")
    if "until" in options:
        cuts.append(rf"^{options['until']}(?s:.*)")
    marks = options.get("skip", "").split(",")
    cuts += [rf"^{first}(?s:.*?)(?=^{end})" for first, end in zip(marks[::2], marks[1::2])]
    for cut in cuts:
        text = re.sub(cut, lambda match: match[0] and "...\n", text, flags=re.MULTILINE)
    return re.sub(r"(?m)(^\.\.\.\n)+", "...\n", text)


def sample(terminal: Terminal, body: str, words: str) -> str:
    options = dict(word.partition("=")[::2] for word in shlex.split(words))
    if "activated" in options:
        terminal.run("source ~/venvs/training/bin/activate")
    text = ""
    for command in re.findall(r"^\$ (.*)", body, re.MULTILINE):
        output = terminal.run(command, options.get("answers", "y"))
        text += f"$ {command}\n{shortened(output, options)}"
    text = re.sub(INDEX, "https://example.org/simple", text.replace(str(terminal.home), SHOWN_HOME))
    for private in (f"{ROOT}/", f"{Path.home()}/", "/tmp/", f"@{socket.gethostname()}"):
        if private in text:
            sys.exit(f"{text}\nThis output names {private}, which belongs to this machine.")
    return text


def follow(page: Path, terminal: Terminal) -> None:
    def step(match: re.Match[str]) -> str:
        if match["prepare"]:
            terminal.run(match["prepare"])
        elif match["kind"] == "file":
            (terminal.home / match["options"]).write_text(match["body"], "utf-8")
        else:
            return f"{match['head']}{sample(terminal, match['body'], match['options'])}```"
        return match[0]

    page.write_text(STEP.sub(step, page.read_text("utf-8")), "utf-8")


def furnish(home: Path, program: Path) -> None:
    """The home has Opwright, and uv for the guide whose project uses it."""
    cache = Path(os.environ.get("OPWRIGHT_DEV_CACHE", Path.home() / ".cache/opwright-dev"))
    uv = shutil.which("uv") or shutil.which("uv", path=cache / "tools/bin")
    if not uv or not program.is_file():
        sys.exit("This needs uv and a built Opwright. scripts/test provides both.")
    (home / ".local/bin").mkdir(parents=True, exist_ok=True)
    shutil.copy(program, home / ".local/bin/opwright")
    shutil.copy(uv, home / ".local/bin/uv")


def start_again_under_wine(pages: list[str]) -> None:
    script = """
        source scripts/lib/common.sh && source scripts/lib/windows.sh && need_wine &&
        packages=$(scripts/package windows) &&
        USER=example in_wine "$@" --installer "$root/${packages%%$'\\n'*}"
    """
    words = ["bash", "-c", script, "bash", sys.executable, str(Path(__file__).resolve()), *pages]
    sys.exit(subprocess.run(words, cwd=ROOT).returncode)


def follow_under_wine(pages: list[str], installer: Path) -> None:
    subprocess.run(["wine", installer, "/S", "/PATH"], check=True)
    home = Path(os.environ["WINEPREFIX"], "drive_c/users", os.environ["USER"])
    terminal = WindowsTerminal(home)
    # The home goes with its Windows.
    terminal.transcript = ROOT / "build/windows/transcript.txt"
    terminal.transcript.write_text("")
    print(f"{terminal.transcript} has all the output.", file=sys.stderr)
    for name in pages:
        follow(ROOT / f"docs/{name}.md", terminal)


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("pages", nargs="*", help="some pages, such as undoing")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/opwright")
    parser.add_argument("--home", type=Path, help="go on in the home that a failed run has left")
    parser.add_argument("--windows", action="store_true", help="follow the Windows guide")
    parser.add_argument("--installer", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.windows:
        start_again_under_wine(arguments.pages)
    if arguments.installer:
        follow_under_wine(arguments.pages or WINDOWS_PAGES, arguments.installer)
        return
    home = arguments.home or Path(tempfile.mkdtemp(prefix="", dir="/tmp"))
    print(f"The home is {home}, and transcript.txt there has all the output.", file=sys.stderr)
    furnish(home, arguments.program)
    for name in arguments.pages or PAGES:
        follow(ROOT / f"docs/{name}.md", Terminal(home))
    if not arguments.home:
        shutil.rmtree(home)


if __name__ == "__main__":
    main()
