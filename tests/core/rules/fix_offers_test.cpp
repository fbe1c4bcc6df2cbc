#include "core/install/remedies.h"
#include "core/rules/fixes.h"
#include "tests/support/described_machine.h"
#include "tests/support/suite.h"

namespace opwright::test {

class FixOffersTest : public QObject {
    Q_OBJECT

    static QList<Offer> offersFor(const Situation& situation, const LibraryGaps& gaps = {})
    {
        return offersOf(judged(situation, gaps).findingsOfSelection());
    }

private Q_SLOTS:
    void aMissingToolkitIsFetchedForTorchsCudaBeforeAnythingNeedsRoot()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits.clear();
        const QList<Offer> offers = offersFor(situation);
        QCOMPARE(offers[0].fix.remedy.into, "cuda-12.4");
        QVERIFY(offers[0].fix.remedy.words.contains("cuda-version=12.4") &&
                offers[0].fix.remedy.grant.isEmpty());
        QCOMPARE(offers[1].fix.command, "sudo apt install cuda-toolkit-12-4");
        QCOMPARE(offers[1].fix.remedy.grant, "system");

        situation.environment.torch = TorchBuild{"2.11.0", "13.0"};
        situation.machine.driver.version = Version(580);
        VERIFY_CONTAINS(offersFor(situation)[0].fix.command, "cublas");
        situation.environment.cudaWheels.parts << "cublas";
        QVERIFY(!offersFor(situation)[0].fix.command.contains("cublas"));
    }

    void changingTorchIsAChoiceOfItsOwn()
    {
        Situation situation = healthyWorkstation();
        situation.environment.torch = TorchBuild{"2.11.0", "13.0"};
        int changes = 0;
        for (const Offer& offer : offersFor(situation)) {
            const bool changesTorch = offer.fix.command.contains("torch==");
            QCOMPARE(offer.fix.remedy.grant == "torch", changesTorch);
            changes += changesTorch ? 1 : 0;
        }
        QVERIFY(changes > 0);
    }

    void aChangeOfPlanLeadsToOneThatIsReady_data()
    {
        QTest::addColumn<QString>("architectures");
        QTest::addColumn<QString>("release");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("dropped") << "3.5;8.0"
                                 << ""
                                 << "8.0 ";
        QTest::newRow("too new") << "8.0;12.0"
                                 << ""
                                 << "8.0;9.0+PTX ";
        QTest::newRow("not this GPU") << "9.0"
                                      << ""
                                      << "8.0;9.0 ";
        QTest::newRow("release") << ""
                                 << "0.10.0" << ' ' + deepSpeed().recipe.releases.proven.first();
    }

    void aChangeOfPlanLeadsToOneThatIsReady()
    {
        QFETCH(QString, architectures);
        QFETCH(QString, release);
        QFETCH(QString, outcome);
        Situation situation = healthyWorkstation();
        situation.wanted.carried.release = release;
        situation.request.tools.architectures = architectures;
        situation = fixedBy(offersFor(situation).value(0), judged(situation));
        QCOMPARE(situation.request.tools.architectures + ' ' + situation.wanted.carried.release,
                 outcome);
        QVERIFY(isReady(judged(situation)));
    }

    void leavingOutComesLastAndTakesOnlyTheBlockedOps()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"cpu_adam", "async_io"};
        const Offer last = offersFor(situation, {{"libaio", {"libaio.h"}}}).last();
        QCOMPARE(last.fix.remedy.grant, "drop");
        const Request request{.packages = {{.carried = {.selectedOps = situation.wanted.ops}}}};
        QCOMPARE(last.appliedTo(request).first().ops, QStringList{"cpu_adam"});
    }

    void commandsGoByTheEnvironmentsManagerAndTheDistribution()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"async_io"};
        situation.machine.programs.packageManager = "dnf";
        situation.machine.programs.conda = "/opt/conda/bin/conda";
        situation.environment.installer.isConda = true;
        const QList<Offer> offers = offersFor(situation, {{"libaio", {"libaio.h"}}});
        QVERIFY(offers[0].fix.command.startsWith("/opt/conda/bin/conda install --prefix"));
        QCOMPARE(offers[2].fix.command, "sudo dnf install libaio-devel");

        situation.wanted.ops = QStringList{"cutlass_ops"};
        situation.environment.packages.remove("pip");
        situation.machine.programs.uv = "/bin/uv";
        QVERIFY(offersFor(situation)[0].fix.command.startsWith("/bin/uv pip install --python"));
    }

    void administratorRightsComeFromPkexecOrSudo()
    {
        Machine machine{.programs = {"apt"}};
        const auto command = [&](Elevation how) {
            return elevatedInstall(machine, {"g++"}, how).join(' ');
        };
        QCOMPARE(command(Elevation::Desktop), "pkexec apt install -y g++");
        QCOMPARE(command(Elevation::Terminal), "sudo apt install -y g++");
        QCOMPARE(command(Elevation::Unattended), "sudo --non-interactive apt install -y g++");
        machine.system.isAdministrator = true;
        QCOMPARE(command(Elevation::Desktop), "apt install -y g++");
    }

    void noFixReplacesAReleaseOrAnOpThatTheUserNamed()
    {
        Situation situation = healthyWorkstation();
        situation.machine.toolkits = {describedToolkit("12.6", 13, "7.5 8.0")};
        installDeepSpeed(situation, {"0.16.4", Accelerator::Cuda, {"cpu_adam"}, "2.5"});
        situation.package.version = "0.16.4";
        situation.wanted.ops = QStringList{"transformer_inference"};
        situation.request.tools.architectures = "7.5;8.0";
        for (const Origin::Kind kind : {Origin::Kind::Index, Origin::Kind::Folder}) {
            situation.package.origin.kind = kind;
            QStringList options;
            for (const Offer& offer : offersFor(situation))
                options << offer.fix.remedy.option + offer.fix.remedy.grant;
            QCOMPARE(options, (QStringList{"arch", "drop"}));
        }
    }
};

OPWRIGHT_SUITE(FixOffersTest)

} // namespace opwright::test

#include "fix_offers_test.moc"
