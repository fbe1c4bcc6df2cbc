#include "core/compile/fast/architectures.h"
#include "core/compile/fast/flags.h"
#include "core/wheels/run_time_needs.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

/// The parts that keep a shortcut's commands and headers true to the package's own.
class SameFlagsTest : public QObject {
    Q_OBJECT

    QRandomGenerator m_random{28};

    QStringList anyOf(const QStringList& words)
    {
        QStringList some;
        for (int count = m_random.bounded(12); count > 0; --count)
            some << words[m_random.bounded(static_cast<int>(words.size()))];
        return some;
    }

private Q_SLOTS:
    void aValueIsNeverTakenForAnOption()
    {
        const QStringList words{"-Xcompiler", "-Iinner", "-I", "outer", "-include", "-Ifile"};
        QCOMPARE(parseFlags(words).size(), 3);
        QCOMPARE(includeDirsIn(words), QStringList{"outer"});
        QCOMPARE(forcedHeadersIn(words), QStringList{"-Ifile"});
        QVERIFY(!readUnlistedFiles(words) && readUnlistedFiles({"@more.rsp"}));
    }

    void anyFlagsKeepTheirWords()
    {
        for (int count = 0; count < 2000; ++count) {
            const QStringList words = anyOf({"-Xcompiler", "-I", "-Ia", "-g", "-include", "", "-",
                                             "-gencode", "-arch=sm_80", "/I", "--", "a b", "="});
            QCOMPARE(wordsOf(parseFlags(words)), words);
        }
    }

    void codeRunsWhereNvidiaSaysItDoes()
    {
        const auto runsOn = [](const QString& built) {
            return filtered(QStringList{"8.0", "8.6", "8.7", "9.0", "10.0", "10.3", "12.0"},
                            [&](const QString& gpu) {
                                return codeRunsOn({built}, {"", gpu});
                            })
                .join(' ');
        };
        QCOMPARE(runsOn("8.0"), "8.0 8.6");
        QCOMPARE(runsOn("8.7"), "8.7");
        QCOMPARE(runsOn("9.0+PTX"), "9.0 10.0 10.3 12.0");
        QCOMPARE(runsOn("9.0a+PTX"), "9.0");
        QCOMPARE(runsOn("10.0a"), "10.0");
        QCOMPARE(runsOn("10.0f"), "10.0 10.3");
        QCOMPARE(notCoveredBy({"9.0a"}, {"8.0", "9.0"}), QStringList{"8.0"});
    }

    void aModulesOwnVariantStaysAndAChosenGpuIsAdded()
    {
        QList<ModuleCommands> recipes{{.sources = {"a.cu"}, .cudaFlags = gencodeFlags("9.0a")}};
        QCOMPARE(fitArchitectures(recipes, {"9.0"}), QStringList{"9.0a"});
        QCOMPARE(recipes[0].cudaFlags, gencodeFlags("9.0a"));
        recipes[0].cudaFlags = gencodeFlags("8.0");
        QCOMPARE(fitArchitectures(recipes, {"7.5", "9.0"}), (QStringList{"7.5", "9.0"}));
    }

    void aModuleFindsTheCudaLibrariesThatTorchNoLongerBrings()
    {
        PackagePlan plan = planned(healthyWorkstation()).packages[0];
        plan.environment.cudaWheels.folder = "/env/nvidia/cu13";
        plan.environment.cudaWheels.partsOfTorch = {"cublas", "cufft", "curand", "cusolver",
                                                    "cusparse"};
        QCOMPARE(flagsForCudaLibraries("a.b._C", plan), QStringList());
        plan.environment.cudaWheels.partsOfTorch.removeAll("curand");
        QCOMPARE(flagsForCudaLibraries("a.b._C", plan),
                 QStringList{"-Wl,-rpath,$ORIGIN/../../nvidia/cu13/lib"});
    }

    void aBuildSeesTheUsersPythonPathFromAnyFolderButNoOtherLinker()
    {
        Context context = here();
        context.variables.insert("PYTHONPATH", "tools:/shared");
        context.variables.insert("LDSHARED", "other -shared");
        QCOMPARE(context.cleanVariables().value("PYTHONPATH"),
                 QDir::currentPath() + "/tools:/shared");
        QVERIFY(!context.cleanVariables().contains("LDSHARED"));
    }
};

OPWRIGHT_SUITE(SameFlagsTest)

} // namespace opwright::test

#include "same_flags_test.moc"
