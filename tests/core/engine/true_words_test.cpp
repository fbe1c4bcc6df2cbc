#include "core/engine/engine.h"
#include "core/packages/recipes.h"
#include "core/rules/fixes.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/install_scene.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

/// What the engine says of an environment or a package holds for that very one.
class TrueWordsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTorchThatDidNotImportIsMarkedAndComesLastUntilItDoes()
    {
        const Sandbox box;
        box.hideUserTools();
        setVariable("OPWRIGHT_PYTHON_PATH", box.path("a/bin") + ':' + box.path("b/bin"));
        const QString broken = venvWithStandInTorch(box, "a");
        const QString sound = venvWithStandInTorch(box, "b");
        box.write("stand-in/torch/version.py", "__version__ = '2.11.0'\n");
        const QString start = box.path("stand-in/torch/__init__.py");
        const QByteArray usual = readFile(start);
        writeFile(start, "raise OSError('no libcudnn')");
        const auto order = [] { return mapped(Engine().environments({}), &Interpreter::path); };
        QCOMPARE(order(), (QStringList{broken, sound}));

        Engine().assess({.python = broken});
        QCOMPARE(order(), (QStringList{sound, broken}));
        const Interpreter row = Engine().environments({}).last();
        QVERIFY(row.hasBrokenTorch() && row.isWorthShowing());
        VERIFY_CONTAINS(textOf(row.problem), "no libcudnn");
        writeFile(start, usual);
        Engine().assess({.python = broken});
        QCOMPARE(order(), (QStringList{broken, sound}));
    }

    void theNewestTorchForTheCpuIsReplacedBesideAGpu()
    {
        Situation situation = healthyWorkstation();
        situation.machine.driver.version = Version(580);
        situation.machine.toolkits.clear();
        const QString release = torchOffers().first().version;
        situation.environment.torch = TorchBuild{release + "+cpu"};
        situation.environment.packages["torch"] = release + "+cpu";
        const Offer offer = offersOf(judged(situation).findings).value(0);
        QCOMPARE(offer.finding.cause, Cause::CpuOnlyTorchGpuUnused);
        QCOMPARE(offer.finding.severity, Severity::Warning);

        for (const QString& base : {providedPython("new-pip"), QString()}) {
            const InstallScene scene(base);
            scene.put("torch", release + "+cpu");
            scene.publish("torch", release);
            scene.fix(offer.fix.remedy.words, offer.fix.remedy.grant);
            QCOMPARE(scene.versionOf("torch"), release);
        }
    }

    void aProjectWithoutAnEnvironmentLeadsToItsSetup()
    {
        const Sandbox box;
        box.hideUserTools();
        box.write("clone/uv.lock", "version = 1\n");
        const QString project = parentOf(
            box.write("clone/pyproject.toml", "[project]\nname = 'p'\ndependencies = ['torch']\n"));
        Request request;
        const auto failure = failureOf([&] { Engine().chooseForProject(request, project, false); });
        const Fix fix = Engine::fixesFor(failure.value().finding).first();
        QCOMPARE(fix.command, "opwright setup " + project);
        Findings findings;
        request = Engine().requestFor(Task::SetUp, {.project = fix.own.value().options["project"]},
                                      findings);
        QVERIFY(request.setup && request.python.isEmpty() && !hasError(findings));
    }

    void noFixNamesAFolderAfterAnotherPackage()
    {
        const Facts facts = factsOfPackage(barePackage("tiny"), "bash") + fact::python("/py") +
                            fact::sameChoices("--package tiny") + fact::nvccOnlyFromNvidia(true) +
                            fact::suitableTorch("2.11.0");
        int folders = 0;
        for (const CauseEntry& entry : causeEntries) {
            for (const Fix& fix : fixesOf(findingFromData(causeNamed(entry.key), facts))) {
                if (!fix.own || !fix.own->options.contains("new-env"))
                    continue;
                ++folders;
                VERIFY_CONTAINS(fix.command, "--new-env tiny-env");
                VERIFY_CONTAINS(fix.command, "--package tiny");
            }
        }
        QVERIFY(folders > 10);
    }

    void aSmallExtensionGetsNothingOfDeepSpeeds()
    {
        const Sandbox box;
        const QString python = venvWithStandInTorch(box, "env");
        box.write("stand-in/triton-3.0.dist-info/METADATA", "Name: triton\nVersion: 3.0\n");
        const Wanted tiny{.spec = tinySource(box, "tiny", "double value() { return 1; }")};
        const Assessment assessment = Engine().assess({.python = python, .packages = {tiny}});
        const Estimate estimate = Engine::planFor(assessment).estimate;
        QVERIFY(estimate.workBytes < 50 << 20 && estimate.environmentBytes < 50 << 20);

        Situation situation = assessment.common();
        situation.machine.tritonCacheIsRemote = true;
        situation.environment.foldersAhead = {{"/elsewhere", true, {"tiny"}, {"tiny"}}};
        const Findings findings = judged(situation).findings;
        QVERIFY(hasCause(findings, Cause::PackageShadowed));
        for (const Finding& finding : findings)
            QVERIFY2(!summaryOf(finding).contains("DeepSpeed"), qPrintable(summaryOf(finding)));
    }
};

OPWRIGHT_SUITE(TrueWordsTest)

} // namespace opwright::test

#include "true_words_test.moc"
