#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QDir>

namespace opwright::test {

class CliTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venv("env");

private Q_SLOTS:
    void badInputGetsOneSentenceAndChangesNothing_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QStringList& arguments, const char* cause) {
            QTest::newRow(name) << arguments << cause;
        };
        const auto install = [&](const QStringList& more) {
            return QStringList{"install", "--yes", "--python", m_python} + more;
        };
        row("no such command", {"instal"}, "bad-option");
        row("both ways", install({"--pin", "--no-pin"}), "bad-option");
        row("no --out", {"build", "--python", m_python}, "bad-option");
        row("empty value", {"install", "--python", ""}, "bad-option");
        row("another command's option", {"scan", "--yes"}, "bad-option");
        row("no such interpreter", {"install", "--python", m_box.path("absent")},
            "python-not-found");
        row("not an environment", {"check", "--python", m_box.path()}, "python-not-found");
        row("not a Python", {"install", "--python", "/bin/true"}, "not-a-python");
        row("a text file", {"verify", "--python", m_box.write("notes.txt", "hello")},
            "not-a-python");
        // Answers as Python 2.7 does, which Debian no longer has.
        row("Python 2", {"install", "--python", m_box.script("python2", "echo @@2.7 $0")},
            "python-too-old");
        row("unknown op", install({"--ops", "cpu_adam,fused-adan"}), "unknown-op");
        row("architecture", install({"--arch", "8.0;radeon"}), "bad-option");
        row("jobs", install({"--jobs", "0"}), "bad-option");
        row("engine", install({"--engine", "turbo"}), "bad-option");
        row("release", install({"--deepspeed", "newest"}), "bad-option");
        row("corrupt archive", install({"--source", m_box.write("ds.tar.gz", "<html>")}),
            "source-unreadable");
        row("no wheel", install({"--wheel", m_box.write("a.whl", "<html>")}), "wheel-unreadable");
        row("a wheel and choices", install({"--wheel", "a.whl", "--ops", "all"}), "bad-option");
        row("no toolkit there", install({"--cuda", m_box.path()}), "nvcc-missing-in-cuda-home");
        row("no compiler", install({"--compiler", "/bin/true"}), "wrong-host-compiler");
        row("no launcher", install({"--launcher", "absent"}), "launcher-not-found");
        row("folder in use", {"install", "--yes", "--new-env", m_box.path("env")},
            "folder-not-empty");
    }

    void badInputGetsOneSentenceAndChangesNothing()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const QString before = snapshotOf(m_box.path("env"));
        const CliRun run = runCli(arguments << "--json");
        VERIFY_STATUS(run, 2);
        QCOMPARE(run.json["schema"], 1);
        QCOMPARE(run.causes(), QStringList{cause});
        QCOMPARE(run.errors.section('\n', 0, 0),
                 "error: " + run.json["findings"][0]["summary"].toString());
        QCOMPARE(snapshotOf(m_box.path("env")), before);
    }

    void withNoTargetTheActivatedEnvironmentComesBeforeTheProject()
    {
        const Sandbox box;
        box.hideUserTools();
        makeFolder(box.path("p/src"));
        const auto check = [&] {
            return runCli({"check", "--json"}, {"env", "--chdir", box.path("p/src")});
        };
        VERIFY_STATUS(check(), 2);
        const QString own = box.venv("p/.venv");
        QCOMPARE(check().json.value("python"), own);
        setVariable("CONDA_PREFIX", m_box.path("env"));
        setVariable("CONDA_DEFAULT_ENV", "base");
        QCOMPARE(check().json.value("python"), own);
        setVariable("VIRTUAL_ENV", m_box.path("env"));
        QCOMPARE(check().json.value("python"), m_python);
        setVariable("VIRTUAL_ENV", box.path("deleted"));
        QCOMPARE(check().causes(), QStringList{"python-not-found"});
    }

    void scanHasTheContractsFields()
    {
        const CliRun run = runCli({"scan", "--project", m_box.path(), "--json"});
        VERIFY_STATUS(run, 0);
        const QJsonObject first = run.json["interpreters"][0].toObject();
        QCOMPARE(first.keys(),
                 (QStringList{"deepspeed", "extensions", "kind", "path", "problem", "stale_ops",
                              "torch", "unfinished_install", "version"}));
        QCOMPARE(first["path"], m_python);
        QVERIFY(first["torch"].isNull() && first["problem"].isNull());
        QCOMPARE(run.json["compilers"][0].toObject().keys(),
                 (QStringList{"family", "path", "version"}));
        QVERIFY(run.json["cuda_toolkits"].isArray() && run.json["gpus"].isArray());
    }

    void withoutTorchNothingIsReady()
    {
        const CliRun check = runCli({"check", "--project", m_box.path(), "--json"});
        VERIFY_STATUS(check, 1);
        QCOMPARE(check.json["python"], m_python);
        QCOMPARE(check.causes().value(0), "torch-not-installed");
        QCOMPARE(check.ops("verdict").value("cpu_adam"), "fixable");
        QCOMPARE(check.ops("verdict").keys("ready"), QStringList());
        for (const char* command : {"install", "verify"}) {
            const CliRun run = runCli({command, "--python", m_python, "--json"});
            VERIFY_STATUS(run, 1);
            QCOMPARE(run.causes().value(0), "torch-not-installed");
        }
    }

    void aNewEnvironmentIsShownAndNotMadeWithoutConsent()
    {
        const QStringList install{"install",       "--new-env", m_box.path("new"),
                                  "--accelerator", "cpu",       "--json"};
        const CliRun shown = runCli(install + QStringList{"--dry-run"});
        VERIFY_STATUS(shown, 0);
        VERIFY_CONTAINS(shown.json["changes"][1].toString(), "Install torch 2.");
        const CliRun unasked = runCli(install);
        VERIFY_STATUS(unasked, 1);
        QCOMPARE(unasked.causes(), QStringList{"consent-missing"});
        QVERIFY(!QFile::exists(m_box.path("new")));
    }

    void aHalfMadeEnvironmentIsOfferedForStartingAgain()
    {
        m_box.write("half/.opwright-unfinished", "");
        const CliRun shown = runCli({"install", "--new-env", m_box.path("half"), "--accelerator",
                                     "cpu", "--dry-run", "--json"});
        VERIFY_STATUS(shown, 0);
        VERIFY_CONTAINS(shown.json["changes"][0].toString(), "Delete the half-made environment");
    }

    void anEditableOrCondaOwnedDeepSpeedIsPointedOut()
    {
        const QString python = m_box.venv("owned");
        const auto causes = [&] {
            return runCli({"install", "--python", python, "--dry-run", "--json"}).causes();
        };
        m_box.write("checkout/deepspeed/__init__.py", "");
        writeFile(sitePackagesOf(python) + "/__editable__.installed.pth",
                  m_box.path("checkout").toUtf8());
        QVERIFY(causes().contains("deepspeed-editable"));
        writeFile(sitePackagesOf(python) + "/deepspeed/__init__.py", "");
        m_box.write("owned/conda-meta/deepspeed-0.16.4-cpu_0.json", "{}");
        QVERIFY(causes().contains("deepspeed-from-conda"));
        QDir(m_box.path("owned")).removeRecursively();
    }

    void anInterruptEndsWith130()
    {
        const QString interrupting = m_box.script("slow-python", "kill -INT $PPID; exec sleep 600");
        const CliRun run = runCli({"install", "--python", interrupting, "--json"});
        VERIFY_STATUS(run, 130);
        QCOMPARE(run.causes(), QStringList{"cancelled"});
    }
};

OPWRIGHT_SUITE(CliTest)

} // namespace opwright::test

#include "cli_test.moc"
