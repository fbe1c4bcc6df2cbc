"""The manual's links lead somewhere, and its commands are ones that --help knows."""

import functools
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


@functools.lru_cache(maxsize=None)
def help_of(*command):
    words = [os.environ["OPWRIGHT"], *command, "--help"]
    variables = {**os.environ, "OPWRIGHT_LANGUAGE": "en"}
    return subprocess.run(words, capture_output=True, text=True, env=variables).stdout


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]


def broken_links(text, page):
    for target in re.findall(r"\]\(([^):]+)\)", text):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        if not file.exists() or (anchor and anchor not in anchors_of(file)):
            yield f"{page.name}: {target}"


def unknown_words(text):
    code = "\n".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    for command, rest in re.findall(r"(?<![\w/.-])opwright ([a-z]+)\b([^`|&#\n]*)", code):
        known = re.findall(OPTION, help_of(command))
        # What follows a lone -- is another program's command.
        own = rest.partition(" -- ")[0]
        if not help_of(command):
            yield command
        yield from (f"{command} {each}" for each in re.findall(OPTION, own) if each not in known)


def fixes_in(value):
    if isinstance(value, dict):
        yield from [value] if "title" in value and "causes" not in value else []
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from fixes_in(item)


class Manual(unittest.TestCase):
    def test_links(self):
        for page in PAGES:
            self.assertEqual(list(broken_links(page.read_text("utf-8"), page)), [])

    def test_commands(self):
        for page in PAGES:
            self.assertEqual(list(unknown_words(page.read_text("utf-8"))), [], page.name)

    def test_mistakes_are_seen(self):
        self.assertEqual(len(list(broken_links("[a](#none) [b](none.md)", PAGES[0]))), 2)
        wrong = unknown_words("`opwright scan --yes` and `opwright instal`")
        self.assertEqual(list(wrong), ["scan --yes", "instal"])

    def test_the_readme_leads_to_every_page(self):
        index = (ROOT / "README.md").read_text("utf-8") + (ROOT / "CONTRIBUTING.md").read_text()
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", index)

    def test_every_option_is_described(self):
        manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
        self.assertEqual(self.options() - set(re.findall(OPTION, manual)), set())

    def test_the_wizard_is_not_told_to_use_options(self):
        options = self.options()
        for file in [ROOT / "resources/fixes.json", *ROOT.glob("resources/causes/*.json")]:
            for fix in fixes_in(json.loads(file.read_bytes())):
                title = fix.get("inWizard", fix["title"]) or ""
                self.assertEqual(options & set(re.findall(OPTION, title)), set(), title)

    def options(self):
        commands = re.findall(r"^  opwright (\w+)", help_of(), re.MULTILINE)
        self.assertGreater(len(commands), 10)
        return {each for command in commands for each in re.findall(OPTION, help_of(command))}


if __name__ == "__main__":
    unittest.main()
