#include "core/base/json_values.h"
#include "core/store/journal.h"
#include "core/store/stored_file.h"
#include "tests/support/install_scene.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// What rollback refuses, and what it can undo besides an install.
class RollbackTest : public QObject {
    Q_OBJECT

    std::optional<InstallScene> m_scene;

    QString savedCopyOf(const QString& path) const
    {
        const QString folder = Journal::folder(m_scene->packages, Journal::Last);
        const QList<Swap> swaps = Journal::read(folder).value_or(Journal()).swaps;
        return folder +
               QString("/%1/old/%2").arg(swaps.size() - 1).arg(swaps.last().outgoing.indexOf(path));
    }

    void verifyRefused(const QString& cause, const QString& reason) const
    {
        const QStringList before = m_scene->listing();
        const CliRun run = m_scene->rollback();
        QCOMPARE(run.causes(), QStringList{cause});
        VERIFY_CONTAINS(run.errors, reason);
        QCOMPARE(m_scene->listing(), before);
    }

    /// What a kill during the proof leaves.
    void installAndDie(const QList<Requirement>& requirements) const
    {
        m_scene->install(requirements, [&] {
            outputOf("cp", {"-a", m_scene->box.path("env"), m_scene->box.path("copy")});
        });
        removeEntry(m_scene->box.path("env"));
        QVERIFY(!renameEntry(m_scene->box.path("copy"), m_scene->box.path("env")));
    }

private Q_SLOTS:
    void init() { m_scene.emplace().put("deepspeed", "0.1", "core<2"); }
    void cleanup() { m_scene.reset(); }

    void savedFilesThatAreAlteredOrGoneAreRefused()
    {
        m_scene->install();
        const QString saved = savedCopyOf("deepspeed/part.py");
        writeFile(saved, "0.9");
        verifyRefused("rollback-refused", "deepspeed/part.py");
        QFile::remove(saved);
        verifyRefused("rollback-refused", "deepspeed/part.py");
        writeFile(saved, "0.1");
        VERIFY_STATUS(m_scene->rollback(), 0);
    }

    void aJournalWithoutChecksumsIsUndoneUnlessAFileIsGone()
    {
        m_scene->install();
        const QString file = Journal::file(m_scene->packages, Journal::Last);
        QJsonObject json = readJson(file);
        QJsonObject swap = json["swaps"].toArray().first().toObject();
        swap.remove("checksums");
        json["swaps"] = QJsonArray{swap};
        json.remove("bystanders");
        json.remove("is_fix");
        writeStored(file, 1, json);
        const QString saved = savedCopyOf("deepspeed/part.py");
        QFile::rename(saved, saved + "-away");
        verifyRefused("rollback-refused", "missing");
        QFile::rename(saved + "-away", saved);
        VERIFY_STATUS(m_scene->rollback(), 0);
        QCOMPARE(m_scene->versionOf("deepspeed"), "0.1");
    }

    void damagedBytecodeIsDroppedAndNotPutBack()
    {
        const QString bytecode = "deepspeed/__pycache__/part.cpython-311.pyc";
        writeFile(m_scene->packages + '/' + bytecode, "whole");
        m_scene->install();
        writeFile(savedCopyOf(bytecode), "cut");
        VERIFY_STATUS(m_scene->rollback(), 0);
        QVERIFY(!QFile::exists(m_scene->packages + '/' + bytecode));
    }

    void anEditableInstallSinceIsNotCoveredUp()
    {
        m_scene->install();
        outputOf("uv", {"pip", "uninstall", "--python", m_scene->python, "deepspeed"});
        writeFile(m_scene->packages + "/deepspeed.egg-link", "/checkout\n.");
        verifyRefused("nothing-to-roll-back", "Another installer");
    }

    void aReleaseThatWouldNoLongerWorkIsNotPutBack()
    {
        m_scene->put("core", "1");
        m_scene->install();
        m_scene->put("core", "2");
        verifyRefused("rollback-refused", "needs core<2");
        m_scene->put("core", "1.5");
        VERIFY_STATUS(m_scene->rollback(), 0);
    }

    void opsForTheTorchBeforeAreNotPutBack()
    {
        m_scene->put("torch", "2.5.0");
        writeFile(
            m_scene->packages + "/deepspeed/" + deepSpeed().recipe.record->file,
            "version='0.1'\ninstalled_ops={'cpu_adam': "
            "1}\naccelerator_name='cpu'\ntorch_info={'version': '2.5', 'cuda_version': '0.0'}\n");
        const QString list = m_scene->packages + "/deepspeed-0.1.dist-info/RECORD";
        writeFile(list, readFile(list) + "deepspeed/" + deepSpeed().recipe.record->file.toUtf8() +
                            ",,\n");
        m_scene->install();
        m_scene->put("torch", "2.6.0");
        verifyRefused("rollback-refused", "needs torch 2.5");
    }

    void aTorchThatEndsTheProcessHindersNeitherRollbackNorCheck()
    {
        writeFile(m_scene->packages + "/torch/__init__.py", "import os; os._exit(132)");
        m_scene->install();
        VERIFY_STATUS(m_scene->rollback(), 0);
        QVERIFY(runCli({"check", "--python", m_scene->python, "--json"})
                    .causes()
                    .contains("torch-import-failed"));
    }

    void afterAKillTheRequirementsStayIfOthersHaveBuiltOnThem()
    {
        m_scene->publish("needed", "1");
        installAndDie({{"needed"}});
        m_scene->put("later", "1", "needed");
        VERIFY_STATUS(m_scene->rollback(), 0);
        QCOMPARE(m_scene->versionOf("deepspeed") + ' ' + m_scene->versionOf("needed"), "0.1 1");
    }

    void fixesAndTheInstallBetweenThemAreUndoneOneByOne()
    {
        m_scene->put("tool", "1");
        m_scene->publish("tool", "2");
        m_scene->publish("other", "1");
        QList<QStringList> states{m_scene->listing()};
        m_scene->fix({"tool>=2"});
        states << m_scene->listing();
        m_scene->install();
        states << m_scene->listing();
        m_scene->fix({"other"});
        QCOMPARE(m_scene->versionOf("tool") + m_scene->versionOf("other"), "21");
        while (!states.isEmpty()) {
            VERIFY_STATUS(m_scene->rollback(), 0);
            QCOMPARE(m_scene->listing(), states.takeLast());
        }
        QVERIFY(!QFile::exists(Journal::home(m_scene->packages)));
    }

    void aFixThatALaterPackageNeedsStays()
    {
        m_scene->publish("tool", "1");
        m_scene->fix({"tool"});
        m_scene->put("later", "1", "tool");
        verifyRefused("rollback-refused", "later was installed since");
    }

    void anotherHostsLockCountsBeforeThereIsAJournal()
    {
        // Of its locks, NFS shows only this one.
        const QString lock = Journal::home(m_scene->packages) + "/lock";
        writeFile(lock, {});
        {
            ChildProcess other({"flock", {lock, "sh", "-c", "echo held; cat"}},
                               CancelToken::never());
            other.nextLine();
            QCOMPARE(causeThrownBy([&] { m_scene->install(); }), "environment-busy");
        }
        m_scene->install({}, [&] {
            QVERIFY(!runProgram({"flock", {"--nonblock", lock, "true"}}, CancelToken::never())
                         .succeeded());
        });
        QVERIFY(!QFile::exists(lock));
    }

    void aJournalInAnImagesLowerLayerIsUndone()
    {
        m_scene->install();
        const QString script = m_scene->box.script(
            "layer",
            "set -e; cd " + m_scene->box.path() +
                "\nmkdir up work; mv env low; mkdir env\n"
                "mount -t overlay overlay -o lowerdir=low,upperdir=up,workdir=work,userxattr env\n"
                "\"$@\"; cp " +
                m_scene->packages + "/deepspeed/part.py seen");
        VERIFY_STATUS(runCli({"rollback", "--python", m_scene->python, "--yes"},
                             {"unshare", "--map-root-user", "--mount", script}),
                      0);
        QCOMPARE(readFile(m_scene->box.path("seen")), "0.1");
    }
};

OPWRIGHT_SUITE(RollbackTest)

} // namespace opwright::test

#include "rollback_test.moc"
