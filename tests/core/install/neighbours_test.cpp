#include "core/base/json_values.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QFile>

namespace opwright::test {

/// What an install does to the other packages, and to the release that it replaces. With real uv.
class NeighboursTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;
    QString m_python;
    QString m_packages;

    CliRun run(const QStringList& words) const
    {
        return runCli(words + QStringList{"--python", m_python, "--json"});
    }
    CliRun install(const QString& wheel, const QStringList& more = {"--yes"}) const
    {
        return run(QStringList{"install", "--wheel", wheel} + more);
    }
    void put(const QString& wheel) const
    {
        outputOf("uv",
                 {"pip", "install", "-q", "--no-cache", "--no-deps", "--python", m_python, wheel});
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        hideGpus();
        m_python = venvWithStandInTorch(*m_box, "env");
        m_packages = sitePackagesOf(m_python);
    }

    void cleanup() { m_box.reset(); }

    void onlyTheListedFilesOfTheOldReleaseGo()
    {
        put(tinyWheel(*m_box, "1.0", {{"tiny/old.py", "old"}, {"shared/__init__.py", "both"}}));
        put(smallWheel(*m_box, "addon", "1.0",
                       {{"tiny/addon/a.py", "theirs"}, {"shared/__init__.py", "both"}}));
        writeFile(m_packages + "/tiny/notes.txt", "mine");
        VERIFY_STATUS(install(tinyWheel(*m_box, "2.0")), 0);
        QVERIFY(!QFile::exists(m_packages + "/tiny/old.py"));
        QCOMPARE(readFile(m_packages + "/tiny/addon/a.py"), "theirs");
        QCOMPARE(readFile(m_packages + "/tiny/notes.txt"), "mine");
        QCOMPARE(readFile(m_packages + "/shared/__init__.py"), "both");
    }

    void theReviewNamesTheFilesOfOthersThatDiffer()
    {
        put(smallWheel(*m_box, "trainer", "1.0",
                       {{"utils/a.py", "theirs"}, {"utils/same.py", "s"}}));
        const QString wheel =
            tinyWheel(*m_box, "1.0", {{"utils/a.py", "ours"}, {"utils/same.py", "s"}});
        const QStringList changes = stringsOf(install(wheel, {"--dry-run"}).json["changes"]);
        QCOMPARE(changes.filter("trainer"),
                 QStringList{"Overwrite files that belong to trainer, 1 in all: utils/a.py."});
        VERIFY_STATUS(install(wheel), 0);
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QCOMPARE(readFile(m_packages + "/utils/a.py"), "theirs");
    }

    void aReleaseThatCannotBeImportedReplacesOnlyOneThatCannotEither()
    {
        const QMap<QString, QByteArray> broken{{"tiny/__init__.py", "from ._C import absent"}};
        put(tinyWheel(*m_box, "1.0"));
        const QStringList before = treeListing(m_packages);
        const CliRun refused = install(tinyWheel(*m_box, "2.0", broken));
        VERIFY_STATUS(refused, 1);
        QVERIFY(refused.causes().contains("package-import-failed") &&
                refused.json["rolled_back"].toBool());
        QCOMPARE(treeListing(m_packages), before);

        put(tinyWheel(*m_box, "3.0", broken));
        QCOMPARE(run({"verify", "--all"}).causes(), QStringList{"package-import-failed"});
        VERIFY_STATUS(install(tinyWheel(*m_box, "4.0", broken)), 1);
        QVERIFY(QFile::exists(m_packages + "/tiny-4.0.dist-info"));
    }

    void anotherPackageLosesItsRequirementOnlyByAGrant()
    {
        put(tinyWheel(*m_box, "1.0"));
        put(smallWheel(*m_box, "trainer", "1.0", {{"requires", "Requires-Dist: tiny<2\n"}}));
        const QString wheel = tinyWheel(*m_box, "2.0");
        const CliRun refused = install(wheel, {"--fix", "--yes"});
        VERIFY_STATUS(refused, 1);
        QVERIFY(refused.causes().contains("breaks-other-package"));
        QVERIFY(QFile::exists(m_packages + "/tiny-1.0.dist-info"));
        VERIFY_STATUS(install(wheel, {"--fix", "--yes", "--allow", "break"}), 0);
    }

    void anEggLeavesWithItsLineAndComesBack()
    {
        const QString egg = m_packages + "/tiny-1.0-py3.11-linux-x86_64.egg";
        writeFile(egg + "/EGG-INFO/PKG-INFO", "Name: tiny\nVersion: 1.0\n");
        writeFile(egg + "/tiny/__init__.py", {});
        writeFile(m_packages + "/easy-install.pth",
                  "./other.egg\n./tiny-1.0-py3.11-linux-x86_64.egg\n");
        const QStringList before = treeListing(m_packages);
        VERIFY_STATUS(install(tinyWheel(*m_box, "2.0")), 0);
        QVERIFY(!QFile::exists(egg));
        QCOMPARE(readFile(m_packages + "/easy-install.pth"), "./other.egg\n");
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QCOMPARE(treeListing(m_packages), before);
    }

    void everyProofThatMatchesMustPass_data()
    {
        QTest::addColumn<QString>("checks");
        QTest::addColumn<QString>("state");
        QTest::newRow("true") << "'tiny._C': lambda m, d: m.f() == 1"
                              << "ran";
        QTest::newRow("false") << "'tiny._C': lambda m, d: m.f() == 2"
                               << "failed";
        QTest::newRow("second pattern") << "'*': lambda m, d: None, 'tiny._C': lambda m, d: False"
                                        << "failed";
        QTest::newRow("never runs") << "'tiny._C': lambda m, d: (yield)"
                                    << "failed";
    }

    void everyProofThatMatchesMustPass()
    {
        QFETCH(QString, checks);
        m_box->write("opwright/data/recipes/tiny.py", "CHECKS = {" + checks + '}');
        QTEST(install(tinyWheel(*m_box, "1.0")).ops().value("tiny._C"), "state");
    }

    void aRebuildDoesNotGuessTheSource()
    {
        VERIFY_STATUS(install(tinyWheel(*m_box, "1.0")), 0);
        QCOMPARE(run({"rebuild", "--package", "tiny", "--yes"}).causes(),
                 QStringList{"origin-unknown"});
        put(tinyWheel(*m_box, "2.0"));
        QCOMPARE(run({"rebuild", "--package", "tiny", "--yes"}).causes(),
                 QStringList{"origin-unknown"});
    }
};

OPWRIGHT_SUITE(NeighboursTest)

} // namespace opwright::test

#include "neighbours_test.moc"
