"""What a release promised: its answers, which may gain fields, and the files that it stored."""

import json
import re
import shutil
import tarfile
import tempfile
import unittest

from scene import COMMANDS, CPU, RELEASES, REQUIREMENTS, THEIR_DEFAULT, UPGRADE_STEPS, Scene

# Scripts branch on these. Of any other field only the type is promised.
EXACT = {
    *("status", "schema", "format", "cause", "severity", "state", "name", "selected", "ops"),
    *("rolled_back", "accelerator", "needed_by", "lines", "applicable", "grant", "limit"),
}
# These follow the machine, so they need only be there.
OF_THE_MACHINE = {"driver", "enclosure", "gpus", "cuda_toolkits", "problem"}
# These no longer stand in the way in this scene. The changelog says so.
OVERCOME = {"pip-missing"}


def breaches(promised, given, path=""):
    """Where `given` lacks or contradicts something in `promised`."""
    key = path.rpartition(".")[2]
    if key in OF_THE_MACHINE:
        return []
    if type(promised) is not type(given):
        return [f"{path} is {given!r}, not {promised!r}"]
    if isinstance(promised, dict):
        # Which packages an environment has is no promise, and nor is an op that was not asked for.
        ignored = promised.keys() if key == "packages" else set()
        if promised.get("selected") is False:
            ignored = {"verdict", "findings"}
        return [
            breach
            for name in promised.keys() - ignored
            for breach in (
                breaches(promised[name], given[name], f"{path}.{name}")
                if name in given
                else [f"{path}.{name} is gone"]
            )
        ]
    if isinstance(promised, list):
        return [
            breach
            for item in promised
            if not may_go(item, key)
            for breach in min(
                (breaches(item, each, path) for each in given), key=len, default=[f"{path} is []"]
            )
        ]
    if (key in EXACT or key == "verdict") and promised != given:
        return [f"{path} is {given!r}, not {promised!r}"]
    return []


def may_go(item, key):
    return key == "findings" and (item["severity"] == "note" or item["cause"] in OVERCOME)


class FrozenTest(unittest.TestCase):
    release = RELEASES[0]

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scene = Scene(folder.name)

    def answer(self, command, status=0):
        result = self.scene.run(command)
        self.assertEqual(result["status"], status, result)
        return result["answer"]

    def states(self, command):
        return {op["name"]: op["state"] for op in self.answer(command)["ops"]}

    def unpack(self, name, folder):
        with tarfile.open(self.release / f"{name}.tar.gz") as archive:
            archive.extractall(folder)

    def restore(self, name):
        self.unpack(name, self.scene.folder / "unpacked")
        places = {"site-packages": self.scene.packages, "bin": "env/bin"}
        for part in (self.scene.folder / "unpacked").iterdir():
            place = self.scene.folder / places.get(part.name, part.name)
            shutil.copytree(part, place, dirs_exist_ok=True)

    def relocate(self, *patterns):
        """These name the folder in which they were recorded, and now lie in another one."""
        for pattern in patterns:
            (file,) = self.scene.folder.glob(pattern)
            file.write_text(re.sub(r"/tmp/frozen-\w+", str(self.scene.folder), file.read_text()))


class Answers(FrozenTest):
    def test_each_command_answers_as_it_did(self):
        self.assertEqual({file.stem for file in RELEASES[-1].glob("answers/*")}, set(COMMANDS))
        for name, command in COMMANDS.items():
            given = self.scene.run(command, **UPGRADE_STEPS.get(name, {}))
            for release in RELEASES:
                for file in release.glob(f"answers/{name}.json"):
                    promised = json.loads(file.read_text())
                    with self.subTest(name, release=release.name):
                        self.assertEqual(promised["command"], command)
                        self.assertEqual(breaches(promised, given), [])

    def test_a_field_may_be_added_but_not_lost_retyped_or_changed(self):
        promised = {"status": 1, "ops": [{"state": "ran", "detail": "a"}]}
        more = {"status": 1, "new": 0, "ops": [{"state": "ran", "detail": "b", "new": 0}]}
        self.assertEqual(breaches(promised, more), [])
        for change in (
            {"status": 0},
            {"ops": []},
            {"ops": [{"state": "ran"}]},
            {"ops": [{"state": "ran", "detail": None}]},
            {"ops": [{"state": "loaded", "detail": "a"}]},
        ):
            self.assertEqual(len(breaches(promised, {**promised, **change})), 1, change)


class StoredFiles(FrozenTest):
    def test_settings_choose_the_language(self):
        (self.scene.home / "data").mkdir(parents=True)
        shutil.copy(RELEASES[0] / "settings.json", self.scene.home / "data")
        del self.scene.variables["OPWRIGHT_LANGUAGE"]
        answer = self.answer("--help")
        self.assertNotIn("findings", answer)
        self.assertIn("编译", answer["text"])

    def test_a_finished_install_rolls_back(self):
        self.restore("finished-install")
        self.assertEqual(self.states("verify --python env"), {"cpu_lion": "ran"})
        self.answer("rollback --python env --yes")
        self.assertIn(self.scene.installed_version(), next(self.release.glob("*.whl")).name)
        self.assertEqual(self.states("verify --python env"), {"cpu_adam": "ran"})

    def test_saved_choices_are_rebuilt(self):
        self.restore("finished-install")
        self.assertEqual(self.states("rebuild --python env --yes"), {"cpu_lion": "ran"})
        manifest = json.loads((self.scene.packages / "deepspeed/opwright.json").read_text())
        self.assertEqual(manifest["cpu_level"], "x86-64-v3")

    def test_an_interrupted_install_rolls_back(self):
        self.restore("interrupted-install")
        findings = self.answer(f"check {CPU}", status=1)["findings"]
        self.assertEqual(findings[0]["cause"], "install-interrupted")
        self.answer("rollback --python env --yes")
        self.assertEqual(self.states("verify --python env"), {"cpu_lion": "ran"})

    def test_an_interrupted_install_is_finished(self):
        self.restore("interrupted-install")
        self.assertEqual(self.states("rebuild --python env --yes"), {"fused_adam": "ran"})

    def test_a_wheel_installs_with_its_manifest(self):
        shutil.copytree(self.release, self.scene.folder / "wheels")
        command = "install --python env --wheel WHEEL --yes"
        self.assertEqual(self.states(command), {"cpu_adam": "ran"})
        with next(self.scene.folder.glob("wheels/*.whl")).open("ab") as wheel:
            wheel.write(b"\0")
        self.assertIn("checksum", self.answer(command, status=2)["findings"][0]["summary"])

    def test_a_report_compares_with_one_of_today(self):
        shutil.copy(self.release / "report.json", self.scene.folder / "old.json")
        self.answer("report --python bare --out new.json")
        differences = self.answer("report --compare old.json new.json")["differences"]
        self.assertIn({"what": "torch", "first": "2.11.0+cu130", "second": None}, differences)

    def test_a_cache_is_counted_used_and_cleared(self):
        self.unpack("cache", self.scene.home)
        cache = self.scene.home / "cache"
        stored = sum(file.stat().st_size for file in cache.glob("*/**/*") if file.is_file())
        self.assertEqual(self.answer("cache info")["bytes"], stored)

        (source,) = cache.glob("sources/*.tar.gz")
        shutil.copy(source, self.scene.folder / f"index/deepspeed-{THEIR_DEFAULT}.tar.gz")
        self.answer(f"build {CPU} --ops cpu_lion --deepspeed {THEIR_DEFAULT} --out wheels --yes")
        self.assertEqual(list(cache.glob("sources/*.tar.gz")), [source])

        self.answer("cache clear")
        self.assertEqual([file for file in cache.rglob("*") if not file.is_dir()], [])


class StoredSinceProjects(StoredFiles):
    """0.2.0 stores all that 0.1.0 does, and more."""

    release = RELEASES[1]

    def test_a_pin_is_undone_to_the_byte(self):
        self.restore("pin")
        self.relocate("project/.opwright/pin-*/journal.json", "env/**/last/journal.json")
        self.answer(COMMANDS["pin-rollback"])
        project = self.scene.folder / "project"
        self.assertEqual((project / "requirements.txt").read_text(), REQUIREMENTS)
        self.assertEqual([*project.glob("wheels/*"), *project.glob("*.json")], [])

    def test_a_projects_choices_are_rebuilt_and_replace_its_pin(self):
        self.restore("pin")
        for installed in [
            *self.scene.packages.glob("deepspeed*"),
            self.scene.packages / ".opwright",
        ]:
            shutil.rmtree(installed)
        answer = self.answer("rebuild --python env --project project --pin --yes")
        self.assertEqual([op["name"] for op in answer["ops"]], ["cpu_lion"])
        project = self.scene.folder / "project"
        (wheel,) = project.glob("wheels/*.whl")
        pins = re.findall(r"deepspeed==(\S+)", (project / "requirements.txt").read_text())
        self.assertEqual(pins, [wheel.name.split("-")[1]])

    def test_an_extension_is_proven_and_rolls_back(self):
        self.restore("extension-install")
        self.assertEqual(self.states(COMMANDS["extension-verify"]), {"twice._C": "ran"})
        self.answer(COMMANDS["extension-rollback"])
        self.assertEqual(list(self.scene.packages.glob("twice*")), [])

    def test_an_extension_is_rebuilt_from_its_choices_and_the_users_recipe(self):
        self.restore("extension-install")
        self.relocate("env/**/twice-*/opwright-choices.json", "env/**/last/journal.json")
        shutil.copytree(self.release / "data", self.scene.home / "data")
        (self.scene.folder / "twice/opwright-proof.py").unlink()
        with (self.scene.folder / "twice/twice.cpp").open("a") as source:
            source.write("static_assert(USERS_OWN);\n")
        # Without the saved variable, this one would leave the module out.
        self.scene.variables["TWICE_MODULE"] = "0"
        self.assertEqual(
            self.states("rebuild --python env --package twice --yes"), {"twice._C": "ran"}
        )

    def test_an_extensions_wheel_installs_with_its_manifest(self):
        shutil.copytree(self.release / "extension-wheel", self.scene.folder / "wheels")
        command = "install --python env --wheel WHEEL --yes"
        self.assertEqual(self.states(command), {"twice._C": "ran"})

    def test_the_environments_used_before_are_listed(self):
        shutil.copytree(self.release / "data", self.scene.home / "data")
        self.relocate("home/data/environments.json")
        del self.scene.variables["VIRTUAL_ENV"]

        def is_listed():
            interpreters = self.scene.run("scan", inside="/", HOME="/nonexistent")["answer"]
            return str(self.scene.folder / "env/bin/python") in json.dumps(interpreters)

        self.assertTrue(is_listed())
        (self.scene.home / "data/environments.json").unlink()
        self.assertFalse(is_listed())


if __name__ == "__main__":
    unittest.main()
