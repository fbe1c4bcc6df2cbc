#include "tests/support/index_server.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

class WizardWheelsTest : public QObject {
    Q_OBJECT

    static QByteArray proofOf(int value)
    {
        return "CHECKS = {'*': lambda module, _: module.f() == " + QByteArray::number(value) + '}';
    }

private Q_SLOTS:
    void aWheelThatFailsItsProofGivesWayToTheNext()
    {
        const Sandbox box;
        hideGpus();
        const QString python = venvWithStandInTorch(box, "thesis");
        const IndexServer server(box.path("index"));
        setVariable("PIP_INDEX_URL", server.address());
        qunsetenv("PIP_FIND_LINKS");
        publishedWheel(box, "tiny", "torch2.11", "index/team", proofOf(7));
        publishedWheel(box, "tiny", "plain", "index/team", proofOf(1));
        Engine::savePreference(wheelPlacesKey, server.address() + "/team/");

        WizardUser user;
        user.useEnvironment(python);
        user.addPackage("tiny");
        TRY_CONTAINS(user.text(), "Your own wheel");
        user.screenshot("wheel-packages");
        user.check();
        VERIFY_CONTAINS(user.text("supply"), "tiny 1.0 comes as a wheel");
        VERIFY_CONTAINS(user.text(), "Download tiny-1.0+torch2.11-");
        user.screenshot("wheel-check");
        QVERIFY(user.install());
        VERIFY_CONTAINS(user.text(), "tiny 1.0 is ready in thesis");
        VERIFY_CONTAINS(user.text(), "tiny-1.0+torch2.11-cp311-cp311-linux_x86_64.whl was passed");
        user.screenshot("wheel-result");
        QCOMPARE(readFile(sitePackagesOf(python) + "/tiny/__init__.py"), "# plain");
    }
};

OPWRIGHT_SUITE(WizardWheelsTest)

} // namespace opwright::test

#include "wizard_wheels_test.moc"
