#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// In the real shells.
class CompletionTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    QString offered(const QString& shell, const QString& line) const
    {
        const QString script = m_box.write("completion.ps1", runCli({"completion", shell}).output);
        if (shell == "fish")
            return outputOf("fish", {"--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                                     script, line});
        if (shell == "powershell")
            return outputOf(
                qEnvironmentVariable("OPWRIGHT_DEV_CACHE") + "/powershell/bin/pwsh",
                {"-NoProfile", "-Command",
                 QString(". '%1'; (TabExpansion2 '%2' %3).CompletionMatches.CompletionText")
                     .arg(script, line)
                     .arg(line.size())});
        return outputOf("bash", QStringList{"-c",
                                            "source $0; COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - "
                                            "1)); _opwright; echo ${COMPREPLY[@]}",
                                            script} +
                                    line.split(' '));
    }

private Q_SLOTS:
    void completes_data()
    {
        QTest::addColumn<QString>("shell");
        for (const char* shell : {"bash", "fish", "powershell"})
            QTest::newRow(shell) << shell;
    }

    void completes()
    {
        QFETCH(QString, shell);
        setVariable("HOME", m_box.path());
        QCOMPARE(offered(shell, "opwright roll").simplified(), "rollback");
        QCOMPARE(offered(shell, "opwright install --yes --new").simplified(), "--new-env");
        QCOMPARE(offered(shell, "opwright check --ops cpu_li").simplified(), "cpu_lion");
        QCOMPARE(offered(shell, "opwright ide install ").simplified(), "pycharm vscode");
    }

    void anUnknownShellIsRefused() { VERIFY_STATUS(runCli({"completion", "ksh"}), 2); }
};

OPWRIGHT_SUITE(CompletionTest)

} // namespace opwright::test

#include "completion_test.moc"
