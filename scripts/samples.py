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

Each page starts in the home folder, and finds the files that the pages before it have left. A
command that fails ends the script.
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
INDEX = r"https?://[^\s)]+/simple\b"


class Terminal:
    """Runs commands as one shell would: the folder and the variables carry over."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.state = home / ".shell-state"
        self.state.write_text("")

    def run(self, command: str, answers: str = "") -> str:
        print(f"$ {command}", file=sys.stderr)
        variables = {name: value for name, value in os.environ.items() if NETWORK.fullmatch(name)}
        variables.update(HOME=str(self.home), PATH=f"{self.home}/.local/bin:/usr/bin:/bin")
        variables.update(SHELL="/bin/bash", TERM="xterm", LANG="C.UTF-8")
        variables.update(SAMPLES=str(ROOT / "tests/data"))
        save = f'{{ export -p; printf "cd %q\\n" "$PWD"; }} >{self.state}'
        shell = ["bash", "-c", f". {self.state}; trap '{save}' EXIT; {command}"]
        words = [sys.executable, str(ROOT / "tests/python/typist.py"), COLUMNS, answers, *shell]
        done = subprocess.run(words, cwd=self.home, env=variables, stdout=subprocess.PIPE)
        output = on_screen(done.stdout)
        with (self.home / "transcript.txt").open("a", encoding="utf-8") as transcript:
            transcript.write(f"$ {command}\n{output}")
        if done.returncode:
            sys.exit(f"{output[-4000:]}\nThe command ended with {done.returncode}.")
        return output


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
    if "skip" in options:
        first, _, end = options["skip"].partition(",")
        cuts.append(rf"^{first}(?s:.*?)(?=^{end})")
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


def follow(page: Path, home: Path) -> None:
    terminal = Terminal(home)

    def step(match: re.Match[str]) -> str:
        if match["prepare"]:
            terminal.run(match["prepare"])
        elif match["kind"] == "file":
            (home / match["options"]).write_text(match["body"], "utf-8")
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


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("pages", nargs="*", default=PAGES, help="some pages, such as undoing")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/opwright")
    parser.add_argument("--home", type=Path, help="go on in the home that a failed run has left")
    arguments = parser.parse_args()
    home = arguments.home or Path(tempfile.mkdtemp(prefix="", dir="/tmp"))
    print(f"The home is {home}, and transcript.txt there has all the output.", file=sys.stderr)
    furnish(home, arguments.program)
    for name in arguments.pages:
        follow(ROOT / f"docs/{name}.md", home)
    if not arguments.home:
        shutil.rmtree(home)


if __name__ == "__main__":
    main()
