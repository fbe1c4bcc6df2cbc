#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/diagnosis/log_rules.h"
#include "core/formats/tables.h"
#include "core/rules/fixes.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace opwright::test {

class CausesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The compiler checks the causes that C++ names. This is for those that data and Python name.
    void everyCauseThatIsNamedElsewhereGetsItsFacts()
    {
        QStringList lacking;
        const auto require = [&](Cause cause, const QStringList& given) {
            for (const Fact needed : entryOf(cause).needed) {
                if (const QString name = factNames[static_cast<size_t>(needed)];
                    !name.isEmpty() && !given.contains(name))
                    lacking << entryOf(cause).key + (" needs " + name);
            }
        };
        for (const LogRule& rule : logRules().rules) {
            QStringList given = rule.match.namedCaptureGroups().replaceInStrings("Major", "");
            for (const char* name : factNames)
                given << (rule.facts.has(factNamed(name)) ? name : "");
            require(rule.cause, given);
        }
        for (const Need& need : deepSpeed().recipe.catalog.needs) {
            QStringList given{"root"};
            given << (need.packageVersions.from.isNull() ? "" : "from")
                  << (need.packageVersions.before.isNull() ? "" : "before");
            require(need.cause.value_or(Cause::UnknownError), given);
        }
        for (const Op& op : deepSpeed().ops)
            require(op.notOnWindows.value_or(Cause::UnknownError), {"release"});
        for (const Limit& limit : deepSpeed().recipe.releases.limits)
            require(limit.cause, {"release", "reason"});
        for (const Limit& limit : deepSpeed().recipe.releases.architectureLimits)
            require(limit.cause, {"release", "arch", "cuda"});

        // What the caller of each Python module adds to its detail.
        const QMap<QString, QStringList> givenTo{{"driver", {"python", "release"}},
                                                 {"build_watch", {"python", "release"}},
                                                 {"fetch", {"python", "release", "path", "index"}},
                                                 {"index", {"python", "release"}},
                                                 // Its caller takes variants that need no release.
                                                 {"portable", {"python", "release"}},
                                                 {"source", {"path"}},
                                                 {"repack", {"path"}},
                                                 {"clone", {"path"}},
                                                 {"survey", {"path"}},
                                                 {"declared", {"path"}},
                                                 {"closure", {"python"}},
                                                 {"suitable", {"python"}},
                                                 {"import_package", {"op", "python"}},
                                                 {"verify", {"op", "python"}},
                                                 {"loading", {"op", "python"}}};
        // moc cannot read a raw string with a quote in it.
        const QRegularExpression use(
            R"((?:TaskError\(\s*|cause = |(?<!alias )else )\x22([a-z]+(?:-[a-z]+)+)\x22)");
        int uses = 0;
        for (QDirIterator it(":/ops", {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
             it.hasNext();) {
            const QFileInfo file = it.nextFileInfo();
            for (const auto& match : use.globalMatch(readText(file.filePath()))) {
                require(causeNamed(match.captured(1)),
                        givenTo[file.baseName()] + QStringList{"detail"});
                ++uses;
            }
        }
        QVERIFY(uses > 15);
        QCOMPARE(lacking, QStringList());
    }

    void everyFixNamesFactsAndSharedFixesThatExist()
    {
        const QJsonObject shared = readJson(":/resources/fixes.json");
        QList<QJsonValue> lists;
        for (const QJsonValue list : shared)
            lists << list;
        for (const CauseEntry& entry : causeEntries)
            lists << dataOf(causeNamed(entry.key))["fixes"];
        for (const QJsonValue& list : lists) {
            for (const QJsonValue fix : list.toArray()) {
                QVERIFY2(fix.isObject() || shared.contains(fix.toString()),
                         qPrintable(fix.toString()));
                for (const QString& name : stringsOf(fix["if"]) + stringsOf(fix["unless"]))
                    QVERIFY2(!failureOf([&] { factNamed(name); }), qPrintable(name));
            }
        }
        for (const LogRule& rule : logRules().rules)
            QVERIFY2(rule.match.isValid(), qPrintable(rule.match.pattern()));
    }

    void everyFixThatOpwrightCanDoHasALabelForItsButton()
    {
        QList<QJsonValue> lists;
        for (const QJsonValue list : readJson(":/resources/fixes.json"))
            lists << list;
        for (const CauseEntry& entry : causeEntries)
            lists << dataOf(causeNamed(entry.key))["fixes"];
        const QStringList acts{"opwright", "pip",    "conda",   "python",
                               "system",   "remove", "recover", "choose"};
        int labels = 0;
        for (const QJsonValue& list : lists) {
            for (const QJsonValue fix : list.toArray()) {
                if (without(acts, fix.toObject().keys()) == acts)
                    continue;
                const qsizetype words = fix["label"].toString().split(' ').size();
                QVERIFY2(words >= 2 && words <= 5, qPrintable(fix["title"].toString()));
                ++labels;
            }
        }
        QVERIFY(labels > 100);
        const Finding finding = makeFinding(Cause::CxxToolchainMissing,
                                            fact::gcc(11) + fact::ownBuild(true) +
                                                fact::target(true) + fact::condaProcessor("64"));
        QCOMPARE(textOf(fixesOf(finding).first().label), "Get gcc 11");
    }

    void aFindingHasTheSubjectOfItsFileUnlessItNamesAnother()
    {
        const auto of = [](Cause cause) { return subjectOf(findingFromData(cause, {})); };
        QCOMPARE(of(Cause::CudaTorchVersionMismatch), Subject::Toolkit);
        QCOMPARE(of(Cause::NoKernelImagePlanned), Subject::Gpu);
        QCOMPARE(of(Cause::NoKernelImageTorch), Subject::Torch);
        QCOMPARE(of(Cause::DriverTooOld), Subject::Driver);
        QCOMPARE(of(Cause::MsvcNotFound), Subject::Compiler);
        QCOMPARE(of(Cause::NoSuitablePython), Subject::Python);
    }

    void aFindingIsWordedWhenItIsShownAndItsFixesDoNotDependOnThat()
    {
        const Finding finding = makeFinding(
            Cause::NotAPython, fact::path("/a") + fact::detail(say(Say::GaveNoVersion)));
        const auto remedies = [] {
            QStringList commands;
            for (const CauseEntry& entry : causeEntries) {
                for (const Fix& fix : fixesOf(findingFromData(
                         causeNamed(entry.key), fact::python("p") + fact::wanted("12.4"))))
                    commands << fix.command;
            }
            return commands;
        };
        const QStringList inEnglish = remedies();
        QCOMPARE(summaryOf(finding), "/a is not a working Python (it gave no version).");
        useLanguage("zh_CN");
        const auto back = qScopeGuard([] { useLanguage("en"); });
        QVERIFY(!summaryOf(finding).contains("version"));
        QCOMPARE(remedies(), inEnglish);
    }

    void usersTextStaysText()
    {
        const Finding finding =
            makeFinding(Cause::PipMissing, fact::python("/a {python}/[[$(b)'c"));
        QVERIFY(summaryOf(finding).startsWith("/a {python}/[[$(b)'c has no pip"));
        QCOMPARE(fixesOf(finding).first().command, R"('/a {python}/[[$(b)'\''c' -m ensurepip)");
    }

    void commandsAreQuotedForTheUsersShell_data()
    {
        QTest::addColumn<QString>("shell");
        for (const char* shell : {"bash", "dash", "fish", "tcsh"})
            QTest::newRow(shell) << shell;
    }

    void commandsAreQuotedForTheUsersShell()
    {
        QFETCH(QString, shell);
        const Sandbox box;

        setVariable("HOME", box.path());
        const QString awkward = QString("it's $HOME; `a` !b ~~ *~").replace('~', '\\');
        const QString script = variableCommand("A", awkward, shell) + "\nprintenv A\n" +
                               commandLine({"/usr/bin/printf", "%s", awkward}, shell) + '\n';
        QCOMPARE(outputOf(shell, {box.write("script", script)}), awkward + '\n' + awkward);
    }

    void commandsAreQuotedForPowerShell()
    {
        const Sandbox box;
        setVariable("HOME", box.path());
        setVariable("POWERSHELL_TELEMETRY_OPTOUT", "1");
        setVariable("POWERSHELL_UPDATECHECK", "Off");
        const QStringList words{"it's ’$HOME; `a` (b)", "8.0",  "-Da.b", "a,b", "@x",
                                "pydantic<2",           "--x=1"};
        const QString program = box.script("my printer", "set -f; IFS=; printf '%s|' $A $@");
        const QString script = variableCommand("A", words.first(), "pwsh") + '\n' +
                               runnable(commandLine(QStringList{program} + words, "pwsh"), "pwsh");
        const QString pwsh = qEnvironmentVariable("OPWRIGHT_DEV_CACHE") + "/powershell/bin/pwsh";
        QCOMPARE(outputOf(pwsh, {"-NoProfile", "-File", box.write("script.ps1", script)}),
                 words.first() + '|' + words.join('|') + '|');
    }

    void whatLacksAFactIsLeftOut()
    {
        Findings findings{
            makeFinding(Cause::PythonHeadersMissingLog,
                        fact::manager("apt") + fact::systemInstall("sudo apt install"))};
        VERIFY_CONTAINS(summaryOf(findings[0]), "headers of Python. ");
        QCOMPARE(fixesOf(findings[0]).size(), 1);
        findings = withFacts(findings, fact::pythonVersion("3.8"));
        VERIFY_CONTAINS(summaryOf(findings[0]), "headers of Python 3.8. ");
        QCOMPARE(fixesOf(findings[0]).first().command, "sudo apt install python3.8-dev");
    }
};

OPWRIGHT_SUITE(CausesTest)

} // namespace opwright::test

#include "causes_test.moc"
