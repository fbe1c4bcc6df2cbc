#include "core/engine/engine.h"
#include "core/store/job_records.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

class HistoryTest : public QObject {
    Q_OBJECT

    /// The newest first.
    static QStringList undoStates()
    {
        return mapped(Engine().history(), [](const JobRecord& job) {
            return job.packages.join(',') + (job.canUndo ? " can be undone" : "") +
                   (job.isUndone ? " is undone" : "");
        });
    }

    static Plan planToInstall(const QString& wheel, const QString& python)
    {
        return Engine::planFor(Engine().assess({.python = python, .packages = {{.wheel = wheel}}}));
    }

private Q_SLOTS:
    void onlyTheLatestInstallCanBeUndoneAndThenSaysSo()
    {
        const Sandbox box;
        const QString python = venvWithStandInTorch(box, "env");
        const Engine engine;
        const JobResult first = engine.run(planToInstall(tinyWheel(box, "1.0"), python));
        QCOMPARE(first.status, Status::Done);
        const JobRecord record = engine.history().value(0);
        QCOMPARE(record.status, Status::Done);
        QCOMPARE(record.python, python);
        QCOMPARE(record.names, QStringList{"tiny"});
        QCOMPARE(record.opsLoaded, 1);
        QCOMPARE(record.logFile, first.logFile);
        QCOMPARE(undoStates(), QStringList{"tiny 1.0 can be undone"});

        engine.run(planToInstall(tinyWheel(box, "2.0"), python));
        QCOMPARE(undoStates(), (QStringList{"tiny 2.0 can be undone", "tiny 1.0"}));
        engine.apply(engine.rollbackFor(python));
        QCOMPARE(undoStates(), (QStringList{"tiny 2.0 is undone", "tiny 1.0"}));
        QFile::remove(first.logFile);
        QCOMPARE(engine.history().last().logFile, QString());
    }

    void aFailureAndAStopAreRecordedAndLeaveTheUndoToTheJobBefore()
    {
        const Sandbox box;
        const QString python = venvWithStandInTorch(box, "env");
        Engine().run(planToInstall(tinyWheel(box, "1.0"), python));
        const QString broken = tinyWheel(box, "2.0", {{"tiny/__init__.py", "raise OSError('no')"}});
        QCOMPARE(Engine().run(planToInstall(broken, python)).status, Status::Failed);
        CancelToken cancel;
        const auto stop = [&](const Phrase& stage) {
            if (stage.is(Say::MovingIntoPlace))
                cancel.cancel();
        };
        Engine()
            .with(cancel, {.stageStarted = stop})
            .run(planToInstall(tinyWheel(box, "3.0"), python));

        const QList<JobRecord> jobs = Engine().history();
        QCOMPARE(mapped(jobs, &JobRecord::status),
                 (QList{Status::Cancelled, Status::Failed, Status::Done}));
        VERIFY_CONTAINS(jobs[1].cause, "OSError");
        QCOMPARE(jobs[2].cause, QString());
        QCOMPARE(undoStates(), (QStringList{"tiny 3.0", "tiny 2.0", "tiny 1.0 can be undone"}));
    }

    void aDamagedRecordIsPassedOverAndTheOldestAreForgotten()
    {
        const Sandbox box;
        const QDateTime start = QDateTime::currentDateTime();
        for (int number = 1; number <= 103; ++number)
            storeJob(here(), {{.started = start.addSecs(number), .seconds = number}});
        QCOMPARE(entriesOf(here().dataPath("history")).size(), 100);
        QCOMPARE(Engine().history().last().seconds, 4);

        const QList<StoredJob> jobs = storedJobs(here());
        writeFile(jobs[0].file, readFile(jobs[0].file).left(40));
        writeFile(jobs[1].file, readFile(jobs[1].file).replace(R"("format": 1)", R"("format": 9)"));
        QCOMPARE(Engine().history().size(), 98);
        QCOMPARE(Engine().history().first().seconds, 101);
    }
};

OPWRIGHT_SUITE(HistoryTest)

} // namespace opwright::test

#include "history_test.moc"
