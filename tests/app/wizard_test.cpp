#include "core/store/preferences.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QPlainTextEdit>

namespace opwright::test {

class WizardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadPathIsRefusedAtItsField()
    {
        const Sandbox box;
        WizardUser user;
        user.click("otherPython");
        user.type("pythonPath", box.path("<b>absent"));
        user.click("usePath");
        VERIFY_CONTAINS(user.text("pathProblem"), "<b>absent.");
        QCOMPARE(user.wizard.step(), PageId::Environment);
    }

    void anyExceptionOnAWorkerBecomesAFinding()
    {
        gui::Background work;
        QStringList summaries;
        const auto failed = [&](const Finding& finding) { summaries << summaryOf(finding); };
        work.start([](const auto&...) { throw std::out_of_range("no such row"); }, failed);
        QTRY_COMPARE(summaries, QStringList{"Opwright itself failed: no such row."});
        work.start([](const auto&...) { throw WriteError("/a", true); }, failed);
        QTRY_COMPARE(summaries.size(), 2);
        VERIFY_CONTAINS(summaries[1], "no room left");
    }

    void anEnvironmentWithoutTorchComesWithItsFix()
    {
        const Sandbox box;
        WizardUser user;
        box.venv("env");
        user.useEnvironment(box.path("env"));
        user.check();
        QCOMPARE(user.title(), "One thing is in the way");
        VERIFY_CONTAINS(user.text("row torch"), " GB");
        VERIFY_CONTAINS(user.text("row torch"), "It can be undone.");
        QVERIFY2(!user.text().contains("opwright "), qUtf8Printable(user.text()));
        QCOMPARE(user.text("main"), "Fix it");
    }

    void theFixOfANewEnvironmentNeedsNoTerminal()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.useEnvironment(box.venv("env"));
        user.check();
        user.click("otherWays");
        user.click("fix", "otherWay");
        user.type("newFolder", box.path("new"));
        user.click("agree");
        user.check();
        VERIFY_CONTAINS(user.text("summary"), "in the new environment new");
    }

    void theUsersOwnEnvironmentsComeFirstAndThoseWithoutTorchAreFolded()
    {
        LINUX_ONLY;
        const Sandbox box;
        box.hideUserTools();
        const auto withTorch = [&](const QString& name) {
            const QString python = box.venv(name);
            writeFile(sitePackagesOf(python) + "/torch/version.py", "__version__ = '2.11.0'");
            return python;
        };
        const QStringList order{withTorch("thesis/.venv"), withTorch("active"), withTorch("last"),
                                withTorch("earlier"), withTorch("venvs/a")};
        const QString bare = box.venv("venvs/bare");
        setVariable("VIRTUAL_ENV", box.path("active"));
        for (const QString& used : {order[0], order[3], box.path("deleted/bin/python"), order[2]})
            rememberEnvironment(here(), {used});
        WizardUser user(box.path("thesis"));
        VERIFY_CONTAINS(user.card(order[4]), "[Set up]");
        VERIFY_CONTAINS(user.card(order[2]), "used before");
        VERIFY_CONTAINS(user.card(order[0]), "this project");
        QTRY_VERIFY(std::ranges::is_sorted(
            order, {}, [&](const QString& python) { return user.find(python)->y(); }));
        QVERIFY(!user.find(bare));
        // Only its version is there, which shows once it is started.
        QTRY_VERIFY_WITH_TIMEOUT(user.card(order[0]).contains("[Repair]"), 60'000);
        user.click("unfold");
        VERIFY_CONTAINS(user.card(bare), "no torch");
    }

    void aDamagedOrNewerListOfEnvironmentsIsNotLost()
    {
        const Sandbox box;
        const QString file = here().dataPath("environments.json");
        writeFile(file, "{oops");
        rememberEnvironment(here(), {box.path("python")});
        QCOMPARE(usedEnvironments(here()).value(0).python, box.path("python"));
        QCOMPARE(readFile(file + ".old"), "{oops");
        writeFile(file, "{\"format\": 2}");
        rememberEnvironment(here(), {box.path("python")});
        QCOMPARE(readFile(file), "{\"format\": 2}");
    }

    void theProjectAroundIsListedButNotStarted()
    {
        LINUX_ONLY;
        const Sandbox box;
        box.write("cloned/.venv/pyvenv.cfg", "version = 3.11.2");
        const QString python =
            box.script("cloned/.venv/bin/python", "touch " + box.path("started"));
        const auto back = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(box.path("cloned"));
        const WizardUser user;
        VERIFY_CONTAINS(user.card(python), "this project");
        user.waitForChecks();
        QVERIFY(!QFile::exists(box.path("started")));
        user.clickOnCard(python);
        QTRY_VERIFY(QFile::exists(box.path("started")));
    }

    void whatIsDroppedGoesWhereItBelongs()
    {
        const Sandbox box;
        const QString python = box.venv("thesis/.venv");
        WizardUser user;
        user.drop(box.path("thesis"));
        VERIFY_CONTAINS(user.card(python), "this project");
        user.drop(box.write("deepspeed-1-py3-none-any.whl", "no zip"));
        VERIFY_CONTAINS(user.text("notice"), "Now choose the environment for deepspeed-1");
        user.clickOnCard(python);
        user.waitForChecks();
        VERIFY_CONTAINS(user.text("findings"), "deepspeed-1-py3-none-any.whl");
        user.drop(box.write("slurm-7.out", "fatal error: Python.h: No such file or directory"));
        TRY_CONTAINS(user.text("explanation"), "headers");
    }

    void aHangingInterpreterDoesNotBlockTheWindow()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.drop(box.script("python3", "touch " + box.path("started") + "; exec sleep 600"));
        QTRY_VERIFY(QFile::exists(box.path("started")));
        user.click("choice inference");
        QVERIFY(user.find<QAbstractButton>("choice inference")->isChecked());
        user.click("main");
        TRY_CONTAINS(user.text("note"), "Importing torch…");
        user.click("step1");
        user.useEnvironment(box.venv("env"));
        user.check();
        VERIFY_CONTAINS(user.text("row torch"), "Not installed");
    }

    void aDroppedConfigurationChoosesItsOps()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.drop(box.write("broken.json", "{\n\"a\": True}"));
        TRY_CONTAINS(user.text("findings"), "broken.json, line 2");
        user.drop(box.write("zero.yaml", "deepspeed_config:\n  offload_optimizer_device: cpu\n"));
        user.check();
        user.click("about cpu_adam");
        VERIFY_CONTAINS(user.text("op cpu_adam"), "Needed for offload_optimizer_device: cpu");
        user.click("showDetails");
        user.click("copy", "command");
        VERIFY_CONTAINS(QApplication::clipboard()->text(),
                        "--new-env " + box.path("new") + " --ops cpu_adam");
    }

    void aNewEnvironmentIsCheckedWithoutBeingMade()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.chooseOps({});
        QVERIFY(!user.canGoOn());
        QCOMPARE(user.text("note"), "Tick at least one op");
        user.click("tick cpu_lion");
        user.click("showDetails");
        VERIFY_CONTAINS(user.text("changes"), "Create a virtual environment in " +
                                                  QDir::toNativeSeparators(box.path("new")));
        VERIFY_CONTAINS(user.text("changes"), "with these ops: cpu_lion.");
        QVERIFY(user.canGoOn() && !QFile::exists(box.path("new")));
    }

    void optionsReachTheCommandAndABadOneCanBeTakenBack()
    {
        LINUX_ONLY;
        const Sandbox box;
        hideGpus();
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        VERIFY_CONTAINS(user.text("choice inference"), "Only for GPUs");
        user.click("choice inference");
        user.check();
        QVERIFY(!user.find("tick quantizer")->isEnabled());
        user.setOption("release", "0.19.6");
        VERIFY_CONTAINS(user.text("summary"), "DeepSpeed 0.19.6");
        user.setOption("release", "soon");
        QVERIFY(!user.canGoOn());
        VERIFY_CONTAINS(user.text("findings"), "soon");
        user.click("options");
        user.pick("release", {});
        user.type("jobs", "3");
        user.click("noDeps");
        user.click("agree");
        user.waitForChecks();
        user.click("showDetails");
        VERIFY_CONTAINS(user.text("command"), "--no-deps");
        VERIFY_CONTAINS(user.text("command"), "--jobs 3");
    }

    void helpHasTheLicence()
    {
        const Sandbox box;
        const WizardUser user;
        user.click("help");
        VERIFY_CONTAINS(user.text("about"), "LGPL-3.0-only");
        user.click("showLicence");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("licence")->toPlainText(), "END OF TERMS");
    }

    void theFirstPageNamesTheGpus()
    {
        LINUX_ONLY;
        const Sandbox box;
        box.hideUserTools();
        qunsetenv("CUDA_VISIBLE_DEVICES");
        box.script("bin/nvidia-smi", "for gpu in 1 2; do echo 'NVIDIA GeForce RTX 4090, 8.9, "
                                     "580.65.06, 24564 MiB'; done");
        const WizardUser user;
        TRY_CONTAINS(user.text("tile GPU"), "2 × RTX 4090");
        VERIFY_CONTAINS(user.text("tile Driver"), "580.65.06");
    }

    void whatIsTypedIsAnsweredAndTakenWithoutEnter()
    {
        LINUX_ONLY;
        const Sandbox box;
        WizardUser user;
        user.makeEnvironment(box.path("new"));
        user.type("packageSpec", box.path("<b>absent"));
        TRY_CONTAINS(user.text("findings"), "<b>absent");
        QVERIFY(!user.canGoOn());
        user.type("packageSpec", OPWRIGHT_SOURCE_DIR "/tests/data/extension");
        TRY_CONTAINS(user.text("choices"), "Build · ");
        user.check();
        VERIFY_CONTAINS(user.text("ops"), "twice");
        QVERIFY(!user.text("ops").contains("DeepSpeed"));

        user.click("back");
        user.click("choice twice");
        QCOMPARE(user.text("note"), "Tick at least one");
        user.click("choice twice");
        user.click("choice offload");
        QCOMPARE(user.text("note"), "2 packages");
        user.check();
        QVERIFY(user.find<QAbstractButton>("tick cpu_lion")->isChecked());
        VERIFY_CONTAINS(user.text("ops"), "twice");
    }
};

OPWRIGHT_SUITE(WizardTest)

} // namespace opwright::test

#include "wizard_test.moc"
