"""Builds inside the jobs of a real Slurm. OPWRIGHT is the program."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))
from slurm_cluster import Cluster, isolate, running_cluster, wait_until

SETUP = """
import glob
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension
modules = [CppExtension("spread.host", sorted(glob.glob("*.cpp")), extra_compile_args={flags!r})]
if glob.glob("*.cu"):
    modules.append(CUDAExtension("spread.device", sorted(glob.glob("*.cu"))))
setup(name="spread", version="1.0", packages=["spread"], ext_modules=modules,
      cmdclass={{"build_ext": BuildExtension}})
"""
HOST_CODE = """#include <shared.h>
void scale{0}(float* x, int n) {{ for (int i = 0; i < n; ++i) x[i] = x[i] * FACTOR + {0}; }}
"""
KERNEL = "__global__ void add{0}(float* x) {{ x[threadIdx.x] += {0}; }}\n"
# In front of each compile of the sources. It holds on while the file `hold` is there.
WRAPPER = """#!/bin/sh
case "$*" in *cc1plus*-MD*)
    touch "{folder}/began-${{TMPDIR##*/}}"
    while [ -e "{folder}/hold" ]; do sleep 0.1; done
    [ ! -e "{folder}/hungry" ] || python3 "{folder}/hungry"
esac
exec "$@"
"""
HUNGRY = """import time
held = []
for _ in range(18):
    held.append(b"x" * (100 << 20))
    time.sleep(0.15)
time.sleep(2)
"""
EVERY_NODE = "salloc --nodes=3 --exclusive --mem=7G"


class InsideJobs(unittest.TestCase):
    cluster: Cluster

    @classmethod
    def setUpClass(cls) -> None:
        cls.cluster = cls.enterClassContext(running_cluster())
        base = Path(os.environ["OPWRIGHT_TEST_PYTHON"])
        venv = cls.cluster.folder / "env"
        subprocess.run([base, "-m", "venv", "--without-pip", venv], check=True)
        torch = next(base.parents[1].glob("lib/*/site-packages"))
        folders = f"{torch}\n{os.environ['OPWRIGHT_TEST_REQUIREMENTS']}\n"
        (next(venv.glob("lib/*/site-packages")) / "base.pth").write_text(folders)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=self.cluster.folder))
        self.home = self.cluster.folder / "home"
        self.write("include/shared.h", "#define FACTOR 3\n")
        self.write("wrapper", WRAPPER.format(folder=self.folder)).chmod(0o755)
        flags = ["-O3", "-march=native", f"-I{self.folder}/include"]
        self.write("source/spread/__init__.py", "")
        self.write(
            "source/setup.py", SETUP.format(flags=[*flags, "-wrapper", f"{self.folder}/wrapper"])
        )
        for number in range(6):
            self.write(f"source/host{number}.cpp", HOST_CODE.format(number))
        self.cluster.wait_until_idle()
        self.addCleanup(self.cluster.ask, "scancel", "--me")

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start(self, job: str, *options: str, **variables: str) -> subprocess.Popen[str]:
        """Builds the source with an empty cache of objects, behind those words of Slurm's."""
        for part in ("cache/objects", "cache/wheels", "data/logs"):
            shutil.rmtree(self.home / part, ignore_errors=True)
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        build = f"build --python {self.cluster.folder}/env --package ./source --out out --yes"
        target = options or ("--accelerator", "cpu", "--cpu-level", "native")
        own = {"OPWRIGHT_HOME": str(self.home), "OPWRIGHT_SLURM": "always", "LANG": "C.UTF-8"}
        return subprocess.Popen(
            [*job.split(), os.environ["OPWRIGHT"], *build.split(), "--launcher=none", *target],
            cwd=self.folder,
            env={**self.cluster.variables, **own, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def finish(self, build: subprocess.Popen[str]) -> str:
        self.output = build.communicate(timeout=600)[0]
        self.assertEqual(build.returncode, 0, self.output)
        return next(self.home.glob("data/logs/*.log")).read_text()

    def build(self, job: str, *options: str, **variables: str) -> str:
        return self.finish(self.start(job, *options, **variables))

    def places(self, log: str) -> set[str]:
        """The nodes whose objects were used. This machine is the empty name."""
        return set(re.findall(r"peak of \d+ MiB(?: on (\w+))?: \w+\.c", log))

    def programs(self) -> dict[str, bytes]:
        """nvcc names its own process in the table of symbols, so that is left out."""
        with zipfile.ZipFile(next(self.folder.glob("out/*.whl"))) as wheel:
            modules = [
                wheel.extract(name, self.folder) for name in wheel.namelist() if ".so" in name
            ]
        for module in filter(lambda each: "device" in each, modules):
            subprocess.run(["strip", "--remove-section=.note.gnu.build-id", module], check=True)
        return {module: Path(module).read_bytes() for module in modules}

    def start_and_hold(self, job: str) -> subprocess.Popen[str]:
        self.write("hold", "")
        build = self.start(job)
        wait_until(lambda: len(list(self.folder.glob("began-n*"))) == 3, "Nothing compiles.", 300)
        return build

    def steps(self) -> list[str]:
        return self.cluster.ask("squeue", "--steps", "--noheader", "--format=%j").split()

    def processes(self, pattern: str) -> list[int]:
        return [int(each) for each in self.cluster.ask("pgrep", "--full", pattern).split()]

    def test_the_nodes_make_the_same_program(self) -> None:
        for number in range(3):
            self.write(f"source/kernel{number}.cu", KERNEL.format(number))
        options = ("--arch", "H100", "--cpu-level", "native")
        self.assertEqual(self.places(self.build(EVERY_NODE, *options, OPWRIGHT_SLURM="off")), {""})
        local = self.programs()
        self.assertEqual(len(local), 2)
        log = self.build(EVERY_NODE, *options)
        self.assertEqual(self.places(log), {"n1", "n2", "n3"})
        self.assertRegex(log, r"on n\d: kernel0.cu")
        self.assertRegex(log, r"Compiling on these nodes of Slurm job \d+: n1, n2, n3\.")
        self.assertRegex(self.output, r"Slurm +job \d+ compiles on n1, n2, n3")
        self.assertTrue(self.programs() == local)

    def test_a_batch_script_compiles_on_its_own_node_too(self) -> None:
        script = self.write("job.sh", '#!/bin/sh\nexec "$@"\n')
        log = self.build(f"sbatch --wait --nodes=2 --cpus-per-task=2 --mem-per-cpu=3G {script}")
        self.assertEqual(self.places(log), {"", "n2"})

    def test_a_shell_that_is_a_step_holds_up_no_other(self) -> None:
        shell = "srun --label --nodes=1 --ntasks=1 --nodelist=n3 --gres=gpu:1"
        log = self.build(f"salloc --nodes=2 --nodelist=n2,n3 --exclusive --gres=gpu:1 {shell}")
        self.assertEqual(self.places(log), {"", "n2"})

    def test_only_a_long_build_takes_steps_unasked(self) -> None:
        self.assertEqual(self.places(self.build(EVERY_NODE, OPWRIGHT_SLURM="")), {""})
        for number in range(6, 150):
            self.write(f"source/host{number}.cpp", HOST_CODE.format(number))
        self.assertEqual(self.places(self.build(EVERY_NODE, OPWRIGHT_SLURM="")), {"n1", "n2", "n3"})

    def test_a_folder_that_the_nodes_lack_keeps_the_build_here(self) -> None:
        self.home = self.cluster.scratch / "home"
        log = self.build(EVERY_NODE)
        self.assertIn(f"Not using node n2: it does not share the folder {self.home}/cache.", log)
        self.assertIn("so this machine compiles alone", log)
        self.assertEqual(self.places(log), {""})

    def test_a_node_with_another_header_or_assembler_is_left_out(self) -> None:
        header = self.folder / "include/shared.h"
        assembler = Path("/usr/bin/as").resolve()
        self.enterContext(
            self.cluster.replacing("n1", header, self.write("other.h", "#define FACTOR 4\n"))
        )
        with self.cluster.replacing("n2", assembler, Path("/usr/bin/true")):
            log = self.build(EVERY_NODE)
        self.assertIn(f"Not using node n1: {header} is not the same there as here.", log)
        self.assertIn("Not using node n2: /usr/bin/as is not the same there as here.", log)
        self.assertEqual(self.places(log), {"n3"})

    def test_nodes_that_fail_give_their_compiles_back(self) -> None:
        build = self.start_and_hold(EVERY_NODE + " --no-kill")
        self.cluster.ask("scontrol", "update", "NodeName=n2", "State=DOWN", "Reason=test")
        self.addCleanup(self.cluster.ask, "scontrol", "update", "NodeName=n2", "State=RESUME")
        # n3 only falls silent, and Slurm does not notice.
        for server in self.processes("^[^ ]*opwright serve-as-node"):
            if b"SLURMD_NODENAME=n3" in Path(f"/proc/{server}/environ").read_bytes():
                os.kill(server, signal.SIGSTOP)
        wait_until(lambda: len(self.steps()) < 3, "The step on n2 goes on.")
        (self.folder / "hold").unlink()
        log = self.finish(build)
        self.assertIn("Not using node n2: srun: error: Node failure on n2", log)
        self.assertIn("Not using node n3: it has not answered for 60 seconds.", log)
        self.assertEqual(self.places(log), {"n1"})

    def test_the_steps_end_with_opwright(self) -> None:
        # The job outlives Opwright, as that of a shell does.
        script = self.write("job.sh", '"$@"\nsleep 300\n')
        for number, seconds in ((signal.SIGINT, 10), (signal.SIGKILL, 90)):
            with self.subTest(signal=number), self.start_and_hold(f"{EVERY_NODE} sh {script}"):
                try:
                    self.assertEqual(self.steps(), ["opwright"] * 3)
                    os.kill(self.processes("^[^ ]*opwright build")[0], number)
                    wait_until(
                        lambda: not self.steps() and not self.processes("^/bin/sh .*/wrapper"),
                        "A step or a compiler is left.",
                        seconds,
                    )
                finally:
                    self.cluster.ask("scancel", "--me")
                    for sleeper in self.processes("^sleep 300"):
                        os.kill(sleeper, signal.SIGKILL)
            for mark in self.folder.glob("began-*"):
                mark.unlink()

    def test_the_compiles_keep_within_the_jobs_memory(self) -> None:
        """Two of them at once would have Slurm end the job."""
        self.write("hungry", HUNGRY)
        for number in range(2, 6):
            (self.folder / f"source/host{number}.cpp").unlink()
        for job in ("salloc", "srun"):
            with self.subTest(job=job):
                log = self.build(f"{job} --ntasks=1 --cpus-per-task=2 --mem=3300M")
                self.assertEqual(self.places(log), {"n1" if job == "salloc" else ""})
                self.assertRegex(log, r"peak of 18\d\d MiB")


if __name__ == "__main__":
    isolate()
    unittest.main()
