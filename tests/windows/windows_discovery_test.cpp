#include "core/discovery/interpreters.h"
#include "core/discovery/project_interpreter.h"
#include "core/discovery/visual_studio.h"
#include "core/toolchain/vcvars.h"
#include "core/wording/wording.h"
#include "tests/support/suite.h"
#include "tests/windows/visual_studio_stand_in.h"

#include <QDir>
#include <QScopeGuard>
#include <QSettings>

namespace opwright::test {

class WindowsDiscoveryTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    /// The files that a scan reads; the program would hang if it were started.
    QString layOutPython(const QString& folder, const QString& version) const
    {
        m_box->write(folder + "/include/patchlevel.h", "#define PY_VERSION \"" + version + '"');
        return m_box->write(folder + "/python.exe", "MZ");
    }

    static QString rowOf(const QString& program)
    {
        for (const Interpreter& row : findInterpreters({}, here())) {
            if (row.path == program)
                return (row.kind + ' ' + row.version + ' ' + textOf(row.problem)).trimmed();
        }
        return {};
    }

    static auto registerPython(const QString& hive, QSettings::Format view, const QString& program)
    {
        QSettings(hive + "\\Software\\Python", view)
            .setValue("OpwrightTest/3/InstallPath/Default",
                      QDir::toNativeSeparators(parentOf(program) + '/'));
        return qScopeGuard(
            [=] { QSettings(hive + "\\Software\\Python", view).remove("OpwrightTest"); });
    }

private Q_SLOTS:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void aRegisteredPythonIsFoundProbedAndNeedsMsvcOnlyForPip()
    {
        const QString python = Sandbox::systemPython();
        const auto registration =
            registerPython("HKEY_CURRENT_USER", QSettings::NativeFormat, python);
        setVariable("ProgramFiles(x86)", m_box->path());
        QJsonValue found;
        for (const QJsonValue row : runCli({"scan", "--json"}).json.value("interpreters").toArray())
            found = row["path"] == python ? row : found;
        QVERIFY(found["version"].toString().startsWith("3.11."));
        QVERIFY(found["torch"]["version"].isString());

        const CliRun usual = runCli({"check", "--python", python, "--json"});
        QCOMPARE(usual.json["compiler"]["family"], "portable");
        const CliRun check = runCli({"check", "--python", python, "--engine", "stock", "--json"});
        VERIFY_STATUS(check, 1);
        QCOMPARE(check.json["torch"]["version"], found["torch"]["version"]);
        QVERIFY2(check.causes().contains("msvc-not-found"), qUtf8Printable(check.output));
        VERIFY_CONTAINS(check.output, "winget install Microsoft.VisualStudio.2022.BuildTools");
        QCOMPARE(check.ops("verdict").value("cpu_adam"), "fixable");
        QCOMPARE(check.ops("verdict").value("async_io"), "unsupported");
    }

    void bothViewsOfTheMachinesRegistryAreRead()
    {
        const QString wide = layOutPython("wide (64)", "3.12.1");
        const QString narrow = layOutPython("窄 & 32", "3.7.9");
        const auto first = registerPython("HKEY_LOCAL_MACHINE", QSettings::Registry64Format, wide);
        const auto second =
            registerPython("HKEY_LOCAL_MACHINE", QSettings::Registry32Format, narrow);
        QCOMPARE(rowOf(wide), "registry 3.12.1");
        QVERIFY(rowOf(narrow).startsWith("registry 3.7.9 Too old"));
    }

    void eachManagersFolderIsLookedIn()
    {
        setVariable("LOCALAPPDATA", m_box->path("Local"));
        qunsetenv("PYENV_ROOT");
        setVariable("PYENV", m_box->path("pyenv-win"));
        m_box->write("Local/miniconda3/envs/ml/conda-meta/history", "");
        QCOMPARE(rowOf(layOutPython("Local/Python/pythoncore-3.14-64", "3.14.0")),
                 "install-manager 3.14.0");
        QCOMPARE(rowOf(layOutPython("pyenv-win/versions/3.10.5", "3.10.5")), "pyenv 3.10.5");
        QCOMPARE(rowOf(layOutPython("Local/miniconda3/envs/ml", "3.9.2")), "conda 3.9.2");
        const QString venv = m_box->venv("my env (1) & 环境");
        setVariable("VIRTUAL_ENV", m_box->path("my env (1) & 环境"));
        QVERIFY2(rowOf(venv).startsWith("venv 3.11.") && !rowOf(venv).contains("Broken"),
                 qUtf8Printable(rowOf(venv)));
    }

    void aPortableApplicationsPythonIsItsProjects()
    {
        const QString python = layOutPython("ComfyUI_portable/python_embeded", "3.12.10");
        m_box->write("ComfyUI_portable/python_embeded/python312._pth", "");
        m_box->write("ComfyUI_portable/ComfyUI/main.py", "");
        for (const char* project : {"ComfyUI_portable", "ComfyUI_portable/ComfyUI"}) {
            Findings findings;
            QCOMPARE(interpreterOfProject(m_box->path(project), findings, here()), python);
        }
    }

    void theStoresPythonIsListedAndItsStubNeverStarted()
    {
        setVariable("LOCALAPPDATA", m_box->path("Local"));
        const QString apps = "Local/Microsoft/WindowsApps";
        const QString stub = m_box->write(apps + "/python.exe", "MZ");
        const QString real = m_box->write(
            apps + "/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/python.exe", "MZ");
        setVariable("PATH", parentOf(stub));
        QCOMPARE(rowOf(real), "store 3.12");
        QCOMPARE(rowOf(stub), QString());
        VERIFY_CONTAINS(runCli({"check", "--python", "python"}).errors,
                        "only opens the Microsoft Store");
    }

    void toolkitsComeFromVariablesAndTheStandardFolderNewestFirst()
    {
        setVariable("ProgramFiles", m_box->path());
        const QString standard = "NVIDIA GPU Computing Toolkit/CUDA/";
        m_box->write(standard + "v9.2/a", "");
        m_box->write(standard + "v12.4/a", "");
        setVariable("CUDA_PATH_V11_8", "D:\\cuda\\v11.8");
        QCOMPARE(platform::standardCudaRoots(here().variables),
                 (QStringList{m_box->path(standard + "v12.4"), "D:/cuda/v11.8",
                              m_box->path(standard + "v9.2")}));
    }

    void everyToolsetIsFoundWithItsOwnVariables()
    {
        const QString studio = installVisualStudio(*m_box, {"14.38.33130", "14.44.35207"});
        writeFile(studio + "/VC/Tools/MSVC/14.44.35207/include/yvals_core.h",
                  "STL1002, expected CUDA 12.5 or newer");
        // As in a developer prompt, which vcvarsall refuses to change.
        setVariable("VCINSTALLDIR", "C:\\another");
        const QList<Compiler> toolsets = findMsvcToolsets(here());
        QCOMPARE(toolsets.size(), 2);
        QCOMPARE(toolsets[0].oldestCuda, Version(12, 5));
        QCOMPARE(toolsets[1].oldestCuda, Version(11, 6));
        const auto variables = captureMsvcVariables(toolsets[1], here());
        QCOMPARE(variables.value("VCTOOLSVERSION"), "14.38.33130");
        VERIFY_CONTAINS(variables.value("INCLUDE"), "(x86) & 工具");
        QCOMPARE(platform::windowsSdks(here().variables), QStringList{"10.0.22621.0"});
    }
};

OPWRIGHT_SUITE(WindowsDiscoveryTest)

} // namespace opwright::test

#include "windows_discovery_test.moc"
