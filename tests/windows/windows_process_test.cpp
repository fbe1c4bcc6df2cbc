#include "core/base/parallel.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/windows/visual_studio_stand_in.h"

#include <QDir>

namespace opwright::test {

class WindowsProcessTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    /// A program's own file is in use for as long as any copy of it runs.
    static bool isRunning(const QString& program)
    {
        return !platform::filesInUse({program}).isEmpty();
    }

private Q_SLOTS:
    void cancelStopsAGrandchild()
    {
        const QString nested = standIn(m_box.path("cancel/nested.exe"));
        CancelToken cancel;
        const auto cancelOnceStarted = [&](const QString&) {
            QVERIFY(isRunning(nested));
            cancel.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, runProgram({nested}, cancel, cancelOnceStarted));
        QTRY_VERIFY(!isRunning(nested));
    }

    void runFindsAPythonThatIsNoVenv()
    {
        const CliRun run =
            runCli({"run", "--python", Sandbox::systemPython(), "--", "python", "-c",
                    "import sys; print(sys.argv[1:]); sys.exit(7)", "a b", "", "\"q\""});
        VERIFY_STATUS(run, 7);
        VERIFY_CONTAINS(run.output, R"(['a b', '', '"q"'])");
    }

    void nothingOutlivesAKilledOpwright()
    {
        const QString nested = standIn(m_box.path("crash/nested.exe"));
        // It is given as the interpreter, which Opwright starts, and which then hangs.
        const QString python = m_box.write("python.bat", "@\"" + QDir::toNativeSeparators(nested) +
                                                             "\" >\"%~dp0started\"\r\n");
        QProcess opwright;
        opwright.start(OPWRIGHT_PROGRAM, {"check", "--python", python});
        // Under wine, a program that is killed while it starts leaves a process behind.
        QTRY_VERIFY_WITH_TIMEOUT(!readFile(m_box.path("started")).isEmpty(), 30'000);
        QVERIFY(isRunning(nested));
        opwright.kill();
        QVERIFY(opwright.waitForFinished());
        QTRY_VERIFY(!isRunning(nested));
    }

    void threadsThatUsedRegularExpressionsEndCleanly()
    {
        const auto match = [](const QString& text) { return captured(text, "(b+)"); };
        for (int round = 0; round < 200; ++round)
            QCOMPARE(mapInParallel(QStringList{"ab", "abb"}, 2, match), (QStringList{"b", "bb"}));
    }

    void namesOfVariablesHaveNoCase()
    {
        Command command{"cmd", {"/d", "/c", "set", "MixedCase"}};
        command.environment.insert("MixedCase", "old");
        command.environment.insert("MIXEDCASE", "new");
        QCOMPARE(command.environment.value("mixedcase"), "new");
        QCOMPARE(runProgram(command, CancelToken::never()).output, "MIXEDCASE=new\n");
    }

    void outputInTheConsolesCodePageIsRead()
    {
        // 0x82 is é in the code pages of western consoles.
        const QString code =
            "import sys; sys.stdout.buffer.write(b'caf\\x82\\r\\n' + '工具'.encode())";
        QCOMPARE(outputOf(Sandbox::systemPython(), {"-c", code}), "café\n工具");
    }

    void commandsAreForTheShellThatStartedIt()
    {
        const QString log =
            m_box.write("libuv.log", "RuntimeError: PyTorch was build without libuv support");
        m_box.write("explain.bat", '@' + commandLine({OPWRIGHT_PROGRAM, "diagnose", log}) + "\r\n");
        const Command cmd{
            .program = "cmd", .arguments = {"/d", "/c", "explain.bat"}, .directory = m_box.path()};
        VERIFY_CONTAINS(runProgram(cmd, CancelToken::never()).output, "set USE_LIBUV=0");
        VERIFY_CONTAINS(runCli({"diagnose", log}).output, "$env:USE_LIBUV = '0'");
    }

    void quotedWordsSurviveCmd()
    {
        const QStringList words{"a b", "x&y", "(z)", "pydantic<2", "8.0;9.0", "a b\\"};
        const QString line = commandLine(QStringList{Sandbox::systemPython(), "-c",
                                                     "import sys; print(*sys.argv[1:], sep='|')"} +
                                         words);
        m_box.write("run.bat", '@' + line + "\r\n");
        const Command cmd{
            .program = "cmd", .arguments = {"/d", "/c", "run.bat"}, .directory = m_box.path()};
        QCOMPARE(runProgram(cmd, CancelToken::never()).output.trimmed(), words.join('|'));
    }
};

OPWRIGHT_SUITE(WindowsProcessTest)

} // namespace opwright::test

#include "windows_process_test.moc"
