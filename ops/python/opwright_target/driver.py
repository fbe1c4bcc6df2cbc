"""Runs a package's setup.py once, and lets Opwright do the compiling in the middle of it.

setup.py, torch and setuptools work out every command as they would for pip. The commands are
recorded instead of run and sent to Opwright, which answers with the finished modules. setuptools
packs the wheel afterwards or, where setup.py is known not to touch the modules, meanwhile.

Where the request says not to record, they are run, as they are under pip.
"""

from __future__ import annotations

import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import warnings
import zlib
from pathlib import Path
from typing import Any, Callable
from unittest import mock

from . import backend, protocol
from .build_watch import BuildWatch, unrecognised
from .compiler_shim import with_lasting_flags
from .inputs import InputWatch
from .protocol import Message, TaskError, phrase
from .repack import add_modules

COMPILED_ALIKE = (".cpp", ".cc", ".cxx", ".cu")
PATH_OPTION = r"(-I|-isystem|-iquote|-idirafter|-include|-imacros|--include-path|--pre-include)"


def unquoted(*flag_lists: list[str]) -> list[str]:
    """torch quotes flags for the shell that ninja starts; Opwright wants them bare."""
    flags = [flag for each in flag_lists for flag in each]
    if sys.platform == "win32":
        bare = [flag[1:-1] if flag.startswith('"') else flag for flag in flags]
        return [flag.replace('\\"', '"') for flag in bare]
    return shlex.split(" ".join(flags))


def without_outputs(link: list[str]) -> list[str]:
    if sys.platform == "win32":
        return [word for word in link if not word.startswith(("/OUT:", "/IMPLIB:"))]
    output = link.index("-o")
    return link[:output] + link[output + 2 :]


def from_anywhere(word: str, option: str) -> str:
    """Opwright's commands run in another folder than setup.py does."""
    found = re.match(option, word)
    start = found[0] if found else ""
    path = word[len(start) :]
    is_here = found and os.path.exists(path) and not os.path.isabs(path)
    return start + os.path.abspath(path) if is_here else word


def compile_flags(*flag_lists: list[str]) -> list[str]:
    words = unquoted(*flag_lists)
    return [
        from_anywhere(word, "" if re.fullmatch(PATH_OPTION, before) else PATH_OPTION + "=?|@")
        for before, word in zip(["", *words], words)
    ]


def record_commands(
    build_ext: Any, extension: Any, build: Callable[[Any], None], watch: BuildWatch | None
) -> Message:
    from torch.utils import cpp_extension

    with mock.patch.object(cpp_extension, "_write_ninja_file_and_compile_objects") as compiler:
        if watch:
            compiler.side_effect = lambda **call: watch.note_compile(call["sources"])
        link_module = build_ext.compiler.link_shared_object
        link_commands: list[list[str]] = []

        def record_link(*args: Any, **kwargs: Any) -> None:
            # Python 3.8's own distutils forks from spawn; the newest setuptools goes around spawn.
            spawning = mock.patch.object(build_ext.compiler, "spawn", create=True)
            with spawning as spawn, mock.patch("subprocess.Popen") as popen:
                process = popen.return_value
                process.__enter__.return_value = process
                process.returncode = process.wait.return_value = process.poll.return_value = 0
                process.communicate.return_value = (b"", b"")
                link_module(*args, **kwargs)
            calls = (*spawn.call_args_list, *popen.call_args_list)
            link_commands.extend(call[0][0] for call in calls)
            if watch:
                watch.note_link(args[1])

        with mock.patch.object(build_ext.compiler, "link_shared_object", record_link):
            build(extension)

    if compiler.call_count != 1 or len(link_commands) != 1:
        raise unrecognised(phrase("%1 is not one compile followed by one link", extension.name))
    call = compiler.call_args[1]
    if call.get("cuda_dlink_post_cflags"):
        raise unrecognised(phrase("%1 needs device linking", extension.name))

    objects = set(call["objects"])
    link = without_outputs([os.fspath(word) for word in link_commands[0]])
    in_link = r"-L|/LIBPATH:|@|-Wl,(--version-script|--dynamic-list|-T)[=,]|"
    link[1:] = [word if word in objects else from_anywhere(word, in_link) for word in link[1:]]
    if any(os.path.abspath(build_ext.build_lib) in word for word in link):
        raise unrecognised(phrase("%1 is linked with another of its modules", extension.name))
    first_object = next(index for index, word in enumerate(link) if word in objects)
    commands = {
        "cxx_flags": compile_flags(call["cflags"], call["post_cflags"]),
        "cuda_flags": compile_flags(call["cuda_cflags"] or [], call["cuda_post_cflags"] or []),
        "link_before_objects": link[:first_object],
        "link_after_objects": [word for word in link[first_object:] if word not in objects],
    }
    if watch:
        for name, words in commands.items():
            commands[name] = with_lasting_flags(words, watch.copy, watch.original)
    sources = [os.path.abspath(source) for source in call["sources"]]
    return {"module": extension.name, "sources": sources, **commands}


def as_declared(extension: Any) -> Message:
    """For the portable compiler: torch would look for cl or gcc before it wrote a command."""
    from torch.utils import cpp_extension

    flags = extension.extra_compile_args
    by_tool = flags if isinstance(flags, dict) else {"cxx": flags, "nvcc": flags}
    macros = [f"-D{name}={1 if each is None else each}" for name, each in extension.define_macros]
    return {
        "module": extension.name,
        "sources": [os.path.abspath(source) for source in extension.sources],
        "include_dirs": [os.path.abspath(folder) for folder in extension.include_dirs],
        "cxx_flags": macros + by_tool["cxx"],
        "cuda_flags": macros + cpp_extension.COMMON_NVCC_FLAGS + by_tool.get("nvcc", []),
    }


def finished_modules() -> dict[str, str]:
    modules: dict[str, str] | None = protocol.receive().get("modules")
    if modules is None:
        raise SystemExit(0)
    return modules


def require_recordable(build_ext: Any) -> None:
    if not hasattr(build_ext, "use_ninja"):
        raise unrecognised(phrase("its setup.py does not use torch's build_ext"))
    # Without ninja a C file is compiled as C, and with it as C++.
    sources = [os.fspath(source) for each in build_ext.extensions for source in each.sources]
    may_use_ninja = getattr(build_ext, "may_use_ninja", False)
    if not build_ext.use_ninja and not (
        may_use_ninja and all(source.endswith(COMPILED_ALIKE) for source in sources)
    ):
        raise unrecognised(phrase("its setup.py does not compile through torch and ninja"))


def sources_as_given(build_ext: Any) -> list[Any]:
    """None where a class of the package's own may still make them."""
    known = (
        "torch",
        "setuptools",
        "distutils",
        "Cython",
        "pybind11",
        "builtins",
        "abc",
        __package__,
    )
    if not all(each.__module__.startswith(known) for each in type(build_ext).__mro__):
        return []
    return [file for each in build_ext.extensions if not each.optional for file in each.sources]


def delegating(
    base: Any, request: Message, names_in_wheel: dict[str, str], watch: BuildWatch | None
) -> Any:
    """For a known setup.py, which needs no watch, it fills `names_in_wheel` and builds nothing."""

    class DelegatingBuildExt(base):  # type: ignore[misc]
        def run(self) -> None:
            # A class of the package's own may compile at once, as those for CMake do.
            if request["records"] and watch and self.extensions:
                require_recordable(self)
            super().run()

        def build_extension(self, extension: Any) -> None:
            build = super().build_extension
            if not request["records"]:
                build(extension)
                return
            if not hasattr(self, "recipes"):
                raise unrecognised(phrase("its setup.py does not use torch's build_ext"))
            if watch:
                watch.require_torchs_commands()
            self.recipes.append(record_commands(self, extension, build, watch))

        def build_extensions(self) -> None:
            if watch:
                watch.make_generated_paths_last()
            if not request["records"]:
                backend.require_sources(sources_as_given(self))
                super().build_extensions()
            elif not names_in_wheel:
                self.record()
                protocol.send(recipes=self.recipes, variables=watch and watch.variables)
                if watch:
                    self.place(finished_modules())
                    return
                for each in self.extensions:
                    names_in_wheel[each.name] = self.get_ext_filename(each.name)

        def record(self) -> None:
            require_recordable(self)
            self.recipes: list[Message] = []
            self.force = True
            self.parallel = None
            if request["as_declared"]:
                self.recipes = [as_declared(extension) for extension in self.extensions]
                return
            try:
                super().build_extensions()
            except Exception as error:
                # It may have tripped over a module that is not there yet.
                if not watch or not self.recipes or isinstance(error, TaskError):
                    raise
                raise unrecognised(protocol.describe(error)) from error
            if watch:
                watch.require_same_files()
                backend.require_sources(file for each in self.recipes for file in each["sources"])

        def place(self, modules: dict[str, str]) -> None:
            self.extensions: list[Any] = [each for each in self.extensions if each.name in modules]
            for extension in self.extensions:
                destination = self.get_ext_fullpath(extension.name)
                os.makedirs(os.path.dirname(destination), exist_ok=True)
                shutil.copy(modules[extension.name], destination)

    return DelegatingBuildExt


def keep_paths_as_they_are() -> None:
    """distutils reads $name and {name} in the environment's own path as variables."""
    install = importlib.import_module("distutils.command.install")
    substitute = install.subst_vars

    def substituted(text: str, variables: Any) -> Any:
        return text if text.startswith(sys.prefix) else substitute(text, variables)

    install.subst_vars = substituted  # type: ignore[attr-defined]


def quote_own_prefix() -> None:
    """conda writes the environment's path into Python's flags as it is, spaces and all."""
    escaped = re.sub(r"""[\s'"]""", r"\\\g<0>", sys.base_prefix)
    # The newest setuptools reads Python's own table, and the others read a copy of it.
    for module in ("distutils.sysconfig", "sysconfig"):
        settings = importlib.import_module(module).get_config_vars()
        for name in ("CC", "CXX", "CFLAGS", "LDSHARED", "LDCXXSHARED"):
            if settings.get(name):
                settings[name] = settings[name].replace(sys.base_prefix, escaped)


def forget_broken_toolkit(cpp_extension: Any) -> None:
    """Where none is named, torch guesses, and setup.py starts that nvcc even for the CPU."""
    if "CUDA_HOME" in os.environ or not cpp_extension.CUDA_HOME:
        return
    nvcc = os.path.join(cpp_extension.CUDA_HOME, "bin", "nvcc")
    try:
        subprocess.run([nvcc, "--version"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        cpp_extension.CUDA_HOME = None


def run(request: Message) -> None:
    protocol.send(started=True)
    inputs = InputWatch()
    building = protocol.recipe(request["recipe"], "building")
    if request["is_known"]:
        building.start_early()

    importlib.import_module("setuptools")
    # Importing torch can take longer than the whole of a build that does without it.
    helpers: Any = request["uses_torch"] and importlib.import_module("torch.utils.cpp_extension")

    # Meanwhile the source has been unpacked.
    protocol.receive()
    os.chdir(request["source"])
    if not request["backend"]["name"]:
        sys.path.insert(0, request["source"])

    if request["records"]:
        # torch only has to work out the commands. The ninja that it would find may be broken.
        helpers.is_ninja_available = lambda: True
    keep_paths_as_they_are()
    quote_own_prefix()
    if helpers:
        forget_broken_toolkit(helpers)
        building.prepare_builders(request)
    watch = None
    if not request["is_known"]:
        watch = BuildWatch(request["copy"], request["original"], helpers)
        inputs.watch_unknown_setup(request["copy"])
    names_in_wheel: dict[str, str] = {}

    # Here, and not in setup(): setup.cfg, pyproject.toml and distutils lead here too.
    distribution: Any = importlib.import_module("distutils.dist").Distribution
    real_run_commands = distribution.run_commands

    def run_commands(self: Any) -> None:
        base = self.get_command_class("build_ext")
        self.cmdclass["build_ext"] = delegating(base, request, names_in_wheel, watch)
        real_run_commands(self)

    distribution.run_commands = run_commands
    # Packing then takes a third of the time.
    zlib.Z_DEFAULT_COMPRESSION = 1  # type: ignore[misc]
    # Forty lines of packaging advice per data folder, addressed to the package's authors.
    warnings.filterwarnings("ignore", module=r"setuptools\.command\.build_py")
    unfinished = request["wheel_dir"] + "-unfinished"
    if request["is_known"]:
        backend.run_setup(unfinished, "--quiet", "build_ext")
    else:
        backend.build_wheel(request, unfinished)
    if names_in_wheel:
        files = {names_in_wheel[name]: file for name, file in finished_modules().items()}
        add_modules(next(Path(unfinished).glob("*.whl")), files)
    protocol.send(**inputs.described())
    os.makedirs(request["wheel_dir"], exist_ok=True)
    for wheel in Path(unfinished).glob("*.whl"):
        wheel.rename(Path(request["wheel_dir"], wheel.name))
    # The wheel is closed, and unloading torch would take another second.
    os._exit(0)
