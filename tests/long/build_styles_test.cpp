#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QJsonArray>

namespace opwright::test {

using SourceFiles = QMap<QString, QString>;

/// Each way of building that pip knows, with the real tools from the package index.
class BuildStylesTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");

    static void addRow(const char* name, const QString& before, const SourceFiles& files = {},
                       const QString& use = "from tiny._C import f", const QString& gpus = {})
    {
        QTest::newRow(name) << before << files << use << gpus;
    }

private Q_SLOTS:
    void itIsInstalledAndComputes_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<SourceFiles>("files");
        QTest::addColumn<QString>("use");
        QTest::addColumn<QString>("gpus");
        const QString cmake = R"(cmake_minimum_required(VERSION 3.18)
project(tiny CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
Python_add_library(_C MODULE module.cpp value.cpp)
install(TARGETS _C DESTINATION tiny)
)";
        addRow("scikit-build-core", {},
               {{"CMakeLists.txt", cmake},
                {"pyproject.toml", "[build-system]\nrequires = ['scikit-build-core']\n"
                                   "build-backend = 'scikit_build_core.build'\n"
                                   "[project]\nname = 'tiny'\nversion = '1.0'\n"}});
        addRow("CMake in its own run()", R"(import subprocess, sys
class build(BuildExtension.__base__):
    def run(self): self.build_extension(self.extensions[0])
    def build_extension(self, each):
        out = os.path.abspath(os.path.dirname(self.get_ext_fullpath(each.name)))
        subprocess.check_call(["cmake", "-B", "made", "-DPython_EXECUTABLE=" + sys.executable,
                               "-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=" + out])
        subprocess.check_call(["cmake", "--build", "made"]))",
               {{"CMakeLists.txt", cmake}});
        addRow("Cython beside torch",
               "from Cython.Build import cythonize\nmodules += cythonize('tiny/more.pyx')",
               {{"tiny/more.pyx", "from tiny._C import f as g\ndef f(): return g()"}},
               "from tiny.more import f");
        addRow("pybind11 beside torch",
               "from pybind11.setup_helpers import Pybind11Extension\n"
               "modules.append(Pybind11Extension('tiny.more', ['more/bind.cpp', 'value.cpp']))",
               {{"more/bind.cpp", "#include <pybind11/pybind11.h>\ndouble value();\n"
                                  "PYBIND11_MODULE(more, m) { m.def(\"f\", value); }"}},
               "from tiny.more import f");
        addRow("the stable ABI, with no PyInit",
               "modules = [CppExtension('tiny._C', ['ops/f.cpp', 'value.cpp'], "
               "py_limited_api=True)]",
               {{"setup.cfg", "[bdist_wheel]\npy_limited_api = cp39\n"},
                {"ops/f.cpp", "#include <torch/library.h>\ndouble value();\n"
                              "TORCH_LIBRARY(tiny, m) { m.def(\"f\", value); }"},
                {"tiny/__init__.py",
                 "import torch\ntorch.ops.load_library(__path__[0] + '/_C.abi3.so')"}},
               "import tiny; f = torch.ops.tiny.f");
        addRow("device linking",
               "modules = [CUDAExtension('tiny._C', sources, dlink=True, "
               "extra_compile_args={'cxx': [], 'nvcc': ['-rdc=true']})]",
               {{"a.cu", "__device__ int seven() { return 7; }"},
                {"b.cu", "__device__ int seven();\n__global__ void k(int* x) { *x = seven(); }"}},
               "from tiny._C import f", "8.6");
        addRow("CUDA's libraries without a kernel", "modules = [CUDAExtension('tiny._C', sources)]",
               {}, "from tiny._C import f", "8.6");
        addRow("pkg_resources and distutils",
               "from distutils.version import LooseVersion\n"
               "from pkg_resources import packaging, parse_version",
               {{"pyproject.toml", "[build-system]\nrequires = ['setuptools>=82']\n"}});
    }

    void itIsInstalledAndComputes()
    {
        QFETCH(QString, before);
        QFETCH(SourceFiles, files);
        QFETCH(QString, use);
        QFETCH(QString, gpus);
        m_box.startOver();
        hideGpus();
        const QString source =
            tinySource(m_box, "source", "double value() { return 7; }", {}, before);
        for (const auto& [name, text] : files.asKeyValueRange())
            m_box.write("source/" + name, text);
        // This torch asks for an older one, and works with the newest.
        if (before.contains("pkg_resources"))
            outputOf(m_python, {"-m", "pip", "install", "setuptools>=82"});
        const CliRun run =
            runCli({"install", "--python", m_python, "--package", source, "--yes", "--json",
                    gpus.isEmpty() ? "--accelerator" : "--arch", gpus.isEmpty() ? "cpu" : gpus});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.json["corrections"].toArray().size(), 0);
        QCOMPARE(run.ops().value("tiny._C"), "loaded");
        QCOMPARE(outputOf(m_python, {"-BIc", "import torch; " + use + "; print(f())"}).trimmed(),
                 "7.0");
    }

    void anErrorOfCMakeIsToldInItsOwnWords()
    {
        m_box.startOver();
        const QString source = tinySource(m_box, "source", {}, {},
                                          "raise SystemExit(os.system('cmake -B made .') != 0)");
        m_box.write("source/CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.18)\nproject(tiny NONE)\nabsent(1)\n");
        const CliRun run =
            runCli({"install", "--python", m_python, "--package", source, "--yes", "--json"});
        VERIFY_CONTAINS(run.output, "failed: Unknown CMake command");
    }
};

OPWRIGHT_SUITE(BuildStylesTest)

} // namespace opwright::test

#include "build_styles_test.moc"
