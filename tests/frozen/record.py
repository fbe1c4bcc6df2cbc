"""record.py FOLDER: freezes the answers and stored files of the release that OPWRIGHT names."""

import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from scene import COMMANDS, CPU, UPGRADE_STEPS, Scene

out = Path(sys.argv[1])

RECIPE = {
    "about": "It has every field that the manual names.",
    "proven": ["1.0"],
    "modules": {"cpu": ["twice._C"], "cuda": ["twice._C"]},
    "variables": {"always": {"TWICE_WITNESS": "/dev/null"}},
    "oldestGpu": "8.0",
    "limits": [{"torch": {"before": "2.0"}, "reason": "it is too old"}],
    "requirements": [{"names": ["packaging"], "versions": ">=20", "build": True}],
    "corrections": [{"id": "own", "reason": "It is the user's own.", "compile": ["-DUSERS_OWN"]}],
    "gibPerJob": 1,
    "seconds": 10,
    "slow": {"twice.cpp": 10},
    "wheels": "Nobody",
}


def pack(name, folders):
    """An archive keeps the modes and the empty folders, which git would lose."""

    def unless_ours(entry):
        return None if entry.name.endswith("base.pth") else entry

    with tarfile.open(out / f"{name}.tar.gz", "w:gz") as archive:
        for inside, folder in folders.items():
            archive.add(folder, inside, filter=unless_ours)


def pack_environment(name, *folders):
    script = scene.folder / "env/bin/deepspeed"
    more = {folder: scene.folder / folder for folder in folders}
    pack(name, {"site-packages": scene.packages, "bin/deepspeed": script, **more})


def keep_a_users_recipe():
    recipes = scene.home / "data/recipes"
    recipes.mkdir(parents=True)
    (recipes / "twice.json").write_text(json.dumps(RECIPE, indent=1) + "\n")
    proof = (scene.folder / "twice/opwright-proof.py").read_text()
    (recipes / "twice.py").write_text(proof.replace("doubles", "is_the_users_own"))


with tempfile.TemporaryDirectory(prefix="frozen-") as folder:
    scene = Scene(folder)
    (out / "answers").mkdir(parents=True)
    for name, command in COMMANDS.items():
        if name == "cache-clear":
            # Without the copies of Opwright's own Python tasks, and of the wheels that repeat.
            for extra in sorted(scene.home.glob("cache/wheels/*"))[1:]:
                shutil.rmtree(extra)
            for task in scene.home.glob("cache/tasks/*/opwright_target"):
                shutil.rmtree(task)
            pack("cache", {"cache": scene.home / "cache"})
        if name == "verify":
            pack_environment("finished-install")
        if name == "pin-rollback":
            pack_environment("pin", "project")
        if name == "extension-rollback":
            pack_environment("extension-install")
        answer = scene.run(command, **UPGRADE_STEPS.get(name, {}))
        text = json.dumps(answer, indent=1, ensure_ascii=False)
        (out / f"answers/{name}.json").write_text(text + "\n")
    for kept in (*scene.folder.glob("wheels/*"), scene.folder / "report.json"):
        shutil.copy(kept, out)
    shutil.copytree(scene.folder / "built", out / "extension-wheel")

    keep_a_users_recipe()
    assert scene.run(COMMANDS["extension-build"])["status"] == 0
    shutil.copytree(scene.home / "data", out / "data", ignore=shutil.ignore_patterns("logs"))

    with scene.start(f"install {CPU} --ops fused_adam --yes", SAMPLE_LOAD_SECONDS="60") as job:
        while not any(scene.packages.glob("deepspeed/ops/adam/fused_adam_op.so")):
            assert job.poll() is None
        job.kill()
    pack_environment("interrupted-install")
