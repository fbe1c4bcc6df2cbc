#include "core/base/shell.h"
#include "core/compile/fast/step_times.h"
#include "core/wording/wording.h"
#include "tests/support/small_project.h"
#include "tests/support/suite.h"

namespace opwright::test {

class FastEngineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anOpsFilesBecomeOneUnitWithoutSharingMacros()
    {
        SmallProject project;
        project.addOp("op", {{"a", "#define N 40\nint forty() { return N; }"},
                             {"b", "#ifndef N\n#define N 2\n#endif\nint forty(); int answer() { "
                                   "return forty() + N; }"}});
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("compiled"), QStringList{"a.cpp + b.cpp"});
        QCOMPARE(project.answerOf("op"), 42);
    }

    void filesThatClashAreCompiledApartAndStayCached()
    {
        SmallProject project;
        project.addOp(
            "op", {{"a", "static int n = 40; int forty() { return n; }"},
                   {"b", "static int n = 2; int forty(); int answer() { return forty() + n; }"}});
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("compiled"), (QStringList{"a.cpp", "b.cpp"}));
        QCOMPARE(project.log.filter("error"), QStringList());
        project.recipes[0].linkAfterObjects << "-lm"; // So that the objects are needed again.
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("compiled") + project.logged("shortcuts"), QStringList());
        QCOMPARE(project.answerOf("op"), 42);
    }

    void aFileThatNeedsATrimmedHeaderGetsThePlainCommand()
    {
        SmallProject project;
        project.addOp("op", {{"a", "int answer() { return fromFrontEnd; }"}});
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("shortcuts"), QStringList(2, "a.cpp"));
        QCOMPARE(project.answerOf("op"), 5);
    }

    void opsShareEqualCompilesButNotOthers()
    {
        SmallProject project;
        const QMap<QString, QString> files{{"a", "int answer() { return __STOCHASTIC_MODE__; }"}};
        for (const char* op : {"one", "same", "two"})
            project.addOp(op, files);
        for (ModuleCommands& recipe : project.recipes)
            recipe.cxxFlags << (recipe.op == "two" ? "-D__STOCHASTIC_MODE__=2"
                                                   : "-D__STOCHASTIC_MODE__=1");
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("compiled"), QStringList(2, "a.cpp"));
        QCOMPARE((QList{project.answerOf("same"), project.answerOf("two")}), (QList{1, 2}));
    }

    void aSlowFileIsCompiledInPartsOrElseWhole_data()
    {
        QTest::addColumn<QString>("more");
        QTest::addColumn<QStringList>("compiled");
        const QStringList parts{"slow.cpp (1/2)", "slow.cpp (2/2)"};
        QTest::newRow("as it is known") << "" << parts;
        QTest::newRow("with a function that each part would define")
            << "int unknown() { return 0; }" << QStringList{"slow.cpp"} + parts;
        QTest::newRow("with a line that no part compiles")
            << "static_assert(__LINE__ == 13);" << QStringList{"slow.cpp"};
    }

    void aSlowFileIsCompiledInPartsOrElseWhole()
    {
        QFETCH(QString, more);
        QFETCH(QStringList, compiled);
        SmallProject project;
        project.plan.package.recipe.build.sources.splits["slow.cpp"] = {
            {{"times", "TIMES", "answer"}}, 2};
        project.sandbox.write("src/beside.h", "constexpr int offset = 1000;");
        project.addOp("op", {{"slow", R"(#include "beside.h"
template <int a, int b> void times(int& sum) { sum += a * b; }
#define TIMES(a, b) times<a, b>(sum);
int answer() {
    int sum = offset;
    TIMES(1, -2);
    TIMES(3, 4);
    TIMES(5, 6);
    TIMES(7, 8);
    return sum;
}
)" + more}});
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("compiled"), compiled);
        QCOMPARE(project.answerOf("op"), 1096);
    }

    void pybindThatCannotBeSharedIsCompiledAsItIs()
    {
        SmallProject project;
        // Its body is needed where it is called.
        project.sandbox.write("ext/torch/pybind11/pybind11.h", R"(#pragma once

inline auto deduced() {
    int sum = 1;
    sum += 2;
    sum += 3;
    return sum;
}
)");
        project.sandbox.write("ext/torch/pybind11/detail/common.h", "// 1.0");
        project.addOp(
            "op", {{"a", "#include <pybind11/pybind11.h>\nint answer() { return deduced(); }"}});
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("shortcuts"), QStringList{"a.cpp"});
        QCOMPARE(project.answerOf("op"), 6);
    }

    void aStepThatWasTimedAsLongerStartsFirst()
    {
        SmallProject project;
        JobContext context(here(), {}, textOf);
        const WheelBuild build{project.plan, context, project.sandbox.path(), {}};
        const QList<Step> steps{{.output = "a", .title = "large.cpp", .cost = 9},
                                {.output = "b", .title = "small.cpp", .cost = 2},
                                {.output = "c", .title = "cached.cpp", .cost = 20}};
        noteTimes(steps, {{"a", 4000}, {"b", 16000}, {"c", 50}}, 2, build);
        const QList<Step> ordered = longestFirst(withMeasuredCosts(steps, build));
        QCOMPARE(mapped(ordered, &Step::output), (QStringList{"c", "b", "a"}));
        QCOMPARE(mapped(ordered, &Step::cost), (QList{20.0, 8.0, 2.0}));
    }

    void aFailingOpKeepsItsErrorsAndStopsNoOther()
    {
        SmallProject project;
        project.addOp("broken", {{"broken", "int answer() { return typo; }"}});
        project.addOp("unlinked", {{"unlinked", "int answer() { return 1; }"}});
        project.recipes.last().linkAfterObjects << "-lcurand_absent";
        project.addOp("good", {{"good", "int answer() { return 7; }"}});
        const OpFailures failures = project.build();
        QCOMPARE(failures.keys(), (QStringList{"broken", "unlinked"}));
        VERIFY_CONTAINS(summaryOf(failures["broken"].first()), "typo");
        QCOMPARE(idOf(failures["unlinked"].first().cause), "cuda-library-not-found-at-link");
        QVERIFY(!project.log.filter("typo").isEmpty());
        QCOMPARE(project.log.filter("typo"), project.log.filter("typo").filter("[broken] "));
        QCOMPARE(project.answerOf("good"), 7);
    }

    void aCompilerKilledForMemoryIsRetriedWithFewerJobs()
    {
        SmallProject project;
        project.addOp("op", {{"a", "int answer() { return 3; }"}});
        project.plan.jobs = 4;
        // Ends cc1plus once, with the signal that the kernel uses.
        const QString once = commandLine({"mkdir", project.sandbox.path("killed")});
        project.recipes[0].cxxFlags
            << "-wrapper"
            << project.sandbox.script("kill", once + R"( 2>&- && kill -9 $$; exec "$@")");
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("out of memory"), QStringList{"a.cpp"});
        VERIFY_CONTAINS(project.log.join('\n'), "with 1 at a time");

        project.recipes[0].cxxFlags.last() = project.sandbox.script("always", "kill -9 $$");
        QCOMPARE(idOf(project.build().value("op").value(0).cause), "out-of-memory");
    }

    void aCancelledBuildResumes()
    {
        SmallProject project;
        project.addOp("first", {{"first", "int answer() { return 1; }"}});
        project.addOp("second", {{"second", "int answer() { return 2; }"}});
        project.plan.jobs = 1;
        project.onLine = [](const QString&, CancelToken& cancel) { cancel.cancel(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, project.build());
        const QStringList finished = project.logged("compiled");
        QCOMPARE(finished.size(), 1);
        project.onLine = {};
        QVERIFY(project.build().isEmpty());
        QCOMPARE(project.logged("cached"), finished);
        QCOMPARE(project.answerOf("first") + project.answerOf("second"), 3);
    }
};

OPWRIGHT_SUITE(FastEngineTest)

} // namespace opwright::test

#include "fast_engine_test.moc"
