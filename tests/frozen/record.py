"""record.py FOLDER: freezes the answers and stored files of the release that OPWRIGHT names."""

import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from scene import COMMANDS, CPU, Scene

out = Path(sys.argv[1])


def pack(name, folders):
    """An archive keeps the modes and the empty folders, which git would lose."""

    def unless_ours(entry):
        return None if entry.name.endswith("base.pth") else entry

    with tarfile.open(out / f"{name}.tar.gz", "w:gz") as archive:
        for inside, folder in folders.items():
            archive.add(folder, inside, filter=unless_ours)


def pack_environment(name):
    script = scene.folder / "env/bin/deepspeed"
    pack(name, {"site-packages": scene.packages, "bin/deepspeed": script})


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
        text = json.dumps(scene.run(command), indent=1, ensure_ascii=False)
        (out / f"answers/{name}.json").write_text(text + "\n")
    for kept in (*scene.folder.glob("wheels/*"), scene.folder / "report.json"):
        shutil.copy(kept, out)

    with scene.start(f"install {CPU} --ops fused_adam --yes", SAMPLE_LOAD_SECONDS="60") as job:
        while not any(scene.packages.glob("deepspeed/ops/adam/fused_adam_op.so")):
            assert job.poll() is None
        job.kill()
    pack_environment("interrupted-install")
