#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class RecipesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void torchScatterFromTheIndexMatchesPlainTorch()
    {
        const Sandbox box;
        const CliRun run =
            runCli({"install", "--python", box.venvWithRequirements("env"), "--package",
                    "torch-scatter", "--accelerator", "cpu", "--from-source", "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().values(), QStringList(4, "ran"));
    }
};

OPWRIGHT_SUITE(RecipesTest)

} // namespace opwright::test

#include "recipes_test.moc"
