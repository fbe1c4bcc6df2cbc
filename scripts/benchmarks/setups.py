"""The set-ups of the verdict table: real tools, each healthy or broken in one way."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from .compatibility import newest_torch
from .environments import cpu_torch, from_conda, from_wheels
from .harness import DEFAULT_RELEASE, Bench, site_packages


@dataclass
class Scene:
    """A fresh environment on top of `base`, and how it is to be built in. Set-ups change it."""

    bench: Bench
    name: str
    base: Path
    op: str
    release: str = DEFAULT_RELEASE
    arch: str = ""
    cuda: Path | None = None
    compiler: Path | None = None
    variables: dict[str, object] = field(default_factory=dict)
    expected_fix: str = ""

    def __post_init__(self) -> None:
        self.python = self.bench.layer(self.name, self.base)
        self.folder = self.python.parents[1]
        self.torch_packages = site_packages(self.bench.python)

    def use_python(self, python: Path) -> None:
        """Another interpreter of the same version, with the same packages."""
        packages = (site_packages(self.python) / "base.pth").read_text()
        self.python = self.bench.layer(f"{self.name}/other", python)
        (site_packages(self.python) / "base.pth").write_text(packages)

    def use_torch(self, python: Path) -> None:
        self.python = self.bench.prepared_layer(f"{self.name}/other", python)

    def script(self, name: str, commands: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{commands}\n")
        path.chmod(0o755)
        return path

    def mirror(self, source: Path, name: str, without: str) -> Path:
        """A view of `source`, made of links, in which the path `without` does not exist."""
        (self.folder / name).mkdir(parents=True)
        first, _, rest = without.partition("/")
        for entry in source.iterdir():
            if entry.name != first:
                (self.folder / name / entry.name).symlink_to(entry)
        if rest:
            self.mirror(source / first, f"{name}/{first}", rest)
        return self.folder / name

    def packages_without(self, path: str) -> None:
        view = self.mirror(self.torch_packages, "view", path)
        link = site_packages(self.python) / "base.pth"
        link.write_text(link.read_text().replace(str(self.torch_packages), str(view)))

    def system_without(self, header: str) -> None:
        """The real gcc, blind to one header and to /usr/local."""
        self.mirror(Path("/usr/include"), "root/usr/include", header)
        for name in ("lib", "lib64", "usr/lib"):
            (self.folder / "root" / name).symlink_to(f"/{name}")
        for driver in ("gcc", "g++"):
            command = f'exec /usr/bin/{driver} --sysroot={self.folder}/root "$@"'
            self.compiler = self.script(f"tools/{driver}", command)

    def for_gpu(self, arch: str = "9.0") -> None:
        self.arch, self.cuda = arch, self.torch_packages / "nvidia/cu13"

    def toolkit_without(self, path: str) -> Path:
        self.system_without("nothing")
        whole = self.torch_packages / "nvidia/cu13"
        self.arch, self.cuda = "9.0", self.mirror(whole, "site-packages/nvidia/cu13", path)
        # nvcc finds its parts from where its own file is.
        (self.cuda / "bin").unlink()
        shutil.copytree(whole / "bin", self.cuda / "bin")
        return self.cuda

    def first_on_path(self, program: str, commands: str) -> None:
        folder = self.script(f"first/{program}", commands).parent
        self.variables["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def python_minor(scene: Scene) -> str:
    return scene.torch_packages.parent.name.replace("python", "")


def without_python_headers(scene: Scene) -> None:
    """A copy of the interpreter in a prefix that has only another version's headers."""
    real, minor = scene.bench.python.resolve(), python_minor(scene)
    prefix, stdlib = scene.folder / "prefix", real.parents[1] / f"lib/python{minor}"
    view = scene.mirror(stdlib, f"prefix/lib/python{minor}", "__pycache__")
    for settings in view.glob("_sysconfigdata*.py"):
        text = settings.read_text().replace(f"{real.parents[1]}/include", f"{prefix}/include")
        settings.unlink()
        settings.write_text(text)
    scene.script("prefix/include/python3.7/Python.h", "")
    (prefix / "bin").mkdir()
    scene.use_python(Path(shutil.copy(real, prefix / "bin")))
    scene.expected_fix = f"headers of Python {minor} from conda-forge"


def conda_gcc(version: int) -> Callable[[Scene], None]:
    def use(scene: Scene) -> None:
        folder = from_conda(f"gcc{version}", f"gxx_linux-64={version}")
        scene.compiler = folder / "bin/x86_64-conda-linux-gnu-g++"
        # Debian's pyconfig.h is there, and pip would stop at it before the set-up's own fault.
        scene.variables["CPPFLAGS"] = "-idirafter /usr/include"

    return use


def with_clang(scene: Scene) -> None:
    scene.compiler = Path(shutil.which("clang++") or "clang++")


def with_old_cxx_library(scene: Scene) -> None:
    """As when one of conda's own packages is imported before torch."""
    library = from_conda("old-libstdcxx", "libstdcxx-ng=9") / "lib/libstdc++.so.6"
    early_import = f"import ctypes; ctypes.CDLL('{library}')\n"
    (site_packages(scene.python) / "early.pth").write_text(early_import)


def with_cuda_12(scene: Scene) -> None:
    scene.arch, scene.cuda = "9.0", from_conda("cuda12", "cuda-nvcc-tools=12.4", "cuda-nvvm-tools")


def with_newer_nvvm(scene: Scene) -> None:
    newer = site_packages(from_wheels("nvvm", scene.bench.python, "nvidia-nvvm==13.2.*"))
    (scene.toolkit_without("nvvm") / "nvvm").symlink_to(newer / "nvidia/cu13/nvvm")


def with_stale_cuda_home(scene: Scene) -> None:
    scene.arch, scene.variables["CUDA_HOME"] = "9.0", scene.folder


def with_empty_cutlass_folder(scene: Scene) -> None:
    scene.for_gpu()
    scene.variables["CUTLASS_PATH"] = scene.folder


def with_cpu_torch_for_gpu(scene: Scene) -> None:
    scene.use_torch(cpu_torch("3.11", "2.6"))
    scene.for_gpu()


def with_old_release_on_new_torch(scene: Scene) -> None:
    scene.use_torch(newest_torch(scene.bench))
    scene.release = "0.16.4"


def without_torch(scene: Scene) -> None:
    scene.packages_without("torch")


def with_oldest_python_and_torch(scene: Scene) -> None:
    scene.python = scene.bench.layer(f"{scene.name}/other", cpu_torch("3.8", "2.1"))
    scene.release = "0.16.4"


def with_new_release_on_old_python(scene: Scene) -> None:
    scene.use_torch(cpu_torch("3.8", "2.1"))


def with_broken_ninja(scene: Scene) -> None:
    scene.script("bin/ninja", "exit 1")


STRAY = {"DS_BUILD_OPS": 1, "TORCH_CUDA_ARCH_LIST": "9.0a"}
NO_CXX_HEADERS = 'exec /usr/bin/g++ -nostdinc++ "$@"'
PROFILER = "include/cuda_profiler_api.h"

# The name, the op that is judged, and what is done to a healthy scene. CI runs the quick ones.
SETUPS: list[tuple[str, str, Callable[[Scene], object]]] = [
    ("Healthy (quick)", "cpu_adam", lambda _: None),
    ("Healthy, with libaio", "async_io", lambda _: None),
    ("NVIDIA's wheels as the toolkit", "spatial_inference", Scene.for_gpu),
    ("Python 3.8, torch 2.1, no build tools", "cpu_adam", with_oldest_python_and_torch),
    ("clang, op without OpenMP", "pin_memory", with_clang),
    ("clang, op with OpenMP", "cpu_adam", with_clang),
    ("Stray DeepSpeed and torch variables", "cpu_adam", lambda s: s.variables.update(STRAY)),
    ("Broken cmake first on PATH", "cpu_adam", lambda s: s.first_on_path("cmake", "exit 1")),
    ("Broken g++ first on PATH", "cpu_adam", lambda s: s.first_on_path("g++", NO_CXX_HEADERS)),
    ("Broken ninja in the environment", "cpu_adam", with_broken_ninja),
    ("CUDA_HOME without a toolkit", "spatial_inference", with_stale_cuda_home),
    ("No libaio, op without it", "pin_memory", lambda s: s.system_without("libaio.h")),
    (
        "No profiler header, op without it",
        "spatial_inference",
        lambda s: s.toolkit_without(PROFILER),
    ),
    ("Old libstdc++, op without threads", "pin_memory", with_old_cxx_library),
    ("No torch", "cpu_adam", without_torch),
    ("torch does not import", "cpu_adam", lambda s: s.packages_without("typing_extensions.py")),
    ("torch without headers (quick)", "cpu_adam", lambda s: s.packages_without("torch/include")),
    ("Python.h of another version (quick)", "cpu_adam", without_python_headers),
    ("No libaio (quick)", "async_io", lambda s: s.system_without("libaio.h")),
    ("gcc 8", "cpu_adam", conda_gcc(8)),
    ("Unknown flag in CPPFLAGS", "cpu_adam", lambda s: s.variables.update(CPPFLAGS="-xHost")),
    ("Old libstdc++ loaded first", "cpu_adam", with_old_cxx_library),
    ("gcc 14, newer than the libstdc++", "pin_memory", conda_gcc(14)),
    ("CUDA 12.4 for a CUDA 13 torch", "spatial_inference", with_cuda_12),
    ("Architecture 7.0 on CUDA 13 (quick)", "spatial_inference", lambda s: s.for_gpu("7.0")),
    ("Architecture too old for the op", "fused_glu", lambda s: s.for_gpu("7.5")),
    ("No profiler header", "transformer_inference", lambda s: s.toolkit_without(PROFILER)),
    ("No cusparse.h", "quantizer", lambda s: s.toolkit_without("include/cusparse.h")),
    ("nvcc without cicc (quick)", "spatial_inference", lambda s: s.toolkit_without("nvvm")),
    ("nvcc 13.0 with nvvm 13.2", "spatial_inference", with_newer_nvvm),
    ("CUTLASS_PATH without CUTLASS", "evoformer_attn", with_empty_cutlass_folder),
    ("No deepspeed-kernels", "ragged_device_ops", Scene.for_gpu),
    ("CPU-only torch, GPU op", "quantizer", with_cpu_torch_for_gpu),
    ("Newest DeepSpeed, Python 3.8", "pin_memory", with_new_release_on_old_python),
    ("DeepSpeed 0.16.4, newest torch", "cpu_adam", with_old_release_on_new_torch),
]
