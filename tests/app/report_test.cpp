#include "app/gui/dialogs/report_dialog.h"
#include "core/base/json_values.h"
#include "core/job/job_context.h"
#include "core/report/markup.h"
#include "core/report/outline.h"
#include "core/report/report_file.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QApplication>
#include <QClipboard>
#include <QJsonDocument>
#include <QTextDocument>

namespace opwright::test {

class ReportTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venv("labuser/env");

    CliRun report(const QStringList& more) const
    {
        return runCli(QStringList{"report", "--python", m_python, "--json"} + more);
    }

    /// With single quotes for double ones.
    static QJsonObject dataOf(QByteArray json)
    {
        return QJsonDocument::fromJson(json.replace('\'', '"')).object();
    }

private Q_SLOTS:
    void initTestCase()
    {
        setVariable("HOME", m_box.path("labuser"));
        setVariable("USER", "labuser");
    }

    void everyFormDescribesAnEnvironmentWithoutTorch()
    {
        const QString before = snapshotOf(m_box.path("labuser"));
        for (const QString form : {"html", "md", "json"}) {
            const CliRun run = report({"--out", m_box.path("r." + form)});
            VERIFY_STATUS(run, 0);
            const QString text = readFile(m_box.path("r." + form));
            VERIFY_CONTAINS(text, " torch==2.");
            VERIFY_CONTAINS(text, "opwright install --python ~/env/bin/python");
            QVERIFY(!text.contains("labuser") && !text.contains("fill in"));
        }
        QCOMPARE(readJson(m_box.path("r.json")).value("format"), 1);
        QCOMPARE(snapshotOf(m_box.path("labuser")), before);
        QCOMPARE(report({"--dry-run", "--no-redact"}).json.value("report")["check"]["python"],
                 m_python);
    }

    void theBundleHasThisEnvironmentsLogsRedacted()
    {
        JobContext(here(), {}, textOf, "/other/python").record("No space left on device");
        JobContext own(here(), {}, textOf, m_python);
        writeFile(own.logFile(),
                  "Opwright\nPython: 3.11 (" + m_python.toUtf8() +
                      ")\nhttps://me:pw@index.test/\n" +
                      "a.cpp:1:10: fatal error: Python.h: No such file or directory\n");
        const CliRun run = report({"--out", m_box.path("r.zip")});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.json["report"]["last_build"][0]["cause"], "python-headers-missing");
        outputOf(m_python, {"-m", "zipfile", "-e", m_box.path("r.zip"), m_box.path("bundle")});
        QCOMPARE(entriesOf(m_box.path("bundle")).size(), 4);
        QCOMPARE(entriesOf(m_box.path("bundle/logs")).size(), 1);
        VERIFY_CONTAINS(readFile(entriesOf(m_box.path("bundle/logs")).value(0)),
                        "(~/env/bin/python)\nhttps://<hidden>@index.test/");
    }

    void itHasWhatABugTemplateAsksFor()
    {
        const QString config = m_box.write("ds.json", "train_batch_size: 48");
        const QString log =
            m_box.write("train.log", "step 1\nModuleNotFoundError: No module named 'mpi4py'\n");
        const CliRun run =
            report({"--config", config, "--log", log, "--out", m_box.path("bug.md")});
        VERIFY_STATUS(run, 0);
        const QString text = readFile(m_box.path("bug.md"));
        VERIFY_CONTAINS(text.left(400), "DeepSpeed is not installed");
        for (const char* part : {"train_batch_size: 48", "step 1\nModuleNotFoundError",
                                 "The launcher", "Processor", "Shared memory", "<details>"})
            VERIFY_CONTAINS(text, part);
        QVERIFY(run.json["report"]["machine"]["memory"].toDouble() > 1e9);
    }

    void usersTextStaysText()
    {
        const QString awkward = "<b>a</b> *b* _c_ [d](e) `f` g|h &amp; %1 %2 ~~i~~ \\";
        const QJsonArray fixes{QJsonObject{{"title", awkward}, {"command", "```\n<i>j</i>"}}};
        const QJsonObject data{
            {"machine", QJsonObject{{"os", awkward}}},
            {"findings", QJsonArray{QJsonObject{
                             {"severity", "error"}, {"summary", awkward}, {"fixes", fixes}}}}};
        QTextDocument html;
        html.setHtml(htmlOf(data).section("<footer>", 0, 0));
        QTextDocument markdown;
        markdown.setMarkdown(markdownOf(data));
        for (const QString& shown : {html.toPlainText(), markdown.toPlainText()}) {
            QVERIFY2(shown.count(awkward) == 3, qUtf8Printable(shown));
            VERIFY_CONTAINS(shown, "```\n<i>j</i>");
        }
        QCOMPARE(QJsonDocument::fromJson(dataInHtml(htmlOf(data).toUtf8())).object(), data);
    }

    void comparingShowsWhatDiffersAndNoFolders()
    {
        const QString other = m_box.venv("other");
        const QStringList compare{"report", "--compare", m_box.path("r.json"),
                                  m_box.path("o.json")};
        runCli({"report", "--python", other, "--out", compare.last()});
        VERIFY_CONTAINS(runCli(compare).output, "do not differ");
        writeFile(sitePackagesOf(other) + "/hjson-3.1.0.dist-info/METADATA",
                  "Name: hjson\nVersion: 3.1.0\n");
        runCli({"report", "--python", other, "--out", compare.last()});
        const QJsonObject difference{
            {"what", "Package hjson"}, {"first", QJsonValue()}, {"second", "3.1.0"}};
        QCOMPARE(runCli(compare + QStringList{"--json"}).json.value("differences"),
                 QJsonArray{difference});
    }

    void everyFormWithDataCanBeCompared()
    {
        for (const QString form : {"html", "zip"}) {
            const CliRun run = report({"--out", m_box.path("c." + form)});
            QCOMPARE(loadReport(m_box.path("c." + form)), run.json["report"].toObject());
        }
        VERIFY_CONTAINS(
            runCli({"report", "--compare", m_box.path("c.html"), m_box.path("c.zip")}).output,
            "do not differ");
        for (const QString form : {"html", "zip"}) {
            const QString file = m_box.path("c." + form);
            writeFile(file, readFile(file).chopped(600));
            QCOMPARE(causeThrownBy([&] { loadReport(file); }), "report-unreadable");
        }
    }

    void theVerdictAndTheOpsComeFirst()
    {
        const QJsonObject data = dataOf(
            "{'check': {'package': 'deepspeed', 'ops': ["
            "{'name': 'gds', 'verdict': 'unsupported'}, {'name': 'utils', 'verdict': 'ready'},"
            "{'name': 'cpu_lion', 'verdict': 'ready', 'installed': true},"
            "{'name': 'cpu_adam', 'verdict': 'ready', 'installed': true}]},"
            "'proof': {'ops': [{'name': 'cpu_adam', 'state': 'failed'}]}}");
        const QList<ReportBlock> blocks = outlineOf(data);
        QCOMPARE(mapped(blocks.first(6), &ReportBlock::text),
                 (QStringList{"DeepSpeed setup report", "1 of 1 ops failed", "Ops", "",
                              "Ops that are not chosen: 1", "Ops that do not apply here: 1"}));
        QCOMPARE(blocks[1].mark, Mark::Error);
        const QList<ReportRow> rows = blocks[3].rows + blocks[4].rows;
        QCOMPARE(mapped(rows, [](const ReportRow& row) { return row.cells.first(2).join(' '); }),
                 (QStringList{"cpu_adam failed", "cpu_lion installed", "utils ready"}));
        QCOMPARE(rows[0].mark, Mark::Error);

        const QJsonObject failed = dataOf("{'check': {}, 'last_build': [{'severity': 'error'}]}");
        QCOMPARE(outlineOf(failed)[1].text, "The checks pass, but the last build failed");

        const QJsonObject bare = dataOf("{'check': {'ops': [{'name': 'cpu_lion', 'verdict': "
                                        "'ready'}]}}");
        const QList<ReportBlock> compared = outlineOfComparison(data, bare, {"a", "b"});
        QCOMPARE(compared[1].mark, Mark::Warning);
        QCOMPARE(compared.last().headings, (QStringList{"", "a", "b"}));
        QCOMPARE(compared.last().rows[2].cells, (QStringList{"cpu_lion", "installed", "ready"}));
    }

    void aReportOnAnotherPackageIsAboutThatAlone()
    {
        const QJsonObject data =
            dataOf("{'check': {'package': 'tiny', 'ops': [{'name': 'tiny', 'verdict': 'ready'}]},"
                   "'environment': {'installed': '1.0+torch2.11.cpu.h5ab101f5'},"
                   "'proof': {'ops': [{'name': 'tiny._C', 'state': 'loaded'}]},"
                   "'machine': {'gpus': [{'name': 'NVIDIA L4', 'capability': '8.9'},"
                   "{'name': 'NVIDIA L4', 'capability': '8.9'}]}}");
        const QString text = markdownOf(data);
        QVERIFY2(text.startsWith("# tiny setup report") && !text.contains("DeepSpeed") &&
                     !text.contains("| ready |"),
                 qUtf8Printable(text));
        VERIFY_CONTAINS(text, "| tiny.\\_C | installed, loaded |");
        VERIFY_CONTAINS(text, "| GPUs | 2 × NVIDIA L4 (architecture 8.9) |");
    }

    void badInputIsRefusedAndLosesNothing()
    {
        const QString kept = m_box.write("notes.txt", "mine");
        const QString newer = m_box.write(
            "n.json", QString("{'format': 2, 'opwright': 1, 'machine': 1}").replace('\'', '"'));
        const QList<std::pair<CliRun, QString>> runs{
            {report({"--out", kept}), "must end in"},
            {report({"--out", kept + "/r.md"}), "cannot be written"},
            {report({}), "needs --out"},
            {report({"--compare", kept, kept}), "--python"},
            {runCli({"report", "--compare", kept, "--json"}), "two reports"},
            {runCli({"report", "--compare", kept, kept, "--json"}), "not a setup report"},
            {runCli({"report", "--compare", newer, newer, "--json"}), "newer Opwright"}};
        for (const auto& [run, words] : runs) {
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.output, words);
        }
        QCOMPARE(readFile(kept), "mine");
    }

    void aFindingIsLabelledInTheReportsLanguage()
    {
        const QJsonObject data = report({"--dry-run"}).json.value("report").toObject();
        useLanguage("zh_CN");
        const auto back = qScopeGuard([] { useLanguage("en"); });
        VERIFY_CONTAINS(markdownOf(data), "**错误**");
        VERIFY_CONTAINS(htmlOf(data), "<b class=\"severity\">错误</b>");
    }

    void theWizardShowsSavesAndComparesIt()
    {
        WizardUser user;
        user.useEnvironment(m_python);
        user.check();
        user.click("showReport");
        TRY_CONTAINS(user.text("reportPreview"), "--python ~/env");
        QVERIFY(user.find("verdict") && !user.text("reportPreview").contains("| "));
        user.click("redact");
        VERIFY_CONTAINS(user.text("reportPreview"), m_python);
        user.click("copyReport");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), m_python);
        auto* dialog = user.find<gui::ReportDialog>({});
        dialog->save(m_box.path("saved.md"));
        QCOMPARE(QString(readFile(m_box.path("saved.md"))), QApplication::clipboard()->text());

        dialog->save(m_box.path("saved.json"));
        const QString other = m_box.write(
            "other.json", readFile(m_box.path("saved.json")).replace("cpu_adam", "cpu_eve"));
        dialog->compareWith(other);
        VERIFY_CONTAINS(user.text("reportPreview"), "cpu_eve");
        dialog->compareWith(m_box.path("saved.md"));
        VERIFY_CONTAINS(user.text("reportStatus"), "is not a setup report");
    }

    void secretsReachNeitherALogNorTheBundle()
    {
        const Sandbox box;
        const QString python = box.venv("env");
        box.write("env/pip.conf", "[global]\nindex-url = https://me:MADEUP1/x@index.test/simple\n");
        QString log;
        {
            const KeptVariables earlierShell;
            setVariable("SOME_TOKEN", "MADEUP2");
            JobContext context(here(), {}, textOf, python);
            context.record("a hook prints MADEUP2, and pip 'MADEUP1'");
            log = context.logFile();
        }
        QVERIFY(!readFile(log).contains("MADEUP2"));
        VERIFY_STATUS(runCli({"report", "--python", python, "--out", box.path("r.zip")}), 0);
        outputOf(python, {"-m", "zipfile", "-e", box.path("r.zip"), box.path("x")});
        VERIFY_CONTAINS(readFile(entriesOf(box.path("x/logs")).value(0)),
                        "a hook prints <hidden>, and pip '<hidden>");
    }
};

OPWRIGHT_SUITE(ReportTest)

} // namespace opwright::test

#include "report_test.moc"
