#include "core/compile/pruning/prune.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

/// Pruning leaves out much, and nothing that a program can notice. With real compilers.
class PruningTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    static pruning::Pruned prunedText(const QByteArray& text, std::vector<std::string> heavy = {})
    {
        const auto ownerOf = [](std::string_view path) {
            return path.ends_with(".cpp")    ? pruning::Owner::Package
                   : path.ends_with("torch") ? pruning::Owner::Torch
                                             : pruning::Owner::Other;
        };
        return pruning::pruned(text.toStdString(), {ownerOf, std::move(heavy)});
    }

    ProcessResult run(const QString& program, const QStringList& arguments = {}) const
    {
        return runProgram({program, arguments, Variables::inherited(), m_box.path(".")}, {});
    }

    ProcessResult compiled(const std::string& code, const QStringList& flags = {"-c"}) const
    {
        m_box.write("pruned.cpp", QByteArray::fromStdString(code));
        return run("g++", QStringList{"-w", "pruned.cpp"} + flags);
    }

private Q_SLOTS:
    void aProgramPrintsWhatItDidBefore_data()
    {
        QTest::addColumn<QString>("standard");
        QTest::newRow("17") << "-std=c++17";
        QTest::newRow("20") << "-std=c++20";
    }

    void aProgramPrintsWhatItDidBefore()
    {
        QFETCH(QString, standard);
        const QStringList flags{standard, "-DFROM_FLAGS=1"};
        const QString source = OPWRIGHT_SOURCE_DIR "/tests/data/pruning/program.cpp";
        QVERIFY(run("g++", flags + QStringList{"-E", source, "-o", "whole.ii"}).succeeded());
        QVERIFY(run("g++", {standard, "-w", "whole.ii", "-o", "whole"}).succeeded());
        const QByteArray whole = readFile(m_box.path("whole.ii"));

        const std::string code = prunedText(whole).code;
        QCOMPARE(compiled(code, flags + QStringList{"-o", "pruned"}).output, "");
        const QString printed = run(m_box.path("whole")).output;
        VERIFY_CONTAINS(printed, "member");
        QCOMPARE(run(m_box.path("pruned")).output, printed);
        QCOMPARE(allCaptured(code.c_str(), R"((\w*\b[Ii]dle\w*|class valarray\s*\{))"),
                 QStringList());
    }

    void whatNeedsAHeavyClassFailsAndNeverRuns()
    {
        const QByteArray library = R"(# 1 "torch"
            struct Boxed { int value = 1; };
            struct Tensor {
                int size() { return 2; }
                int size(int) { return unbox(); }
                int size(const Boxed& boxed) { return boxed.value; }
                int unbox() { return Boxed().value; }
            };)";
        const auto with = [&](const QByteArray& call) {
            return prunedText(library + "\n# 1 \"own.cpp\"\nint own() { return " + call + "; }",
                              {"Boxed"})
                .code;
        };
        QCOMPARE(with("Tensor().size()").find("value"), std::string::npos);
        QVERIFY(compiled(with("Tensor().size()")).succeeded());
        VERIFY_CONTAINS(compiled(with("Tensor().size(1)")).output, "left out");
        VERIFY_CONTAINS(compiled(with("Boxed().value")).output, "own.cpp:1");
    }

    void eachBranchKeepsAnOperatorForAUsingToName()
    {
        const QByteArray reading = R"(# 1 "torch"
            namespace numbers {
            struct Half {};
            struct Byte {};
            inline int operator-(Byte, int) { return 0; }
            inline int operator<=(Half, int) { return 1; }
            inline int operator>=(Half, int) { return 2; }
            inline int operator>=(Byte, int) { return 3; }
            }
            using numbers::operator<=;
            using numbers::operator>=;
)";
        const std::string code =
            prunedText("#if FIRST\n" + reading + "#elif 1\n" + reading + "#endif\n").code;
        QCOMPARE(compiled(code).output, "");
        QCOMPARE(allCaptured(code.c_str(), R"(return (\d))").join(' '), "1 2 1 2");
    }

    void itSaysWhichOperatorsTheCodeThatStaysCanCall()
    {
        const auto operators = prunedText("# 1 \"torch\"\nnamespace at { void a() noexcept; }\n"
                                          "inline void used() { at::wanted(); }\n"
                                          "inline void other() { at::unwanted(); }\n"
                                          "# 1 \"own.cpp\"\nvoid own() { used(); }")
                                   .operators;
        QCOMPARE(std::ranges::count(operators, "wanted"), 1);
        QCOMPARE(std::ranges::count(operators, "unwanted"), 0);
    }

    void whatIsNotUnderstoodOrNestsTooDeeplyIsRefused()
    {
        for (const QByteArray& text :
             {QByteArray("int a( ];"), QByteArray("int a; /* comment */"),
              QByteArray("namespace a {").repeated(100'000) + QByteArray(100'000, '}')})
            QVERIFY(prunedText(text).code.empty());
    }

    void anyTextKeepsThePackagesOwnCode()
    {
        const QStringList words =
            QString("struct class enum namespace using typedef template requires operator friend "
                    "static inline extern constexpr const int auto decltype a b Boxed :: < > , ; ; "
                    ": = & * ~ -> . () (a) [] {} {a;} {int|a();} \"C\" R\"(\n)\" public: virtual")
                .split(' ');
        QRandomGenerator random(33);
        const auto soup = [&] {
            QStringList some;
            for (int count = random.bounded(25); count > 0; --count)
                some << words[random.bounded(static_cast<int>(words.size()))];
            return some.join(' ').replace('|', ' ');
        };
        for (int count = 0; count < 1500; ++count) {
            const QString own = soup();
            const QString text = "# 1 \"torch\"\nstruct b { " + soup() + " ; };\n" + soup() +
                                 " ;\n# 1 \"own.cpp\"\nint own; " + own;
            const QString code = prunedText(text.toUtf8(), {"Boxed"}).code.c_str();
            QVERIFY2(code.simplified().endsWith(("int own; " + own).simplified()),
                     qUtf8Printable(text));
        }
    }
};

OPWRIGHT_SUITE(PruningTest)

} // namespace opwright::test

#include "pruning_test.moc"
