#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "tests/support/project_lab.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QJsonArray>
#include <QTest>

namespace opwright::test {

/// A setup that meets a fault names it by its line, and leaves all as it was or plainly resumable.
class SetupFaultsTest : public QObject {
    Q_OBJECT

    static QString summariesOf(const CliRun& run)
    {
        return mapped(run.json["findings"].toArray(),
                      [](const QJsonValue& each) { return each["summary"].toString(); })
            .join('\n');
    }

    /// The project has the repository as a submodule that has not been fetched.
    static void addEmptySubmodule(const ProjectLab& lab, const QString& repository)
    {
        for (const QStringList& words :
             {QStringList{"init"}, {"add", "."}, {"commit", "-m", "First"}})
            gitIn(repository, words);
        lab.box.write(".gitconfig", "[protocol \"file\"]\nallow = always\n");
        gitIn(lab.project, {"submodule", "add", repository, "third/knn"});
        gitIn(lab.project, {"submodule", "deinit", "--force", "--all"});
        removeEntry(lab.project + "/.git/modules");
    }

private Q_SLOTS:
    void aRequirementThatCannotBeMetIsNamedByItsLine()
    {
        const ProjectLab lab;
        lab.write("requirements.txt", "torch\n-r more.txt\n");
        const QString more = lab.write("more.txt", "# Helpers\n\nhelper>=7\n");
        const CliRun run = lab.setUp();
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(summariesOf(run), "helper>=7 in " + more + ", line 3,");
        QVERIFY(!pathExists(lab.project + "/.venv"));
    }

    void aPlainPackageThatFailsLeavesNoEnvironment()
    {
        const ProjectLab lab;
        lab.write("words/pyproject.toml",
                  "[project]\nname = 'words'\nversion = '1'\n[build-system]\nrequires = []\n"
                  "build-backend = 'backend'\nbackend-path = ['.']\n");
        lab.write("words/backend.py", "raise LookupError('no dictionary')\n");
        const QString file = lab.write("requirements.txt", "helper\n./words\n");
        const CliRun run = lab.setUp();
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(summariesOf(run), "LookupError: no dictionary");
        VERIFY_CONTAINS(summariesOf(run), file + ", line 2");
        QVERIFY(!pathExists(lab.project + "/.venv"));
    }

    void aSubmoduleIsFetchedOnceItCanBeReached()
    {
        const ProjectLab lab;
        const QString repository = lab.extension("../knn", "knn", "4");
        lab.edit("../knn/setup.py", "cmdclass=", "install_requires=['helper<2'], cmdclass=");
        addEmptySubmodule(lab, repository);
        lab.write("requirements.txt", "torch\nthird/knn\n");
        QVERIFY(QDir().rename(repository, repository + "-away"));
        const CliRun failed = lab.setUp();
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(summariesOf(failed),
                        "third/knn of " + lab.project + "/.gitmodules, line 1,");
        QVERIFY(!pathExists(lab.project + "/.venv"));

        QVERIFY(QDir().rename(repository + "-away", repository));
        VERIFY_STATUS(lab.run({"setup", "--accelerator", "cpu"}), 1);
        QVERIFY(entriesOf(lab.project + "/third/knn").isEmpty());
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed("import knn._C, helper; print(knn._C.f(), helper.VERSION)"),
                 "4.0 1.0");
    }

    void aFailureInTheFourthOfFiveKeepsNoneAndIsResumed()
    {
        const ProjectLab lab;
        QString lines = "torch\nhelper==1.0\n";
        for (const QString number : {"1", "2", "3", "4", "5"}) {
            lab.extension("ops/" + number, "part" + number, number == "4" ? "typo" : number);
            lines += "./ops/" + number + '\n';
        }
        const QString file = lab.write("requirements.txt", lines);
        const QStringList files = lab.files();
        const CliRun failed = lab.setUp();
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(summariesOf(failed), "part4 in " + file + ", line 6.");
        QVERIFY(failed.causes().contains("setup-resumable"));
        QCOMPARE(lab.installed("part*"), QStringList());
        QCOMPARE(lab.files(), files);

        lab.edit("ops/4/value.cpp", "typo", "4");
        VERIFY_STATUS(lab.setUp(), 0);
        const QString show = "import part4._C, helper; print(part4._C.f(), helper.VERSION)";
        QCOMPARE(lab.printed(show), "4.0 1.0");

        // In an environment that was there, the plain packages go back too.
        lab.edit("ops/4/value.cpp", "4", "typo");
        lab.edit("requirements.txt", "helper==1.0", "helper==2.0");
        const CliRun again = lab.setUp();
        VERIFY_STATUS(again, 1);
        QCOMPARE(again.json["rolled_back"].toBool(), true);
        QCOMPARE(lab.printed(show), "4.0 1.0");
    }

    void aKilledSetupGoesOn_data()
    {
        QTest::addColumn<QString>("stage");
        QTest::addColumn<bool>("isMending");
        QTest::newRow("filling a new environment") << "plain" << false;
        QTest::newRow("building in a new environment") << "compiled" << false;
        QTest::newRow("building after a package was replaced") << "compiled" << true;
    }

    void aKilledSetupGoesOn()
    {
        QFETCH(QString, stage);
        QFETCH(bool, isMending);
        THOROUGH_ONLY_IF(stage == "compiled" && !isMending);
        const ProjectLab lab;
        // Each build kills Opwright once, if its mark is there.
        const auto killing = [&](const QString& name) {
            return QString("import os\nif os.path.exists('%1') and 'opwright_metadata' not in "
                           "os.environ.get('PYTHONPATH', ''):\n"
                           "    os.remove('%1'); os.kill(int(open('%2').read()), 9)\n")
                .arg(lab.box.path(name), lab.box.path("pid"));
        };
        lab.write("plain/pyproject.toml",
                  "[project]\nname = 'plain'\nversion = '1'\n[build-system]\nrequires = []\n"
                  "build-backend = 'backend'\nbackend-path = ['.']\n");
        lab.write("plain/backend.py",
                  killing("plain") +
                      QString("import shutil\ndef build_wheel(folder, *more):\n"
                              "    return os.path.basename(shutil.copy('%1', folder))\n")
                          .arg(lab.publishWheel("plain", "1", {{"plain.py", ""}})));
        lab.extension("fast", "fast", "1", killing("compiled"));
        lab.write("requirements.txt", "torch\nhelper==1.0\n./plain\n./fast\n");
        if (isMending)
            VERIFY_STATUS(lab.setUp(), 0);
        lab.edit("requirements.txt", "helper==1.0", "helper==2.0");
        lab.edit("fast/value.cpp", "1", "2");
        lab.box.write(stage, {});
        runCli({"setup", lab.project, "--yes", "--accelerator", "cpu"},
               {lab.box.script("noting", "echo $$ >'" + lab.box.path("pid") + "'; exec \"$@\"")});
        QVERIFY(!pathExists(lab.box.path(stage)));
        QCOMPARE(lab.installed("fast*").isEmpty(), !isMending);

        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed("import fast._C, plain, helper; print(fast._C.f(), helper.VERSION)"),
                 "2.0 2.0");
    }

    void aTorchThatCannotServeTheGpuIsRefusedBeforeItsDownload()
    {
        const ProjectLab lab;
        lab.publishWheel("torch", "1.9.0", {});
        lab.write("requirements.txt", "torch==1.9.0\nhelper\n");
        const CliRun refused = lab.run({"setup", "--yes", "--arch", "H100"});
        VERIFY_STATUS(refused, 1);
        QCOMPARE(refused.causes().value(0), "project-torch-unsuitable");
        VERIFY_CONTAINS(refused.json["findings"][0]["fixes"][0]["title"].toString(), "--torch 2.");
        QVERIFY(!pathExists(lab.project + "/.venv"));

        VERIFY_STATUS(lab.setUp({"--torch", "2.11.0"}), 0);
        QCOMPARE(needStates(lab.run({"setup"}))["torch"], "met");
    }

    void torchaudioIsTheOneOfItsTorch()
    {
        const ProjectLab lab;
        const QString library = sitePackagesOf(providedPython("torch")) + "/torch/lib/libshm.so";
        for (const QString version : {"2.11.0", "2.11.1"})
            lab.publishWheel(
                "torchaudio", version,
                {{"torchaudio/__init__.py", version == "2.11.0" ? "" : "raise OSError"},
                 {"torchaudio/libtorchaudio.so", readFile(library)}});
        lab.write("requirements.txt", "torch\ntorchaudio\n");
        const CliRun suited = lab.setUp();
        VERIFY_STATUS(suited, 0);
        QCOMPARE(suited.causes(), QStringList());
        QCOMPARE(lab.installed("torchaudio-*"), QStringList{"torchaudio-2.11.0.dist-info"});
        lab.write("requirements.txt", "torch\ntorchaudio==2.11.1\n");
        QCOMPARE(lab.setUp().causes(), QStringList{"project-companion-unfit"});
    }

    void aSetupWaitsForAnotherThatFetchesATool()
    {
        const ProjectLab lab;
        lab.write("train.py", "import torch, torchaudio\n");
        std::optional<platform::FolderLock> other(lab.box.path("opwright/cache/tools"));
        auto planning = startInParallel([&] { return lab.run({"setup", "--dry-run"}); });
        QCOMPARE(planning.wait_for(std::chrono::seconds(1)), std::future_status::timeout);
        other.reset();
        VERIFY_CONTAINS(summariesOf(planning.get()), "torchaudio in " + lab.project + " cannot");
    }

    void thousandsOfDependenciesArePlanned()
    {
        constexpr int count = 3000;
        const ProjectLab lab;
        QString lock = "lock-version = '1.0'\ncreated-by = 'uv'\n";
        for (int number = 0; number < count; ++number)
            lock +=
                QString("[[packages]]\nname = 'p%1'\nversion = '1'\nmarker = \"os_name != 'n%1'\"\n"
                        "wheels = [{ url = 'INDEX/p%1-1-py3-none-any.whl', hashes = { sha256 = "
                        "'%2' } }]\n")
                    .arg(QString::number(number), sha256(QByteArray::number(number)));
        lab.write("pylock.toml", lock);
        const CliRun planned = lab.run({"setup", "--dry-run"});
        VERIFY_STATUS(planned, 0);
        QCOMPARE(needStates(planned).size(), count);
    }
};

OPWRIGHT_SUITE(SetupFaultsTest)

} // namespace opwright::test

#include "setup_faults_test.moc"
