#include "core/diagnosis/log_rules.h"
#include "core/formats/tables.h"
#include "core/rules/fix_facts.h"
#include "core/rules/fixes.h"
#include "core/rules/log_checks.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace opwright::test {

class LogAdviceTest : public QObject {
    Q_OBJECT

    static QStringList commandsFor(const QByteArray& log, const Situation& here = {})
    {
        const Finding first = withFacts(findingsOfLog(log), fixFactsOfLog({}, here)).value(0);
        QStringList commands = mapped(fixesOf(first), &Fix::command);
        commands.removeAll(QString());
        return commands;
    }

    static QStringList causesIn(const Situation& here, const QByteArray& log)
    {
        return causesOf(checkedAgainst(findingsOfLog(log), here));
    }

private Q_SLOTS:
    void theFixesAreForThePackageThatFailed()
    {
        const QByteArray failure =
            "Installing build dependencies\nModuleNotFoundError: No module named 'torch'\n";
        const QString pip = "python -m pip install --no-build-isolation ";
        QCOMPARE(commandsFor("Collecting deepspeed\nCollecting flash-attn\n" + failure),
                 QStringList{pip + "flash-attn"});
        QCOMPARE(commandsFor("cwd: /tmp/pip-install-ab/my-ops_0123456789ab/\n" + failure),
                 QStringList{pip + "my-ops"});
        QCOMPARE(commandsFor("Collecting flash-attn\nCollecting deepspeed\n" + failure).last(),
                 pip + "deepspeed");
        // The index may have someone else's package under a checkout's name.
        QCOMPARE(commandsFor("Collecting deepspeed\n" + failure +
                             "ERROR: Failed building wheel for my-ops"),
                 QStringList());
        QVERIFY(commandsFor(failure).filter("pip").isEmpty());
    }

    void noErrorOfAnotherPackageGetsAdviceAboutOurs()
    {
        const Facts facts = fixFactsOfLog({}, healthyWorkstation()) + fact::otherPackage("other") +
                            fact::pipName("other");
        QStringList wrong;
        for (const LogRule& rule : logRules().rules) {
            const QJsonValue data = dataOf(rule.cause);
            if (!rule.isError || data["isOwn"].toBool())
                continue;
            const Cause cause =
                causeNamed(data["ofOtherPackage"].toString(entryOf(rule.cause).key));
            for (const bool isWindows : {false, true}) {
                for (const Fix& fix :
                     fixesOf(findingFromData(cause, facts + fact::windows(isWindows))))
                    wrong += QStringList{textOf(fix.title), fix.command}.filter(
                        QRegularExpression("(?i:deepspeed)|DS_|opwright (install|build|check)"));
            }
        }
        QCOMPARE(wrong, QStringList());
    }

    void anEnvironmentWithoutPipGetsNoCommandThatNeedsIt()
    {
        Situation here = healthyWorkstation();
        here.environment.packages.remove("pip");
        here.machine.programs.uv = "/bin/uv";
        const Facts facts =
            fixFactsOfLog({}, here) + fact::pipName("deepspeed") + fact::module("a");
        for (const LogRule& rule : logRules().rules)
            QCOMPARE(
                mapped(fixesOf(findingFromData(rule.cause, facts)), &Fix::command).filter("-m pip"),
                QStringList());
    }

    void theEnvironmentRulesOutOrNarrowsACause()
    {
        Situation here = healthyWorkstation();
        const QByteArray pydantic = "pydantic.errors.PydanticUserError: A non-annotated attribute";
        installDeepSpeed(here, {"0.9.0"});
        QCOMPARE(causesIn(here, pydantic), QStringList{"pydantic-mismatch"});
        installDeepSpeed(here, {"0.20.4"});
        QCOMPARE(causesIn(here, pydantic), (QStringList{"unknown-error", "cause-ruled-out"}));
        here.environment.brokenRequirements["pydantic"] = "SystemError";
        QCOMPARE(causesIn(here, "RuntimeError: something new").first(), "requirement-broken");

        const QByteArray dll = "ImportError: DLL load failed while importing flash_attn_2_cuda";
        QCOMPARE(causesIn(here, dll), QStringList{"built-for-other-torch"});
        here.environment.torch = TorchBuild{"2.6.0+cpu"};
        QCOMPARE(causesIn(here, dll), QStringList{"cpu-only-torch"});
    }
};

OPWRIGHT_SUITE(LogAdviceTest)

} // namespace opwright::test

#include "log_advice_test.moc"
