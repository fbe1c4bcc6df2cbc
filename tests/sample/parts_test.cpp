#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"
#include "tests/support/tiny_family.h"

namespace opwright::test {
namespace {

constexpr const char* sizedModule = R"(#include <Python.h>
#include <exception>
template <int size> long doubled();
static PyObject* f(PyObject*, PyObject* argument) {
    const long size = PyLong_AsLong(argument);
    try {
        return PyLong_FromLong(size <= 8 ? doubled<8>() : size <= 16 ? doubled<16>() : doubled<32>());
    } catch (const std::exception& error) {
        return PyErr_Format(PyExc_RuntimeError, "%s", error.what());
    }
}
static PyMethodDef methods[] = {{"f", f, METH_O, ""}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_C", "", -1, methods};
PyMODINIT_FUNC PyInit__C() { return PyModule_Create(&definition); }
)";

constexpr const char* sizedRecipe = R"({
  "ops": [
    {"name": "size8", "size": 8, "module": "tiny._C", "files": "^size8_"},
    {"name": "size16", "size": 16, "module": "tiny._C", "files": "^size16_"},
    {"name": "size32", "size": 32, "module": "tiny._C", "files": "^size32_"}
  ],
  "standIn": ["template <int> long doubled();", "template <> long doubled<{size}>() { OPWRIGHT_LEFT_OUT; }"],
  "config": {"sizes": ["width / heads"]}
})";

constexpr const char* sizedProof = R"(
CHECKS = {f"size{n}": lambda module, device, n=n: module.f(n) == 2 * n for n in (8, 16, 32)}
CHECKS["tiny._C"] = lambda module, device: False
)";

} // namespace

/// Ops that are parts of one module, by a recipe in the package's own source.
class PartsTest : public QObject {
    Q_OBJECT

    TinyFamily m_family;
    QString m_source;

    void write(const QString& name, const QString& content) const
    {
        m_family.box.write("sources/sized/" + name, content);
    }
    CliRun install(const QStringList& more) const
    {
        return m_family.run(QStringList{"install", "--yes", "--package"} + more);
    }
    /// The result of f(size), or its error.
    QString call(int size) const
    {
        return outputOf(m_family.python, {"-Bc",
                                          "import sys, tiny._C\n"
                                          "try: print(tiny._C.f(int(sys.argv[1])))\n"
                                          "except RuntimeError as error: print(error)",
                                          QString::number(size)})
            .trimmed();
    }
    static QStringList compiledIn(const CliRun& run)
    {
        QStringList files = allCaptured(run.errors, R"(compiled: (\w+)\.cpp)");
        files.sort();
        return files;
    }
    using States = QMap<QString, QString>;

private Q_SLOTS:
    void init()
    {
        m_family.startOver();
        removeEntry(here().dataPath("recipes"));
        m_source = tinySource(m_family.box, "sources/sized", {}, {}, "modules[0].libraries = []");
        write("module.cpp", sizedModule);
        write("opwright-recipe.json", sizedRecipe);
        write("opwright-proof.py", sizedProof);
        for (const int size : {8, 16, 32}) {
            write(QString("size%1_a.cpp").arg(size),
                  QString("long two%1() { return 2; }").arg(size));
            write(QString("size%1_b.cpp").arg(size),
                  QString("long two%1();\ntemplate <int> long doubled();\n"
                          "template <> long doubled<%1>() { return two%1() * %1; }")
                      .arg(size));
        }
    }

    void onePartIsBuiltAndAnotherIsAdded()
    {
        const QString config =
            m_family.box.write("model/config.json", R"({"width": 24, "heads": 2})");
        const CliRun first = install({m_source, "--config", config});
        QCOMPARE(first.ops(), (States{{"size16", "ran"}}));
        QCOMPARE(compiledIn(first),
                 (QStringList{"module", "size16_a", "size16_b", "size32_a", "size8_a", "value"}));
        QCOMPARE(call(12), "32");
        const QString command = "opwright install --package tiny --add --ops size32";
        QVERIFY2(call(20).endsWith(": " + command), qUtf8Printable(call(20)));

        const CliRun second = m_family.run(command.split(' ').mid(1) << "--yes");
        QCOMPARE(second.ops(), (States{{"size16", "ran"}, {"size32", "ran"}}));
        QCOMPARE(compiledIn(second), (QStringList{"size32_a", "size32_b"}));
        QCOMPARE(call(20), "64");
        QVERIFY(call(8).contains("--ops size8"));

        const CliRun checked = m_family.run({"check", "--package", m_source});
        const auto having = [&](const char* field) {
            QStringList names;
            for (const QJsonValue op : checked.json["ops"].toArray())
                names << (op[field].toBool() ? op["name"].toString() : QString());
            return nonEmpty(names);
        };
        QCOMPARE(having("selected"), (QStringList{"size8", "size16", "size32"}));
        QCOMPARE(having("installed"), (QStringList{"size16", "size32"}));
        QCOMPARE(m_family.run({"verify", "--package", "tiny"}).ops(), second.ops());
    }

    void aWheelWithSomePartsIsNotTakenForTheWhole()
    {
        THOROUGH_ONLY;
        const QString index = m_family.box.path("index");
        const QString archive = publishTiny(m_family.box, m_source, "1.0", "index");
        setVariable("PIP_FIND_LINKS", index + "/tiny");
        writeFile(here().dataPath("recipes/tiny.json"), sizedRecipe);
        const QString out = m_family.box.path("out");
        VERIFY_STATUS(
            m_family.run({"build", "--package", archive, "--ops", "size8", "--out", out, "--yes"}),
            0);
        const auto supplyOf = [](const CliRun& run) {
            return run.json["packages"][0]["supply"].toString();
        };
        QCOMPARE(supplyOf(install({"tiny", "--wheels-from", out, "--dry-run"})), "built");
        const CliRun part = install({"tiny", "--wheels-from", out, "--ops", "size8"});
        QCOMPARE(supplyOf(part), "published");
        QCOMPARE(part.ops(), (States{{"size8", "ran"}}));
        QCOMPARE(supplyOf(install({"tiny", "--dry-run"})), "built");
    }

    void aPartThatFailsCanBeSkipped()
    {
        THOROUGH_ONLY;
        write("size16_b.cpp", "#error broken");
        const CliRun run = install({m_source, "--skip-failed"});
        QCOMPARE(run.ops(), (States{{"size8", "ran"}, {"size16", "failed"}, {"size32", "ran"}}));
        QVERIFY(call(16).contains("--ops size16"));
    }

    void theStockEngineLeavesPartsOutToo()
    {
        THOROUGH_ONLY;
        QCOMPARE(install({m_source, "--ops", "size8", "--engine", "stock"}).ops(),
                 (States{{"size8", "ran"}}));
        QVERIFY(call(16).contains("--ops size16"));
    }

    void aRecipeThatCannotLeaveAPartOutIsRefused()
    {
        const auto causesWith = [&](const QString& old, const QString& other,
                                    const QStringList& words) {
            write("opwright-recipe.json", QString(sizedRecipe).replace(old, other));
            return m_family.run(words + QStringList{"--package", m_source, "--ops", "size8"})
                .causes();
        };
        const QStringList unreadable{"recipe-unreadable"};
        QCOMPARE(causesWith("OPWRIGHT_LEFT_OUT", "return 0", {"check"}), unreadable);
        QCOMPARE(causesWith("^size16_", "(", {"check"}), unreadable);
        QCOMPARE(causesWith("width / heads", "width * heads", {"check"}), unreadable);
        QVERIFY(causesWith("^size16_", "^gone", {"install", "--yes"}).contains("op-files-missing"));
    }
};

OPWRIGHT_SUITE(PartsTest)

} // namespace opwright::test

#include "parts_test.moc"
