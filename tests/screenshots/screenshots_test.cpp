#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QDir>

namespace opwright::test {

/// Real runs through every page, in each language, for scripts/screenshots. ctest leaves it out.
class ScreenshotsTest : public QObject {
    Q_OBJECT

    void picture(const QString& name)
    {
        QFETCH_GLOBAL(QString, language);
        QCoreApplication::processEvents();
        m_user->screenshot(name + '-' + language);
    }

    void pictureOfDialog(const QString& name)
    {
        QTRY_VERIFY_WITH_TIMEOUT(m_user->dialog(), 60'000);
        picture(name);
        m_user->dialog()->close();
    }

    /// A question holds up whatever has asked it, so its picture is taken from a timer.
    void willPictureQuestion(const QString& name, const QString& answer)
    {
        QTimer::singleShot(200, this, [=, this] {
            if (!m_user->find("question")) {
                willPictureQuestion(name, answer);
                return;
            }
            picture(name);
            m_user->click(answer);
        });
    }

    WizardUser& open(const QString& project = {}) { return m_user.emplace(project); }

    QString copyOfExtension(const QString& folder) const
    {
        copyTree(OPWRIGHT_SOURCE_DIR "/tests/data/extension", m_box->path(folder));
        return m_box->path(folder);
    }

    std::optional<Sandbox> m_box;
    std::optional<WizardUser> m_user;
    QString m_python;
    QString m_other;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("language");
        for (const QString& code : languages().keys())
            QTest::newRow(qPrintable(code)) << code;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, language);
        useLanguage(language);
        m_python = m_box.emplace().venvWithTorch("thesis/.venv");
        m_other = m_box->venvWithTorch("ml");
        setVariable("VIRTUAL_ENV", m_box->path("ml"));
        setVariable("HOME", m_box->path());
    }

    void cleanup()
    {
        m_user.reset();
        m_box.reset();
    }

    void healthy()
    {
        WizardUser& user = open(m_box->path("thesis"));
        user.clickOnCard(m_python);
        // Without Visual Studio, only DeepSpeed can be built on Windows.
        if (!platform::isWindows()) {
            user.addPackage(copyOfExtension("thesis/twice"));
            user.click("choice training");
        }
        user.click("main");
        picture("checking");
        user.waitForChecks();
        picture("check");
        user.click("showDetails");
        picture("check-details");
        user.click("showDetails");
        user.click("options");
        pictureOfDialog("options");
        user.click("allOps");
        picture("check-all-ops");
        user.click("back");
        picture("packages");
        QVERIFY(user.goOn() && user.goOn() && user.waitForLog("setup.py"));
        QTRY_VERIFY_WITH_TIMEOUT(user.log().contains(QRegularExpression("compiled:|cached:")) ||
                                     !user.find("rows"),
                                 300'000);
        QTest::qWait(100);
        picture("build");
        QVERIFY(user.waitFor(PageId::Result));
        picture("result");
        user.click("showReport");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("verdict"), 120'000);
        pictureOfDialog("report");
        QVERIFY(user.goOn() && !user.card(m_python).isEmpty());
        picture("environment");
        user.chooseInCardMenu(m_python, "test");
        QTRY_VERIFY(user.dialog());
        QTRY_VERIFY_WITH_TIMEOUT(user.find("results"), 300'000);
        pictureOfDialog("test");
        user.click("history");
        QTRY_VERIFY(user.find("job"));
        picture("history");

        const QString record =
            sitePackagesOf(m_python) + "/deepspeed/git_version_info_installed.py";
        const QByteArray before = readFile(record);
        static const QRegularExpression torch(R"(torch_info.*'version': '\K[^']+)");
        writeFile(record, QString(before).replace(torch, "2.1").toUtf8());
        user.click("step1");
        QVERIFY(!user.card(m_python).isEmpty());
        picture("environment-stale");
        writeFile(record, before);
        willPictureQuestion("undo", "agree");
        user.chooseInCardMenu(m_python, "undoLast");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("notice") && !user.find("scanning"), 120'000);
        picture("environment-undone");
    }

    /// A script that names two GPUs stands in for nvidia-smi.
    void project()
    {
        LINUX_ONLY;
        m_box->script("bin/nvidia-smi", "for gpu in 1 2; do echo 'NVIDIA GeForce RTX 4090, 8.9, "
                                        "580.65.06, 24564 MiB'; done");
        setVariable("PATH", m_box->path("bin") + ':' + qEnvironmentVariable("PATH"));
        copyOfExtension("thesis/submodules/twice");
        m_box->write("thesis/requirements.txt", "torch\ndeepspeed\n./submodules/twice\n");
        WizardUser& user = open(m_box->path("thesis"));
        QVERIFY(!user.card(m_python).isEmpty());
        user.waitForChecks();
        picture("project-environment");
        user.clickOnCard(m_python);
        picture("project-packages");
        user.check();
        user.click("pin");
        user.waitForChecks();
        picture("project-check");
        user.click("options");
        pictureOfDialog("project-options");
        user.click("step1");
        user.drop(parentOf(m_box->write("clone/requirements.txt", "torch\n")));
        QVERIFY(!user.card(m_box->path("clone")).isEmpty());
        picture("project-clone");
    }

    void broken()
    {
        WizardUser& user = open();
        for (const char* page : {"settings", "help", "history"}) {
            user.click(page);
            QTest::qWait(500);
            picture(QString("empty-") + page);
        }
        user.click("explainLog");
        user.type("pastedLog", "fatal error: Python.h: No such file or directory");
        QTRY_VERIFY(user.find("findings"));
        pictureOfDialog("explain");
        user.click("back");
        user.click("makeNew");
        pictureOfDialog("new-environment");
        user.click("otherPython");
        user.type("pythonPath", m_box->path("typo"));
        user.click("usePath");
        picture("environment-typo");
        user.click("otherPython");
        user.useEnvironment(m_box->venv("bare"));
        user.type("packageSpec", "no-such-extension");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("findings"), 120'000);
        picture("packages-typo");
        user.type("packageSpec", "torch-");
        picture("packages-search");
        user.check();
        user.click("otherWays");
        picture("check-no-torch");
        user.click("showReport");
        QTRY_VERIFY_WITH_TIMEOUT(user.find("verdict"), 120'000);
        pictureOfDialog("report-broken");
        user.click("step1");
        user.clickOnCard(m_other);
        user.setOption("source", m_box->write("deepspeed.tar.gz", ""));
        picture("check-bad-option");
    }

    void stopped()
    {
        WizardUser& user = open();
        user.useEnvironment(m_python);
        QVERIFY(user.goOn() && user.goOn() && user.waitForLog("setup.py"));
        willPictureQuestion("closing", "reject");
        user.wizard.close();
        user.click("stop");
        QVERIFY(user.waitFor(PageId::Result));
        picture("stopped");
    }

    void corrected()
    {
        if (platform::isWindows())
            QSKIP("The portable compiler builds only DeepSpeed.");
        WizardUser& user = open();
        user.useEnvironment(m_python);
        const QString source = copyOfExtension("twice") + "/twice.cpp";
        writeFile(source, readFile(source) + "\nvoid old(int count) { AT_CHECK(count > 0); }\n");
        user.addPackage(parentOf(source));
        QVERIFY(user.install());
        picture("result-corrected");
    }

    void failed()
    {
        WizardUser& user = open();
        user.useEnvironment(m_python);
        if (platform::isWindows()) {
            user.setOption("source", checkoutWithBrokenLion(*m_box));
            user.chooseOps({"cpu_adam", "cpu_lion"});
        } else {
            const QString source = copyOfExtension("twice") + "/twice.cpp";
            writeFile(source, readFile(source) + "\nint twice_the_count() { return 2 * cuont; }\n");
            user.addPackage(parentOf(source));
        }
        QVERIFY(user.install());
        picture("failure");
        user.click("showLog");
        QTest::qWait(500);
        pictureOfDialog("failure-log");
        user.click("step4");
        QTest::qWait(500);
        picture("failure-build");
        user.click("history");
        QTRY_VERIFY(user.find("job"));
        picture("failure-history");
    }
};

OPWRIGHT_SUITE(ScreenshotsTest)

} // namespace opwright::test

#include "screenshots_test.moc"
