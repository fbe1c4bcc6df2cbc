#include "tests/support/index_server.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"
#include "tests/support/tiny_family.h"

#include <QJsonDocument>

namespace opwright::test {

/// What any package can have: the wheel cache, a choice of ops, and a release that suits.
class AnyRecipeTest : public QObject {
    Q_OBJECT

    TinyFamily m_family;

    /// Whether setup.py ran, and then the module's value.
    QString build(const QString& source) const
    {
        const CliRun run = m_family.run(
            {"build", "--package", source, "--out", m_family.box.path("out"), "--yes"});
        if (run.status != 0)
            return run.errors + run.output;
        return (run.errors.contains("== Asking setup.py") ? "built " : "cached ") +
               valuesInWheel(run.json["wheel"].toString());
    }
    QString source(const QString& before = {}) const
    {
        return tinySource(m_family.box, "sources/tiny",
                          "#ifndef V\n#define V 1\n#endif\ndouble value() { return V; }", {},
                          before);
    }

private Q_SLOTS:
    void init() { m_family.startOver(); }

    void aRepeatedBuildComesFromTheWheelCache()
    {
        const QString folder = source();
        QCOMPARE(build(folder), "built 1");
        QCOMPARE(build(folder), "cached 1");
        const QString archive = publishTiny(m_family.box, folder, "2.0", "index");
        QCOMPARE(build(archive), "built 1");
        QCOMPARE(build(archive), "cached 1");
        m_family.box.write("sources/tiny/value.cpp", "double value() { return 2; }");
        QCOMPARE(build(folder), "built 2");
        // Installing it changes nothing that its build has read.
        for (int round = 0; round < 2; ++round) {
            const CliRun run = m_family.run({"install", "--package", folder, "--yes"});
            QCOMPARE(run.ops().value("tiny._C"), "loaded");
            QVERIFY(!run.errors.contains("== Asking setup.py"));
        }
    }

    void whatSetupLooksAtOutsideItsSourceCounts_data()
    {
        QTest::addColumn<QString>("value");
        QTest::newRow("a test for a file") << "1 + os.path.exists(outside + '/b')";
        QTest::newRow("a listing") << "len(os.listdir(outside))";
        QTest::newRow("a program") << "len(os.popen('ls ' + outside).read().split())";
        QTest::newRow("the clock")
            << "1 + (__import__('time', globals()).time() > 0 < os.stat(outside).st_nlink - 2)";
    }

    void whatSetupLooksAtOutsideItsSourceCounts()
    {
        QFETCH(QString, value);
        removeEntry(m_family.box.path("outside"));
        const QString outside = parentOf(m_family.box.write("outside/a", {}));
        const QString folder =
            source(QString("outside = '%1'\nmodules[0].define_macros.append(('V', str(%2)))")
                       .arg(outside, value));
        QCOMPARE(build(folder), "built 1");
        makeFolder(outside + "/b");
        QVERIFY(build(folder).startsWith("built "));
    }

    void aRecipeCanOfferOps()
    {
        const QString folder =
            source("modules = [CppExtension('tiny.' + n, sources, define_macros=[('INIT', "
                   "'PyInit_' + n)])\n"
                   "    for n in ('fast', 'slow') if os.environ['WITH_' + n.upper()] == '1']");
        const auto op = [](const QString& name) {
            return QJsonObject{
                {"name", name}, {"module", "tiny." + name}, {"variable", "WITH_" + name.toUpper()}};
        };
        const auto writeRecipe = [&](const QJsonObject& recipe) {
            writeFile(folder + "/opwright-recipe.json", QJsonDocument(recipe).toJson());
        };
        writeRecipe({{"ops", QJsonArray{op("fast"), op("slow")}}});
        QCOMPARE(m_family.run({"install", "--package", folder, "--ops", "fast", "--yes"}).ops(),
                 (QMap<QString, QString>{{"fast", "loaded"}}));
        QCOMPARE(m_family.run({"rebuild", "--yes"}).ops().keys(), QStringList{"fast"});
        QCOMPARE(m_family.run({"check", "--package", folder}).ops("verdict").keys(),
                 (QStringList{"fast", "slow"}));
        QCOMPARE(m_family.run({"check", "--package", folder, "--ops", "quick"}).causes(),
                 QStringList{"unknown-op"});
        // A source must not be able to spare itself the consent.
        for (const QJsonObject& faulty :
             {QJsonObject{{"knowsSetup", true}}, QJsonObject{{"ops", QJsonArray{op("../up")}}}}) {
            writeRecipe(faulty);
            QCOMPARE(m_family.run({"check", "--package", folder}).causes(),
                     QStringList{"recipe-unreadable"});
        }
    }

    void aReleaseIsChosenByTheRecipesLimits()
    {
        for (const char* version : {"1.0.post1", "2.0", "3.0"})
            publishTiny(m_family.box, source(), version, "indexes/own");
        const IndexServer server(m_family.box.path("indexes"));
        qunsetenv("PIP_NO_INDEX");
        setVariable("PIP_INDEX_URL", server.address() + "/own");
        const QJsonObject limit{{"releases", QJsonObject{{"from", "2"}}},
                                {"torch", QJsonObject{{"from", "2"}}},
                                {"reason", "it is for torch 1"}};
        writeFile(here().dataPath("recipes/tiny.json"),
                  QJsonDocument(QJsonObject{{"proven", QJsonArray{"2.0", "1.0.post1"}},
                                            {"limits", QJsonArray{limit}}})
                      .toJson());
        const CliRun run =
            runCli({"check", "--package", "tiny", "--python", m_family.python, "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.json["version"], "1.0.post1");
    }
};

OPWRIGHT_SUITE(AnyRecipeTest)

} // namespace opwright::test

#include "any_recipe_test.moc"
