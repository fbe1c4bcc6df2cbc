#include "tests/support/small_project.h"
#include "tests/support/suite.h"

namespace opwright::test {

class OpProgressTest : public QObject {
    Q_OBJECT

    static QList<OpProgress> reportsOf(const SmallProject& project, const QString& op)
    {
        return filtered(concatenated(project.progress, &CompileProgress::ops),
                        [&](const OpProgress& each) { return each.op == op; });
    }

    static QStringList filesNamed(const QList<OpProgress>& reports)
    {
        QStringList files = distinct(nonEmpty(mapped(reports, &OpProgress::currentFile)));
        files.sort();
        return files;
    }

    static QString countsOf(const OpProgress& op)
    {
        return QString("%1 of %2, %3 cached").arg(op.filesDone).arg(op.files).arg(op.filesCached);
    }

private Q_SLOTS:
    void eachOpHasItsCurrentFileAndCountsWhatTheCacheGave()
    {
        SmallProject project;
        project.addOp("cpu_adam", {{"a", "int answer() { return 1; }"}});
        project.addOp("cpu_lion", {{"b", "int answer() { return 2; }"}});
        QVERIFY(project.build().isEmpty());
        QList<OpProgress> one = reportsOf(project, "cpu_adam");
        QCOMPARE(one.first().package, "deepspeed");
        QCOMPARE(countsOf(one.first()), "0 of 1, 0 cached");
        QCOMPARE(filesNamed(one), QStringList{"a.cpp"});
        QCOMPARE(countsOf(one.last()), "1 of 1, 0 cached");
        QCOMPARE(one.last().fraction, 1);
        QCOMPARE(one.last().currentFile, QString());

        project.sandbox.write("src/b.cpp", "int answer() { return 3; }");
        QVERIFY(project.build().isEmpty());
        one = reportsOf(project, "cpu_adam");
        QCOMPARE(filesNamed(one), QStringList());
        QCOMPARE(countsOf(one.last()), "1 of 1, 1 cached");
        QCOMPARE(filesNamed(reportsOf(project, "cpu_lion")), QStringList{"b.cpp"});
        QCOMPARE(countsOf(reportsOf(project, "cpu_lion").last()), "1 of 1, 0 cached");
    }
};

OPWRIGHT_SUITE(OpProgressTest)

} // namespace opwright::test

#include "op_progress_test.moc"
