#include "core/base/json_values.h"
#include "tests/support/index_server.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

/// Opwright takes the sources that pip takes, and says early what no build can mend.
class FrontEndTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    QString m_packages = sitePackagesOf(m_python);

    CliRun run(const QStringList& words, const QString& folder = {}) const
    {
        return runCli(words + QStringList{"--python", m_python, "--json"},
                      {"env", "--chdir", m_box.path(folder)});
    }
    CliRun check(const QString& package) const { return run({"check", "--package", package}); }
    CliRun install(const QString& package, const QString& folder = {}) const
    {
        return run({"install", "--package", package, "--yes"}, folder);
    }
    QString source(const QString& before, const QString& arguments = {}) const
    {
        return tinySource(m_box, "source", "double value() { return 1; }", arguments, before);
    }
    void offer(const QString& wheel) const
    {
        writeFile(m_box.path("links/" + fileNameOf(wheel)), readFile(wheel));
    }

private Q_SLOTS:
    void init()
    {
        m_box.startOver();
        hideGpus();
        makeFolder(m_box.path("links"));
        setVariable("PIP_CONFIG_FILE", "/dev/null");
        setVariable("PIP_FIND_LINKS", m_box.path("links"));
        setVariable("PIP_INDEX_URL", "file://" + m_box.path("index"));
    }

    void aRepositoryKeepsItsTagsAndItsBuildBorrowsItsTools()
    {
        offer(smallWheel(m_box, "factor", "1.0", {{"factor.py", "VALUE = 7"}}));
        const QString folder = tinySource(
            m_box, "repository/inner", "double value() { return FACTOR; }", {},
            "import setuptools, subprocess\n"
            "setuptools.dist.Distribution().fetch_build_eggs(['factor>=1', 'pytest-runner'])\n"
            "import factor\n"
            "modules[0].define_macros += [('FACTOR', factor.VALUE)]\n"
            "tag = subprocess.check_output(['git', 'describe', '--tags', '--abbrev=0'], "
            "text=True)\n"
            "open('PKG-INFO', 'w').write(tag)");
        const QString top = parentOf(folder);
        for (const QString step : {"init", "add .", "commit -m First", "tag 2.5"})
            gitIn(top, step.split(' '));
        m_box.write("repository/logs/run-12:30.txt", "1");
        for (const QString step : {"add .", "commit -m Second"})
            gitIn(top, step.split(' '));
        const QStringList before = treeListing(m_packages);
        const CliRun built = run({"build", "--package", "git+file://" + top + "#subdirectory=inner",
                                  "--out", "out", "--yes"});
        VERIFY_STATUS(built, 0);
        const QString wheel = built.json["wheel"].toString();
        QVERIFY2(fileNameOf(wheel).startsWith("tiny-2.5+"), qUtf8Printable(wheel));
        QCOMPARE(valuesInWheel(wheel), "7");
        QCOMPARE(treeListing(m_packages), before);
    }

    void plainPythonIsInstalledByItsOwnBackEnd()
    {
        offer(smallWheel(m_box, "factor", "1.0", {{"factor.py", "VALUE = 7"}}));
        m_box.write("plain/pyproject.toml",
                    "[build-system]\nrequires = []\nbuild-backend = 'own:Hooks'\n"
                    "backend-path = ['tools']\n");
        m_box.write("plain/tools/own.py", R"(
class Hooks:
    def get_requires_for_build_wheel(settings): return ["factor"]
    def build_wheel(*arguments):
        import factor
        from setuptools import build_meta
        open("plain.py", "w").write(f"VALUE = {factor.VALUE}")
        return build_meta.build_wheel(*arguments)
)");
        m_box.write("plain/setup.py", "from setuptools import setup\n"
                                      "setup(name='plain', version='1', py_modules=['plain'])\n");
        const CliRun installed = install("./plain");
        VERIFY_STATUS(installed, 0);
        QCOMPARE(readFile(m_packages + "/plain.py"), "VALUE = 7");
        QVERIFY(!pathExists(m_packages + "/factor.py"));
    }

    void aMissingSourceIsNamedByTheCheck_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<int>("status");
        QTest::addColumn<bool>("isNamed");
        const QString add = "modules.append(CppExtension('other', ['csrc/gone.cpp']))";
        QTest::newRow("always built") << add << 1 << true;
        QTest::newRow("behind a switch") << "if os.getenv('ON'): " + add << 0 << true;
        QTest::newRow("dropped later") << add + "\nif os.name: modules = []" << 0 << true;
        QTest::newRow("generated") << add + "\nos.system('python make.py')" << 0 << false;
    }

    void aMissingSourceIsNamedByTheCheck()
    {
        QFETCH(QString, before);
        QFETCH(int, status);
        QFETCH(bool, isNamed);
        const CliRun checked = check(source(before));
        VERIFY_STATUS(checked, status);
        QCOMPARE(checked.causes().contains("source-incomplete"), isNamed);
        QCOMPARE(checked.output.contains("csrc/gone.cpp"), isNamed);
    }

    void aMissingSourceThatOnlyTheBuildShowsStopsItBeforeAnyCompile()
    {
        const QString folder = source("modules[0].sources.append('gone' + '.cpp')");
        m_box.write("source/value.cpp", "#error compiled");
        m_box.write("source/PKG-INFO", "Home-page: https://github.com/some/tiny\nVersion: 1.0");
        outputOf("tar", {"-czf", m_box.path("tiny.tar.gz"), "-C", parentOf(folder), "source"});
        const CliRun failed = install("./tiny.tar.gz");
        VERIFY_STATUS(failed, 1);
        QCOMPARE(failed.causes(), QStringList{"source-incomplete"});
        VERIFY_CONTAINS(failed.output, "needs: gone.cpp.");
        VERIFY_CONTAINS(failed.output, "--package git+https://github.com/some/tiny");
    }

    void aFileThatSetupReadsIsNamedToo()
    {
        THOROUGH_ONLY;
        const CliRun failed = install(source("open('requirements.txt')"));
        QCOMPARE(failed.causes(), QStringList{"source-incomplete"});
        VERIFY_CONTAINS(failed.output, "needs: requirements.txt.");
    }

    void aFolderOfALargerProjectIsBuiltWithAllItsSetups()
    {
        THOROUGH_ONLY;
        m_box.write("paper/common/value.h", "#define VALUE 7");
        const QString folder = tinySource(
            m_box, "paper/ops", "#include \"../common/value.h\"\ndouble value() { return VALUE; }",
            {},
            "setup(name='tiny', ext_modules=[CppExtension('tiny.first', sources, "
            "define_macros=[('INIT', 'PyInit_first')])], cmdclass={'build_ext': build})");
        const CliRun built = run({"build", "--package", folder, "--out", "out", "--yes"});
        VERIFY_STATUS(built, 0);
        QCOMPARE(valuesInWheel(built.json["wheel"].toString()), "7 7");
    }

    void whatUsersCannotImportIsAnError()
    {
        const QString folder = source({});
        m_box.write("source/tiny/__init__.py", "import undeclared");
        const CliRun installed = install(folder, "source");
        VERIFY_STATUS(installed, 1);
        QVERIFY(pathExists(m_packages + "/tiny/__init__.py"));
        VERIFY_CONTAINS(installed.output, "has no module undeclared");
        QStringList errors;
        for (const QJsonValue each : installed.json["findings"].toArray()) {
            if (each["severity"] == "error")
                errors << each["cause"].toString();
        }
        errors.sort();
        QCOMPARE(errors, (QStringList{"checkout-hides-install", "package-import-failed"}));
    }

    void whatTheIndexSaysOfAReleaseIsPassedOn()
    {
        const QString folder = source({});
        publishTiny(m_box, folder, "1.0", "index");
        publishTiny(m_box, folder, "2.0", "index");
        m_box.write("index/tiny/index.html",
                    "<a href='tiny-1.0.tar.gz'>a</a>"
                    "<a href='tiny-2.0.tar.gz' data-yanked='wrong sums'>b</a>"
                    "<a href='tiny-3.0-py3-none-any.whl'>c</a>");
        const CliRun newest = check("tiny");
        QVERIFY(newest.causes().contains("newer-release-has-no-source"));
        QVERIFY(!newest.causes().contains("release-yanked"));
        VERIFY_CONTAINS(check("tiny==2.0").output, "has yanked the release 2.0: wrong sums");

        const IndexServer server(m_box.path("index"));
        setVariable("PIP_INDEX_URL", server.address());
        const CliRun misspelt = check("tinny");
        VERIFY_STATUS(misspelt, 1);
        QCOMPARE(misspelt.causes(), QStringList{"release-not-found"});
    }
};

OPWRIGHT_SUITE(FrontEndTest)

} // namespace opwright::test

#include "front_end_test.moc"
