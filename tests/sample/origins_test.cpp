#include "core/base/json_values.h"
#include "tests/support/index_server.h"
#include "tests/support/sample.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QDir>

namespace opwright::test {

/// The source is the one that the user meant, and stays so. With real uv, Poetry, pip and git, and
/// two indexes on loopback: the company's, and a public one that has a stranger's namesake.
class OriginsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    QString m_project = m_box.path("project");
    IndexServer m_server{m_box.path("indexes")};
    QString m_corp = m_server.address() + "/corp";
    QString m_public = m_server.address() + "/public";

    QString publish(const QString& index, const QString& version, int value) const
    {
        const QString source =
            tinySource(m_box, "source", QString("double value() { return %1; }").arg(value));
        return publishTiny(m_box, source, version, "indexes/" + index);
    }
    CliRun run(const QStringList& words) const
    {
        return runCli(words + QStringList{"--python", m_python, "--json"},
                      {"env", "--chdir", m_project});
    }
    CliRun review(const QString& package = "tiny") const
    {
        return run({"install", "--package", package, "--project", ".", "--dry-run"});
    }
    static QString whatRuns(const CliRun& reviewed)
    {
        return stringsOf(reviewed.json["changes"])
            .filter("Run the build script")
            .value(0, reviewed.output);
    }
    void writeManifest(const QString& requirements, const QString& more = {}) const
    {
        m_box.write("project/pyproject.toml",
                    "[project]\nname = 'thesis'\nversion = '1'\nrequires-python = "
                    "'>=3.10,<4'\ndependencies = [" +
                        requirements + "]\n" + more);
    }
    QString uv(const QString& words) const
    {
        return outputOf("uv", words.split(' ') +
                                  QStringList{"--project", m_project, "--python", m_python});
    }
    bool uvLocks() const
    {
        return runProgram({"uv", {"lock", "--project", m_project, "--python", m_python}},
                          CancelToken::never())
            .succeeded();
    }
    QString installedValue() const
    {
        return outputOf(m_python, {"-Bc", "import tiny._C; print('%g' % tiny._C.f())"});
    }

private Q_SLOTS:
    void init()
    {
        m_box.startOver();
        hideGpus();
        makeFolder(m_project);
        qunsetenv("PIP_FIND_LINKS");
        setVariable("PIP_CONFIG_FILE", "/dev/null");
        setVariable("PIP_INDEX_URL", m_public);
        setVariable("UV_CACHE_DIR", m_box.path("uv"));
        setVariable("POETRY_CACHE_DIR", m_box.path("poetry"));
        setVariable("UV_PROJECT_ENVIRONMENT", m_box.path("env"));
        publish("corp", "1.0", 1);
        publish("public", "1.0", 666);
        publish("public", "9.0", 666);
    }

    void itComesFromTheProjectsIndex_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("settings");
        const QString tied = "[tool.uv.sources]\ntiny = { index = 'corp' "
                             "}\n[[tool.uv.index]]\nname = 'corp'\nurl = 'CORP'\nexplicit = true\n";
        const QString poetry = "[tool.poetry]\npackage-mode = false\n[[tool.poetry.source]]\nname "
                               "= 'corp'\nurl = 'CORP'\n";
        QTest::newRow("uv's lock") << "uv" << tied;
        QTest::newRow("uv's explicit index") << "" << tied;
        QTest::newRow("uv's first index")
            << ""
            << "[[tool.uv.index]]\nurl = 'CORP'\n[[tool.uv.index]]\nurl = 'PUBLIC'\ndefault = "
               "true\n";
        QTest::newRow("uv's second index")
            << ""
            << "[[tool.uv.index]]\nurl = 'CORP-empty'\n[[tool.uv.index]]\nurl = 'CORP'\n";
        QTest::newRow("Poetry's lock") << "poetry" << poetry;
        QTest::newRow("Poetry's explicit source")
            << ""
            << poetry + "priority = 'explicit'\n[tool.poetry.dependencies]\ntiny = { source = "
                        "'corp' }\n";
        QTest::newRow("requirements") << "pip"
                                      << "--index-url CORP\ntiny\n";
        QTest::newRow("requirements with a variable") << "pip"
                                                      << "-i ${OUR_INDEX}\ntiny\n";
    }

    void itComesFromTheProjectsIndex()
    {
        QFETCH(QString, tool);
        QFETCH(QString, settings);
        settings.replace("CORP", m_corp).replace("PUBLIC", m_public);
        setVariable("OUR_INDEX", m_corp);
        if (settings.contains("tool.uv"))
            qunsetenv("PIP_INDEX_URL");
        if (tool == "pip") {
            m_box.write("project/requirements.txt", "-r base.txt\n");
            m_box.write("project/base.txt", settings);
        } else {
            writeManifest("'tiny'", settings);
        }
        if (tool == "uv")
            uv("lock");
        if (tool == "poetry")
            outputOf("env",
                     {"VIRTUAL_ENV=" + m_box.path("env"),
                      parentOf(providedPython("poetry")) + "/poetry", "-C", m_project, "lock"});
        VERIFY_CONTAINS(whatRuns(review()), "tiny==1.0 from " + m_corp + ". ");
    }

    void anIndexThatDoesNotAnswerDoesNotGiveWay()
    {
        qunsetenv("PIP_INDEX_URL");
        setVariable("PIP_RETRIES", "0");
        const QString gone = IndexServer(m_box.path("indexes")).address();
        writeManifest("'tiny'",
                      QString("[[tool.uv.index]]\nurl = '%1'\n[[tool.uv.index]]\nurl = '%2'\n")
                          .arg(gone, m_public));
        QCOMPARE(review().causes(), QStringList{"index-unreachable"});
    }

    void aManifestThatIsAtFaultDoesNotLeadToThePublicIndex()
    {
        const QStringList unpinned{"install", "--package", "tiny",     "--project",
                                   ".",       "--no-pin",  "--dry-run"};
        for (const char* fault :
             {"[tool.uv.sources\n", "[tool.uv.sources]\ntiny = { index = 'crop' }\n"}) {
            writeManifest("'tiny'", fault);
            const CliRun reviewed = run(unpinned);
            QVERIFY2(reviewed.status != 0 && !reviewed.json.contains("changes"), fault);
        }
    }

    void aFileThatIsNotTheLockedOneIsRefused()
    {
        const QString locked = sha256OfFile(m_box.path("indexes/corp/tiny/tiny-1.0.tar.gz"));
        m_box.write("project/requirements.txt", "tiny==1.0 \\\n    --hash=sha256:" + locked + '\n');
        QVERIFY(review().causes().contains("source-not-as-locked"));
        // It has been in the cache since, and is still not taken.
        setVariable("PIP_EXTRA_INDEX_URL", m_corp);
        VERIFY_CONTAINS(whatRuns(review()), "from " + m_corp);

        QFile::remove(m_project + "/requirements.txt");
        writeManifest("'tiny'", "[[tool.uv.index]]\nurl = '" + m_corp + "'\n");
        uv("lock");
        // uv takes the hash from the index's page, and this one gives none.
        const QString lock = m_project + "/uv.lock";
        writeFile(lock, readFile(lock).replace(
                            ".tar.gz\"", ".tar.gz\", hash = \"sha256:" + locked.toUtf8() + '"'));
        removeEntry(m_box.path("opwright/cache/sources"));
        publish("corp", "1.0", 2);
        QVERIFY(review().causes().contains("source-not-as-locked"));
    }

    void aBranchIsBuiltAtItsPresentCommitOrNotAtAll()
    {
        const QString source = m_box.path("source");
        for (const char* words : {"init -b main", "add .", "commit -m one", "branch feature/main"})
            gitIn(source, QString(words).split(' '));
        const QString address = "git+file://" + source + "@main";
        VERIFY_CONTAINS(whatRuns(review(address)), gitIn(source, {"rev-parse", "main"}));
        gitIn(source, {"commit", "--allow-empty", "-m", "two"});
        const QString commit = gitIn(source, {"rev-parse", "main"});
        VERIFY_CONTAINS(whatRuns(review(address)), commit);

        removeEntry(source);
        QCOMPARE(review(address).causes(), QStringList{"git-failed"});
        const CliRun withPassword = review("git+https://me:pa/ss#word@git.example/a");
        QVERIFY(withPassword.status == 2 && !withPassword.output.contains("pa/ss"));
    }

    void theProjectKeepsTheSourceAndTheVariablesButNoSecret()
    {
        tinySource(m_box, "project/fork", "double value() { return VALUE; }",
                   "define_macros=[('VALUE', os.environ['VALUE'])]",
                   "print('fetching with', os.environ['API_TOKEN'])");
        writeManifest({});
        uv("lock");
        const QString token = "Zq7secret4242";
        const CliRun first = run({"install", "--package", "./fork", "--set", "VALUE=7", "--set",
                                  "API_TOKEN=" + token, "--yes"});
        VERIFY_STATUS(first, 0);
        const CliRun report = run({"report", "--out", m_box.path("report.json"), "--package",
                                   "./fork", "--set", "API_TOKEN=" + token});
        VERIFY_STATUS(report, 0);
        QVERIFY(!(first.output + first.errors + report.output).contains(token));
        const QStringList holders = outputOf("grep", {"-rlF", token, m_box.path()}).split('\n');
        QCOMPARE(holders, entriesOf(m_box.path("opwright/data/secrets")));
        QCOMPARE(outputOf("stat", {"-c", "%a", holders.first(), parentOf(holders.first())}),
                 "600\n700");

        // As in a colleague's clone.
        m_box.emptyEnvironment();
        removeEntry(m_box.path("opwright/data"));
        uv("sync --inexact");
        QCOMPARE(run({"rebuild", "--package", "tiny", "--yes"}).causes(),
                 QStringList{"secret-needed"});
        setVariable("API_TOKEN", token);
        VERIFY_STATUS(run({"rebuild", "--package", "tiny", "--yes"}), 0);
        QCOMPARE(installedValue(), "7");
    }

    void aPinHidesNoNewVersionHoldsItsTorchAndIsUndoneBesideLaterEdits()
    {
        publish("corp", "2.0", 2);
        for (const QString version : {"2.11.0", "2.12.0"})
            writeFile(m_box.path("indexes/corp/torch/torch-" + version + "-py3-none-any.whl"),
                      readFile(smallWheel(m_box, "torch", version, {})));
        writeManifest("\n  'tiny==1.0',\n  'torch<2.12',\n",
                      "[[tool.uv.index]]\nurl = '" + m_corp + "'\ndefault = true\n");
        uv("lock");
        const QString manifest = m_project + "/pyproject.toml";
        const auto edit = [&](const char* from, const char* to) {
            writeFile(manifest, readFile(manifest).replace(from, to));
        };
        const QStringList install{"install", "--package", "tiny", "--yes"};
        VERIFY_STATUS(run(install), 0);

        edit("torch<2.12", "torch>=2.12");
        QVERIFY(!uvLocks());
        edit("torch>=2.12", "torch");
        edit("tiny==1.0", "tiny==2.0");
        QVERIFY(!uvLocks());
        QVERIFY(run({"check", "--package", "tiny"}).causes().contains("pin-outdated"));
        QVERIFY(run({"install", "--package", "tiny==1.0", "--yes"})
                    .causes()
                    .contains("project-not-pinned"));
        VERIFY_STATUS(run(install), 0);
        QCOMPARE(installedValue(), "2");
        QCOMPARE(entriesOf(m_project + "/wheels").size(), 1);

        edit("version = '1'", "version = '5'");
        edit("tiny==2.0", "tiny");
        uv("lock");
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QCOMPARE(installedValue(), "1");
        VERIFY_CONTAINS(readText(manifest), "version = '5'");
        VERIFY_CONTAINS(uv("export --no-hashes"), "wheels/tiny-1.0+torch");
    }

    void aBuildIsReviewedAgainBeforeItOverwritesAnothersFile()
    {
        const QString theirs = sitePackagesOf(m_python) + "/tiny/__init__.py";
        outputOf("uv", {"pip", "install", "-q", "--python", m_python,
                        smallWheel(m_box, "trainer", "1", {{"tiny/__init__.py", "theirs = 1"}})});
        const CliRun installed = run({"install", "--package", m_box.path("source"), "--yes"});
        VERIFY_STATUS(installed, 0);
        const qsizetype shown =
            installed.errors.indexOf("belong to trainer, 1 in all: tiny/__init__.py");
        QVERIFY(shown > 0 && installed.errors.indexOf("Running each op") > shown);
        VERIFY_STATUS(run({"rollback", "--yes"}), 0);
        QCOMPARE(readFile(theirs), "theirs = 1");
    }

    void aForkOfTheDefaultPackageIsKeptUntilAReleaseIsNamed()
    {
        const QString fork = m_box.path("fork");
        copySample(fork);
        for (const char* words : {"init", "add .", "commit -m one"})
            gitIn(fork, QString(words).split(' '));
        const QStringList install{"install", "--ops", "cpu_lion", "--accelerator", "cpu"};
        m_box.write("project/requirements.txt", "git+file://" + fork + "#egg=deepspeed\n");
        QVERIFY(run(install + QStringList{"--project", ".", "--yes"})
                    .causes()
                    .contains("project-source-differs"));

        VERIFY_STATUS(run(install + QStringList{"--source", fork, "--yes"}), 0);
        const CliRun replacing = run(install + QStringList{"--yes"});
        VERIFY_STATUS(replacing, 1);
        QVERIFY(replacing.causes().contains("fork-would-be-replaced"));
        VERIFY_STATUS(run(install + QStringList{"--deepspeed", "latest", "--dry-run"}), 0);
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QCOMPARE(run({"rebuild", "--yes"}).ops().value("cpu_lion"), "ran");
    }
};

OPWRIGHT_SUITE(OriginsTest)

} // namespace opwright::test

#include "origins_test.moc"
