#include "core/rules/fixes.h"
#include "core/rules/planning.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

namespace opwright::test {

class PortableRulesTest : public QObject {
    Q_OBJECT

    static Situation windows(const QString& torch, const QString& toolkits, const QString& toolsets)
    {
        Situation situation = windowsWorkstation(torch, toolkits, toolsets);
        situation.machine.portable =
            Compiler{.path = "C:/tools/zig.exe", .family = "portable", .downloadBytes = 100 << 20};
        return situation;
    }

private Q_SLOTS:
    void onWindowsItStepsInWhereNoToolsetSuits_data()
    {
        QTest::addColumn<QString>("toolsets");
        QTest::addColumn<QString>("family");
        QTest::newRow("none") << ""
                              << "portable";
        QTest::newRow("too old") << "14.16"
                                 << "portable";
        QTest::newRow("too new for the toolkit") << "14.44"
                                                 << "portable";
        QTest::newRow("one suits") << "14.44 14.38"
                                   << "msvc";
    }

    void onWindowsItStepsInWhereNoToolsetSuits()
    {
        QFETCH(QString, toolsets);
        QFETCH(QString, family);
        const PackageAssessment assessment = judged(windows("2.1.2+12.1", "12.1", toolsets));
        QVERIFY(isReady(assessment));
        QCOMPARE(assessment.toolchain.compiler.value_or(Compiler()).family, family);
        const bool isPortable = family == "portable";
        QCOMPARE(textsOf(makePlan({{assessment}}).changes)
                     .first()
                     .contains("portable compiler, 100.0 MiB"),
                 isPortable);
        QCOMPARE(causesOf(verdictOf(assessment, "fused_adam").findings)
                     .contains("portable-kernels-unsupported"),
                 isPortable);
    }

    void whatItCannotDoIsSaidUpFront()
    {
        Situation situation = windows("2.11.0+13.0", "13.0", "");
        const OpVerdict other = verdictOf(judged(situation), "fused_glu");
        QCOMPARE(other.verdict, Verdict::Unsupported);
        VERIFY_CONTAINS(summaryOf(other.findings.first()), "It needs Visual Studio, or Linux.");
        situation.wanted.release = "0.21.0";
        QCOMPARE(causesOf(verdictOf(judged(situation), "cpu_adam").findings),
                 QStringList{"op-not-portable"});

        situation = windows("2.1.2+11.8", "11.8", "");
        QCOMPARE(causesOf(verdictOf(judged(situation), "fused_adam").findings),
                 QStringList{"portable-unsuitable"});
        QCOMPARE(verdictOf(judged(situation), "cpu_adam").verdict, Verdict::Ready);
        situation.request.tools.method = BuildMethod::Stock;
        QVERIFY(causesOf(judged(situation).findings).contains("msvc-not-found"));
    }

    void onLinuxItIsOnlyOffered()
    {
        Situation situation = healthyWorkstation();
        situation.machine.portable = windows("2.6.0", "", "").machine.portable;
        situation.machine.compilers.clear();
        const PackageAssessment assessment = judged(situation);
        QVERIFY(!isReady(assessment));
        QCOMPARE(offersOf(assessment.findings).value(1).appliedTo({}).tools.compiler, "portable");
    }
};

OPWRIGHT_SUITE(PortableRulesTest)

} // namespace opwright::test

#include "portable_rules_test.moc"
