#include "core/base/json_values.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

/// Code for a torch and a CUDA of years ago. With real torch, gcc and nvcc.
class OldCodeTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    QString m_source = m_box.path("my source");

    static QByteArray oldCode(const QString& name)
    {
        return readFile(OPWRIGHT_SOURCE_DIR "/tests/data/old_code/" + name);
    }
    CliRun build(const QStringList& more) const
    {
        return runCli(QStringList{"build", "--python", m_python, "--package", m_source, "--out",
                                  m_box.path("out"), "--launcher", "none", "--yes", "--json"} +
                      more);
    }
    static QString logOf(const CliRun& run) { return readText(run.json["log"].toString()); }

private Q_SLOTS:
    void init()
    {
        hideGpus();
        removeEntry(m_source);
    }

    void removedHeadersAreSuppliedAndThePatchApplies()
    {
        const QString dispatch =
            "void old(at::Tensor* x) { AT_DISPATCH_FLOATING_TYPES(x->type(), \"\", [] {}); }";
        tinySource(m_box, "my source", oldCode("thc.cpp") + dispatch, {},
                   "modules = [CUDAExtension('tiny._C', sources)]");
        m_box.write("my source/kernel.cu", "__global__ void nothing() {}");
        const QString before = snapshotOf(m_source);
        const CliRun run = build({"--arch", "9.0"});
        QVERIFY2(run.status == 0, qUtf8Printable(run.output));
        QCOMPARE(valuesInWheel(run.json["wheel"].toString()), "42");
        QCOMPARE(run.json["corrections"].toArray().size(), 3);
        QCOMPARE(snapshotOf(m_source), before);

        const QString patch = run.json["patch"].toString();
        VERIFY_CONTAINS(readText(patch), "-DAT_CHECK=TORCH_CHECK");
        gitIn(m_source, {"apply", patch});
        VERIFY_CONTAINS(readText(m_source + "/value.cpp"), "x->scalar_type()");
        QVERIFY(pathExists(m_source + "/compat/THC/THC.h") &&
                pathExists(m_source + "/compat/opwright/th.h"));
        QVERIFY(!pathExists(m_source + "/compat/TH"));
    }

    void whatCuda13HasRemovedIsSupplied_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::newRow("fast") << "fast";
        QTest::newRow("stock") << "stock";
    }

    void whatCuda13HasRemovedIsSupplied()
    {
        THOROUGH_ONLY;
        QFETCH(QString, engine);
        tinySource(
            m_box, "my source", "double value() { return 7; }",
            "extra_compile_args={'cxx': [], 'nvcc': ['-gencode=arch=compute_61,code=sm_61']}");
        m_box.write("my source/kernel.cu", oldCode("cuda12.cu"));
        // pip would read torch's headers in full for each try.
        if (engine == "fast")
            m_box.write("my source/thc.cu", oldCode("thc.cu"));
        m_box.write("my source/cub/cub.cuh",
                    "namespace cub { int Debug(cudaError_t, const char*, int);\n"
                    "inline int check() { return Debug(cudaSuccess, \"\", 0); } }");
        m_box.write("my source/own_cub.cu",
                    "#include <cub/util_debug.cuh>\n#include \"cub/cub.cuh\"");
        const CliRun run = build({"--arch", "9.0", "--engine", engine});
        QVERIFY2(run.status == 0, qUtf8Printable(run.output));
        QCOMPARE(valuesInWheel(run.json["wheel"].toString()), "7");
    }

    void aHeaderThatIsNowhereIsNamedBeforeAnythingCompiles()
    {
        tinySource(m_box, "my source", "#include <nowhere/to_be_found.h>", {},
                   "modules += [CppExtension('tiny.sound', ['module.cpp', 'other.cpp'])]");
        m_box.write("my source/other.cpp", "#if 0\n#include <only_elsewhere.h>\n#endif");
        const CliRun run = build({"--accelerator", "cpu"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.output, "nowhere/to_be_found.h");
        QCOMPARE(run.ops().value("tiny.sound"), "failed");
        VERIFY_CONTAINS(run.output, "op-not-reached");
        QVERIFY2(!logOf(run).contains(QRegularExpression(" -c |only_elsewhere")),
                 qUtf8Printable(logOf(run)));
    }
};

OPWRIGHT_SUITE(OldCodeTest)

} // namespace opwright::test

#include "old_code_test.moc"
