"""Each verdict, and ds_report's, against what a real build and load then did."""

from __future__ import annotations

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import harness
from .harness import CATALOG, Bench, print_heading, print_row
from .setups import SETUPS, Scene

# pip's log does not show these; docs/performance.md says why.
NOT_IN_THE_LOG = {"cutlass-missing", "dskernels-missing", "torch-import-failed", "cpu-only-torch"}


@dataclass
class Row:
    ready: bool
    cause: str
    names_fix: bool
    reported_okay: bool
    works: bool
    evidence: str
    diagnosis: str

    def is_right(self) -> bool:
        if self.works:
            return self.ready and self.diagnosis == "none"
        diagnosed = self.diagnosis == self.cause or self.cause in NOT_IN_THE_LOG
        return not self.ready and self.names_fix and diagnosed


def choices_of(scene: Scene) -> list[object]:
    choices: list[object] = ["--python", scene.python, "--ops", scene.op, "--launcher", "none"]
    choices += ["--deepspeed", scene.release, "--accelerator", "cuda" if scene.arch else "cpu"]
    options = {"--arch": scene.arch, "--cuda": scene.cuda, "--compiler": scene.compiler}
    return choices + [word for pair in options.items() if pair[1] for word in pair]


def variables_of(scene: Scene) -> dict[str, object]:
    """The same choices, as DeepSpeed's own tools take them."""
    variables = {**scene.variables, "DS_ACCELERATOR": "cuda" if scene.arch else "cpu"}
    if scene.arch:
        variables["TORCH_CUDA_ARCH_LIST"] = scene.arch
    if scene.cuda:
        variables["CUDA_HOME"] = scene.cuda
    if scene.compiler:
        c_name = scene.compiler.name.replace("clang++", "clang").replace("g++", "gcc")
        variables.update(CXX=scene.compiler, CC=scene.compiler.with_name(c_name))
    return variables


def first_error_in(scene: Scene, log: Path) -> str:
    findings = scene.bench.opwright("diagnose", log).required().json["findings"]
    return next((str(each["cause"]) for each in findings if each["severity"] == "error"), "none")


def build_with_pip(scene: Scene, log: Path) -> tuple[bool, str]:
    """Opwright refuses what it has blocked, so pip shows what would have happened."""
    variables = {**variables_of(scene), CATALOG[scene.op]["variable"]: 1}
    options = ["--no-build-isolation", "--no-deps", "--no-cache-dir", "--verbose"]
    command = [scene.python, "-m", "pip", "install", *options, f"deepspeed=={scene.release}"]
    pip = harness.run(*command, variables=variables)
    log.write_text(pip.stdout + pip.stderr)
    if pip.status != 0:
        pattern = r".*(?:\berror ?:(?! subprocess)|\bfatal +:|(?:Error|Exception):|not found).*"
        lines = re.findall(pattern, pip.stderr)
        return False, lines[0].strip() if lines else "pip failed"
    target = ["--python", scene.python, "--ops", scene.op]
    verify = scene.bench.opwright("verify", *target, variables=scene.variables)
    with log.open("a") as file:
        file.write(Path(verify.json["log"]).read_text())
    return verify.status == 0, summary_of(verify)


def summary_of(result: harness.Run) -> str:
    errors = [each for each in result.json["findings"] if each["severity"] == "error"]
    return str(errors[0]["summary"] if errors else result.json["ops"][0]["state"])


def judge(scene: Scene, deepspeed: Path) -> Row:
    check = scene.bench.opwright("check", *choices_of(scene), variables=scene.variables)
    op = next(each for each in check.json["ops"] if each["name"] == scene.op)
    errors = [
        each for each in check.json["findings"] + op["findings"] if each["severity"] == "error"
    ]
    ready = op["verdict"] == "ready"
    if ready:
        choices = [*choices_of(scene), "--yes"]
        install = scene.bench.opwright("install", *choices, variables=scene.variables)
        works, evidence, log = install.status == 0, summary_of(install), Path(install.json["log"])
    else:
        log = scene.folder / "pip.log"
        works, evidence = build_with_pip(scene, log)
    # Last, so that ds_report has the packages that an install adds.
    report = harness.ds_report(scene.python, deepspeed, variables_of(scene))
    okay = bool(re.search(rf"^{scene.op} \.+ .*\[OKAY\]", report.stdout, re.MULTILINE))
    cause = errors[0]["cause"] if errors else ""
    fixes = [fix for each in errors for fix in each["fixes"]]
    names_fix = bool(fixes) and scene.expected_fix in str(errors)
    return Row(ready, cause, names_fix, okay, works, evidence, first_error_in(scene, log))


def run(bench: Bench) -> bool:
    base = bench.prepared_layer("base")
    scenes = {}
    for index, (name, op, change) in enumerate(SETUPS):
        if bench.wants(name):
            scenes[name] = Scene(bench, f"scene{index}", base, op)
            change(scenes[name])
    plain = {each.release: bench.plain_deepspeed(base, each.release) for each in scenes.values()}

    print_heading("Set-up", "Op", "Opwright", "ds_report", "Works", "Its log's cause", "Evidence")
    rows = []
    with ThreadPoolExecutor(min(4, len(os.sched_getaffinity(0)))) as pool:
        results = pool.map(lambda scene: judge(scene, plain[scene.release]), scenes.values())
        for (name, scene), row in zip(scenes.items(), results):
            rows.append(row)
            verdicts = ["ready" if row.ready else row.cause, "OKAY" if row.reported_okay else "no"]
            outcome = ["yes" if row.works else "no", row.diagnosis, row.evidence[-150:]]
            print_row(name, scene.op, *verdicts, *outcome)

    print()
    print_heading("Tool", "Right", "False ready", "False block")
    answers = {"Opwright": [r.ready for r in rows], "ds_report": [r.reported_okay for r in rows]}
    for tool, said in answers.items():
        pairs = [(answer, row.works) for answer, row in zip(said, rows)]
        right = f"{sum(answer == works for answer, works in pairs)} of {len(rows)}"
        print_row(tool, right, pairs.count((True, False)), pairs.count((False, True)))
    healthy, broken = ([row for row in rows if row.works == works] for works in (True, False))
    agreeing = sum(row.diagnosis == row.cause for row in broken)
    alarms = sum(row.diagnosis != "none" for row in healthy)
    print(f"\ndiagnose names the verdict's cause in {agreeing} of {len(broken)} failed logs,")
    print(f"and an error in {alarms} of {len(healthy)} healthy ones.")
    return bool(rows) and all(row.is_right() for row in rows)
