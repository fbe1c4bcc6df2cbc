#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

class SharedPybindTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Without optimisation, as async_io is built, every function that is named must be there.
    void modulesWithRealTorchShareOneObjectAndWork()
    {
        THOROUGH_ONLY;
        const Sample sample;
        const QString builder = sample.source + "/op_builder/builder.py";
        writeFile(builder,
                  readFile(builder)
                      .replace("from setuptools import Extension",
                               "from torch.utils.cpp_extension import CppExtension as Extension")
                      .replace("-g0", "-O0"));
        for (const QString op : {"cpu_adam", "cpu_lion"}) {
            sample.box.write("deepspeed-0.20.4/csrc/" + op + ".cpp", R"(#include <torch/extension.h>
namespace { struct Counter { int count = 0; }; }
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
    m.attr("FACTOR") = 1;
    m.def("trained", [](int size) { return torch::ones({size}, torch::requires_grad()); });
    m.def("fail", [] { throw std::out_of_range("too far"); });
    py::class_<Counter>(m, "Counter").def(py::init<>()).def_readwrite("count", &Counter::count);
})");
        }
        // A checkout would not get the shortcuts that are only for releases.
        const QString archive = sample.source + ".tar.gz";
        outputOf("tar", {"-czf", archive, "-C", parentOf(sample.source), "deepspeed-0.20.4"});
        const CliRun run =
            sample.run({"install", "--source", archive, "--accelerator", "cpu", "--ops",
                        "cpu_adam,cpu_lion", "--launcher", "none", "--yes"});
        VERIFY_STATUS(run, 0);
        QVERIFY2(!run.errors.contains("fewer shortcuts"), qUtf8Printable(run.errors));
        QCOMPARE(run.errors.count("compiled: pybind11"), 1);
        QCOMPARE(outputOf(sample.python, {"-B", "-c", R"(import torch
from deepspeed.ops.adam import cpu_adam_op as adam
from deepspeed.ops.lion import cpu_lion_op as lion
counter = adam.Counter()
counter.count += 2
try:
    lion.fail()
except IndexError as error:
    print(counter.count, lion.trained(3).requires_grad, error))"})
                     .trimmed(),
                 "2 True too far");
    }
};

OPWRIGHT_SUITE(SharedPybindTest)

} // namespace opwright::test

#include "shared_pybind_test.moc"
