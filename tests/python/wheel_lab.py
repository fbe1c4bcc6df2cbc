"""Real wheels, a server that stands in for their publishers, and a home to install them in."""

import base64
import hashlib
import json
import os
import shutil
import ssl
import subprocess
import sysconfig
import tarfile
import threading
import time
import zipfile
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

ROOT = Path(__file__).resolve().parents[2]
TORCH_PYTHON = Path(os.environ["OPWRIGHT_TEST_PYTHON"])
TORCH_PACKAGES = next(TORCH_PYTHON.parents[1].glob("lib/*/site-packages"))
TOOLKIT = TORCH_PACKAGES / "nvidia/cu13"
PYTHON = "cp" + sysconfig.get_config_var("py_version_nodot")
TAG = f"{PYTHON}-{PYTHON}-linux_x86_64"
WORK = TemporaryDirectory()

MODULE = """#include <Python.h>
namespace at { int CALLED(); }
#ifdef ALSO
extern "C" int ALSO();
int (*also)() = ALSO;
#endif
static PyObject* f(PyObject*, PyObject*) { return PyLong_FromLong(at::CALLED() > 0 ? VALUE : 0); }
static PyMethodDef methods[] = {{"f", f, METH_NOARGS, ""}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_C", "", -1, methods};
PyMODINIT_FUNC PyInit__C() { return PyModule_Create(&definition); }
"""
PROOF = 'CHECKS = {"*._C": lambda module, device: module.f() in (1, 2)}\n'
SETUP = """from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension
macros = [("CALLED", "get_num_threads"), ("VALUE", "2")]
setup(name="NAME", version="RELEASE", packages=["STEM"], cmdclass={"build_ext": BuildExtension},
      ext_modules=[CppExtension("STEM._C", ["module.cpp"], define_macros=macros)])
"""


def run(*words):
    subprocess.run([str(word) for word in words], check=True, cwd=WORK.name)


@cache
def module(value=1, called="get_num_threads", architecture="", needs=("", "")):
    """It calls torch. It may have a kernel, and may need a version of a library as well."""
    work = Path(WORK.name)
    (work / "module.cpp").write_text(MODULE)
    more = []
    if architecture:
        (work / "kernel.cu").write_text("__global__ void kernel(int* out) { *out = 1; }\n")
        code = f"-gencode=arch=compute_{architecture},code=sm_{architecture}"
        run(TOOLKIT / "bin/nvcc", "-c", "-Xcompiler=-fPIC", code, "kernel.cu")
        more += ["kernel.o", f"-L{TOOLKIT}/lib", "-l:libcudart.so.13"]
    if needs[0]:
        # This machine has no newer system, so a library of that name gives the version.
        (work / "newer.c").write_text("int newer() { return 1; }\n")
        (work / "newer.map").write_text(f"{needs[1]} {{ global: newer; }};\n")
        flags = f"-Wl,--version-script=newer.map,-soname,{needs[0]}"
        run("gcc", "-shared", "-fPIC", flags, "newer.c", "-o", "newer.so")
        more += ["-DALSO=newer", "newer.so"]
    run(
        *("g++", "-shared", "-fPIC", f"-DVALUE={value}", f"-DCALLED={called}", "module.cpp"),
        *(f"-I{sysconfig.get_path('include')}", f"-L{TORCH_PACKAGES}/torch/lib", *more),
        *("-Wl,--no-as-needed", "-lc10", "-ltorch_cpu", "-o", "module.so"),
    )
    return (work / "module.so").read_bytes()


def write_wheel(path, content=None, version="", tag="", requires=(), padding=0):
    """`version` and `tag` are what it says inside, where that differs from its name."""
    stem, named, *tags = path.name.removesuffix(".whl").split("-")
    info = f"{stem}-{version or named}.dist-info"
    fields = f"Metadata-Version: 2.1\nName: {stem}\nVersion: {version or named}\n"
    files = {
        f"{stem}/__init__.py": b"import torch\n",
        f"{stem}/_C.so": content or module(),
        f"{stem}/padding": os.urandom(padding),
        f"{info}/METADATA": (fields + "".join(f"Requires-Dist: {r}\n" for r in requires)).encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nTag: {tag or '-'.join(tags)}\n".encode(),
    }
    record = [f"{info}/RECORD,,"]
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record.append(f"{name},sha256={digest},{len(data)}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in {**files, f"{info}/RECORD": "\n".join(record)}.items():
            archive.writestr(name, data)
    return path


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Publishers(ThreadingHTTPServer):
    """Serves https://HOST/PATH as /HOST/PATH. `mishaps` has what it does for a part of a path."""

    daemon_threads = True

    def __init__(self, folder, certificate=None):
        self.folder, self.requests, self.mishaps = folder, [], {}
        super().__init__(("127.0.0.1", 0), Answer)
        self.address = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}/"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def address_of(self, path):
        return self.address + quote(str(path.relative_to(self.folder)))

    def write_page(self, page, wheels):
        links = [f'<a href="{self.address_of(w)}#sha256={sha256(w)}">{w.name}</a>' for w in wheels]
        self.write(page, "<!DOCTYPE html>\n" + "\n".join(links))

    def write_release(self, page, wheels):
        """As GitHub describes one release, or else lists several."""
        assets = [
            {
                "name": wheel.name,
                "size": wheel.stat().st_size,
                "digest": "sha256:" + sha256(wheel),
                "browser_download_url": self.address_of(wheel),
            }
            for wheel in wheels
        ]
        release = {"assets": assets}
        self.write(page, json.dumps(release if "/tags/" in page else [{"assets": []}, release]))

    def write(self, page, text):
        (self.folder / page).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / page).write_text(text)

    def hosts_asked(self):
        return {path.split("/")[1] for path, _ in self.requests}

    def downloads(self):
        return [(Path(path).name, start) for path, start in self.requests if start is not None]

    def handle_error(self, *_):
        """A client that gives up is part of the tests."""


class Answer(SimpleHTTPRequestHandler):
    def __init__(self, request, client, server):
        super().__init__(request, client, server, directory=server.folder)

    def log_message(self, *_):
        pass

    def do_GET(self):
        # As a proxy it is asked for a whole address, and serves that host's folder.
        self.path = self.path.removeprefix("http:/")
        path = unquote(self.path)
        is_wheel = path.endswith(".whl") and self.command == "GET"
        start = int(self.headers.get("Range", "bytes=0-")[len("bytes=") : -1])
        self.server.requests.append((path, start if is_wheel else None))
        mishap = next((what for part, what in self.server.mishaps.items() if part in path), None)
        file = Path(self.translate_path(self.path))
        if isinstance(mishap, tuple):
            login = "Basic " + base64.b64encode(":".join(mishap).encode()).decode()
            mishap = None if self.headers.get("Authorization") == login else 401
        if mishap == "silent":
            time.sleep(60)
        elif isinstance(mishap, int):
            self.send_error(mishap)
        elif mishap == "unlisted" and file.is_dir():
            self.send_error(403)
        elif is_wheel and file.exists():
            content = file.read_bytes()[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:100_000] if mishap == "cut" else content)
        elif self.command == "GET":
            super().do_GET()
        else:
            super().do_HEAD()

    do_HEAD = do_GET


class Home:
    """An environment that sees real torch, with Opwright's publishers moved to the server."""

    def __init__(self, folder):
        self.folder = folder
        self.server = Publishers(folder / "served")
        self.python = folder / "env/bin/python"
        self.own = folder / "opwright"
        self.data = self.own / "data"
        run("/usr/bin/python3", "-m", "venv", "--without-pip", folder / "env")
        self.packages = next((folder / "env").glob("lib/*/site-packages"))
        seen = [str(TORCH_PACKAGES), os.environ["OPWRIGHT_TEST_REQUIREMENTS"]]
        (self.packages / "torch.pth").write_text("\n".join(seen))
        self.start_over()

    def start_over(self):
        """Only Opwright's knowledge of the environment stays, which saves importing torch."""
        fetched = [self.own / "cache/downloads", self.own / "cache/sources"]
        for path in [*self.packages.iterdir(), self.server.folder, *fetched]:
            if path.is_dir():
                shutil.rmtree(path)
        (self.data / "settings.json").unlink(missing_ok=True)
        (self.server.folder / "index").mkdir(parents=True)
        self.server.requests.clear()
        self.server.mishaps.clear()
        self.variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith("PIP_")},
            "OPWRIGHT_HOME": str(self.own),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": self.server.address + "index",
            "CUDA_VISIBLE_DEVICES": "",
        }
        for probe in (self.own / "cache/probes").glob("*.json"):
            if '"wheels"' in probe.read_text() or '"bytes"' in probe.read_text():
                probe.unlink()
        real = (ROOT / "ops/publishers.json").read_text()
        moved = real.replace("https://", self.server.address).replace('"windows"', '"linux"')
        (self.data / "recipes").mkdir(parents=True, exist_ok=True)
        (self.data / "publishers.json").write_text(moved)

    def describe(self, package, *makers):
        """The package keeps its real name, and gets a proof that suits the small module."""
        (self.data / f"recipes/{package}.json").write_text(json.dumps({"publishers": makers}))
        (self.data / f"recipes/{package}.py").write_text(PROOF)

    def publish_source(self, package, release):
        stem = package.replace("-", "_")
        source = self.folder / f"sources/{stem}-{release}"
        (source / stem).mkdir(parents=True, exist_ok=True)
        (source / stem / "__init__.py").write_text("import torch\n")
        (source / "module.cpp").write_text(MODULE)
        setup = SETUP.replace("NAME", package).replace("STEM", stem).replace("RELEASE", release)
        (source / "setup.py").write_text(setup)
        (source / "PKG-INFO").write_text(
            f"Metadata-Version: 2.2\nName: {package}\nVersion: {release}"
        )
        archive = self.server.folder / f"index/{package}/{source.name}.tar.gz"
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(source, source.name)
        return source

    def without_compilers(self):
        """The words that start a program for which this machine has none."""
        names = ("g++*", "gcc*", "c++", "cc", "clang*")
        found = {str(path.resolve()) for name in names for path in Path("/usr/bin").glob(name)}
        hide = 'for each; do [ "$each" = -- ] && break; mount --bind /dev/null "$each"; shift; done'
        return ["unshare", "-rm", "sh", "-c", hide + '; shift; exec "$@"', "sh", *found, "--"]

    def opwright(self, *words, launcher=()):
        command = [*launcher, os.environ["OPWRIGHT"], *map(str, words), "--json"]
        done = subprocess.run(
            [*command, "--python", str(self.python)],
            env=self.variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        return {**json.loads(done.stdout), "status": done.returncode, "said": done.stderr}
