#include "core/engine/engine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Takes the first fix that it is offered.
class EagerUser : public User {
public:
    std::optional<Offer> chooseFix(const Findings&, QList<Offer> offers, bool) override
    {
        return offers.first();
    }
    QString chooseTarget(const Assessment& /*assessment*/, const Findings& /*problems*/) override
    {
        return {};
    }
    void noteApplied(const Offer& offer) override { applied << offer.fix.remedy.words; }
    void note(const Finding&) override {}
    void review(const Assessment&, const Plan&) override {}
    void requireConsent() override {}
    void noteChanged(const Finding&) override { ++changes; }

    QStringList applied;
    int changes = 0;
};

class EngineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChoiceThatChangesNoToolStartsNoProcess()
    {
        const Sandbox box;
        box.hideUserTools();
        const auto counted = [&](const QString& name, const QString& command) {
            return box.script(name, "echo " + name + " >>" + box.path("runs") + "; " + command);
        };
        const auto runs = [&] {
            return QString(readFile(box.path("runs"))).split('\n', Qt::SkipEmptyParts);
        };
        counted("bin/nvidia-smi", "true");
        const QString python = box.venv("env");
        writeFile(sitePackagesOf(python) + "/count.pth",
                  "import os; os.system('echo python >>" + box.path("runs").toUtf8() + "')");
        Request request{.python = python, .tools = {.compiler = counted("one", "exec g++ $*")}};
        const Engine engine;
        engine.assess(request);
        for (const char* program : {"python", "bin/nvidia-smi", "one"})
            QVERIFY2(runs().contains(program), program);

        QFile::remove(box.path("runs"));
        request.first().ops = QStringList{"cpu_lion"};
        request.tools.jobs = 3;
        request.tools.debugInfo = true;
        request.tools.method = BuildMethod::Stock;
        QCOMPARE(engine.assess(request).packages[0].selectedOps(), request.first().ops);
        QCOMPARE(runs(), QStringList());

        request.tools.compiler = counted("other", "exec g++ $*");
        engine.assess(request);
        QVERIFY(runs().contains("other") && !runs().contains("python"));
        engine.forget();
        engine.assess(request);
        QVERIFY(runs().contains("python"));
    }

    void aFixIsNotOfferedTwice()
    {
        const Sandbox box;
        const QString lock = box.write("lock", "");
        const Findings findings{makeFinding(
            Cause::StaleJitLock, fact::path(lock) + fact::lock(lock) + fact::target(true))};
        EagerUser user;
        QVERIFY(Engine().fixOne(findings, {}, user));
        QVERIFY(!QFile::exists(lock));
        QVERIFY(!Engine().fixOne(findings, {}, user));
        QCOMPARE(user.applied, QStringList{lock});
    }

    void aStepIsShownAgainOnlyWhileThingsChange()
    {
        EagerUser user;
        const auto step = [&] {
            if (user.changes < 2)
                throw Failure(Cause::ChangedSinceReview, fact::path("/env"));
            throw Failure(Cause::ConsentMissing);
        };
        QCOMPARE(causeThrownBy([&] { Engine::whileChanging(user, step); }), "consent-missing");
        QCOMPARE(user.changes, 2);
    }
};

OPWRIGHT_SUITE(EngineTest)

} // namespace opwright::test

#include "engine_test.moc"
