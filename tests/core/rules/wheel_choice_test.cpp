#include "core/formats/symbols.h"
#include "core/rules/fixes.h"
#include "core/rules/planning.h"
#include "core/rules/wheel_choice.h"
#include "core/wording/wheel_words.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

class WheelChoiceTest : public QObject {
    Q_OBJECT

    static PublishedWheel offered(const QString& version, Provenance whose = Provenance::Makers)
    {
        const QString name = "deepspeed-" + version + "-cp311-cp311-linux_x86_64.whl";
        return {name, "https://example.org/" + name, whose, "example.org", {}, 244'000'000};
    }

    /// The workstation has an A100, and torch 2.6 for CUDA 12.4.
    static Situation wanting(const QString& release)
    {
        Situation situation = healthyWorkstation();
        situation.package.version = release;
        return situation;
    }

    static Situation withOffer(Situation situation)
    {
        const PublishedWheel wheel = offered(situation.package.version + "+cu12torch2.6");
        situation.wheel = foreseenContents(wheel, wheelNeedsOf(situation), situation);
        situation.search = {.chosen = wheel, .secondsSaved = 840};
        return situation;
    }

    static QStringList ranked(const QList<PublishedWheel>& wheels, const Situation& situation)
    {
        return mapped(rankedByName(wheels, wheelNeedsOf(situation), situation),
                      &PublishedWheel::version);
    }

private Q_SLOTS:
    void ownWheelsComeFirstAndThenThoseWhoseNamesSayMost()
    {
        const QList<PublishedWheel> wheels{offered("0.19.0+pt26cu124", Provenance::ThirdParty),
                                           offered("0.19.0"),
                                           offered("0.19.0+cu126torch2.6"),
                                           offered("0.19.0+cu124torch2.6"),
                                           offered("0.19.0+torch2.6.cpu.h1a2b3c4d"),
                                           offered("0.19.0+cu118torch2.6"),
                                           offered("0.19.0+torch2.6.cu124.h1", Provenance::Own)};
        QCOMPARE(ranked(wheels, wanting("0.19.0")).replaceInStrings("0.19.0", ""),
                 (QStringList{"+torch2.6.cu124.h1", "+cu124torch2.6", "+cu126torch2.6", "",
                              "+pt26cu124"}));
    }

    void anotherReleaseIsTakenOnlyIfNobodyHasNamedOne()
    {
        const QList<PublishedWheel> wheels{offered("0.19.0"), offered("0.18.0"),
                                           offered("0.17.0", Provenance::Own)};
        Situation situation = wanting("0.19.0.post2");
        QCOMPARE(ranked(wheels, situation), QStringList());
        QCOMPARE(textOf(whyNoNameFits(wheels, "there", situation)),
                 "The wheels from there are of other releases: 0.19.0, 0.18.0, 0.17.0.");
        situation.release.origin = say(Say::AsNewest);
        QCOMPARE(ranked(wheels, situation), (QStringList{"0.17.0", "0.19.0"}));
    }

    void aChoiceOfAnotherBuildRulesWheelsOut()
    {
        const QList<std::function<void(Situation&)>> choices{
            [](Situation& each) { each.request.wheels.fromSource = true; },
            [](Situation& each) { each.wanted.settings["A"] = "1"; },
            [](Situation& each) { each.package.recipe.altersBuild = true; },
            [](Situation& each) { each.request.tools.debugInfo = true; },
            [](Situation& each) { each.request.tools.compiler = "clang++"; },
            [](Situation& each) { each.request.tools.method = BuildMethod::Stock; },
            [](Situation& each) { each.project = Project{.usesHashes = true}; }};
        Situation usual = wanting("0.19.0");
        usual.request.tools = {.architectures = "9.0", .jobs = 3};
        QVERIFY(reasonToBuild(usual).isEmpty());
        for (const auto& choose : choices) {
            Situation situation = usual;
            choose(situation);
            QVERIFY(!reasonToBuild(situation).isEmpty());
        }
    }

    void theReviewSaysWhoseWheelItIsAndWhatItSaves()
    {
        Situation situation = withOffer(wanting("0.19.0"));
        situation.machine.compilers.clear();
        QVERIFY(isReady(judged(situation)));
        QCOMPARE(supplySentencesOf({situation}),
                 QStringList{"DeepSpeed 0.19.0 comes as a wheel of 244 MB from its makers "
                             "(example.org). It saves about 14 min of building."});
        QCOMPARE(supplyChipOf(situation), "Makers' wheel · 244 MB");
    }

    void aReviewHasWindowsPathsWithBackslashes()
    {
        const auto sentence = [](const QString& place) {
            return textOf(say(Say::TakeWheel, QString("a.whl"), place));
        };
        VERIFY_CONTAINS(sentence("C:/Users/Ann Lee/wheels"), R"(C:\Users\Ann Lee\wheels)");
        for (const char* other : {"/srv/wheels", "https://example.org/a", "C:/a, http://b/c"})
            VERIFY_CONTAINS(sentence(other), other);
    }

    void aFallbackMayAddButNotReplace()
    {
        Situation build = wanting("0.19.0");
        const Plan agreed = planned(withOffer(build));
        build.environment.packages.remove("ninja");
        QVERIFY(coversFallback(agreed, planned(build)));
        Situation kept = withOffer(build);
        kept.isKept = true;
        QVERIFY(!coversFallback(planned(kept), planned(build)));
        build.environment.packages["pydantic"] = "1.10";
        build.requirementStates["pydantic>=2"] = RequirementState::Unmet;
        QVERIFY(!coversFallback(agreed, planned(build)));
    }

    void aThirdPartyIsOfferedByNameAndNeverRecommended()
    {
        Situation situation = wanting("0.19.0");
        situation.search.thirdParties = QStringList{"Astral"};
        situation.machine.toolkits.clear();
        Assessment assessment{{judged(situation)}};
        judgeEffort(assessment);
        const auto asks = [](const Offer& each) { return each.fix.remedy.grant == "publisher"; };
        const QList<Offer> offers = filtered(offersOf(assessment.findings()), asks);
        QCOMPARE(offers.size(), 1);
        QCOMPARE(textOf(offers[0].fix.label), "Ask Astral");
        QVERIFY(offers[0].appliedTo(situation.request).wheels.asksThirdParties);
        QVERIFY(filtered(recommendedOffers(assessment.findingsOfSelection()), asks).isEmpty());
    }

    /// This program is a real file of this system's kind, and so are Qt's libraries on Windows.
    void symbolsAreReadFromARealProgramAndFromNoDamagedOne()
    {
        QFile file(QCoreApplication::applicationFilePath());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QByteArrayList wanted;
        const auto note = [&](const Symbol& each) {
            if (!each.isDefined)
                wanted << each.name.toByteArray();
        };
        forEachSymbol({file.map(0, file.size()), file.size()}, note);
        QVERIFY(wanted.join(' ').contains("applicationFilePath"));

        const QByteArray library =
            readFile(platform::isWindows() ? QCoreApplication::applicationDirPath() + "/Qt6Test.dll"
                                           : "/usr/lib/x86_64-linux-gnu/libz.so.1");
        QByteArrayList defined;
        forEachSymbol(library, [&](const Symbol& each) {
            if (each.isDefined)
                defined << each.name.toByteArray();
        });
        QVERIFY(defined.join(' ').contains(platform::isWindows() ? "qExec" : "inflateEnd"));
        QRandomGenerator random(7);
        for (int round = 0; round < 300; ++round) {
            QByteArray damaged = library;
            // The tables of both kinds are found through their first and last bytes.
            for (int change = 0; change < 40; ++change) {
                const int place = random.bounded(1800);
                damaged[change % 2 == 0 ? place + 8 : damaged.size() - 1 - place] =
                    static_cast<char>(random.bounded(256));
            }
            bool staysInside = true;
            forEachSymbol(damaged, [&](const Symbol& each) {
                staysInside &= each.name.isEmpty() || (each.name.begin() >= damaged.cbegin() &&
                                                       each.name.end() <= damaged.cend());
            });
            QVERIFY(staysInside);
        }
    }
};

OPWRIGHT_SUITE(WheelChoiceTest)

} // namespace opwright::test

#include "wheel_choice_test.moc"
