"""The scripts that could let CI pass without having checked something."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).parents[2] / "scripts/lib"


class CiScripts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_script(self, name, *arguments, **variables):
        command = [sys.executable, SCRIPTS / name, *arguments]
        variables = {**os.environ, **variables}
        return subprocess.run(
            command, cwd=self.folder, env=variables, capture_output=True, text=True
        )

    def test_a_skip_is_named_and_fails_ci_unless_it_is_listed(self):
        (self.folder / "results.xml").write_text(
            '<testsuite><testcase name="whole"><skipped/></testcase><testcase name="part">'
            "<system-out>SKIP   : a::B::one(row) No room.</system-out></testcase></testsuite>"
        )
        for allowed, status in (
            ("linux whole Why.\nlinux part.one Why.", 0),
            ("linux whole Why.\nwindows part.one Why.", 1),
            ("linux whole\nlinux part.one Why.", 1),
        ):
            (self.folder / "allowed").write_text(allowed)
            done = self.run_script("skips.py", "results.xml", "allowed", "linux", CI="true")
            self.assertEqual(done.returncode, status, allowed)
            self.assertIn("part.one: (row) No room.", done.stdout)

    def test_a_file_that_passed_is_linted_again_when_its_header_changes(self):
        (self.folder / ".clang-tidy").write_text(
            "{Checks: modernize-use-nullptr, WarningsAsErrors: '*', HeaderFilterRegex: '.*'}"
        )
        (self.folder / "a.cpp").write_text('#include "a.h"')
        (self.folder / "b.cpp").touch()
        entries = [
            {"directory": str(self.folder), "file": name, "command": f"g++ -o out.o -c {name}"}
            for name in ("a.cpp", "b.cpp")
        ]
        (self.folder / "compile_commands.json").write_text(json.dumps(entries))
        for value, status in (("nullptr", 0), ("0", 1), ("0", 1), ("nullptr", 0)):
            (self.folder / "a.h").write_text(f"int* pointer = {value};")
            done = self.run_script("tidy.py", ".", "cpp", OPWRIGHT_DEV_CACHE=str(self.folder))
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertEqual(len(list(self.folder.glob("tidy/*"))), 1)


if __name__ == "__main__":
    unittest.main()
