"""A user's folder with an environment, the sample source, and the commands whose answers are kept.

OPWRIGHT is the program, and OPWRIGHT_TEST_PYTHON and OPWRIGHT_TEST_REQUIREMENTS are as scripts/test
sets them.
"""

import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
# The DeepSpeed that the frozen releases build by default.
THEIR_DEFAULT = "0.20.3"
REQUIREMENTS = "deepspeed>=0.20  # Ours.\n"

CPU = "--python env --accelerator cpu --cpu-level x86-64-v3 --launcher none"
# In this order, as some change the environment. WHEEL is the one that `build` wrote.
COMMANDS = {
    "version": "--version",
    "help": "install --help",
    "bad-usage": "install",
    "scan": "scan",
    "check": f"check {CPU} --ops cpu_adam",
    "check-config": f"check {CPU} --config ds_config.json",
    "check-blocked": f"check {CPU} --ops quantizer",
    "check-fix": f"check {CPU} --ops cpu_adam,quantizer --fix --yes --allow drop",
    "check-deep": "check --python bare --deep",
    "verify-nothing": "verify --python env",
    "rollback-nothing": "rollback --python env --yes",
    "build": f"build {CPU} --ops cpu_adam --out wheels --yes",
    "build-failed": f"build {CPU} --ops cpu_adam,cpu_lion --source broken --out wheels --yes",
    "install-dry-run": f"install {CPU} --ops cpu_lion --dry-run",
    "install-no-consent": f"install {CPU} --ops cpu_lion",
    "install-wrong-result": f"install {CPU} --ops cpu_lion --source wrong --yes",
    "install-wheel": "install --python env --wheel WHEEL --yes",
    "install": f"install {CPU} --ops cpu_lion --yes",
    "verify": "verify --python env",
    "verify-failed": "verify --python env --ops cpu_adam",
    "rebuild": "rebuild --python env --yes",
    "report": "report --python env --out report.json",
    "report-bare": "report --python bare --out bare.json",
    "report-compare": "report --compare report.json bare.json",
    "rollback-dry-run": "rollback --python env --dry-run",
    "rollback": "rollback --python env --yes",
    "diagnose": "diagnose build.log",
    "diagnose-unreadable": "diagnose absent.log",
    "ide-install": "ide install vscode --project . --yes",
    "ide-remove": "ide remove vscode --project . --yes",
    "cache-info": "cache info",
    "cache-clear": "cache clear",
    "pin": f"install {CPU} --project project --ops cpu_lion --pin --yes",
    "project-check": "check --python env --project project",
    "pin-rollback": "rollback --python env --project project --yes",
    "extension-check": f"check {CPU} --package ./twice",
    "extension-no-consent": f"build {CPU} --package ./twice --out built",
    "extension-build": f"build {CPU} --package ./twice --set TWICE_MODULE=1 --out built --yes",
    "extension-install": f"install {CPU} --package ./twice --set TWICE_MODULE=1 --yes",
    "extension-verify": "verify --python env --package twice",
    "verify-all": "verify --python env --all",
    "extension-scan": "scan",
    "extension-rollback": "rollback --python env --yes",
}
# What the changelog tells scripts to do differently.
UPGRADE_STEPS = {
    # A missing target is bad usage only outside an activated environment and a project.
    "bad-usage": {"VIRTUAL_ENV": "", "inside": "/"},
    "cache-info": {"OPWRIGHT_CACHE_LIMIT": "2G"},
    "cache-clear": {"OPWRIGHT_CACHE_LIMIT": "2G"},
}


class Scene:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.home = self.folder / "home"
        base = Path(os.environ["OPWRIGHT_TEST_PYTHON"])
        for name in ("env", "bare"):
            subprocess.run([base, "-m", "venv", "--without-pip", self.folder / name], check=True)
        self.packages = next(self.folder.glob("env/lib/*/site-packages"))
        torch = next(base.parents[1].glob("lib/*/site-packages"))
        requirements = os.environ["OPWRIGHT_TEST_REQUIREMENTS"]
        (self.packages / "base.pth").write_text(f"{torch}\n{requirements}\n")

        (self.folder / "index").mkdir()
        sample = shutil.copytree(DATA / "sample", self.folder / "sample")
        for version in ((sample / "version.txt").read_text().strip(), THEIR_DEFAULT):
            (sample / "version.txt").write_text(f"{version}\n")
            with tarfile.open(self.folder / f"index/deepspeed-{version}.tar.gz", "w:gz") as archive:
                archive.add(sample, f"deepspeed-{version}")
        shutil.copytree(DATA / "extension", self.folder / "twice")
        (self.folder / "project").mkdir()
        (self.folder / "project/requirements.txt").write_text(REQUIREMENTS)
        for name, factor in (("broken", "no_such_name"), ("wrong", "2")):
            source = shutil.copytree(sample, self.folder / name) / "csrc/cpu_lion.cpp"
            source.write_text(source.read_text().replace("1)", f"{factor})"))
        offload = {"zero_optimization": {"stage": 2, "offload_optimizer": {"device": "cpu"}}}
        (self.folder / "ds_config.json").write_text(json.dumps(offload))
        (self.folder / "build.log").write_text(
            "a.cpp:1:10: fatal error: Python.h: No such file or directory\n"
            "ninja: build stopped: subcommand failed.\n"
        )
        self.variables = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.folder),
            "VIRTUAL_ENV": str(self.folder / "env"),
            "OPWRIGHT_HOME": str(self.home),
            "OPWRIGHT_LANGUAGE": "en",
            "LANG": "C.UTF-8",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(self.folder / "index"),
        }

    def start(self, command, *, inside="", **variables):
        wheel = next(self.folder.glob("wheels/*.whl"), None)
        words = [str(wheel) if word == "WHEEL" else word for word in command.split()]
        return subprocess.Popen(
            [os.environ["OPWRIGHT"], *words, "--json"],
            cwd=self.folder / inside,
            env={**self.variables, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def run(self, command, **variables):
        with self.start(command, **variables) as process:
            output = process.communicate()[0]
        return {"command": command, "status": process.returncode, "answer": json.loads(output)}

    def installed_version(self):
        script = "import deepspeed; deepspeed.main()"
        command = [self.folder / "env/bin/python", "-IBc", script]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
