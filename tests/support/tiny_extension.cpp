#include "tests/support/tiny_extension.h"

#include "core/base/files.h"
#include "tests/support/small_wheels.h"

#include <QFile>

namespace opwright::test {
namespace {

constexpr const char* moduleCode = R"(#include <Python.h>
#ifndef INIT
#define INIT PyInit__C
#endif
double value();
static PyObject* f(PyObject*, PyObject*) { return PyFloat_FromDouble(value()); }
static PyMethodDef methods[] = {{"f", f, METH_NOARGS, ""}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_C", "", -1, methods};
PyMODINIT_FUNC INIT() { return PyModule_Create(&definition); }
)";

constexpr const char* setupCode = R"(import glob, os
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension
sources = sorted(glob.glob("*.c") + glob.glob("*.cpp") + glob.glob("*.cu"))
build = BuildExtension
modules = [(CUDAExtension if glob.glob("*.cu") else CppExtension)("tiny._C", sources, %1)]
%2
version = open("PKG-INFO").read().split()[-1] if os.path.exists("PKG-INFO") else "1.0"
setup(name="tiny", version=version, packages=["tiny"], cmdclass={"build_ext": build}, ext_modules=modules)
)";

QMap<QString, QByteArray> filesOfTiny(const Sandbox& box, const QString& name,
                                      const QString& version)
{
    const QString module = box.path("tiny-module.so");
    if (!QFile::exists(module)) {
        const QString source =
            box.write("tiny-module.cpp", QString(moduleCode) + "double value() { return 1; }");
        const QString headers =
            outputOf(Sandbox::systemPython(),
                     {"-c", "import sysconfig; print(sysconfig.get_path('include'))"});
        outputOf("g++", {"-shared", "-fPIC", "-I" + headers, source, "-o", module});
    }
    return {{name + "/_C.so", readFile(module)},
            {name + '-' + version + ".dist-info/opwright.json",
             R"({"format": 1, "ops": [")" + name.toUtf8() + R"(._C"]})"}};
}

} // namespace

QString tinySource(const Sandbox& box, const QString& folder, const QString& code,
                   const QString& arguments, const QString& before)
{
    box.write(folder + "/tiny/__init__.py", {});
    box.write(folder + "/module.cpp", moduleCode);
    box.write(folder + "/value.cpp", code + '\n');
    return parentOf(box.write(folder + "/setup.py", QString(setupCode).arg(arguments, before)));
}

QString publishTiny(const Sandbox& box, const QString& source, const QString& version,
                    const QString& index)
{
    const QString name = "tiny-" + version;
    const QString folder = box.path("unpacked/" + name);
    removeEntry(folder);
    copyTree(source, folder);
    writeFile(folder + "/PKG-INFO",
              "Metadata-Version: 2.2\nName: tiny\nVersion: " + version.toUtf8());
    QString archive = box.path(index + "/tiny/" + name + ".tar.gz");
    makeFolder(parentOf(archive));
    outputOf("tar", {"-czf", archive, "-C", parentOf(folder), name});
    return archive;
}

QString valuesInWheel(const QString& wheel)
{
    const QString script = R"(
import glob, importlib.util, re, sys, tempfile, zipfile
with tempfile.TemporaryDirectory() as folder:
    zipfile.ZipFile(sys.argv[1]).extractall(folder)
    for file in sorted(glob.glob(folder + "/tiny/*.so")):
        if re.search(rb"lib(c10|torch_cpu)\.so", open(file, "rb").read()):
            import torch
        spec = importlib.util.spec_from_file_location(file.split("/")[-1].split(".")[0], file)
        print("%g" % importlib.util.module_from_spec(spec).f(), end=" ")
)";
    return outputOf(providedPython("torch"), {"-Bc", script, wheel}).trimmed();
}

QString tinyWheel(const Sandbox& box, const QString& version, QMap<QString, QByteArray> files)
{
    files.insert(filesOfTiny(box, "tiny", version));
    files.insert("tiny/__init__.py", files.value("tiny/__init__.py"));
    return smallWheel(box, "tiny", version, files);
}

QString publishedWheel(const Sandbox& box, const QString& name, const QString& build,
                       const QString& folder, const QByteArray& proof)
{
    const QString tag = "cp311-cp311-linux_x86_64";
    const QString info = name + "-1.0.dist-info/";
    QMap<QString, QByteArray> files = filesOfTiny(box, name, "1.0");
    files[name + "/__init__.py"] = "# " + build.toUtf8();
    if (!proof.isEmpty())
        files[info + "opwright-proof.py"] = proof;
    QString path = box.path(folder + '/' + name + "-1.0+" + build + '-' + tag + ".whl");
    writeFile(path, readFile(smallWheel(box, name, "1.0", files, tag)));
    return path;
}

QString venvWithStandInTorch(const Sandbox& box, const QString& name)
{
    QString python = box.venv(name);
    const QString folder = box.path("stand-in");
    writeFile(sitePackagesOf(python) + "/stand-in.pth", folder.toUtf8());
    box.write("stand-in/torch/__init__.py",
              "from types import SimpleNamespace as Some\n"
              "__version__, version, _C = '2.11.0', Some(cuda=None, git_version='0'), Some()\n"
              "compiled_with_cxx11_abi = manual_seed = lambda *_: True\n");
    box.write("stand-in/torch/utils/cpp_extension.py", {});
    box.write("stand-in/torch-2.11.0.dist-info/METADATA", "Name: torch\nVersion: 2.11.0\n");
    return python;
}

QString gitIn(const QString& folder, const QStringList& words)
{
    return outputOf("git", QStringList{"-C", folder, "-c", "user.name=test", "-c",
                                       "user.email=test", "-c", "protocol.file.allow=always"} +
                               words);
}

} // namespace opwright::test
