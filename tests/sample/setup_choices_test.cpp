#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/support/project_lab.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace opwright::test {

/// What a setup takes from a project where there is a choice, and what it does in the checkout.
class SetupChoicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void undeclaredExtensionsAreOfferedAndRemembered()
    {
        const ProjectLab lab;
        lab.write("train.py", "import torch\n");
        lab.write("requirements-new.txt", "helper==2.0\n");
        lab.write("requirements-old.txt", "helper==1.0\n");
        const QString folder = lab.extension("models/ops", "deform", "3");
        const QStringList files = lab.files();
        const CliRun unsure = lab.setUp();
        VERIFY_STATUS(unsure, 2);
        QCOMPARE(unsure.causes(), QStringList{"project-files-several"});

        const CliRun listed = lab.run({"setup", "--dry-run", "--file", "requirements-old.txt"});
        QCOMPARE(listed.json["project"]["undeclared"].toArray(), QJsonArray{folder});
        VERIFY_STATUS(lab.setUp({"--file", "requirements-old.txt", "--all"}), 0);
        QCOMPARE(lab.printed("import deform._C, helper; print(deform._C.f(), helper.VERSION)"),
                 "3.0 1.0");
        QCOMPARE(needStates(lab.run({"setup"})),
                 (QMap<QString, QString>{{"deform", "met"}, {"helper", "met"}, {"torch", "met"}}));

        VERIFY_STATUS(lab.run({"rollback", "--yes"}), 0);
        QVERIFY(!pathExists(lab.project + "/.venv"));
        QCOMPARE(lab.files(), files);
    }

    void anEditableInstallLivesInTheCheckout()
    {
        const ProjectLab lab;
        lab.write("requirements.txt", "torch\n");
        VERIFY_STATUS(lab.setUp(), 0);
        lab.extension(".", "paper", "1");
        const QStringList files = lab.files();
        VERIFY_STATUS(
            lab.run({"install", "--package", ".", "--editable", "--yes", "--accelerator", "cpu"}),
            0);
        const QString show = "import paper._C; print(paper._C.f(), paper._C.__file__)";
        QVERIFY(lab.printed(show).startsWith("1.0 " + lab.project + "/paper/_C."));
        const QStringList compiled = mapped(
            QJsonDocument::fromJson(readFile(lab.project + "/compile_commands.json")).array(),
            [](const QJsonValue& each) { return each["file"].toString(); });
        QVERIFY(compiled.contains(lab.project + "/value.cpp"));

        VERIFY_STATUS(lab.run({"rollback", "--yes"}), 0);
        QCOMPARE(lab.files(), files);
    }

    void anEditableIsRebuiltFromWhatHasChanged()
    {
        const ProjectLab lab;
        const QString folder = lab.extension("ops", "paper", "1");
        lab.write("requirements.txt", "torch\n-e ./ops\n");
        VERIFY_STATUS(lab.setUp(), 0);
        // Python code takes effect as it is saved.
        lab.write("ops/paper/more.py", "WORD = 'new'\n");
        QCOMPARE(lab.printed("from paper import more; print(more.WORD)"), "new");
        QCOMPARE(needStates(lab.run({"setup"}))["paper"], "met");

        lab.edit("ops/value.cpp", "1", "typo");
        QCOMPARE(needStates(lab.run({"check", "--project", "."}))["paper"], "stale");
        const CliRun failed = lab.run({"rebuild", "--package", "paper", "--yes"});
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(failed.output, folder + "/value.cpp:1");
        lab.edit("ops/value.cpp", "typo", "2");
        const CliRun rebuilt = lab.run({"rebuild", "--package", "paper", "--yes"});
        VERIFY_STATUS(rebuilt, 0);
        QCOMPARE(allCaptured(readText(rebuilt.json["log"].toString()), R"( -c \S*?(\w+\.cpp))"),
                 QStringList{"value.cpp"});
        QCOMPARE(lab.printed("import paper._C; print(paper._C.f())"), "2.0");
        VERIFY_STATUS(lab.run({"rollback", "--yes"}), 0);
        QCOMPARE(lab.printed("import paper._C; print(paper._C.f())"), "1.0");
    }

    void wheelsForTheCpuAndForGpusAreKeptSideBySide()
    {
        THOROUGH_ONLY;
        const ProjectLab lab;
        lab.extension("ops", "paper", "WITH_GPU",
                      "gpu = os.environ.get('FORCE_CUDA') == '1'\n"
                      "modules = [(CUDAExtension if gpu else CppExtension)('paper._C', sources + "
                      "['gpu/kernel.cu'] * gpu, define_macros=[('WITH_GPU', int(gpu))])]");
        lab.write("ops/gpu/kernel.cu", "__global__ void kernel(float* x) { *x = 1; }\n");
        lab.write("pyproject.toml",
                  "[project]\nname = 'study'\nversion = '1'\nrequires-python = '==3.11.*'\n"
                  "dependencies = ['torch==2.11.0', 'paper']\n"
                  "[tool.uv.sources]\npaper = { path = 'ops' }\n"
                  "[[tool.uv.dependency-metadata]]\nname = 'paper'\nversion = '1.0'\n"
                  "[[tool.uv.index]]\nurl = 'INDEX'\ndefault = true\n");
        lab.tool({"uv", "lock"});
        const QString show = "import paper._C; print(paper._C.f())";
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed(show), "0.0");
        VERIFY_STATUS(lab.run({"setup", "--yes", "--arch", "H100"}), 0);
        QCOMPARE(lab.printed(show), "1.0");
        QCOMPARE(entriesOf(lab.project + "/wheels").size(), 2);

        // A fresh clone compiles nothing, and changes between the two as it is asked to.
        const QStringList files = lab.files();
        removeEntry(lab.project + "/.venv");
        const QList<std::pair<QStringList, QString>> machines{{{"--accelerator", "cpu"}, "0.0"},
                                                              {{"--arch", "H100"}, "1.0"},
                                                              {{"--accelerator", "cpu"}, "0.0"}};
        for (const auto& [options, value] : machines) {
            const CliRun clone = lab.run(QStringList{"setup", "--yes"} + options);
            VERIFY_STATUS(clone, 0);
            QCOMPARE(clone.json["packages"][0]["supply"].toString(), "published");
            QCOMPARE(lab.printed(show), value);
            QCOMPARE(needStates(lab.run(QStringList{"setup", "--dry-run"} + options))["paper"],
                     "met");
            QCOMPARE(lab.files(), files);
        }
    }

    void aWishedPythonThatIsNotInstalledIsDownloaded()
    {
        const ProjectLab lab;
        lab.write("requirements.txt", "helper\n");
        lab.write(".python-version", "3.13\n");
        const CliRun run = lab.run({"setup", "--dry-run"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.output, "a Python 3.13 that uv downloads");
    }

    void aListInSetupCfgIsRead()
    {
        const ProjectLab lab;
        lab.write("setup.cfg",
                  "[metadata]\nname = paper\n[options]\ninstall_requires =\n  helper<2\n");
        QCOMPARE(needStates(lab.run({"setup", "--dry-run"})).keys(), QStringList{"helper"});
        lab.write("pyproject.toml", "[build-system]\nrequires = ['setuptools']\n");
        QCOMPARE(needStates(lab.run({"setup", "--dry-run"})).keys(),
                 (QStringList{"helper", "paper"}));
    }

    void aPylockIsInstalledAsItIsLocked()
    {
        const ProjectLab lab;
        lab.write("../wanted.in", "torch\nhelper\nkern<2\n");
        lab.tool({"uv", "pip", "compile", "../wanted.in", "--index-url", lab.index.address(),
                  "--output-file", "pylock.toml"});
        lab.publishWheel("helper", "3.0", {{"helper.py", "VERSION = 3"}});
        VERIFY_STATUS(lab.setUp(), 0);
        QCOMPARE(lab.printed("import kern._C, helper; print(kern._C.f(), helper.VERSION)"),
                 "1.0 2.0");
    }

    void theWizardSetsTheProjectUp()
    {
        const ProjectLab lab;
        lab.write(
            "pyproject.toml",
            "[project]\nname = 'paper'\nversion = '1'\ndependencies = ['torch', 'helper']\n"
            "[project.optional-dependencies]\ntrain = ['trainer']\n[tool.uv]\npackage = false\n");
        WizardUser user(lab.project);
        user.clickOnCard(lab.project);
        QVERIFY(user.find<QAbstractButton>("choice project")->isChecked());
        user.setOption("extras", "train");
        VERIFY_CONTAINS(user.text("ops"), "kern 2.0");
        user.click("step2");
        QVERIFY(user.find<QAbstractButton>("choice kern")->isChecked());
        QVERIFY(user.install());
        QCOMPARE(user.title(), "my project is set up");
        QCOMPARE(lab.printed("import trainer, kern._C; print(kern._C.f())"), "2.0");
    }
};

OPWRIGHT_SUITE(SetupChoicesTest)

} // namespace opwright::test

#include "setup_choices_test.moc"
