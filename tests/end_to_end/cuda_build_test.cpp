#include "core/base/json_values.h"
#include "core/wheels/inspect.h"
#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"

#include <QtEndian>

#include <kzip.h>

namespace opwright::test {

class CudaBuildTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    // NVIDIA's wheels, so that the test needs no toolkit from the machine.
    QStringList m_choices{"--python", m_python,  "--accelerator", "cuda",
                          "--arch",   "8.0;9.0", "--ops",         "fused_adam",
                          "--yes",    "--json",  "--cuda",        wheelToolkit()};

    /// Walks nvcc's fat binaries: a 16-byte header, then entries that give their own sizes.
    static QStringList gpuCodeIn(const QByteArray& module)
    {
        const auto number = [&](qsizetype at) {
            return qFromLittleEndian<quint32>(module.constData() + at);
        };
        const QByteArray magic = QByteArray::fromHex("50ed55ba01001000");
        QStringList code;
        for (qsizetype start = module.indexOf(magic); start >= 0;
             start = module.indexOf(magic, start + 1)) {
            const qsizetype end = start + 16 + number(start + 8);
            for (qsizetype entry = start + 16; entry < end;
                 entry += number(entry + 4) + number(entry + 8))
                code << (module[entry] == 1 ? "ptx" : "sm") + QString::number(number(entry + 28));
        }
        code.removeDuplicates();
        code.sort();
        return code;
    }

private Q_SLOTS:
    void theWheelHasOneModuleForJustTheChosenArchitectures_data()
    {
        QTest::addColumn<QStringList>("compiler");
        QTest::newRow("nvcc") << QStringList();
        QTest::newRow("portable") << QStringList{"--compiler", "portable"};
    }

    void theWheelHasOneModuleForJustTheChosenArchitectures()
    {
        QFETCH(QStringList, compiler);
        THOROUGH_ONLY_IF(!compiler.isEmpty());
        const CliRun run =
            runCli(QStringList{"build", "--out", m_box.path("out")} + m_choices + compiler);
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("fused_adam"), "built");
        const QString wheel = run.json["wheel"].toString();
        QCOMPARE(inspectModulesIn(wheel).keys(), QStringList{"deepspeed.ops.adam.fused_adam_op"});
        QCOMPARE(readJson(wheel + ".json")["sha256"].toString(), sha256(readFile(wheel)));
        QVERIFY(!QFile::exists(sitePackagesOf(m_python) + "/deepspeed"));

        KZip archive(wheel);
        QVERIFY(archive.open(QIODevice::ReadOnly));
        const auto* folder = dynamic_cast<const KArchiveDirectory*>(
            archive.directory()->entry("deepspeed/ops/adam"));
        const QByteArray module = folder->file(folder->entries().filter(".so").first())->data();
        // DeepSpeed adds PTX for the newest, so that later GPUs can run it.
        QCOMPARE(gpuCodeIn(module), (QStringList{"ptx90", "sm80", "sm90"}));
    }

    void withoutAGpuItIsLoadedAndNoMore()
    {
        hideGpus();
        const CliRun run = runCli(QStringList{"install"} + m_choices);
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("fused_adam"), "loaded");
        VERIFY_CONTAINS(run.ops("detail").value("fused_adam"), "no GPU");
        QVERIFY(!run.errors.contains("compiled:"));
    }
};

OPWRIGHT_SUITE(CudaBuildTest)

} // namespace opwright::test

#include "cuda_build_test.moc"
