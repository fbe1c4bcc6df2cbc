#include "core/discovery/compilers.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/gpus.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/locators.h"
#include "core/discovery/machine_scan.h"
#include "core/discovery/torch_releases.h"
#include "core/projects/project_folders.h"
#include "core/python/requirement_states.h"
#include "core/wording/wording.h"
#include "tests/support/index_server.h"
#include "tests/support/sandbox.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"

namespace opwright::test {

class DiscoveryTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    QList<Interpreter> rowsInSandbox(const QString& project = {}) const
    {
        QList<Interpreter> rows = findInterpreters(project, here());
        rows.removeIf([&](const Interpreter& row) { return !row.path.startsWith(m_box->path()); });
        return rows;
    }

private Q_SLOTS:
    void init() { m_box.emplace().hideUserTools(); }
    void cleanup() { m_box.reset(); }

    void eachToolsFolderIsSearched_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("marker");
        const auto row = [](const char* kind, const char* folder, const char* marker = "unused") {
            QTest::newRow(kind) << folder << marker;
        };
        row("venv", "venvs/één");
        row("pyenv", ".pyenv/versions/ml");
        row("conda", "miniforge3/envs/ml", "conda-meta/history");
        row("pixi", ".pixi/envs/ml", "conda-meta/pixi");
        row("uv", ".local/share/uv/python/cpython");
        row("poetry", ".cache/pypoetry/virtualenvs/ml-py3");
        row("hatch", ".local/share/hatch/env/virtual/ml/x1/ml");
        row("virtualenvwrapper", ".virtualenvs/ml");
    }

    void eachToolsFolderIsSearched()
    {
        QFETCH(QString, folder);
        QFETCH(QString, marker);
        const QString python = m_box->venv(folder);
        m_box->write(folder + '/' + marker, "");
        const QList<Interpreter> rows = rowsInSandbox();
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows[0].path, python);
        QCOMPARE(rows[0].kind, QTest::currentDataTag());
        QCOMPARE("Python " + rows[0].version, outputOf(python, {"--version"}));
    }

    void toolsSettingsLeadToTheirFolders()
    {
        m_box->write(".condarc", "channels: []\nenvs_dirs:\n  - ~/big disk/envs\n");
        m_box->write(".config/pypoetry/config.toml", "[virtualenvs]\npath = '~/poems'\n");
        m_box->write("big disk/envs/a/conda-meta/history", "");
        m_box->write("app/Pipfile", "");
        m_box->write(".local/share/virtualenvs/c/.project", m_box->path("app"));
        for (const char* folder : {"big disk/envs/a", "poems/b", ".local/share/virtualenvs/c"})
            m_box->venv(folder);
        QStringList kinds;
        for (const Interpreter& row : rowsInSandbox())
            kinds << row.kind;
        QCOMPARE(kinds, (QStringList{"conda", "poetry", "pipenv"}));
    }

    void wslAndContainersAreToldApart()
    {
        m_box->write("proc/sys/kernel/osrelease", "6.8.0-generic");
        QCOMPARE(platform::enclosure(m_box->path()), "");
        m_box->write("proc/sys/kernel/osrelease", "5.15.167.4-microsoft-standard-WSL2");
        QCOMPARE(platform::enclosure(m_box->path()), "wsl");
        m_box->write(".dockerenv", "");
        QCOMPARE(platform::enclosure(m_box->path()), "container");
    }

    void onlyAnOldJitLockIsReported()
    {
        m_box->write(".cache/torch_extensions/py311_cu124/fused_adam/lock", "");
        const QString old = m_box->write(".cache/torch_extensions/py311_cu124/cpu_adam/lock", "");
        outputOf("touch", {"-d", "yesterday", old});
        QCOMPARE(scanMachine(here()).oldJitLocks, QStringList{old});
    }

    void anEnvironmentFoundThreeWaysIsOneRow()
    {
        m_box->venv("venvs/ml");
        m_box->script(".pyenv/shims/python", "exit 1");
        setVariable("VIRTUAL_ENV", m_box->path("venvs/ml"));
        setVariable("PATH", m_box->path(".pyenv/shims") + ':' + m_box->path("venvs/ml/bin"));
        QCOMPARE(rowsInSandbox().size(), 1);
    }

    void torchIsReadWithoutBeingImported()
    {
        const QString packages = sitePackagesOf(m_box->venv("venvs/ml"));
        writeFile(packages + "/torch/version.py",
                  "__version__ = '2.6.0+cu124'\ncuda: Optional[str] = '12.4'\n");
        const TorchBuild torch = rowsInSandbox().value(0).torch.value_or(TorchBuild());
        QCOMPARE(torch.version, "2.6.0+cu124");
        QCOMPARE(torch.cuda, "12.4");
        writeFile(sitePackagesOf(m_box->venv("venvs/stacked")) + "/base.pth", packages.toUtf8());
        QCOMPARE(rowsInSandbox().value(1).torch.value_or(TorchBuild()).version, torch.version);
    }

    void aNewerTorchsCudaIsReadFromASmallPartOfItsWheel()
    {
        QMap<QString, QByteArray> files{
            {"requires", "Requires-Dist: cuda-toolkit[cublas]==14.1.0; os_name == 'posix'\n"}};
        for (int number = 0; number < 100; ++number) {
            QByteArray& licence = files[QString("torch-9.1.0.dist-info/licenses/%1").arg(number)];
            // Hashes hardly compress, so the licences make the wheel large.
            for (int line = 0; line < 400; ++line)
                licence += sha256(QByteArray::number(number * 400 + line)).toUtf8();
        }
        const QString wheel = smallWheel(*m_box, "torch", "9.1.0", files);
        writeFile(m_box->path("index/torch/" + fileNameOf(wheel)), readFile(wheel));
        m_box->write("index/in-parts", {});
        const IndexServer index(m_box->path("index"));
        setVariable("PIP_INDEX_URL", index.address());
        for (const char* pip : {"old-pip", "new-pip"}) {
            m_box->write("index/allowance", QString::number(QFileInfo(wheel).size() / 10));
            const QList<ListedTorch> listed =
                torchListedAfter(Version(9, 0), {.python = providedPython(pip)}, here());
            QCOMPARE(listed.size(), 1);
            QCOMPARE(listed[0].version, "9.1.0");
            QCOMPARE(listed[0].cuda, Version(14, 1));
        }
    }

    void brokenAndHangingOnesAreListedWithTheReason()
    {
        const QString orphan = m_box->venv("venvs/orphan");
        QFile::remove(orphan);
        QFile::link("/gone/python3", orphan);
        m_box->script("bin/python3.9", "exec sleep 600");
        m_box->script("bin/python3.10", "echo 'libpython is missing' >&2; exit 127");
        QStringList problems;
        for (const Interpreter& row : rowsInSandbox())
            problems << textOf(row.problem);
        QCOMPARE(problems, (QStringList{"Broken: the Python that it was made from is gone.",
                                        "Broken: libpython is missing.",
                                        "Broken: it did not answer in time."}));
    }

    void aProjectsProgramsAreNeverRun()
    {
        m_box->write("project/.venv/pyvenv.cfg", "home = /usr/bin\n");
        const QString python =
            m_box->script("project/.venv/bin/python", "touch " + m_box->path("ran"));
        QCOMPARE(rowsInSandbox(m_box->path("project")).value(0).path, python);
        setVariable("PATH", parentOf(python) + ":/usr/bin");
        QCOMPARE(rowsInSandbox(m_box->path("project")).size(), 1);
        m_box->write("project/.venv/conda-meta/history", "");

        setVariable("PATH", "/usr/bin");
        m_box->script("project/.venv/bin/nvcc", "touch " + m_box->path("ran"));
        QCOMPARE(runCli({"scan", "--project", m_box->path("project")}).status, 0);
        QVERIFY(!QFile::exists(m_box->path("ran")));
    }

    void aProbeSeesChangesAndIgnoresChatter()
    {
        const QString python = m_box->venv("an env");
        const QString packages = sitePackagesOf(python);
        writeFile(packages + "/chatter.pth", "import sys; sys.stdout.write('hello')\n");
        const auto probe = [&] { return probeEnvironment(m_box->path("an env"), here()); };
        const QString before = snapshotOf(m_box->path("an env"));
        QCOMPARE(probe().python, python);
        QVERIFY(probe().packages.isEmpty());
        QCOMPARE(snapshotOf(m_box->path("an env")), before);

        writeFile(packages + "/Py_Thing-1.2.dist-info/METADATA", "Name: Py_Thing\nVersion: 1.2\n");
        writeFile(packages + "/torch/__init__.py", "raise OSError('libcudnn is missing')");
        QCOMPARE(probe().packages.value("py-thing"), "1.2");
        QCOMPARE(probe().torchError, "OSError: libcudnn is missing");
    }

    void toolsSettingsAreReadAsTheirToolsReadThem()
    {
        const QString condarc = m_box->write(
            "condarc", "# envs_dirs: [/no]\n\"envs_dirs\": [\n  '/a, b', # ours\n  $HOME/c]\n");
        QCOMPARE(condaEnvironmentsIn(condarc), (QStringList{"/a, b", m_box->path("c")}));
        const QString toml = m_box->write(
            "config.toml",
            "[other]\npath = '/no'\n[virtualenvs]\n\"path\" = \"/a\\u00e9\" # 'ours'\n");
        QCOMPARE(poetryEnvironmentsIn(toml), "/aé");
        for (const char* broken : {"[", "words", "envs_dirs: 1", ""}) {
            QCOMPARE(condaEnvironmentsIn(m_box->write("condarc", broken)), QStringList());
            QCOMPARE(poetryEnvironmentsIn(m_box->write("config.toml", broken)), "");
        }
    }

    void requirementsAreComparedAsPipComparesThem_data()
    {
        QTest::addColumn<bool>("suits");
        QTest::newRow("1.10.22") << false;
        QTest::newRow("2.0rc1") << false;
        QTest::newRow("2.0.dev3") << false;
        QTest::newRow("2.0") << true;
        QTest::newRow("2.0.post1") << true;
        QTest::newRow("2.1rc1") << true;
        QTest::newRow("1!0.1") << true;
    }

    void requirementsAreComparedAsPipComparesThem()
    {
        QFETCH(bool, suits);
        const QString python = m_box->venv("env");
        writeFile(sitePackagesOf(python) + "/pydantic-0.dist-info/METADATA",
                  QByteArray("Name: pydantic\nVersion: ") + QTest::currentDataTag());
        const Environment environment = probeEnvironment(python, here());
        QCOMPARE(statesOf({{"pydantic>=2"}}, python, environment, here()).first(),
                 suits ? RequirementState::Met : RequirementState::Unmet);
    }

    void aCompilerIsKnownByEitherDriver()
    {
        const Compiler compiler = inspectCompiler("gcc", here()).value_or(Compiler());
        QCOMPARE(compiler.path, "/usr/bin/g++");
        QCOMPARE(compiler.name(), "gcc " + outputOf("g++", {"-dumpfullversion"}));
        QVERIFY(!inspectCompiler("/bin/true", here()));
    }

    void gpusAreReadAndErrorsAreNot()
    {
        Machine machine;
        readGpuListing("NVIDIA-SMI has failed because it couldn't communicate with the driver.\n",
                       machine);
        QVERIFY(machine.gpus.isEmpty());
        readGpuListing("NVIDIA H100 80GB HBM3, 9.0, 580.95.05\nTesla T4, 7.5, 580.95.05\n",
                       machine);
        QCOMPARE(machine.gpus.value(1).name, "Tesla T4");
        QCOMPARE(machine.gpus.value(1).capability, "7.5");
        QCOMPARE(machine.driver.version.majorVersion(), 580);
    }
};

OPWRIGHT_SUITE(DiscoveryTest)

} // namespace opwright::test

#include "discovery_test.moc"
