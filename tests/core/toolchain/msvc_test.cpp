#include "core/base/files.h"
#include "core/compile/fast/units.h"
#include "core/rules/rules.h"
#include "core/toolchain/dialect.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

#include <QStringDecoder>
#include <QTemporaryDir>

namespace opwright::test {

/// Described Windows workstations, judged on any system.
class MsvcTest : public QObject {
    Q_OBJECT

    static Situation workstation(const QString& torch, const QString& toolkits,
                                 const QString& toolsets)
    {
        // What the headers of these toolkits and toolsets state.
        const QMap<QString, std::pair<int, int>> accepted{
            {"11.3", {1910, 1929}}, {"11.8", {1910, 1939}}, {"12.1", {1910, 1939}},
            {"12.4", {1910, 1949}}, {"12.8", {1910, 1949}}, {"13.0", {1920, 1949}},
            {"13.2", {1920, 1959}}};
        const QMap<QString, QString> oldestCuda{
            {"14.16", "10.1"}, {"14.29", "10.1"}, {"14.38", "11.6"}, {"14.39", "11.6"},
            {"14.40", "11.6"}, {"14.44", "12.4"}, {"14.50", "12.4"}, {"14.51", "13.2"}};
        Situation situation = healthyWorkstation();
        Machine& machine = situation.machine;
        machine = {.gpus = machine.gpus,
                   .driver = Version(595),
                   .processorFeatures = machine.processorFeatures,
                   .resources = machine.resources,
                   .isWindows = true,
                   .windowsSdks = {"10.0.22621.0"}};
        machine.visualStudioInstaller = "C:/VS/setup.exe";
        situation.environment.torch = TorchBuild{torch.section('+', 0, 0), torch.section('+', 1)};
        for (const QString& version : toolkits.split(' ', Qt::SkipEmptyParts)) {
            CudaToolkit toolkit = describedToolkit(version, 0, "7.5 8.0 8.6");
            std::tie(toolkit.oldestMsvc, toolkit.newestMsvc) = accepted[version];
            machine.toolkits << toolkit;
        }
        for (const QString& version : toolsets.split(' ', Qt::SkipEmptyParts)) {
            const QString cl = "C:/VS/" + version + "/cl.exe";
            machine.compilers << Compiler{
                cl, cl, "msvc", versionOf(version), "C:/VS", versionOf(oldestCuda[version])};
        }
        return situation;
    }

private Q_SLOTS:
    void theToolsetAndTheToolkitAcceptEachOther_data()
    {
        QTest::addColumn<QStringList>("machine");
        QTest::addColumn<QString>("outcome");
        // torch and its CUDA, toolkits, toolsets: the pair that is chosen, or the cause.
        const auto row = [](const char* torch, const char* toolkits, const char* toolsets,
                            const char* outcome) {
            QTest::addRow("%s, CUDA %s, MSVC %s", torch, toolkits, toolsets)
                << QStringList{torch, toolkits, toolsets} << outcome;
        };
        row("2.1.2+12.1", "12.1", "14.44", "msvc-too-new-for-cuda/library");
        row("2.1.2+12.1", "12.1", "14.44 14.38", "14.38 12.1");
        row("2.1.2+12.1", "12.1", "14.44 14.39 14.29", "14.39 12.1");
        row("2.1.2+12.1", "12.1", "14.40", "msvc-too-new-for-cuda/toolkit");
        row("2.1.2+12.1", "12.1 12.4", "14.44", "14.44 12.4");
        row("2.1.2+12.1", "12.4 12.1", "14.44 14.38", "14.38 12.1");
        row("2.1.2+12.1", "11.8", "14.38", "cuda-torch-version-mismatch");
        row("2.1.2+12.1", "", "14.38", "cuda-toolkit-not-found");
        row("2.1.2+12.1", "12.1", "", "msvc-not-found");
        row("2.1.2+12.1", "12.1", "14.16", "msvc-too-old");
        row("2.1.2+11.8", "12.1 11.8", "14.44 14.29", "14.29 11.8");
        row("2.0.1+11.7", "11.3", "14.38", "msvc-too-new-for-cuda/library");
        row("2.0.1+11.7", "11.3", "14.38 14.29", "14.29 11.3");
        row("2.6.0+12.4", "12.4", "14.44 14.29", "14.44 12.4");
        row("2.6.0+12.4", "12.1 12.8", "14.40", "14.40 12.8");
        row("2.8.0+12.8", "12.8", "14.50", "msvc-too-new-for-cuda/toolkit");
        row("2.8.0+12.8", "12.8", "14.51 14.50 14.44", "14.44 12.8");
        row("2.11.0+13.0", "13.0", "14.51", "msvc-too-new-for-cuda/library");
        row("2.11.0+13.0", "13.0 13.2", "14.51", "14.51 13.2");
        row("2.11.0+13.0", "13.0 13.2", "14.51 14.44", "14.44 13.0");
        row("2.11.0+13.0", "12.8 13.0", "14.29", "14.29 13.0");
        row("2.13.0+13.2", "13.2", "14.29", "msvc-too-old");
        row("2.13.0+13.2", "13.2", "14.50 14.29", "14.50 13.2");
        row("2.11.0", "12.1", "14.51 14.38", "14.51 ");
    }

    void theToolsetAndTheToolkitAcceptEachOther()
    {
        QFETCH(QStringList, machine);
        QFETCH(QString, outcome);
        const Assessment assessment = judged(workstation(machine[0], machine[1], machine[2]));
        const Toolchain& toolchain = assessment.toolchain;
        QString actual = toolchain.compiler.value_or(Compiler()).version.toString() + ' ' +
                         toolchain.toolkit.value_or(CudaToolkit()).version.toString();
        for (const Finding& finding : assessment.findingsOfSelection())
            actual =
                finding.severity == Severity::Error ? QString(entryOf(finding.cause).key) : actual;
        QCOMPARE(actual, outcome);
    }

    void python38WithOnlyTheNewestVisualStudioIsToldWhichToolsetToAdd()
    {
        Situation situation = workstation("2.1.2+12.1", "12.1", "14.44");
        situation.environment.version = Version(3, 8, 10);
        const Assessment blocked = judged(situation);
        QCOMPARE(blocked.toolchain.release, Version(0, 16, 4));
        VERIFY_CONTAINS(
            fixesOf(verdictOf(blocked, "fused_adam").findings.value(0)).value(0).command,
            "--add Microsoft.VisualStudio.Component.VC.14.38.17.8.x86.x64");
        QCOMPARE(verdictOf(blocked, "cpu_adam").verdict, Verdict::Ready);
        situation.machine.compilers = workstation("2.1.2", "", "14.44 14.38").machine.compilers;
        QVERIFY(judged(situation).isReady());
    }

    void whatElseStopsAWindowsBuildIsSaidUpFront()
    {
        Situation situation = workstation("2.6.0+12.4", "12.4", "14.44");
        situation.choices.ops = QStringList{"offload"};
        QCOMPARE(judged(situation).selectedOps(),
                 (QStringList{"fused_adam", "cpu_adam", "cpu_adagrad", "cpu_lion"}));
        QCOMPARE(causesOf(verdictOf(judged(situation), "async_io").findings),
                 QStringList{"async-io-on-windows"});
        situation.machine.windowsSdks.clear();
        situation.machine.pathRoom = 100;
        situation.environment.isEmbedded = true;
        QCOMPARE(causesOf(judged(situation).findings),
                 (QStringList{"embedded-python", "windows-sdk-missing", "windows-path-too-long"}));
    }

    void gccsFlagsBecomeMicrosofts()
    {
        const QJsonObject json{
            {"module", "deepspeed.ops.adam.cpu_adam_op"},
            {"cxx_flags",
             QJsonArray{"/MD", "-O3", "-std=c++17", "-g", "-Wno-reorder", "-LC:/cuda/lib",
                        "-lcudart", "-march=native", "-fopenmp", "-D__AVX512__", "/std:c++20"}},
            {"link_after_objects",
             QJsonArray{"/LIBPATH:C:/a b", "torch.lib", "-lcurand", "-Wl,-rpath,x"}}};
        const Recipe recipe =
            adaptRecipe(json, makePlan(judged(workstation("2.6.0+12.4", "12.4", "14.44"))), {});
        QCOMPARE(recipe.cxxFlags.join(' '), "/MD /O2 /openmp -D__AVX512__ /arch:AVX512 /std:c++20");
        QCOMPARE(recipe.linkAfterObjects.join('|'), "/LIBPATH:C:/a b|torch.lib|curand.lib");
        QCOMPARE(
            msvcDialect()
                .oneStepArguments({"a.cpp", "-o", "a", "-shared", "-fPIC", "-Llib", "-lcudart"})
                .join(' '),
            "/nologo /MD /EHsc a.cpp /Fea /link /DLL /LIBPATH:lib cudart.lib");
    }

    void responseFilesKeepEachWordWhole()
    {
        const QStringList words{"-IC:\\工具 (x86)\\", "-DNAME=\"a\"", "a&b"};
        const QTemporaryDir folder;
        const auto fileFor = [&](const QString& program) {
            msvcDialect().withOutput(QStringList{program} + words, "out", folder.path());
            return readText(folder.filePath("out.rsp"));
        };
        QCOMPARE(fileFor("cl.exe"), "\"-IC:\\工具 (x86)\\\\\" \"-DNAME=\\\"a\\\"\" a&b /Foout");
        QCOMPARE(fileFor("nvcc.exe"), "\"-IC:/工具 (x86)/\" \"-DNAME=\\\"a\\\"\" a&b -o out");
    }
};

OPWRIGHT_SUITE(MsvcTest)

} // namespace opwright::test

#include "msvc_test.moc"
