#include "core/discovery/machine_scan.h"
#include "core/install/installer.h"
#include "core/rules/new_environment.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/index_server.h"
#include "tests/support/suite.h"

#include <kzip.h>

namespace opwright::test {

/// Real pip, with a served index of empty wheels in place of PyTorch's.
class TorchIndexTest : public QObject {
    Q_OBJECT

    static void publish(const QString& index, const QString& version)
    {
        makeFolder(index + "/torch");
        KZip wheel(index + "/torch/torch-" + version + "-py3-none-any.whl");
        QVERIFY(wheel.open(QIODevice::WriteOnly));
        const QString info = "torch-" + version + ".dist-info/";
        wheel.writeFile(info + "METADATA",
                        "Metadata-Version: 2.1\nName: torch\nVersion: " + version.toUtf8());
        wheel.writeFile(info + "WHEEL",
                        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any");
        wheel.writeFile(info + "RECORD", "");
    }

private Q_SLOTS:
    void aNewEnvironmentOnWindowsGetsTheCudaBuild()
    {
        const Sandbox box;
        publish(box.path("served/pypi"), "2.11.0");
        publish(box.path("served/whl/cu130"), "2.11.0+cu130");
        const IndexServer server(box.path("served"));
        setVariable("PIP_CONFIG_FILE", "/dev/null");
        setVariable("PIP_INDEX_URL", server.address() + "/pypi");
        setVariable("OPWRIGHT_TORCH_INDEX", server.address() + "/whl/");

        Situation situation = windowsWorkstation("2.11.0", "", "14.44");
        situation.machine.variables.torchIndex = scanMachine(here()).variables.torchIndex;
        situation.request = {.python = Sandbox::systemPython(), .newEnvironment = box.path("env")};
        const auto offer = chooseTorch(Version(3, 11), situation.machine);
        situation.environment = predictEnvironment(situation.environment, box.path("env"),
                                                   offer.value_or(TorchOffer()));
        const Plan plan = planned(situation);
        VERIFY_CONTAINS(textsOf(plan.changes).join(' '), "from " + server.address() + "/whl/cu130");

        JobContext context(here(), {}, textOf);
        createEnvironment(plan.common(), context);
        QCOMPARE(entriesOf(plan.common().environment.sitePackages, "torch-2.11.0+cu130.dist-info")
                     .size(),
                 1);
    }

    void theReviewGivesTheSizeOfTheTorchThatIsTaken()
    {
        const auto reviewFor = [](Situation situation) {
            situation.request = {.python = "C:/Python311/python.exe", .newEnvironment = "C:/env"};
            const auto offer = chooseTorch(Version(3, 11), situation.machine);
            situation.environment =
                predictEnvironment(situation.environment, "C:/env", offer.value_or(TorchOffer()));
            return textsOf(planned(situation).changes).join(' ');
        };
        Situation situation = windowsWorkstation("2.11.0", "", "14.44");
        VERIFY_CONTAINS(reviewFor(situation), "a download of about 3 GB");
        situation.machine.gpus.clear();
        situation.machine.driver = {};
        VERIFY_CONTAINS(reviewFor(situation), "for the CPU into it: a download of about 150 MB");
    }
};

OPWRIGHT_SUITE(TorchIndexTest)

} // namespace opwright::test

#include "torch_index_test.moc"
