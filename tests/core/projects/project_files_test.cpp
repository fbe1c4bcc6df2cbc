#include "core/discovery/gpus.h"
#include "core/projects/project_files.h"
#include "core/projects/project_folders.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class ProjectFilesTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    /// As a Python 3.11 on Linux in the project's `environment` sees these files.
    Project read(const QMap<QString, QString>& files, const QString& environment = ".venv") const
    {
        for (const auto& [name, text] : files.asKeyValueRange())
            m_box->write("p/" + name, text);
        const Environment found{.version = Version(3, 11, 4),
                                .prefix = m_box->path("p/" + environment)};
        return readProject(findProject(found, {}, here()).value_or(Project()), "deepspeed", found,
                           Machine(), here());
    }

private Q_SLOTS:
    void init() { m_box.emplace().hideUserTools(); }
    void cleanup() { m_box.reset(); }

    void requirementsFollowIncludesAndMarkers()
    {
        const Project project = read(
            {{"requirements.txt",
              "-r base/gpu.txt # ours\n# deepspeed==0.1\ndeepspeed-mii==0.3\n-c constraints.txt"},
             {"base/gpu.txt", "-r ../requirements.txt\nDeepSpeed[aio] >= 0.16 ; os_name == 'posix' "
                              "\\\n  --hash=sha256:00\ndeepspeed==0.15 ; os_name == 'nt'"},
             {"constraints.txt", "deepspeed<0.18\ntorch==2.6.0"}});
        QCOMPARE(project.limitsOn("deepspeed"), ">=0.16,<0.18");
        QCOMPARE(project.limitsOn("torch"), "==2.6.0");
        QCOMPARE(project.manifest, m_box->path("p/base/gpu.txt"));
        QVERIFY(!project.syncsEnvironment);
    }

    void aForkIsKnownAndItsLoginIsNot()
    {
        QCOMPARE(read({{"requirements.txt", "-e git+https://me:MADEUP@git.example/DeepSpeed.git"}})
                     .otherSource,
                 "git+https://<hidden>@git.example/DeepSpeed.git");
    }

    void uvsLockHasATorchForEachSystem()
    {
        const Project project =
            read({{"pyproject.toml", "[project]\nrequires-python = '>=3.10'"},
                  {".python-version", "3.11.9\n"},
                  {"uv.lock", "version = 1\n[[package]]\nname = 'deepspeed'\nversion = '0.17.1'\n"
                              "[[package]]\nname = 'torch'\nversion = '2.2.2'\nresolution-markers "
                              "= ['''sys_platform == 'darwin' ''']\n"
                              "[[package]]\nname = 'torch'\nversion = '2.6.0+cu124'\nsource = { "
                              "registry = 'https://torch.example/whl/cu124' }\n"}});
        QVERIFY(project.tool == ProjectTool::Uv && project.syncsEnvironment);
        QCOMPARE(project.locked["deepspeed"], QStringList{"0.17.1"});
        QCOMPARE(project.locked["torch"], QStringList{"2.6.0+cu124"});
        QCOMPARE(project.torchIndex, "https://torch.example/whl/cu124");
        QCOMPARE(project.limitsOn("python"), ">=3.10,==3.11.*");
        QVERIFY(!read({}, "scratch").syncsEnvironment);
        setVariable("UV_PROJECT_ENVIRONMENT", "scratch");
        QVERIFY(read({}, "scratch").syncsEnvironment);
    }

    void poetrysCaretsAndTildesAreRanges()
    {
        const Project project =
            read({{"pyproject.toml",
                   "[tool.poetry.dependencies]\npython = '~3.11'\ntorch = '^2.4'\n"
                   "[tool.poetry.group.gpu.dependencies]\ndeepspeed = [{ version = '^0.16.2', "
                   "python = '^3.10' }, { version = '0.9.5', python = '<3.10' }]"}});
        QCOMPARE(project.limitsOn("python"), ">=3.11,==3.11.*");
        QCOMPARE(project.limitsOn("torch"), ">=2.4,==2.*");
        QCOMPARE(project.limitsOn("deepspeed"), ">=0.16.2,==0.16.*");
    }

    void aBrokenFileIsNamedWithItsLine_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        QTest::newRow("syntax") << "pyproject.toml"
                                << "[project]\nname = \n"
                                << "at line 2";
        QTest::newRow("conflict") << "uv.lock"
                                  << "version = 1\n\n<<<<<<< HEAD\n"
                                  << "at line 3";
        QTest::newRow("emptied") << "uv.lock"
                                 << ""
                                 << "lock file";
        QTest::newRow("deep") << "pyproject.toml"
                              << "a = " + QString(100'000, '[') << "256";
        QTest::newRow("deep keys") << "pyproject.toml" << QString("a.").repeated(500'000) + "a = 1"
                                   << "64";
        QTest::newRow("large") << "pyproject.toml" << QString(largestSettings + 1, ' ') << "4";
    }

    void aBrokenFileIsNamedWithItsLine()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, words);
        QCOMPARE(read({{"pyproject.toml", ""}, {"uv.lock", "version = 1"}}).problems, Findings());
        const Findings problems = read({{name, text}}).problems;
        QCOMPARE(causesOf(problems), QStringList{"project-file-unreadable"});
        VERIFY_CONTAINS(summaryOf(problems.first()), m_box->path("p/" + name));
        VERIFY_CONTAINS(summaryOf(problems.first()).section(name, 1), words);
    }

    void slurmAndNvidiasImagesShowGpusElsewhere()
    {
        qunsetenv("NVIDIA_VISIBLE_DEVICES");
        m_box->script("bin/sinfo", "echo '(null)'");
        QVERIFY(signOfGpusElsewhere(here()).isEmpty());
        m_box->script("bin/sinfo",
                      "echo '(null)'; echo 'gpu:a100:4(S:0-1),gpu:2080ti:2'; echo gpu:8");
        VERIFY_CONTAINS(textOf(signOfGpusElsewhere(here())), "gpu:a100, gpu:2080ti, gpu");
        setVariable("NVIDIA_REQUIRE_CUDA", "cuda>=12.4");
        VERIFY_CONTAINS(textOf(signOfGpusElsewhere(here())), "NVIDIA_REQUIRE_CUDA");
    }
};

OPWRIGHT_SUITE(ProjectFilesTest)

} // namespace opwright::test

#include "project_files_test.moc"
