"""The manual is complete, its links lead somewhere, and its commands are ones that --help knows."""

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


def read(name):
    return (ROOT / name).read_text("utf-8")


@functools.lru_cache(maxsize=None)
def help_of(*command):
    words = [os.environ["OPWRIGHT"], *command, "--help"]
    variables = {**os.environ, "OPWRIGHT_LANGUAGE": "en"}
    return subprocess.run(words, capture_output=True, text=True, env=variables).stdout


@functools.lru_cache(maxsize=None)
def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    named = re.findall(r'<a id="(.*?)">', prose)
    return named + [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]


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


def missing_causes(text):
    files = ROOT.glob("resources/causes/*.json")
    keys = [key for file in files for key in json.loads(file.read_bytes())["causes"]]
    sections = re.findall(r'^### <a id="(.*?)">.*\n\nCause: `\1`', text, re.MULTILINE)
    return {key.partition("/")[0] for key in keys} - set(sections)


def placeholders_in(text):
    """The causes' own templates, a fact's name in capitals, and work that was left for later."""
    facts = re.findall(r'"([a-z]+[A-Z]\w*)":', read("resources/facts.json"))
    capitals = "|".join(fact.upper() for fact in facts)
    template = r"(?<!\$)\{!?[a-z]\w*\}|\[\[|(?<!\w)![A-Za-z]{3,}|%\d\b"
    unfinished = r"\b(?:TODO|TBD|FIXME|XXX)\b|\(fill in\)|```console\n(?:\$ .*\n)*```"
    # Python has braces of its own, and a reader does not see the comments.
    text = re.sub(r"(?s)```python.*?```|<!--.*?-->", "", text)
    return re.findall(rf"{template}|\b(?:{capitals})\b|{unfinished}", text)


def fixes_in(value):
    if isinstance(value, dict):
        yield from [value] if "title" in value and "causes" not in value else []
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from fixes_in(item)


class Manual(unittest.TestCase):
    def test_links(self):
        broken = [link for page in PAGES for link in broken_links(read(page), page)]
        self.assertEqual(broken, [])

    def test_pages_that_the_code_names_exist(self):
        files = [file for folder in ("app", "core", "ops") for file in (ROOT / folder).rglob("*.*")]
        texts = (file.read_bytes().decode("latin-1") for file in files if file.is_file())
        names = {name for text in texts for name in re.findall(r"\bdocs/[\w-]+\.md", text)}
        self.assertEqual({name for name in names if not (ROOT / name).exists()}, set())

    def test_every_cause_is_in_troubleshooting(self):
        self.assertEqual(missing_causes(read("docs/troubleshooting.md")), set())

    def test_no_placeholder_is_left(self):
        for page in PAGES:
            # These sections explain the syntax of templates.
            explaining = (
                r"(?s)## (Writing a rule|Add a publisher|Ops that are parts).*?(?=\n## |\Z)"
            )
            text = re.sub(explaining, "", read(page))
            self.assertEqual(placeholders_in(text), [], page.name)

    def test_the_table_of_ops_agrees_with_the_catalog(self):
        catalog, page = json.loads(read("ops/deepspeed/catalog.json")), read("docs/ops.md")
        for preset in catalog["presets"]:
            ops = ", ".join(f"`{name}`" for name in preset["ops"])
            self.assertRegex(page, rf"\n\| `{preset['name']}` \| .* \| {ops} \|\n")
        for op in catalog["ops"]:
            targets = {name for variant in op["variants"] for name in variant["on"]}
            built = "Both" if len(targets) == 2 else "GPU" if "cuda" in targets else "CPU"
            windows = "No" if "notOnWindows" in op else "Portable" if "portable" in op else "MSVC"
            row = f"| `{op['name']}` | {op['purpose']} | {built} | {windows} |"
            self.assertTrue(row in page, row)

    def test_every_variable_is_described(self):
        code = "".join(read(file) for file in ROOT.glob("core/**/*.cpp"))
        names = set(re.findall(r'(?:value|variable|contains)\(\s*"(OPWRIGHT_\w+)"', code))
        self.assertIn("OPWRIGHT_HOME", names)
        self.assertEqual(names - set(re.findall(r"`(\w+)`", read("docs/variables.md"))), set())

    def test_commands(self):
        for page in PAGES:
            self.assertEqual(list(unknown_words(page.read_text("utf-8"))), [], page.name)

    def test_mistakes_are_seen(self):
        self.assertEqual(len(list(broken_links("[a](#none) [b](none.md)", PAGES[0]))), 2)
        wrong = unknown_words("`opwright scan --yes` and `opwright instal`")
        self.assertEqual(list(wrong), ["scan --yes", "instal"])
        renamed = read("docs/troubleshooting.md").replace('id="op-left-out"', 'id="other"')
        self.assertIn("op-left-out", missing_causes(renamed))
        leaks = ["{path}", "{!pip}", "[[", "!SAMECHOICES", "TOOLKITTOGET", "%1", "TODO"]
        for leak in [*leaks, "```console\n$ opwright scan\n```"]:
            self.assertEqual(placeholders_in(f"Before {leak} after"), [leak])

    def test_the_readme_leads_to_every_page(self):
        index = (ROOT / "README.md").read_text("utf-8") + (ROOT / "CONTRIBUTING.md").read_text()
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", index)

    def test_every_option_is_described(self):
        manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
        self.assertEqual(self.options() - set(re.findall(OPTION, manual)), set())

    def test_every_command_is_described(self):
        listed = re.findall(r"^\| `opwright (\w+)", read("docs/command-line.md"), re.MULTILINE)
        self.assertEqual(set(self.commands()) - set(listed), set())

    def test_the_wizard_is_not_told_to_use_options(self):
        options = self.options()
        for file in [ROOT / "resources/fixes.json", *ROOT.glob("resources/causes/*.json")]:
            for fix in fixes_in(json.loads(file.read_bytes())):
                title = fix.get("inWizard", fix["title"]) or ""
                self.assertEqual(options & set(re.findall(OPTION, title)), set(), title)

    def commands(self):
        commands = re.findall(r"^  opwright (\w+)", help_of(), re.MULTILINE)
        self.assertGreater(len(commands), 10)
        return commands

    def options(self):
        return set(re.findall(OPTION, "".join(map(help_of, self.commands()))))


if __name__ == "__main__":
    unittest.main()
