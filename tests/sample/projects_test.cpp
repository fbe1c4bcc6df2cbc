#include "core/base/lists.h"
#include "tests/support/project_scene.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QStorageInfo>

namespace opwright::test {

/// With real uv, Poetry, pixi and pip.
class ProjectsTest : public QObject {
    Q_OBJECT

    const QStringList m_install{"install", "--accelerator", "cpu", "--ops", "cpu_lion", "--yes"};

private Q_SLOTS:
    void theToolKeepsTheOpsUntilTheyAreRolledBack_data()
    {
        QTest::addColumn<QString>("tool");
        for (const char* tool : {"uv", "poetry", "pixi", "pip"})
            QTest::newRow(tool) << tool;
    }

    void theToolKeepsTheOpsUntilTheyAreRolledBack()
    {
        QFETCH(QString, tool);
        THOROUGH_ONLY_IF(tool == "poetry" || tool == "pixi");
        const ProjectScene scene(tool);
        const QStringList before = scene.files();
        const CliRun run =
            scene.run(m_install + (tool == "pip" ? QStringList{"--pin"} : QStringList()));
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_lion"), "ran");
        const QString built =
            run.json["pinned_wheel"].toString().section('/', -1).section('-', 1, 1);
        VERIFY_CONTAINS(built, "0.20.4+torch");
        VERIFY_CONTAINS(run.json["next_steps"][0]["command"].toString(),
                        tool == "pip" ? "/.venv/bin/deepspeed' train.py"
                                      : tool + " run deepspeed train.py");

        scene.sync(scene.project);
        QCOMPARE(scene.versionRunIn(scene.project), built);
        QCOMPARE(scene.run({"verify"}).ops().value("cpu_lion"), "ran");
        if (tool == "uv" || tool == "pip") {
            const QString frozen = outputOf(providedPython("new-pip"),
                                            {"-m", "pip", "--python", scene.python, "freeze"});
            QVERIFY2(!frozen.contains(scene.sample.box.path("opwright")), qUtf8Printable(frozen));
        }

        {
            const KeptVariables kept;
            const QString clone = scene.cloneForColleague();
            const QString python = scene.sync(clone);
            QCOMPARE(scene.versionRunIn(clone), built);
            const CliRun theirs =
                runCli({"check", "--python", python, "--project", clone, "--json"});
            QCOMPARE(filtered(theirs.json["ops"].toArray().toVariantList(),
                              [](const QVariant& op) { return op.toMap()["selected"].toBool(); })
                         .size(),
                     1);
            QVERIFY(theirs.causes().contains("project-choices"));
        }

        VERIFY_STATUS(scene.run({"rollback", "--yes"}), 0);
        QCOMPARE(scene.files(), before);
        QCOMPARE(scene.versionRunIn(scene.project), "without ops");
    }

    void aVenvOnAnotherDiskThatIsMadeAnewStillRollsBack()
    {
        const ProjectScene scene("uv");
        const QTemporaryDir disk("/dev/shm/opwright-XXXXXX");
        QVERIFY(QStorageInfo(disk.path()) != QStorageInfo(scene.project));
        if (!platform::allowsPrograms(disk.path()))
            QSKIP("/dev/shm is mounted noexec.");
        setVariable("UV_PROJECT_ENVIRONMENT", disk.filePath("env"));
        const QStringList before = scene.files();
        const QString python = scene.sync(scene.project);
        VERIFY_STATUS(scene.run(m_install + QStringList{"--python", python}), 0);
        QDir(disk.filePath("env")).removeRecursively();
        VERIFY_CONTAINS(scene.versionRunIn(scene.project), "+torch");
        VERIFY_STATUS(scene.run({"rollback", "--yes"}), 0);
        QCOMPARE(scene.files(), before);
        QCOMPARE(scene.versionRunIn(scene.project), "without ops");
    }

    void withoutAPinTheLossIsForetoldNoticedAndMended()
    {
        const ProjectScene scene("uv");
        const QStringList before = scene.files();
        const CliRun run = scene.run(m_install + QStringList{"--no-pin"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.errors, "uv will replace or remove these ops");
        QCOMPARE(scene.files(), before);
        QCOMPARE(scene.versionRunIn(scene.project), "without ops");
        QVERIFY(scene.run({"verify"}).causes().contains("build-replaced"));

        const CliRun rebuilt = scene.run({"rebuild", "--pin", "--yes"});
        VERIFY_STATUS(rebuilt, 0);
        QCOMPARE(rebuilt.ops().keys(), QStringList{"cpu_lion"});
        VERIFY_CONTAINS(scene.versionRunIn(scene.project), "+torch");

        const QString manifest = scene.project + "/pyproject.toml";
        writeFile(manifest, readFile(manifest) + "# Mine.\n");
        VERIFY_STATUS(scene.run({"rollback", "--yes"}), 0);
        QVERIFY(readFile(manifest).endsWith("# Mine.\n"));
        QCOMPARE(scene.versionRunIn(scene.project), "without ops");
    }

    void aBrokenFileOrAFailingLockLeavesTheProjectAlone()
    {
        const ProjectScene scene("uv");
        for (const QString name : {"/uv.lock", "/pyproject.toml"}) {
            const QByteArray content = readFile(scene.project + name);
            writeFile(scene.project + name, content + "[oops");
            const QStringList before = scene.files();
            const CliRun run = scene.run(m_install);
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.errors, name + " cannot be read at line");
            QCOMPARE(scene.files(), before);
            writeFile(scene.project + name, content);
        }
        const QString manifest = scene.project + "/pyproject.toml";
        writeFile(manifest,
                  readFile(manifest).replace("dependencies = [", "dependencies = ['absent',"));
        const QStringList before = scene.files();
        const CliRun run = scene.run(m_install);
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.ops().value("cpu_lion"), "ran");
        VERIFY_CONTAINS(run.output, "'uv lock' failed");
        QCOMPARE(scene.files(), before);
    }
};

OPWRIGHT_SUITE(ProjectsTest)

} // namespace opwright::test

#include "projects_test.moc"
