#include "core/compile/fast/module_commands.h"
#include "core/compile/wheel_build.h"
#include "core/rules/fixes.h"
#include "core/rules/planning.h"
#include "core/toolchain/dialect.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QStringDecoder>
#include <QTemporaryDir>

namespace opwright::test {

/// Described Windows workstations, judged on any system.
class MsvcTest : public QObject {
    Q_OBJECT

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
        const PackageAssessment assessment =
            judged(windowsWorkstation(machine[0], machine[1], machine[2]));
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
        Situation situation = windowsWorkstation("2.1.2+12.1", "12.1", "14.44");
        situation.environment.version = Version(3, 8, 10);
        const PackageAssessment blocked = judged(situation);
        QCOMPARE(blocked.situation.package.release(), Version(0, 17, 6));
        const QList<Fix> fixes = fixesOf(verdictOf(blocked, "fused_adam").findings.value(0));
        QCOMPARE(fixes.value(0).remedy.into, "cuda-12.4");
        QVERIFY(!fixes[0].remedy.words.contains("libcufile-dev"));
        VERIFY_CONTAINS(fixes.value(1).command,
                        "--add Microsoft.VisualStudio.Component.VC.14.38.17.8.x86.x64");
        QCOMPARE(verdictOf(blocked, "cpu_adam").verdict, Verdict::Ready);
        situation.machine.compilers =
            windowsWorkstation("2.1.2", "", "14.44 14.38").machine.compilers;
        QVERIFY(isReady(judged(situation)));
    }

    void whatElseStopsAWindowsBuildIsSaidUpFront()
    {
        Situation situation = windowsWorkstation("2.6.0+12.4", "12.4", "14.44");
        situation.wanted.ops = QStringList{"offload"};
        QCOMPARE(judged(situation).selectedOps(),
                 (QStringList{"fused_adam", "cpu_adam", "cpu_adagrad", "cpu_lion"}));
        QCOMPARE(causesOf(verdictOf(judged(situation), "async_io").findings),
                 QStringList{"async-io-on-windows"});
        situation.machine.windows.sdks.clear();
        situation.machine.windows.pathRoom = 100;
        situation.environment.base.isEmbedded = true;
        situation.environment.headers.areThere = false;
        QCOMPARE(causesOf(judged(situation).findings),
                 (QStringList{"python-headers-missing", "windows-sdk-missing",
                              "windows-path-too-long"}));
    }

    void theAdvisedToolkitIsOneThatTheToolsetAccepts_data()
    {
        QTest::addColumn<QString>("toolset");
        QTest::addColumn<QString>("folder");
        QTest::newRow("14.44") << "14.44"
                               << "cuda-13.0/site-packages";
        QTest::newRow("14.50") << "14.50"
                               << "cuda-13.2/site-packages";
        QTest::newRow("14.52") << "14.52"
                               << "cuda-13.3/site-packages";
    }

    void theAdvisedToolkitIsOneThatTheToolsetAccepts()
    {
        QFETCH(QString, toolset);
        QFETCH(QString, folder);
        const PackageAssessment assessment = judged(windowsWorkstation("2.11.0+13.0", "", toolset));
        QCOMPARE(offersOf(assessment.findingsOfSelection()).value(0).fix.remedy.into, folder);
    }

    void visualStudio2026IsToldOnlyOfToolsetsThatItHas()
    {
        const PackageAssessment assessment =
            judged(windowsWorkstation("2.1.2+12.1", "12.1", "14.50 14.44"));
        QCOMPARE(verdictOf(assessment, "fused_adam").findings.first().facts.text(Fact::Toolset),
                 "14.29");
    }

    void theUsersOwnNvccFlagsCountAndStay()
    {
        Situation situation = windowsWorkstation("2.11.0+13.0", "13.0", "14.51");
        situation.machine.variables.overridesMsvcLimits = true;
        const PackageAssessment assessment = judged(situation);
        QVERIFY(isReady(assessment));
        QCOMPARE(causesOf(assessment.toolchain.nvccFindings), QStringList{"msvc-too-new-for-cuda"});
        const Sandbox box;
        setVariable("NVCC_APPEND_FLAGS", "-mine");
        QCOMPARE(correctedVariables(makePlan({{assessment}}).packages[0], here())
                     .value("NVCC_APPEND_FLAGS"),
                 "-mine -DUSE_CUDA -DWIN32_LEAN_AND_MEAN -Xcompiler=/Zc:preprocessor");
    }

    void aBuildWithoutAToolkitIsLedToNone()
    {
        const Sandbox box;
        setVariable("CUDA_PATH", box.path("uninstalled"));
        const PackagePlan plan = planned(windowsWorkstation("2.1.2", "", "14.44")).packages[0];
        QVERIFY(!correctedVariables(plan, here()).contains("CUDA_PATH"));
    }

    void torchComesFromPyTorchsIndexByDriverAndGpu_data()
    {
        QTest::addColumn<QString>("gpu");
        QTest::addColumn<int>("driver");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* gpu, int driver, const QString& torch) {
            QTest::addRow("%s, driver %d", gpu, driver)
                << gpu << driver
                << "torch==" + torch + " --extra-index-url https://torch.example/whl/" +
                       torch.section('+', 1);
        };
        row("12.0", 595, "2.11.0+cu130");
        row("12.0", 572, "2.10.0+cu128");
        row("7.0", 595, "2.10.0+cu128");
        row("6.1", 582, "2.6.0+cu124");
        QTest::newRow("too old for any") << "3.5" << 470 << "";
    }

    void torchComesFromPyTorchsIndexByDriverAndGpu()
    {
        QFETCH(QString, gpu);
        QFETCH(int, driver);
        QFETCH(QString, words);
        // PyPI's, which is for the CPU.
        Situation situation = windowsWorkstation("2.11.0", "", "14.44");
        situation.machine.gpus = {{"GPU", gpu}};
        situation.machine.driver.version = Version(driver);
        QCOMPARE(offersOf(judged(situation).findings).value(0).fix.remedy.words.join(' '), words);
    }

    void aPathThatStagingWouldMakeTooLongIsRefusedBeforeTheBuild()
    {
        Situation situation = windowsWorkstation("2.6.0+12.4", "12.4", "14.44");
        situation.machine.windows.longestPath = 259;
        situation.environment.sitePackages = QString(110, 'a');
        QVERIFY(isReady(judged(situation)));
        situation.environment.sitePackages += 'a';
        QCOMPARE(causesOf(judged(situation).findings), QStringList{"windows-path-too-long"});
    }

    void nvccsTroubleWithOtherLettersIsNamed()
    {
        Situation situation = windowsWorkstation("2.6.0+12.4", "12.4", "14.44");
        situation.environment.headers.folder = "C:/Users/André/Python/include";
        QCOMPARE(causesOf(verdictOf(judged(situation), "fused_adam").findings),
                 QStringList{"path-not-ascii"});
    }

    void commandsStartInPowerShell()
    {
        Situation situation = windowsWorkstation("2.1.2+12.1", "12.1", "14.44");
        situation.machine.shell = "powershell";
        situation.machine.windows.visualStudioInstaller = "/Program Files/setup.exe";
        const QList<Fix> fixes =
            fixesOf(verdictOf(judged(situation), "fused_adam").findings.value(0));
        QVERIFY2(fixes[1].command.startsWith("& '/Program Files/setup.exe' modify"),
                 qUtf8Printable(fixes[1].command));
        QVERIFY(fixes[2].command.startsWith("$env:NVCC_APPEND_FLAGS = '-allow"));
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
        const ModuleCommands recipe = adaptCommands(
            json, planned(windowsWorkstation("2.6.0+12.4", "12.4", "14.44")).packages[0], {},
            deepSpeed().recipe.build.flags);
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
