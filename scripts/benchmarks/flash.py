"""flash-attn on a GPU: one head size, all of them and a served wheel, beside pip with ninja."""

from __future__ import annotations

import functools
import http.server
import json
import os
import re
import shutil
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import harness
from .harness import REPOSITORY, Bench, print_heading, print_row
from .memory import GIGABYTE, DiskWatch, MemoryWatch
from .wheel_comparison import Comparison, compare_kernels, kernels_of

RECIPE = json.loads((REPOSITORY / "ops/recipes/flash-attn.json").read_text())
RELEASE = RECIPE["proven"][0]
ONE_SIZE = 128
ON_GPU = Path(__file__).with_name("flash_use.py")


class Rows:
    """With --keep, a row can be run later than the ones that it builds on."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.python = bench.folder / "env/bin/python"
        if not self.python.exists():
            harness.pip_install(bench.layer("env"), "einops", "ninja", "psutil", "pytest", "wheel")
        self.sdist = bench.source or self.download()
        self.variables = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": self.sdist.parent}
        script = "import torch; print(*torch.cuda.get_device_capability(), sep='')"
        self.architecture = harness.run(self.python, "-c", script).required().stdout.strip()

    def download(self) -> Path:
        options = ["--no-deps", "--no-build-isolation", "--dest", self.bench.folder / "sdist"]
        words = [self.python, "-m", "pip", "download", *options, f"flash-attn=={RELEASE}"]
        harness.run(*words, variables={"FLASH_ATTENTION_SKIP_CUDA_BUILD": "TRUE"}).required()
        return next((self.bench.folder / "sdist").glob("*.tar.gz"))

    def unpacked(self, name: str) -> Path:
        shutil.rmtree(self.bench.folder / name, ignore_errors=True)
        with tarfile.open(self.sdist) as archive:
            archive.extractall(self.bench.folder / name)
        return next((self.bench.folder / name).iterdir())

    def opwright(
        self, *words: object, python: Path | None = None, home: str = "home"
    ) -> harness.Run:
        options = ["--python", python or self.python, "--package", "flash-attn"]
        return self.bench.opwright(*words, *options, home=home, variables=self.variables).required()

    def install(
        self, title: str, *words: object, python: Path | None = None, home: str = "home"
    ) -> bool:
        with MemoryWatch() as memory, DiskWatch(self.bench.folder) as disk:
            done = self.opwright("install", "--yes", *words, python=python, home=home)
        states = [op["state"] for op in done.json["ops"]]
        announced = "; ".join(re.findall(r"(?m)^  (?:Time|Disk) +(.*)", done.stderr))
        print_row(
            title,
            f"{done.seconds:.0f} s",
            f"{states.count('ran')} of {len(states)} ran, {done.json['packages'][0]['supply']}. "
            f"At most {memory.peak / GIGABYTE:.0f} GB of memory, "
            f"{memory.largest_compiler / GIGABYTE:.1f} GB for one compiler, "
            f"and {disk.peak / 2**30:.2f} GiB of disk. Announced: {announced}. "
            f"Stages: {self.stages_in(home)}",
        )
        return set(states) == {"ran"}

    def stages_in(self, home: str) -> str:
        """Of the last job. The rest of a row's time has gone into its check and its plan."""
        log = max((self.bench.folder / home).glob("data/logs/*.log")).read_text()
        stages = re.findall(r"(?m)^== (.*) \(at ([\d.]+) s\)$", log)
        return "; ".join(
            f"{name} {float(end) - float(start):.1f} s"
            for (name, start), (_, end) in zip(stages, stages[1:])
        )

    def use(self, title: str, *words: object) -> bool:
        # Without -I, transformers would take the kernels.py beside it for a package.
        done = harness.run(self.python, "-I", ON_GPU, *words)
        outcome = done.stdout.strip() + (done.stderr[-1500:] if done.status else "")
        print_row(title, f"{done.seconds:.0f} s", outcome)
        return done.status == 0

    def one_size(self) -> bool:
        words = ["--from-source", "--launcher", "none", "--ops", f"hdim{ONE_SIZE}"]
        ran = self.install(f"Opwright, head size {ONE_SIZE}", *words)
        return self.use("A call with head size 64", "refusal", 64) and ran

    def all_sizes(self) -> bool:
        words = ["--from-source", "--launcher", "none", "--add", "--ops", "all"]
        return self.install("Opwright, adding the other sizes", *words)

    def llama(self) -> bool:
        return self.use("A Llama with random weights", "llama", ONE_SIZE)

    def pretrained(self) -> bool:
        model = os.environ.get("BENCH_MODEL", "sentence-transformers/all-MiniLM-L6-v2")
        return self.use("A pretrained model", "pretrained", model)

    def own_tests(self) -> bool:
        checked = self.opwright("check", "--from-source").json
        sizes = [op["name"].removeprefix("hdim") for op in checked["ops"] if op["installed"]]
        tests = self.unpacked("tests") / "tests/test_flash_attn.py"
        return self.use("A sample of its own tests", "tests", tests, *sizes)

    def served(self) -> bool:
        """pip's wheel is like a publisher's, as it has no stamp of Opwright's."""
        out = self.bench.folder / "pip-all"
        if not list(out.glob("*.whl")):
            out = self.bench.folder / "served"
            self.opwright("build", "--yes", "--launcher", "none", "--out", out)
        shutil.rmtree(self.bench.folder / "colleagues-home", ignore_errors=True)
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=out)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            size = self.bench.wheel_in(out.name).stat().st_size
            ran = self.install(
                f"Opwright, from a served wheel of {size / 1e6:.0f} MB",
                *["--wheels-from", f"http://127.0.0.1:{server.server_port}/"],
                python=self.bench.layer("colleague", self.python),
                home="colleagues-home",
            )
            server.shutdown()
        return ran

    def pip(self, title: str, source: Path, name: str) -> bool:
        variables = {
            **RECIPE["variables"]["always"],
            "FLASH_ATTN_CUDA_ARCHS": self.architecture,
            # Its own limit is half of the cores.
            "MAX_JOBS": len(os.sched_getaffinity(0)),
            "PATH": os.pathsep.join(
                [str(self.python.parent), str(self.bench.python.parent), os.environ["PATH"]]
            ),
        }
        options = ["--no-build-isolation", "--no-deps", "--no-cache-dir", "--wheel-dir"]
        words = [self.python, "-m", "pip", "wheel", *options, self.bench.folder / name, source]
        with MemoryWatch() as memory:
            done = harness.run(*words, variables=variables).required()
        print_row(title, f"{done.seconds:.0f} s", f"At most {memory.peak / GIGABYTE:.0f} GB")
        return True

    def pip_one_size(self) -> bool:
        """Its module lacks the other sizes' functions, so it can be compared but not loaded."""
        source = self.unpacked("pips-source")
        others = rf'(?m)^ +"\S+_hdim(?!{ONE_SIZE}_)\w+\.cu",\n'
        (source / "setup.py").write_text(re.sub(others, "", (source / "setup.py").read_text()))
        return self.pip(f"pip with ninja, the files of head size {ONE_SIZE}", source, "pip-one")

    def pip_all_sizes(self) -> bool:
        return self.pip("pip with ninja, all sizes", self.unpacked("pips-source"), "pip-all")

    def kernels_in(self, module: Path) -> dict[str, set[str]]:
        """File by file, as one cuobjdump would take minutes."""
        cuobjdump = Path(shutil.which("cuobjdump") or "/usr/local/cuda/bin/cuobjdump")
        folder = self.bench.folder / "cubins"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        harness.run("env", "-C", folder, cuobjdump, "-xelf", "all", module).required()
        read = functools.partial(
            kernels_of, cuobjdump=cuobjdump, architecture=f"sm_{self.architecture}"
        )
        kernels: dict[str, set[str]] = {}
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            for each in pool.map(read, folder.glob("*.cubin")):
                for name, code in each.items():
                    kernels.setdefault(name, set()).update(code)
        return kernels

    def same_code(self) -> bool:
        """Both must have been built with the same sizes."""
        name = "pip-all" if (self.bench.folder / "pip-all").exists() else "pip-one"
        with zipfile.ZipFile(self.bench.wheel_in(name)) as wheel:
            module = next(each for each in wheel.namelist() if each.endswith(".so"))
            theirs = self.kernels_in(Path(wheel.extract(module, self.bench.folder / name)))
        ours = self.kernels_in(harness.site_packages(self.python) / module)
        found = Comparison()
        compare_kernels({name: theirs[name] for name in ours if name in theirs}, ours, found)
        outcome = f"{len(found.unexplained)} of Opwright's {len(ours)} kernels differ from pip's"
        print_row("Machine code", "", f"{outcome}, which has {len(theirs)}")
        return bool(ours) and not found.unexplained


def run(bench: Bench) -> bool:
    rows = Rows(bench)
    steps = {
        "one-size": rows.one_size,
        "llama": rows.llama,
        "pip-one": rows.pip_one_size,
        "one-same-code": rows.same_code,
        "all-sizes": rows.all_sizes,
        "pretrained": rows.pretrained,
        "own-tests": rows.own_tests,
        "pip-all": rows.pip_all_sizes,
        "served": rows.served,
        "all-same-code": rows.same_code,
    }
    print_heading(f"flash-attn {RELEASE}", "Time", "Result")
    outcomes = [step() for name, step in steps.items() if bench.wants(name)]
    return all(outcomes)
