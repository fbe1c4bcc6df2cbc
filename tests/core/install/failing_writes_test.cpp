#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QRandomGenerator>
#include <QtEndian>

#include <numeric>

namespace opwright::test {

/// Has each write of a job fail in turn, of Opwright and of the tools that it starts: once, and
/// from then on. CI takes a seeded share of them.
class FailingWritesTest : public QObject {
    Q_OBJECT

    using Files = QMap<QString, QString>;

    std::optional<Sandbox> m_box;
    QString m_python;

    QString scene(const QString& name = {}) const { return m_box->path("scene/" + name); }

    /// Each file's hash, without Opwright's own records and what names the moment of the install.
    Files filesOf(const QString& folder) const
    {
        static const QRegularExpression own(
            R"(/(\.opwright|__pycache__)/|\.dist-info/(RECORD|uv_)|/\.lock$)");
        Files files;
        for (const QFileInfo& file : entriesBelow(scene(folder))) {
            if (file.isFile() && !file.filePath().contains(own))
                files[file.filePath()] = sha256OfFile(file.filePath());
        }
        return files;
    }

    /// Returns how many writes there were too.
    std::pair<CliRun, int> runFailing(const QStringList& words, int failing, bool lasts) const
    {
        removeEntry(scene());
        outputOf("cp", {"-a", m_box->path("template"), scene()});
        const QString count = m_box->path("count");
        writeScratchFile(count, QByteArray(sizeof(int), '\0'));
        const CliRun run = runCli(words + QStringList{"--yes", "--json"},
                                  {"env", QString("LD_PRELOAD=") + OPWRIGHT_FAILING_WRITES,
                                   "FAILING_FOLDER=" + scene(), "FAILING_COUNT=" + count,
                                   "FAILING_WRITE=" + QString::number(failing),
                                   QString("FAILING_LASTS=") + (lasts ? "yes" : "")});
        return {run, qFromUnaligned<int>(readFile(count).constData())};
    }

    static QList<int> pointsAmong(int count)
    {
        QList<int> points(count);
        std::iota(points.begin(), points.end(), 1);
        std::shuffle(points.begin(), points.end(), QRandomGenerator(28));
        return qEnvironmentVariableIsSet("OPWRIGHT_TEST_BRIEFLY") ? points.mid(0, 12) : points;
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        hideGpus();
        setVariable("OPWRIGHT_HOME", scene("home"));
        setVariable("XDG_CONFIG_HOME", scene("project/settings"));
        setVariable("UV_CACHE_DIR", m_box->path("uv"));
        setVariable("UV_PROJECT_ENVIRONMENT", scene("env"));
        m_python = venvWithStandInTorch(*m_box, "scene/env");
    }

    void cleanup() { m_box.reset(); }

    void eachFileIsTheOldOrTheNewAndTheStatusIsTrue_data()
    {
        QTest::addColumn<QString>("job");
        QTest::addColumn<bool>("lasts");
        for (const char* job : {"uv", "pip", "vscode", "pycharm"}) {
            QTest::addRow("%s, once", job) << job << false;
            QTest::addRow("%s, from then on", job) << job << true;
        }
    }

    void eachFileIsTheOldOrTheNewAndTheStatusIsTrue()
    {
        QFETCH(QString, job);
        QFETCH(bool, lasts);
        const QString project = scene("project");
        QStringList words{"ide", "install", job};
        m_box->write("scene/project/.vscode/tasks.json", R"({"tasks": [{"label": "train"}]})");
        m_box->write("scene/project/settings/JetBrains/PyCharm2026.1/options/other.xml", "<a/>");
        if (job == "uv" || job == "pip") {
            m_box->write("scene/project/requirements.txt", "six\n");
            m_box->write("scene/project/pyproject.toml",
                         "[project]\nname = 'thesis'\nversion = '1'\nrequires-python = '>=3.8'\n");
            if (job == "uv")
                outputOf("uv", {"lock", "--project", project, "--python", m_python});
            words = QStringList{"install", "--python", m_python, "--project",
                                project,   "--pin",    "--wheel"};
            const QString old = tinyWheel(*m_box, "1.0+a.h00000001", {{"tiny/gone/old.py", "old"}});
            VERIFY_STATUS(runCli(words + QStringList{old, "--yes"}), 0);
            words << tinyWheel(*m_box, "2.0+b.h00000002", {{"tiny/added/new.py", "new"}});
        } else if (job == "vscode") {
            words << "--project" << project;
        }
        outputOf("cp", {"-a", scene(), m_box->path("template")});
        const Files oldProject = filesOf("project");
        const Files oldEnvironment = filesOf("env");
        const auto [whole, writes] = runFailing(words, std::numeric_limits<int>::max(), false);
        VERIFY_STATUS(whole, 0);
        const Files newProject = filesOf("project");
        const Files newEnvironment = filesOf("env");
        QVERIFY(newProject != oldProject && writes > 0);
        qInfo() << writes << "writes";

        for (const int point : pointsAmong(writes)) {
            const CliRun run = runFailing(words, point, lasts).first;
            const QByteArray what = QString("write %1: status %2, %3")
                                        .arg(point)
                                        .arg(run.status)
                                        .arg(run.causes().join(' '))
                                        .toUtf8();
            QVERIFY2(run.status == 0 || run.status == 1, what);
            QVERIFY2(filesOf("project") == (run.status == 0 ? newProject : oldProject), what);
            // Putting folders back can need room too, and the answer then says what is left to do.
            if (run.causes().contains("install-interrupted"))
                VERIFY_STATUS(runCli({"rollback", "--python", m_python, "--yes"}), 0);
            // The proven modules stay where only the pin has failed.
            const bool isInstalled = run.status == 0 || run.causes().contains("project-not-pinned");
            QVERIFY2(filesOf("env") == (isInstalled ? newEnvironment : oldEnvironment), what);
            if (run.status == 0 && words.first() == "install") {
                VERIFY_STATUS(runCli({"rollback", "--python", m_python, "--yes"}), 0);
                QVERIFY2(filesOf("project") == oldProject && filesOf("env") == oldEnvironment,
                         what);
            }
        }
    }
};

OPWRIGHT_SUITE(FailingWritesTest)

} // namespace opwright::test

#include "failing_writes_test.moc"
