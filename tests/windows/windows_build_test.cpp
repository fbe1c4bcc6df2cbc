#include "core/base/files.h"
#include "core/compile/compile.h"
#include "core/engine/engine.h"
#include "core/install/install.h"
#include "core/rules/rules.h"
#include "core/wording/wording.h"
#include "tests/support/suite.h"
#include "visual_studio_stand_in.h"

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
            modulesInWheel(run.json["wheel"].toString()),
            (QStringList{"deepspeed.ops.adam.cpu_adam_op", "deepspeed.ops.adam.fused_adam_op"}));
        QCOMPARE(entriesOf(OPWRIGHT_RECORDINGS, "link-*").size(), 2);
    }

    void aWheelWithNoOpsIsBuiltInstalledAndStarts()
    {
        Plan plan = makePlan(Engine().assess({.python = m_python}));
        plan.ops.clear();
        JobContext context(here(), {}, textOf);
        {
            Transaction transaction(plan.environment, {});
            QCOMPARE(causeThrownBy([&] { Transaction(plan.environment, {}); }), "environment-busy");
            installRequirements(plan, transaction, context);
            QList<OpResult> results;
            const QString wheel = buildWheel(plan, obtainSource(plan, context), context, results);
            installWheel(plan, wheel, transaction, context);
            transaction.commit();
        }
        Command report{.program = "cmd",
                       .arguments = {"/d", "/c", "ds_report.bat", "--hide_operator_status"},
                       .directory = parentOf(m_python),
                       .timeoutSeconds = 180};
        // With some layouts of its heap, wine 8 faults in RtlAllocateHeap during this import, and
        // the Python then hangs. Another allocator gives another layout.
        report.environment.insert("PYTHONMALLOC", "malloc");
        ProcessResult outcome = runProgram(report, CancelToken::never());
        if (outcome.end == ProcessResult::End::TimedOut) {
            report.environment.insert("PYTHONMALLOC", "debug");
            outcome = runProgram(report, CancelToken::never());
        }
        VERIFY_CONTAINS(outcome.output, "deepspeed install path");
    }

    void aModuleThatAPythonHoldsIsFoundBeforeInstalling()
    {
        const QString module = sitePackagesOf(m_python) + "/deepspeed/ops/held.pyd";
        writeFile(module, readFile(parentOf(Sandbox::systemPython()) + "/DLLs/select.pyd"));
        // A new package is what makes Opwright look at the environment again.
        makeFolder(sitePackagesOf(m_python) + "/changed");
        const QStringList install{"install", "--python", m_python, "--dry-run", "--json"};
        {
            ChildProcess holder(
                {m_python,
                 {"-u", "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1]); print(); input()",
                  module}},
                CancelToken::never());
            QCOMPARE(holder.nextLine(), QString());
            const CliRun held = runCli(install);
            VERIFY_STATUS(held, 1);
            QVERIFY(held.causes().contains("files-in-use"));
        }
        VERIFY_STATUS(runCli(install), 0);
        QVERIFY(QFile::remove(module));
    }

    void theInstallCanBeUndone()
    {
        VERIFY_STATUS(runCli({"rollback", "--python", m_python, "--yes"}), 0);
        QCOMPARE(entriesOf(sitePackagesOf(m_python), "deepspeed*"), QStringList());
        QVERIFY(!QFile::exists(parentOf(m_python) + "/ds_report.bat"));
    }
};

OPWRIGHT_SUITE(WindowsBuildTest)

} // namespace opwright::test

#include "windows_build_test.moc"
