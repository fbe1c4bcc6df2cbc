#include "core/wheels/examine.h"
#include "core/wheels/inspect.h"
#include "tests/support/described_machine.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"

namespace opwright::test {

using WheelChange = std::function<void(Situation&, WheelContents&)>;

class WheelTest : public QObject {
    Q_OBJECT

    static QByteArray record()
    {
        return "version='0.16.4+abc'\ninstalled_ops={'async_io': False, 'fused_adam': 1, "
               "'cpu_adam': True}\n"
               "accelerator_name='cuda'\ntorch_info={'version': '2.6', 'bf16_support': False, "
               "'cuda_version': '12.4'}\n";
    }

private Q_SLOTS:
    void aWheelThatCannotWorkIsRefusedWithItsReason_data()
    {
        QTest::addColumn<WheelChange>("change");
        const auto row = [](const char* key, const WheelChange& change) {
            QTest::newRow(key) << change;
        };
        row("suitable", [](Situation&, WheelContents&) {});
        row("python", [](Situation& s, WheelContents&) {
            s.environment.abi = ".cpython-312-x86_64-linux-gnu.so";
        });
        row("torch", [](Situation&, WheelContents& w) { w.built.torch = "2.5"; });
        row("torch for another CUDA",
            [](Situation&, WheelContents& w) { w.built.torchCuda = "12.1"; });
        row("python by its tags",
            [](Situation&, WheelContents& w) { w.tags << "cp311-cp311-win_amd64"; });
        row("suitable by its tags",
            [](Situation&, WheelContents& w) { w.tags << "cp39-abi3-manylinux2014_x86_64"; });
        row("cuda", [](Situation&, WheelContents& w) {
            w.built.torch.clear();
            w.built.torchCuda = "11";
        });
        row("abi", [](Situation&, WheelContents& w) { w.cxx11Abi = false; });
        row("glibc", [](Situation& s, WheelContents&) { s.machine.system.glibc = Version(2, 28); });
        row("processor",
            [](Situation&, WheelContents& w) { w.processorFeatures << "avx512_bf16"; });
        row("gpu", [](Situation&, WheelContents& w) {
            w.built.architectures = QStringList{"7.5", "9.0"};
        });
        row("no-ops", [](Situation&, WheelContents& w) { w.built.ops.clear(); });
    }

    void aWheelThatCannotWorkIsRefusedWithItsReason()
    {
        QFETCH(WheelChange, change);
        Situation situation = healthyWorkstation();
        situation.machine.compilers.clear();
        situation.machine.toolkits.clear();
        situation.environment.headers.areThere = false;
        situation.environment.abi = ".cpython-311-x86_64-linux-gnu.so";
        WheelContents wheel{BuildFacts::fromRecord(record(), deepSpeed().recipe.record.value()),
                            {situation.environment.abi},
                            {},
                            true,
                            Version(2, 34)};
        wheel.built.architectures = QStringList{"8.0"};
        change(situation, wheel);
        situation.package.version = wheel.built.version.section('+', 0, 0);
        situation.package.origin.kind = Origin::Kind::Wheel;
        situation.wheel = wheel;
        const PackageAssessment assessment = judged(situation);
        const QString reason = QString(QTest::currentDataTag()).section(' ', 0, 0);
        QCOMPARE(isReady(assessment), reason == "suitable");
        if (reason != "suitable")
            QCOMPARE(QString(entryOf(assessment.findings.value(0).cause).key),
                     "wheel-unsuitable/" + reason);
    }

    void aWheelWithItsManifestBesideItOrWithNoneIsRead()
    {
        const Sandbox box;
        const QString wheel =
            smallWheel(box, "deepspeed", "0.16.4",
                       {{"deepspeed/" + deepSpeed().recipe.record->file, record()},
                        {"deepspeed/a.cpython-38-x.so", readFile("/bin/ls")}});
        const WheelContents contents = inspectWheel(wheel, deepSpeed());
        QCOMPARE(contents.built.ops, (QStringList{"fused_adam", "cpu_adam"}));
        QCOMPARE(contents.moduleEndings, QStringList{".cpython-38-x.so"});
        QVERIFY(Version(2, 17) < contents.glibc &&
                contents.glibc <= versionOf(platform::glibcVersion()));

        // As the first release wrote it.
        const QString beside =
            QString(
                "{'format': %1, 'sha256': '%2', 'architectures': ['8.0'], 'cpu_level': 'native'}")
                .replace('\'', '"');
        writeFile(wheel + ".json", beside.arg("1", sha256(readFile(wheel))).toUtf8());
        QCOMPARE(inspectWheel(wheel, deepSpeed()).built.architectures, QStringList{"8.0"});
        writeFile(wheel + ".json", beside.arg("1", sha256("other")).toUtf8());
        QCOMPARE(causeThrownBy([&] { inspectWheel(wheel, deepSpeed()); }), "wheel-unreadable");
        writeFile(wheel + ".json", beside.arg("2", "").toUtf8());
        QCOMPARE(causeThrownBy([&] { inspectWheel(wheel, deepSpeed()); }),
                 "stored-file-unreadable");
    }

    void aWheelIsUnpackedOnceUntilItChanges()
    {
        const Sandbox box;
        const Context context = here();
        const auto write = [&](const QString& module) {
            return smallWheel(box, "deepspeed", "0.16.4",
                              {{"deepspeed/" + deepSpeed().recipe.record->file, record()},
                               {"requires", "Requires-Dist: einops\n"},
                               {"deepspeed/" + module, readFile("/bin/ls")}});
        };
        const QString wheel = write("a.abi3.so");
        const WheelContents read = examineWheel(wheel, deepSpeed(), context).contents;
        // Only an answer from the cache can have this release.
        const QString stored = entriesOf(context.cachePath("probes")).value(0);
        writeFile(stored, readFile(stored).replace("0.16.4+abc", "0.1"));
        const ExaminedWheel again = examineWheel(wheel, deepSpeed(), context);
        QCOMPARE(again.contents.built.version, "0.1");
        QCOMPARE(again.sha256, sha256OfFile(wheel));
        const auto summary = [](const WheelContents& each) {
            const BuildFacts& built = each.built;
            return QStringList{built.torch, built.torchCuda, nameOf(built.accelerator),
                               each.record} +
                   built.ops + each.moduleEndings + each.tags + each.requirements;
        };
        QCOMPARE(summary(again.contents), summary(read));
        QCOMPARE(
            examineWheel(write("a.cpython-38-x.so"), deepSpeed(), context).contents.moduleEndings,
            QStringList{".cpython-38-x.so"});
    }

    void whatIsNoSafeDeepSpeedWheelIsRefused()
    {
        const Sandbox box;
        const auto causeFor = [](const QString& wheel) {
            return causeThrownBy([&] { inspectWheel(wheel, deepSpeed()); });
        };
        QCOMPARE(causeFor(box.path("absent.whl")), "wheel-unreadable");
        QCOMPARE(causeFor(box.write("text.whl", "PK")), "wheel-unreadable");
        // KZip alone never returns from this one.
        QCOMPARE(causeFor(box.write("endless.whl", "PKxxxxxxPKxxxxxx")), "wheel-unreadable");
        QCOMPARE(causeFor(smallWheel(box, "other", "1", {})), "wheel-unreadable");
        for (const char* addition :
             {"z.writestr('deepspeed/../../x', '')", "z.writestr('/etc/x', '')",
              "[z.writestr(f'deepspeed/{n}', '') or setattr(z.filelist[-1], 'file_size', 2**31 - "
              "1) for n in range(3)]"}) {
            const QString wheel =
                smallWheel(box, "deepspeed", "1",
                           {{"deepspeed/" + deepSpeed().recipe.record->file, record()}});
            QCOMPARE(causeFor(wheel), "no failure");
            outputOf(
                "python3",
                {"-c",
                 QString("import sys, zipfile\nwith zipfile.ZipFile(sys.argv[1], 'a') as z: ") +
                     addition,
                 wheel});
            QCOMPARE(causeFor(wheel), "wheel-unreadable");
        }
    }

    void savedChoicesFillInWhatIsNotGiven()
    {
        Situation situation = healthyWorkstation();
        situation.wanted.ops = QStringList{"cpu_lion"};
        situation.request.tools = {.architectures = "8.6", .jobs = 3, .cpuLevel = "x86-64-v3"};
        const Plan plan = planned(situation);
        situation.wanted.carried = {.release = plan.common().package.version,
                                    .earlier = EarlierBuild{Accelerator::Cuda, "8.6", true}};
        Situation again;
        repeat(plan, again);
        QVERIFY(again.request == situation.request && again.wanted == situation.wanted);
        Situation mixed{.request = {.tools = {Accelerator::Cpu}}, .wanted = {.source = "/mine"}};
        repeat(plan, mixed);
        QCOMPARE(mixed.wanted.carried.release + mixed.request.tools.architectures, "");
    }
};

OPWRIGHT_SUITE(WheelTest)

} // namespace opwright::test

#include "wheel_test.moc"
