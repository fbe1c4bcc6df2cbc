"""The rules of docs/architecture.md that the compiler does not enforce."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
ROWS = [
    ["base"],
    ["model"],
    ["formats"],
    ["store"],
    ["python"],
    ["job"],
    ["packages", "diagnosis", "wheels"],
    ["projects"],
    ["ide"],
    ["discovery"],
    ["toolchain", "rules"],
    ["compile", "install", "resolving", "verify"],
    ["wording"],
    ["protocol"],
    ["report"],
    ["engine"],
]
ROW_OF = {folder: number for number, row in enumerate(ROWS) for folder in row}
WORDED = ("wording", "report")
FOR_FRONT_ENDS = re.compile(r"core/((base|model|wording|protocol|report)/|engine/(engine|user)\.h)")

OWN_LOOK = "|".join(
    [
        r"\bQColor\(\s*[\d\"]|\bqRgba?\(|\b0x[0-9a-f]{6}|setStyleSheet",
        r"Qt::(white|black|red|green|blue|yellow|cyan|magenta|gray|dark[A-Z]|light[A-Z])",
        r"(Width|Height|Size|Spacing|Margins?|resize|QRect|QPoint|adjusted)F?"
        r"\(([^()]*, )?-?[1-9]\d*[,)]",
        r"new (Row|Column)\(\{[^{}]*\}, [1-9]",
    ]
)


def sources(*folders):
    files = [file for folder in folders for file in sorted((ROOT / folder).rglob("*"))]
    files = [file for file in files if file.suffix in (".h", ".in", ".cpp", ".py")]
    return {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}


def may_include(file, header):
    own, other = file.split("/"), header.split("/")
    if own[:2] == other[:2]:
        return True
    if own[0] == "app":
        return bool(FOR_FRONT_ENDS.match(header))
    return other[0] == "core" and ROW_OF[other[1]] < ROW_OF[own[1]]


def wrong_includes(files):
    for file, text in files.items():
        for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+\.h)[">]', text, re.MULTILINE):
            beside = (ROOT / file).parent / name
            header = beside.resolve().relative_to(ROOT).as_posix() if beside.exists() else name
            if header.startswith(("app/", "core/", "tests/")) and not may_include(file, header):
                yield f"{file} includes {header}"


def files_with(pattern, files):
    return [file for file, text in files.items() if re.search(pattern, text)]


class Layers(unittest.TestCase):
    def test_includes_point_one_way(self):
        self.assertEqual(list(wrong_includes(sources("core", "app"))), [])

    def test_each_wrong_direction_is_seen(self):
        for file, header in [
            ("core/base/files.cpp", "core/model/finding.h"),
            ("core/rules/planning.cpp", "core/toolchain/trial.h"),
            ("core/rules/planning.cpp", "../engine/engine.h"),
            ("core/engine/job.cpp", "app/cli/console.h"),
            ("app/cli/main.cpp", "core/rules/planning.h"),
            ("app/gui/main.cpp", "core/engine/probe_results.h"),
        ]:
            with self.subTest(file=file, header=header):
                self.assertEqual(len(list(wrong_includes({file: f'#include "{header}"'}))), 1)

    def test_only_the_host_reads_the_variables_of_the_process(self):
        readers = files_with(r"qEnvironmentVariable|getenv|systemEnvironment", sources("core"))
        self.assertEqual(readers, ["core/base/variables.cpp"])
        users = files_with(r"Variables::inherited\(\);", sources("core"))
        self.assertEqual(users, ["core/base/child_process.h", "core/base/host.cpp"])

    def test_only_the_wording_makes_sentences(self):
        files = sources(*(f"core/{folder}" for folder in ROW_OF if folder not in WORDED))
        self.assertEqual(files_with(r"\b(tr|translate)\(", files), [])

    def test_the_engine_does_not_know_the_name_of_its_package(self):
        folders = [f"core/{each}" for each in ROW_OF if each not in ("packages", *WORDED)]
        files = sources(*folders, "ops/python/opwright_target/")
        self.assertEqual(files_with(r"(?i:deepspeed)|\bDS_", files), [])

    def test_only_the_recipes_ask_whether_a_package_is_the_default(self):
        default = r'((default|usual)Package\(\)(\.\w+)?|(?i:"deepspeed"))'
        asking = rf"[=!]=\s*(\w+::)?{default}|{default}\s*[=!]=|isExtension"
        for line in ('name == "deepspeed"', "defaultPackage().name != spec"):
            self.assertRegex(line, asking)
        files = sources("app", *(f"core/{each}" for each in ROW_OF if each != "packages"))
        self.assertEqual(files_with(asking, files), [])

    def test_no_page_of_the_wizard_is_long(self):
        lengths = {file: text.count("\n") for file, text in sources("app/gui").items()}
        self.assertEqual({file: count for file, count in lengths.items() if count > 300}, {})

    def test_the_wizard_has_its_colours_and_sizes_in_one_table(self):
        for line in (
            "QColor(12, 0, 0)",
            "setPen(Qt::red)",
            'setStyleSheet("color: #fff")',
            "setFixedWidth(120)",
            "setContentsMargins(0, px::gap, 4, 0)",
            "resize(QSize(800, 600))",
            "new Column({title}, 8)",
        ):
            self.assertRegex(line, OWN_LOOK)
        files = sources("app/gui")
        del files["app/gui/look/tokens.h"]
        self.assertEqual(files_with(OWN_LOOK, files), [])


if __name__ == "__main__":
    unittest.main()
