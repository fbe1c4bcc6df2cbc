#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/store/scratch.h"
#include "core/toolchain/commands.h"
#include "core/wheels/inspect.h"
#include "tests/support/suite.h"
#include "tests/windows/visual_studio_stand_in.h"

#include <QDir>

namespace opwright::test {

/// Real Windows CPython, torch, ninja and DeepSpeed; cl and link are stand-ins.
class WindowsBuildTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("my env (1) & 环境");

private Q_SLOTS:
    void initTestCase()
    {
        installVisualStudio(m_box, {"14.38.33130"});
        setVariable("OPWRIGHT_HOME", m_box.path("家 & (home)"));
        // Neither git nor bash is on it.
        setVariable("PATH", here().places.programs.first());
        setVariable("RECORDINGS", OPWRIGHT_RECORDINGS);
        QDir(OPWRIGHT_RECORDINGS).removeRecursively();
        makeFolder(OPWRIGHT_RECORDINGS);
    }

    void theRealSetupPyGetsThroughToItsCompilerCommands()
    {
        const CliRun run = runCli({"build", "--python", m_python, "--out", m_box.path("out"),
                                   "--cpu-level", "x86-64-v3", "--yes", "--json"});
        QVERIFY2(run.status == 0, qUtf8Printable(run.output.left(1000) +
                                                 readFile(run.json["log"].toString()).right(3000)));
        QCOMPARE(
            inspectModulesIn(run.json["wheel"].toString()).keys(),
            (QStringList{"deepspeed.ops.adam.cpu_adam_op", "deepspeed.ops.adam.fused_adam_op"}));
        QCOMPARE(entriesOf(OPWRIGHT_RECORDINGS, "link-*").size(), 2);
    }

    void aNewEnvironmentPassesItsCompilersTrial()
    {
        const CliRun run = runCli({"install", "--python", Sandbox::systemPython(), "--new-env",
                                   m_box.path("new"), "--dry-run"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.output + run.errors, "MSVC 14.38");
    }

    void whatAToolkitFromWheelsLacksIsMadeAndItsFoldersAreSearched()
    {
        PackageAssessment assessment = Engine().assess({.python = m_python}).packages.first();
        CudaToolkit& toolkit =
            assessment.toolchain.toolkit.emplace(CudaToolkit{m_box.path("cuda")});
        toolkit.includeDirs = QStringList{m_box.path("cuda/include/targets/x64")};
        toolkit.libraryDirs = QStringList{parentOf(m_box.write("cuda/lib/curand.lib", ""))};
        writeFile(m_box.path("cuda/bin/x86_64/cublas64_13.dll"),
                  QByteArray("|cublasCreate_v2|cublas error|").replace('|', '\0'));
        const Variables variables =
            toolchainVariables(assessment.situation, assessment.toolchain, here());
        const QStringList searched = QDir::fromNativeSeparators(variables.value("LIB")).split(';');
        QCOMPARE(searched.first(), toolkit.libraryDirs.first());
        QCOMPARE(entriesOf(searched.value(1), "*.lib"),
                 QStringList{searched.value(1) + "/cublas.lib"});
        QCOMPARE(readFile(searched.value(1) + "/cublas.def"),
                 "LIBRARY cublas64_13.dll\nEXPORTS\ncublasCreate_v2\n");
        QVERIFY(QDir::fromNativeSeparators(variables.value("INCLUDE"))
                    .startsWith(toolkit.includeDirs.first()));
    }

    void nvidiasToolsGetATemporaryFolderInAscii()
    {
        setVariable("TEMP", m_box.path("家"));
        setVariable("TMP", m_box.path("家"));
        Variables variables;
        {
            const ToolsTemp temp(m_box.path("家/tmp"), variables, here());
            QVERIFY(isAscii(variables.value("TEMP")) && QFile::exists(variables.value("TEMP")));
        }
        QVERIFY(!QFile::exists(variables.value("TEMP")));
    }
};

OPWRIGHT_SUITE(WindowsBuildTest)

} // namespace opwright::test

#include "windows_build_test.moc"
