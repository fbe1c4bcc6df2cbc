#include "core/base/json_values.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_family.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

/// One command, one consent and one undo for a list of packages.
class SeveralPackagesTest : public QObject {
    Q_OBJECT

    TinyFamily m_family;

    CliRun undo(const QString& package = {}) const
    {
        return m_family.run(
            QStringList{"rollback", "--yes"} +
            (package.isEmpty() ? QStringList() : QStringList{"--package", package}));
    }

private Q_SLOTS:
    void init() { m_family.startOver(); }

    void theyAreOrderedInstalledAndUndoneAsAWhole()
    {
        const QStringList before = m_family.listing();
        const CliRun run = m_family.installAll({"--set", "side:SIDE=7"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(packageStates(run),
                 (QStringList{"base installed", "top installed", "side installed"}));
        QCOMPARE(run.ops("package").value("top._C"), "top");
        QCOMPARE(m_family.values(), "base=1 side=7 top=11");
        // Those that need nothing of each other are in one round, before anything is installed.
        QVERIFY(run.errors.indexOf("side._C") < run.errors.indexOf("== Installing base"));
        const QStringList stages = run.errors.split('\n').filter(QRegularExpression("^== "));
        QVERIFY2(stages.contains("== Compiling side") && distinct(stages) == stages,
                 qUtf8Printable(stages.join('\n')));
        QVERIFY(!readText(entriesOf(sitePackagesOf(m_family.python), "base-*").value(0) +
                          "/opwright-choices.json")
                     .contains("SIDE"));
        VERIFY_STATUS(undo(), 0);
        QCOMPARE(m_family.listing(), before);
    }

    void eachIsUndoneSinglyUnlessAnotherNeedsIt()
    {
        const QStringList before = m_family.listing();
        VERIFY_STATUS(m_family.installAll(), 0);
        QCOMPARE(undo("base").causes(), QStringList{"rollback-refused"});
        VERIFY_STATUS(undo("side"), 0);
        QCOMPARE(undo("side").causes(), QStringList{"nothing-to-roll-back"});
        VERIFY_STATUS(undo("top"), 0);
        QCOMPARE(m_family.values(), "base=1");
        VERIFY_STATUS(undo("base"), 0);
        QCOMPARE(m_family.listing(), before);
    }

    void oneFailureLeavesNothingUnlessItIsSkipped_data()
    {
        QTest::addColumn<QString>("broken");
        QTest::addColumn<QString>("rest");
        QTest::newRow("a compile") << "top"
                                   << "base=1 side=3";
        QTest::newRow("a proof") << "base"
                                 << "side=3";
    }

    void oneFailureLeavesNothingUnlessItIsSkipped()
    {
        QFETCH(QString, broken);
        QFETCH(QString, rest);
        THOROUGH_ONLY_IF(broken == "top");
        if (broken == "top")
            m_family.box.write("sources/top/value.cpp", "double value() { return typo; }");
        else
            m_family.box.write("sources/base/opwright-proof.py",
                               "CHECKS = {'*': lambda module, device: module.f() == 2}");
        const QStringList before = m_family.listing();
        const CliRun failed = m_family.installAll();
        VERIFY_STATUS(failed, 1);
        QVERIFY2(failed.causes().contains("some-packages-failed"), qUtf8Printable(failed.output));
        QCOMPARE(m_family.listing(), before);

        const CliRun skipped = m_family.installAll({"--skip-failed"});
        VERIFY_STATUS(skipped, 1);
        QVERIFY(packageStates(skipped).contains("top failed"));
        QCOMPARE(m_family.values(), rest);
        VERIFY_STATUS(undo(), 0);
        QCOMPARE(m_family.listing(), before);
    }

    void aLaterInstallOfAnotherPackageLeavesAnUndoOpen()
    {
        for (const char* name : {"side", "base"})
            VERIFY_STATUS(m_family.run({"install", "--package", name, "--yes"}), 0);
        VERIFY_STATUS(m_family.run({"rebuild", "--package", "side", "--package", "base", "--set",
                                    "SIDE=4", "--yes"}),
                      0);
        VERIFY_STATUS(m_family.run({"install", "--package", "top", "--yes"}), 0);
        VERIFY_STATUS(undo("side"), 0);
        QCOMPARE(m_family.values(), "base=1 side=3 top=11");
    }

    void aReportFindsAPackageFromAFolderByItsName()
    {
        VERIFY_STATUS(m_family.run({"install", "--package", "side", "--yes"}), 0);
        const auto report = [&] {
            return runCli(
                {"report", "--python", m_family.python, "--package", "side", "--dry-run"});
        };
        VERIFY_CONTAINS(report().output, "_C | installed, loaded |");
        removeEntry(m_family.box.path("sources/side"));
        const CliRun orphaned = report();
        VERIFY_STATUS(orphaned, 0);
        VERIFY_CONTAINS(orphaned.output, "sources/side");
    }

    void whatCannotGoTogetherIsRefusedBeforeAnyBuild()
    {
        const auto causesOfCheck = [&](const QStringList& words) {
            return m_family.run(QStringList{"check"} + words).causes();
        };
        QCOMPARE(causesOfCheck({"--package", "base", "--package", "base"}),
                 QStringList{"bad-option"});
        QCOMPARE(causesOfCheck({"--package", "base", "--set", "bass:A=1"}),
                 QStringList{"bad-option"});
        QCOMPARE(causesOfCheck({"--package", "base", "--package", "side", "--ops", "all"}),
                 QStringList{"bad-option"});
        QVERIFY(m_family
                    .run({"build", "--package", "top", "--package", "base", "--out",
                          m_family.box.path("out"), "--yes"})
                    .causes()
                    .contains("package-needs-other"));
        const QString setup = m_family.box.path("sources/base/setup.py");
        writeFile(setup, readFile(setup).replace("version=version", "version='0.9'"));
        QVERIFY(causesOfCheck({"--package", "top", "--package", "base"})
                    .contains("package-needs-other"));
    }

    void theyArePinnedTogetherAndUnpinnedSingly_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("requirements.txt") << "numpy\n";
        QTest::newRow("pyproject.toml") << "[project]\nname = 'paper'\nversion = "
                                           "'1'\nrequires-python = '>=3.8'\ndependencies = []\n";
    }

    void theyArePinnedTogetherAndUnpinnedSingly()
    {
        QFETCH(QString, text);
        THOROUGH_ONLY_IF(!text.startsWith("[project]"));
        removeEntry(m_family.box.path("project"));
        const QString manifest =
            m_family.box.write(QString("project/") + QTest::currentDataTag(), text);
        const QString project = parentOf(manifest);
        const auto lock = [&] {
            if (manifest.endsWith(".toml"))
                outputOf("uv", {"lock", "--project", project, "--python", m_family.python});
        };
        lock();
        const QStringList files = entriesOf(project);
        const QStringList install{"install",   "--package", "side",  "--package", "base",
                                  "--project", project,     "--pin", "--yes"};
        VERIFY_STATUS(m_family.run(install), 0);
        QCOMPARE(entriesOf(project + "/wheels").size(), 2);
        VERIFY_STATUS(undo(), 0);
        QCOMPARE(entriesOf(project), files);
        QCOMPARE(readText(manifest), text);

        VERIFY_STATUS(m_family.run(install), 0);
        VERIFY_STATUS(undo("side"), 0);
        QCOMPARE(entriesOf(project + "/wheels"), entriesOf(project + "/wheels", "base-*"));
        QCOMPARE(readJson(project + "/opwright-choices.json").value("packages").toObject().keys(),
                 QStringList{"base"});
        const QString rest = readText(manifest);
        QVERIFY2(!rest.contains("side") && rest.contains("base") && rest.contains("wheels"),
                 qUtf8Printable(rest));
        lock();
        VERIFY_STATUS(undo("base"), 0);
        QCOMPARE(entriesOf(project), files);
        QCOMPARE(readText(manifest), text);
    }

    void deepSpeedGoesBesideAnotherPackage()
    {
        const QString source = m_family.box.path("deepspeed-0.20.4");
        copySample(source);
        const QStringList before = m_family.listing();
        const CliRun run =
            m_family.run({"install", "--package", "side", "--package", "deepspeed", "--source",
                          source, "--ops", "cpu_adam", "--accelerator", "cpu", "--yes"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops("package"),
                 (QMap<QString, QString>{{"cpu_adam", "deepspeed"}, {"side._C", "side"}}));
        QCOMPARE(packageStates(m_family.run({"rebuild", "--dry-run"})),
                 (QStringList{"side planned", "deepspeed planned"}));
        VERIFY_STATUS(undo("deepspeed"), 0);
        QCOMPARE(packageStates(m_family.run({"verify", "--all"})), QStringList{"side installed"});
        VERIFY_STATUS(undo(), 0);
        QCOMPARE(m_family.listing(), before);
    }

    void theWizardFailsInstallsAndUndoesThem()
    {
        const QString source = m_family.box.path("deepspeed-0.20.4");
        copySample(source);
        const QStringList before = m_family.listing();
        m_family.box.write("sources/top/value.cpp", "double value() { return typo; }");
        WizardUser user;
        user.useEnvironment(m_family.python);
        for (const QString& folder : entriesOf(m_family.box.path("sources")) + QStringList{source})
            user.addPackage(folder);
        user.chooseOps({"cpu_adam"});
        QVERIFY(user.install());
        QCOMPARE(user.title(), "top did not compile");
        VERIFY_CONTAINS(user.text("subtitle"), "Your environment is as it was.");
        VERIFY_CONTAINS(user.text("findings"), "1 | double value() { return typo; }");
        QCOMPARE(m_family.listing(), before);

        m_family.box.write("sources/top/value.cpp", "double value() { return 5; }");
        QVERIFY(user.goOn() && user.waitFor(PageId::Result));
        QCOMPARE(user.proof("cpu_adam"), "ran");
        QCOMPARE(m_family.values(), "base=1 side=3 top=5");

        user.willAnswerInTurn({"undo side", "agree"});
        user.click("undo");
        TRY_CONTAINS(user.text("subtitle"), "undone the install of side");
        QCOMPARE(m_family.values(), "base=1 top=5");
        user.willAnswer("agree");
        user.click("undo");
        QTRY_COMPARE_WITH_TIMEOUT(m_family.listing(), before, 30'000);
    }
};

OPWRIGHT_SUITE(SeveralPackagesTest)

} // namespace opwright::test

#include "several_packages_test.moc"
