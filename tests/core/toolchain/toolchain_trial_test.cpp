#include "core/engine/trials.h"
#include "core/toolchain/dialect.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class ToolchainTrialTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;
    Situation m_situation;

    Compiler gccWith(const QString& name, const QString& flags) const
    {
        const QString path =
            m_box->script(name, "echo >>" + m_box->path("runs") + "; exec g++ " + flags + " $*");
        return {path, path, "gcc", Version(12)};
    }

    Toolchain tried() const
    {
        ProbeResults probed;
        return judgeWithTrials(m_situation, here(), probed, {}).toolchain;
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        m_situation = healthyWorkstation();
        m_situation.machine.gpus.clear();

        m_situation.environment.headers.folder = parentOf(m_box->write("include/Python.h", ""));
        m_situation.machine.compilers = {gccWith("good", "")};
    }

    void cleanup() { m_box.reset(); }

    void aBrokenCompilerIsPassedOverUnlessItWasChosen()
    {
        const Compiler broken = gccWith("broken", "-nostdinc++");
        m_situation.machine.compilers.prepend(broken);
        QCOMPARE(tried().compiler.value_or(Compiler()).path, m_box->path("good"));
        VERIFY_CONTAINS(textsOf(tried().reasons).join(' '), "broken was passed over");
        m_situation.chosenCompiler = broken;
        QCOMPARE(tried().compiler.value_or(Compiler()).path, broken.path);
        QCOMPARE(causesOf(tried().findings), QStringList{"cxx-toolchain-missing"});
    }

    void aPassIsRememberedUntilAHeaderGoes()
    {
        m_situation.package.recipe.catalog.needs.clear();
        QVERIFY(tried().findings.isEmpty() && tried().findings.isEmpty());
        QCOMPARE(readFile(m_box->path("runs")).size(), 1);
        QFile::remove(m_box->path("include/Python.h"));
        QVERIFY(hasError(tried().findings));
    }

    void theLibraryThatPythonLoadsMustBeNewEnough()
    {
        m_situation.environment.cxxLibrary = outputOf("g++", {"-print-file-name=libstdc++.so.6"});
        QVERIFY(tried().findings.isEmpty());
        const QByteArray older =
            readFile(m_situation.environment.cxxLibrary).replace("GLIBCXX_3.4.2", "GLIBCXX_0.0.0");
        writeFile(m_situation.environment.cxxLibrary = m_box->path("older.so"), older);
        QCOMPARE(causesOf(tried().findings), QStringList{"libstdcxx-too-old"});
    }

    void aFunctionThatOnlySomeOpsNeedBlocksOnlyThose()
    {
        const QByteArray older = readFile(outputOf("g++", {"-print-file-name=libstdc++.so.6"}))
                                     .replace("GLIBCXX_3.4.30", "GLIBCXX_0.0.00");
        writeFile(m_situation.environment.cxxLibrary = m_box->path("older.so"), older);
        const PackageAssessment assessment =
            judged(m_situation, gccDialect().probeLibraries(m_situation, tried(), here()));
        VERIFY_CONTAINS(summaryOf(verdictOf(assessment, "cpu_adam").findings.value(0)), "3.4.30");
        QCOMPARE(verdictOf(assessment, "cpu_lion").verdict, Verdict::Ready);
    }

    void aLibraryThatLinksButWillNotLoadIsAGap()
    {
        const QString source = m_box->write("lib/aio.c", "void io_pgetevents(void) {}");
        outputOf("gcc", {"-shared", source, "-Wl,-soname,libaio.so.99", "-o",
                         m_box->path("lib/libaio.so")});
        QFile::link(m_box->path("lib/libaio.so"), m_box->path("lib/libaio.so.99"));
        setVariable("LDFLAGS", "-L" + m_box->path("lib"));
        const auto gaps = [&] { return gccDialect().probeLibraries(m_situation, tried(), here()); };
        QCOMPARE(gaps().value("libaio").library, "libaio.so.99");
        setVariable("LD_LIBRARY_PATH", m_box->path("lib"));
        QVERIFY(!gaps().contains("libaio"));
    }

    void theUsersFlagsCountWhereTheBuildWouldUseThem()
    {
        const auto problem = [&] {
            return mapped(tried().findings, [](const Finding& each) { return summaryOf(each); })
                .join(' ');
        };
        setVariable("CXXFLAGS", "-xHost");
        VERIFY_CONTAINS(problem(), "CXXFLAGS=-xHost");
        m_situation.environment.packages["setuptools"] = "65.5.0";
        QCOMPARE(problem(), "");
        setVariable("CFLAGS", "-xHost");
        VERIFY_CONTAINS(problem(), " CFLAGS=-xHost");
    }

    void aTemporaryFolderThatCannotBeUsedHidesNoLibrary()
    {
        const LibraryGaps usual = gccDialect().probeLibraries(m_situation, tried(), here());
        m_situation.machine.compilers = {
            gccWith("fussy", "$(test $TMPDIR = /full && echo -no-room)")};
        setVariable("TMPDIR", "/full");
        QCOMPARE(gccDialect().probeLibraries(m_situation, tried(), here()).keys(), usual.keys());
    }
};

OPWRIGHT_SUITE(ToolchainTrialTest)

} // namespace opwright::test

#include "toolchain_trial_test.moc"
