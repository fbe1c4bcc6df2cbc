"""Has a package's build back end make its wheel, as PEP 517 asks of a front end.

What a build turns out to need is asked of Opwright, which installs it in the work folder. The
user has agreed to the changes to the environment before any of the package's code could name more.
"""

from __future__ import annotations

import functools
import importlib
import importlib.machinery
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterable, Iterator

from . import protocol
from .protocol import Message
from .several_setups import as_one_setup
from .survey import text_of

# Old scripts name these in setup_requires for `setup.py test` and the like.
NOT_FOR_BUILDING = r"(?i)(pytest|nose|flake8|twine|sphinx|tox|coverage)\b"
# The last release whose pkg_resources needs nothing else, and still has `packaging` in it.
WITH_PKG_RESOURCES = "setuptools>=66.1,<70"
KNOWN_TO_EVERY_NVCC = "7.5+PTX"


def borrow(lines: list[str]) -> Message:
    """The folders with the packages and the programs. Both lists are empty if none was needed."""
    protocol.send(needs=lines)
    return protocol.receive()


def provide(lines: Iterable[str]) -> None:
    """As if they were installed, also for the programs that the build starts."""
    needed = [line for line in lines if line and not re.match(NOT_FOR_BUILDING, line)]
    if not needed:
        return
    lent = borrow(needed)
    sys.path[:0] = lent["packages"]
    for name, folders in (("PYTHONPATH", lent["packages"]), ("PATH", lent["programs"])):
        if folders:
            os.environ[name] = os.pathsep.join(filter(None, [*folders, os.environ.get(name)]))
    importlib.invalidate_caches()
    # An old setuptools finds its plug-ins in a list that was made when it was imported.
    for folder in lent["packages"] if "pkg_resources" in sys.modules else ():
        sys.modules["pkg_resources"].working_set.add_entry(folder)


class PkgResourcesFinder:
    """setuptools 82 has dropped pkg_resources. The package's own code gets an older one's."""

    def __init__(self, copy: str) -> None:
        self._copy = copy

    def find_spec(self, name: str, *_rest: Any) -> Any:
        if name != "pkg_resources":
            return None
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        ours = os.path.dirname(__file__)
        importer = next((file for file in files if not file.startswith(("<frozen", ours))), "")
        # Libraries try it too, and do without.
        if not os.path.realpath(importer).startswith(os.path.realpath(self._copy)):
            return None
        folders = borrow([WITH_PKG_RESOURCES])["packages"]
        return importlib.machinery.PathFinder.find_spec(name, folders)


def provide_setup_requires() -> None:
    """setuptools would fetch them itself, as eggs that lack their own dependencies' metadata."""

    def fetch_build_eggs(_self: Any, requires: Any) -> list[Any]:
        lines = requires.splitlines() if isinstance(requires, str) else map(str, requires)
        provide(line.partition(" #")[0].strip() for line in lines)
        return []

    importlib.import_module("setuptools.dist").Distribution.fetch_build_eggs = fetch_build_eggs


def require_sources(sources: Iterable[Any]) -> None:
    """Opwright ends the build here, unless it is to go on without the modules that fail."""
    if missing := [os.path.abspath(each) for each in sources if not os.path.exists(each)]:
        protocol.send(missing=[each.replace(os.sep, "/") for each in missing])
        protocol.receive()


@contextmanager
def naming_missing_files(copy: str) -> Iterator[None]:
    """Many an archive lacks the README or the list of requirements that its setup.py reads."""
    try:
        yield
    except FileNotFoundError as error:
        file = os.path.realpath(error.filename) if isinstance(error.filename, str) else ""
        raiser = traceback.extract_tb(error.__traceback__)[-1].filename
        is_own = file.startswith(os.path.realpath(copy)) and "build" not in Path(file).parts[-4:]
        if is_own and not raiser.endswith(("subprocess.py", "shutil.py")):
            traceback.print_exc()
            require_sources([file])
        raise


def provide_cmake() -> None:
    # CMake 4 refuses a project that names an older one as its least, unless it is told this.
    os.environ.setdefault("CMAKE_POLICY_VERSION_MINIMUM", "3.5")
    if re.search(r"""["'\s]cmake["'\s]""", text_of(Path("setup.py"))) and not shutil.which("cmake"):
        provide(["cmake"])


def loaded(backend: str, folders: list[str]) -> Any:
    sys.path[:0] = map(os.path.abspath, folders)
    module, _, inner = backend.partition(":")
    return functools.reduce(
        getattr, filter(None, inner.split(".")), importlib.import_module(module)
    )


def print_needs() -> None:
    hook = getattr(loaded(sys.argv[1], sys.argv[2:]), "get_requires_for_build_wheel", None)
    protocol.send(needs=hook(None) if hook else [])


def needs_of(backend: str, folders: list[str]) -> list[str]:
    """Each hook expects a process of its own. If this one fails, the build shows why."""
    tasks = os.path.dirname(os.path.dirname(__file__))
    start = f"import sys; sys.path[0] = {tasks!r}; import {__name__} as it; it.print_needs()"
    output = subprocess.run(
        [sys.executable, "-Bc", start, backend, *folders],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        check=False,
    ).stdout
    answers = re.findall(f"(?m)^{protocol.MARK}(.*)", output)
    return list(json.loads(answers[-1])["needs"]) if answers else []


def run_setup(folder: str, *first: str) -> None:
    """setuptools' own back end does just this, but only its newer ones give a whole __file__."""
    # Debian's setuptools reads options that only Debian's Python has, and can be under another.
    install: Any = importlib.import_module("distutils.command.install").install
    install.install_layout = install.prefix_option = None
    sys.argv = ["setup.py", *first, "bdist_wheel", "--dist-dir", folder]
    try:
        runpy.run_path(os.path.abspath("setup.py"), run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise


def build_wheel(request: Message, folder: str) -> None:
    provide_setup_requires()
    sys.meta_path.append(PkgResourcesFinder(request["copy"]))
    backend, folders = request["backend"]["name"], request["backend"]["path"]
    if os.path.exists("CMakeLists.txt"):
        provide_cmake()
        # torch's CMake files turn CUDA on even for the CPU, with a list that CUDA 13 refuses.
        if not request["records"] and not os.environ.get("TORCH_CUDA_ARCH_LIST"):
            os.environ["TORCH_CUDA_ARCH_LIST"] = KNOWN_TO_EVERY_NVCC
    if not backend:
        with naming_missing_files(request["copy"]), as_one_setup(Path("setup.py")):
            run_setup(folder)
        return
    provide(needs_of(backend, folders))
    os.makedirs(folder, exist_ok=True)
    loaded(backend, folders).build_wheel(folder, None, None)
