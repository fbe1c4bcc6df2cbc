#include "core/formats/binaries.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"
#include "tests/support/wizard_user.h"

#include <QDir>
#include <QRandomGenerator>

namespace opwright::test {

/// With real torch and git, on the small extension in tests/data/extension.
class ExtensionsTest : public QObject {
    Q_OBJECT

    // One home for all, so that the module compiles once.
    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    QString m_packages = sitePackagesOf(m_python);
    QString m_source = m_box.path("my paper/twice");

    CliRun run(const QStringList& words) const
    {
        return runCli(words + QStringList{"--python", m_python, "--json"});
    }
    CliRun install(const QString& package, const QStringList& more = {}) const
    {
        return run(QStringList{"install", "--package", package, "--yes"} + more);
    }
    bool isInstalled() const { return QFileInfo::exists(m_packages + "/twice/__init__.py"); }
    static void commit(const QString& folder)
    {
        gitIn(folder, {"add", "."});
        gitIn(folder, {"commit", "-m", "All"});
    }
    /// Its header is in a submodule.
    QString repository(const QString& name) const
    {
        const QString folder = m_box.path(name);
        copyTree(m_source, folder);
        QDir().rename(folder + "/factor", folder + "-factor");
        gitIn(folder + "-factor", {"init"});
        commit(folder + "-factor");
        gitIn(folder, {"init"});
        gitIn(folder, {"submodule", "add", folder + "-factor", "factor"});
        commit(folder);
        return folder;
    }

private Q_SLOTS:
    void init()
    {
        m_box.emptyEnvironment();
        QDir(m_source).removeRecursively();
        hideGpus();
        copyTree(OPWRIGHT_SOURCE_DIR "/tests/data/extension", m_source);
    }

    void isBuiltProvenRebuiltAndRolledBack_data()
    {
        QTest::addColumn<bool>("fromGit");
        QTest::newRow("folder") << false;
        QTest::newRow("git") << true;
    }

    void isBuiltProvenRebuiltAndRolledBack()
    {
        QFETCH(bool, fromGit);
        THOROUGH_ONLY_IF(fromGit);
        const QString folder = fromGit ? repository("origin") : m_source;
        const QString before = snapshotOf(folder);
        const CliRun installed = install(fromGit ? "git+file://" + folder : folder);
        VERIFY_STATUS(installed, 0);
        QCOMPARE(installed.ops().value("twice._C"), "ran");
        QCOMPARE(snapshotOf(folder), before);

        const CliRun rebuilt = run({"rebuild", "--package", "twice", "--yes"});
        VERIFY_STATUS(rebuilt, 0);
        QCOMPARE(rebuilt.ops().value("twice._C"), "ran");
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QCOMPARE(run({"verify", "--all"}).ops().value("twice._C"), "ran");

        m_box.emptyEnvironment();
        const CliRun fromWheel =
            run({"install", "--wheel", rebuilt.json["wheel"].toString(), "--yes"});
        VERIFY_STATUS(fromWheel, 0);
        QCOMPARE(fromWheel.ops().value("twice._C"), "ran");
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QVERIFY(!isInstalled());
    }

    void itsCodeRunsOnlyAfterConsent()
    {
        const QString witness = m_box.path("witness");
        const QStringList choices{"--package", m_source,        "--set", "TWICE_WITNESS=" + witness,
                                  "--set",     "TWICE_MODULE=0"};
        VERIFY_STATUS(run(QStringList{"check"} + choices), 0);
        VERIFY_STATUS(run(QStringList{"install", "--dry-run"} + choices), 0);
        QVERIFY(run(QStringList{"install"} + choices).status != 0);
        QVERIFY(!QFileInfo::exists(witness));

        const CliRun empty = run(QStringList{"install", "--yes"} + choices);
        QVERIFY(QFileInfo::exists(witness));
        VERIFY_STATUS(empty, 1);
        QVERIFY(empty.causes().contains("no-module-built"));
        VERIFY_CONTAINS(empty.output, "TWICE_MODULE");
        QVERIFY(!isInstalled());
    }

    void withoutAProofItIsOnlyLoadedAndAWrongResultIsUndone()
    {
        const QString proof = readText(m_source + "/opwright-proof.py");
        QFile::remove(m_source + "/opwright-proof.py");
        QCOMPARE(install(m_source).ops().value("twice._C"), "loaded");
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);

        writeFile(m_source + "/opwright-proof.py", QString(proof).replace(" + ", " - ").toUtf8());
        const CliRun wrong = install(m_source);
        VERIFY_STATUS(wrong, 1);
        QCOMPARE(wrong.ops().value("twice._C"), "failed");
        QVERIFY(!isInstalled());
    }

    void theStockEngineBuildsItTooAndLeavesTheFolderAlone()
    {
        THOROUGH_ONLY;
        const QString before = snapshotOf(m_source);
        const CliRun installed = install(m_source, {"--engine", "stock"});
        VERIFY_STATUS(installed, 0);
        QCOMPARE(installed.ops().value("twice._C"), "ran");
        QCOMPARE(snapshotOf(m_source), before);
    }

    void anEmptySubmoduleIsNamed()
    {
        gitIn(m_box.path(), {"clone", repository("whole"), "partial"});
        QVERIFY(run({"check", "--package", m_box.path("partial")})
                    .causes()
                    .contains("submodule-empty"));
    }

    void whatCannotBeBuiltGetsAPlainAnswer()
    {
        const auto causesFor = [&](const QString& package) {
            return run({"check", "--package", package}).causes();
        };
        m_box.write("plain/setup.py", "from setuptools import setup\nsetup(name='plain')\n");
        QVERIFY(causesFor(m_box.path("plain")).contains("not-a-torch-extension"));
        QCOMPARE(causesFor("apex"), QStringList{"package-unrelated"});
        QCOMPARE(causesFor("simple_knn"), QStringList{"package-unrelated"});
        QCOMPARE(causesFor("git+file://" + m_box.path("absent")), QStringList{"git-failed"});
        for (const char* recipe : {"{", "{\"module\": {}}\n", "{\"seconds\": \"many\"}\n"}) {
            writeFile(m_source + "/opwright-recipe.json", recipe);
            QCOMPARE(causesFor(m_source), QStringList{"recipe-unreadable"});
        }
    }

    void aRealModuleIsRecognisedAndDamageToItIsHarmless()
    {
        VERIFY_STATUS(install(m_source), 0);
        const QByteArray module = readFile(entriesOf(m_packages + "/twice", "*.so").value(0));
        QVERIFY(inspectModule(module).usesTorch && inspectModule(module).needsSameTorch);
        QVERIFY(!inspectModuleFile(OPWRIGHT_PROGRAM).usesTorch);
        QRandomGenerator random(1);
        for (int round = 0; round < 300; ++round) {
            // The header at the start and the table of sections at the end steer the reader.
            QByteArray damaged = module;
            damaged[random.bounded(64)] = static_cast<char>(random.generate());
            for (int count = 0; count < 40; ++count)
                damaged[damaged.size() - 1 - random.bounded(2048)] =
                    static_cast<char>(random.generate());
            QCOMPARE(inspectModule(damaged).architectures, QStringList());
        }
    }

    void theWizardInstallsADroppedFolderOrOnlyMakesItsWheel()
    {
        WizardUser user;
        user.useEnvironment(m_python);
        user.drop(m_source);
        user.waitForChecks();
        QVERIFY(user.find<QAbstractButton>("choice twice")->isChecked());
        QVERIFY(!user.find<QAbstractButton>("choice training")->isChecked());
        user.check();
        user.click("showDetails");
        VERIFY_CONTAINS(user.text("changes"), "Run the build script of " + m_source);
        QVERIFY2(!user.text().contains("DeepSpeed"), qUtf8Printable(user.text()));
        QVERIFY(user.install());
        QVERIFY2(user.title().contains(QRegularExpression("^twice .* is ready in")),
                 qUtf8Printable(user.title()));
        QCOMPARE(user.proof("twice._C"), "ran");
        VERIFY_CONTAINS(user.text("nextSteps"), "-c 'import torch, twice._C'");

        user.click("step3");
        user.waitForChecks();
        setVariable("HOME", m_box.path());
        user.click("onlyWheel");
        QVERIFY(user.install());
        VERIFY_CONTAINS(user.title(), "The wheel of twice");
        QCOMPARE(entriesOf(m_box.path("wheels"), "twice-*.whl").size(), 1);
    }
};

OPWRIGHT_SUITE(ExtensionsTest)

} // namespace opwright::test

#include "extensions_test.moc"
