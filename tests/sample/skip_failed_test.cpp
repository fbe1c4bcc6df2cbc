#include "core/base/json_values.h"
#include "tests/support/sample.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

class SkipFailedTest : public QObject {
    Q_OBJECT

    using States = QMap<QString, QString>;

    Sample m_sample;

private Q_SLOTS:
    void init() { m_sample.startOver(); }

    void byDefaultAWrongOpUndoesAllAndTheFixKeepsTheRest()
    {
        m_sample.setFactor("cpu_lion", "2");
        const QStringList before = treeListing(m_sample.box.path("env"));
        const CliRun undone = m_sample.install("cpu_adam,cpu_lion");
        VERIFY_STATUS(undone, 1);
        QCOMPARE(undone.causes(), (QStringList{"op-wrong-result", "some-ops-failed"}));
        QVERIFY2(!undone.output.contains("No wheel was made"), qUtf8Printable(undone.output));
        VERIFY_CONTAINS(undone.json["findings"][1]["fixes"][0]["title"].toString(),
                        "--skip-failed");
        QVERIFY(undone.json["findings"][1]["fixes"][0]["applicable"].toBool());
        QCOMPARE(treeListing(m_sample.box.path("env")), before);

        const CliRun rest = m_sample.install("cpu_adam,cpu_lion", {"--skip-failed"});
        VERIFY_STATUS(rest, 1);
        QCOMPARE(rest.ops(), (States{{"cpu_adam", "ran"}, {"cpu_lion", "failed"}}));
        QVERIFY(!rest.json["rolled_back"].toBool() && !rest.errors.contains("compiled:"));
        QVERIFY(rest.json["wheel"] != undone.json["wheel"]);
        QCOMPARE(entriesOf(m_sample.packages + "/deepspeed/ops/lion", "*.so"), QStringList());
        QCOMPARE(m_sample.run({"verify"}).ops(), (States{{"cpu_adam", "ran"}}));
        VERIFY_CONTAINS(m_sample.run({"rebuild", "--dry-run"}).output, "with these ops: cpu_adam.");

        VERIFY_STATUS(m_sample.run({"rollback", "--yes"}), 0);
        QCOMPARE(treeListing(m_sample.box.path("env")), before);
    }

    void anOpThatDoesNotCompileIsLeftOutOfTheWheel_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::newRow("fast") << "fast";
        QTest::newRow("stock") << "stock";
    }

    void anOpThatDoesNotCompileIsLeftOutOfTheWheel()
    {
        QFETCH(QString, engine);
        THOROUGH_ONLY_IF(engine == "stock");
        m_sample.setFactor("cpu_adam", "undeclared");
        m_sample.setFactor("fused_adam", "2");
        const CliRun build =
            m_sample.run({"build", "--source", m_sample.source, "--accelerator", "cpu", "--engine",
                          engine, "--ops", "fused_adam,cpu_adam,cpu_lion", "--skip-failed", "--out",
                          m_sample.box.path("out")});
        VERIFY_STATUS(build, 1);
        QCOMPARE(build.ops().keys("built"), (QStringList{"cpu_lion", "fused_adam"}));
        QCOMPARE(readFile(build.json["log"].toString()).count("-c csrc/fused_adam.cpp"),
                 engine == "stock" ? 1 : 0);
        const QString wheel = build.json["wheel"].toString();
        QCOMPARE(stringsOf(readJson(wheel + ".json")["ops"]),
                 (QStringList{"fused_adam", "cpu_lion"}));

        const CliRun install =
            m_sample.run({"install", "--wheel", wheel, "--skip-failed", "--yes"});
        VERIFY_STATUS(install, 1);
        QCOMPARE(install.ops(), (States{{"cpu_lion", "ran"}, {"fused_adam", "failed"}}));
        QVERIFY(QFile::exists(m_sample.packages + "/deepspeed/ops/lion/cpu_lion_op.so"));
    }

    void whereNoOpPassesNothingStays()
    {
        m_sample.setFactor("cpu_lion", "2");
        const CliRun run = m_sample.install("cpu_lion", {"--skip-failed"});
        VERIFY_STATUS(run, 1);
        QVERIFY(run.json["rolled_back"].toBool());
        QCOMPARE(entriesOf(m_sample.packages, "deepspeed*"), QStringList());
    }

    void theWizardOffersIt()
    {
        m_sample.setFactor("cpu_lion", "2");
        m_sample.publishIn("index");
        WizardUser user;
        user.useEnvironment(m_sample.python);
        user.chooseOps({"cpu_adam", "cpu_lion"});
        QVERIFY(user.install());
        QCOMPARE(user.proof("cpu_lion"), "failed");
        VERIFY_CONTAINS(user.log(), "compiled:");

        user.click("installRest");
        user.check();
        user.click("showDetails");
        VERIFY_CONTAINS(user.text("changes"), "An op that fails is left out");
        QVERIFY(user.install());
        VERIFY_CONTAINS(user.text("subtitle"), "These failed and were left out: cpu_lion.");
        QCOMPARE(user.proof("cpu_adam"), "ran");
        QVERIFY(!user.log().contains("compiled:"));

        user.willAnswer("agree");
        user.click("undo");
        TRY_CONTAINS(user.title(), "is undone");
        user.click("showReport");
        TRY_CONTAINS(user.text("reportPreview"), "--python");
        QVERIFY2(!user.text("reportPreview").contains("\nran\n"),
                 qUtf8Printable(user.text("reportPreview")));
        QCOMPARE(entriesOf(m_sample.packages, "deepspeed*"), QStringList());
    }
};

OPWRIGHT_SUITE(SkipFailedTest)

} // namespace opwright::test

#include "skip_failed_test.moc"
