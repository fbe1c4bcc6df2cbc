#include "core/base/files.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// What a person reads in a terminal.
class TerminalTest : public QObject {
    Q_OBJECT

    static constexpr auto typist = OPWRIGHT_SOURCE_DIR "/tests/python/typist.py";

    Sandbox m_box;
    QString m_broken = m_box.venv("broken");

    /// Commas separate the answers.
    static CliRun typed(const QStringList& arguments, const QString& answers, int columns = 0)
    {
        return runCli(arguments,
                      {Sandbox::systemPython(), typist, QString::number(columns), answers});
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_box.hideUserTools();
        hideGpus();
        qunsetenv("COLUMNS");
        const QString packages = sitePackagesOf(m_broken);
        writeFile(packages + "/torch/__init__.py", "raise ImportError('libcudnn.so.9 is missing')");
        writeFile(packages + "/torch/version.py", "__version__ = '2.11.0+cu130'\ncuda = '13.0'\n");
        writeFile(packages + "/torch-2.11.0.dist-info/METADATA", "Name: torch\nVersion: 2.11.0\n");
    }

    void checkLeadsWithWhatIsInTheWayAndFoldsTheOtherOps()
    {
        const QString text = runCli({"check", "--python", m_broken}).output;
        const QStringList lines = text.split('\n', Qt::SkipEmptyParts);
        VERIFY_CONTAINS(lines.value(0), "cannot be built in broken yet. One thing is in the way.");
        VERIFY_CONTAINS(lines.value(1), "error: torch is installed but does not import");
        VERIFY_CONTAINS(text, QRegularExpression("✗ torch +Does not import"));
        VERIFY_CONTAINS(text, QRegularExpression("cpu_adam +needs a fix +Needs a working torch"));
        QVERIFY2(!text.contains("fused_lamb") && text.contains("--all-ops"), qUtf8Printable(text));

        const QString all = runCli({"check", "--python", m_broken, "--all-ops"}).output;
        const QStringList ops = runCli({"check", "--python", m_broken, "--json"}).ops().keys();
        QVERIFY(ops.contains("fused_lamb"));
        for (const QString& op : ops)
            VERIFY_CONTAINS(all, ' ' + op + ' ');
    }

    void linesWrapAtWordsAndCommandsStayWhole()
    {
        const QStringList check{"check", "--python", m_broken};
        const QString piped = runCli(check).output.section("Disk", 0, 0);
        const QString shown = typed(check, {}, 50).output.section("Disk", 0, 0);
        QCOMPARE(shown.simplified(), piped.simplified());
        VERIFY_CONTAINS(shown, "\n        " + m_broken + " -c \"import torch\"\n");
        for (const QString& line : shown.split('\n'))
            QVERIFY2(line.size() <= 50 || line.startsWith("        ") ||
                         !line.trimmed().contains(' '),
                     qUtf8Printable(shown));

        // Chinese has no spaces, and each of its letters takes two columns.
        const KeptVariables kept;
        setVariable("OPWRIGHT_LANGUAGE", "zh_CN");
        const QString help = typed({"scan", "--help"}, {}, 40).output;
        for (const QString& line : help.split('\n'))
            QVERIFY2(line.size() + line.count(QRegularExpression(R"(\p{Han})")) <= 40,
                     qUtf8Printable(help));
    }

    void sayingNoIsNoError()
    {
        const CliRun run =
            typed({"install", "--new-env", m_box.path("new"), "--accelerator", "cpu"}, "n");
        QCOMPARE(run.output.section("[y/N] ", 1), "n\nNothing was changed.\n");
        // What follows && in a shell must not run.
        QCOMPARE(run.status, 1);
        QVERIFY(!pathExists(m_box.path("new")));
    }

    void theGuidesDefaultIsNoBrokenTorch()
    {
        const KeptVariables kept;
        setVariable("VIRTUAL_ENV", m_box.path("broken"));
        const QString alone = runCli({"guide"}).errors;
        VERIFY_CONTAINS(alone, "1. broken · activated · Repair");
        VERIFY_CONTAINS(alone, " not import");
        QVERIFY2(!alone.contains("a new environment [1]"), qUtf8Printable(alone));
    }

    void aProjectsPythonIsTriedOnlyIfTheUserHasStartedIt()
    {
        const KeptVariables kept;
        const QString mark = m_box.path("started");
        const QString packages = sitePackagesOf(m_box.venv("project/.venv"));
        copyTree(sitePackagesOf(m_broken), packages);
        writeFile(packages + "/torch/__init__.py", "open('" + mark.toUtf8() + "', 'w'); 1 / 0");
        const auto guide = [&] {
            return runCli({"guide"}, {"env", "--chdir", m_box.path("project")}).errors;
        };
        VERIFY_CONTAINS(guide(), "1. project · this project · Set up");
        QVERIFY(!pathExists(mark));
        setVariable("VIRTUAL_ENV", m_box.path("project/.venv"));
        VERIFY_CONTAINS(guide(), "1. project · this project · Repair");
        QVERIFY(pathExists(mark));
    }

    void theGuideAsksAgainIfAProjectsTorchTurnsOutBroken()
    {
        copyTree(sitePackagesOf(m_broken), sitePackagesOf(m_box.venv("paper/.venv")));
        const QString shown = runCli({"guide"}, {"env", "--chdir", m_box.path("paper"),
                                                 Sandbox::systemPython(), typist, "0", ",1"})
                                  .output;
        const QString notice = "The torch of paper does not import.";
        VERIFY_CONTAINS(shown.section(notice, 0, 0), "a new environment [1]");
        const QString after = shown.section(notice, 1);
        QVERIFY2(after.contains("a new environment [") && !after.contains("environment [1]") &&
                     after.contains("[2/5]"),
                 qUtf8Printable(shown));
    }

    void scanSortsByVersionAndKeepsTheDriversZero()
    {
        const KeptVariables kept;
        qunsetenv("CUDA_VISIBLE_DEVICES");
        for (const QString minor : {"10", "8"})
            m_box.script("bin/python3." + minor, "echo @@3." + minor + ".1 $0");
        m_box.script("bin/nvidia-smi", "echo 'NVIDIA GeForce RTX 4090, 8.9, 580.65.06'");
        setVariable("PATH", m_box.path("bin") + ':' + qEnvironmentVariable("PATH"));
        const QString text = runCli({"scan"}).output;
        VERIFY_CONTAINS(text.section("bin/python3.8", 1), "bin/python3.10");
        VERIFY_CONTAINS(text, "driver 580.65.06");
    }
};

OPWRIGHT_SUITE(TerminalTest)

} // namespace opwright::test

#include "terminal_test.moc"
