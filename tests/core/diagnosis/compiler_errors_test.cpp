#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/wording/wording.h"
#include "tests/support/small_project.h"
#include "tests/support/suite.h"

namespace opwright::test {

class CompilerErrorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCompilersFormBecomesOne_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("clickable");
        QTest::newRow("gcc under pip") << "  /a b/c.h:3:10: fatal error: x.h: No such file"
                                       << "/a b/c.h:3:10: error: x.h: No such file";
        QTest::newRow("nvcc") << "/k.cu(12): error: expected a ;"
                              << "/k.cu:12:1: error: expected a ;";
        QTest::newRow("cl") << "C:/x (86)/a.cpp(7,2): error C2065: 'n'"
                            << "C:/x (86)/a.cpp:7:2: error: C2065: 'n'";
        QTest::newRow("a warning") << "/a.cpp:1:2: warning: unused 'error'"
                                   << "";
    }

    void eachCompilersFormBecomesOne()
    {
        QFETCH(QString, line);
        QTEST(clickableError(line).value_or(""), "clickable");
    }

    void theFileOfAnErrorOutlivesTheWorkFolder()
    {
        SmallProject project;
        project.addOp("op", {{"a", "int answer() { return absent; }"}});
        const QString evidence = project.build().value("op").value(0).evidence.text;
        const QString file = captured(clickableError(evidence).value_or(""), "^(.*?):");
        QVERIFY2(file.startsWith(project.sandbox.path("opwright/data/logs/")),
                 qPrintable(evidence));
        VERIFY_CONTAINS(readFile(file), "return absent;");
    }

    void anErrorWithoutAKnownCauseIsToldByItsLine()
    {
        SmallProject project;
        project.addOp("op", {{"a", "int answer()\n{\n    return dd;\n}"}});
        const Finding finding = project.build().value("op").value(0);
        QCOMPARE(idOf(finding.cause), "compile-failed");
        VERIFY_CONTAINS(summaryOf(finding),
                        QRegularExpression("^The compiler rejects line 4 of a.cpp: .dd. was not"));
        QCOMPARE(finding.facts.text(Fact::SourceLine), "    return dd;");

        // The package's own build fails as a whole.
        const Finding ofStock =
            explainFailure({.output = finding.evidence.text}, Cause::BuildFailed, Known<>(), {})[0];
        QCOMPARE(idOf(ofStock.cause), "build-failed");
        QCOMPARE(summaryOf(ofStock), summaryOf(finding));
    }
};

OPWRIGHT_SUITE(CompilerErrorsTest)

} // namespace opwright::test

#include "compiler_errors_test.moc"
