#include "core/discovery/gpus.h"
#include "core/protocol/json.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// Scripts stand in for nvidia-smi and for what torch says about its GPUs.
class GpusTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    /// `seenByTorch` is a Python list of (name, major, minor).
    Situation situationWith(const QString& smi, const QString& seenByTorch = "[]") const
    {
        m_box->write(
            "stand-in/torch/__init__.py",
            "from types import SimpleNamespace as N\ngpus = " + seenByTorch +
                "\ncuda = N(is_available=lambda: bool(gpus), device_count=lambda: len(gpus), "
                "get_device_properties=lambda i: N(**dict(zip(('name', 'major', 'minor'), "
                "gpus[i]))))");
        setVariable("PYTHONPATH", m_box->path("stand-in"));
        Situation situation = healthyWorkstation();
        situation.environment.python = Sandbox::systemPython();
        situation.machine.gpus.clear();
        situation.machine.driver.version = {};
        addGpus(m_box->script("nvidia-smi", smi), situation.machine, here());
        askTorchForGpus(situation.environment, situation.machine, here());
        return situation;
    }

    static QString namesIn(const Situation& situation)
    {
        return mapped(situation.machine.gpus, &Gpu::name).join(' ');
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        qunsetenv("CUDA_VISIBLE_DEVICES");
    }

    void cleanup() { m_box.reset(); }

    void aFailingToolIsNotTakenForNoGpu()
    {
        const QString mismatch =
            "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18";
        Situation situation = situationWith(mismatch);
        QVERIFY(!isReady(judged(situation)));
        VERIFY_CONTAINS(summaryOf(errorsAmong(judged(situation).findings).value(0)),
                        "version mismatch");
        situation.request.tools.accelerator = Accelerator::Cpu;
        QVERIFY(isReady(judged(situation)));
        const PackageAssessment seen = judged(situationWith(mismatch, "[('A100', 8, 0)]"));
        QVERIFY(isReady(seen));
        QCOMPARE(seen.toolchain.architectures, QStringList{"8.0"});
        QCOMPARE(judged(situationWith("echo No devices were found; exit 6")).findings, Findings());
    }

    void anOldDriverAndAJetsonAreUnderstood()
    {
        const Situation old =
            situationWith("case $1 in *compute_cap*) echo 'Field compute_cap is not a valid field "
                          "to query.'; exit 2;; esac; echo 470.82",
                          "[('V100', 7, 0)]");
        QCOMPARE(namesIn(old) + ' ' + old.machine.driver.version.toString(), "V100 470.82");
        QCOMPARE(namesIn(situationWith("echo 'Orin (nvgpu), 8.7, [N/A]'")), "Orin (nvgpu)");
    }

    void theDriverKeepsItsTextAndAGpuItsMemory()
    {
        const Machine machine = situationWith("echo 'A, 8.9, 580.65.06, 24564 MiB'; "
                                              "echo 'B, 8.0, 580.65.06, [N/A]'; "
                                              "echo 'C, 8.0, 580.65.06'")
                                    .machine;
        QCOMPARE(mapped(machine.gpus, &Gpu::name), (QStringList{"A", "B", "C"}));
        QCOMPARE(mapped(machine.gpus, &Gpu::memory), (QList<qint64>{24564LL << 20, 0, 0}));
        QCOMPARE(toJson(Inventory{{}, machine}).value("driver"), "580.65.06");
    }

    void aDriverIsTooOldOnlyIfTorchCannotStartCuda()
    {
        const QString smi = "echo 'A100, 8.0, 470.82'";
        QCOMPARE(causesOf(judged(situationWith(smi)).findings), QStringList{"driver-too-old"});
        QVERIFY(isReady(judged(situationWith(smi, "[('A100', 8, 0)]"))));
    }

    void onlyTheVisibleOnesCount()
    {
        const QString smi = "echo 'P620, 6.1, 550.54'; echo 'A6000, 8.6, 550.54'";
        for (const auto& [setting, names] : {std::pair("1", "A6000"),
                                             {"1,0", "A6000 P620"},
                                             {"0,7,1", "P620"},
                                             {"", ""},
                                             {"-1", ""}}) {
            setVariable("CUDA_VISIBLE_DEVICES", setting);
            QCOMPARE(namesIn(situationWith(smi)), names);
        }
        VERIFY_CONTAINS(summaryOf(judged(situationWith(smi)).findings.value(0)),
                        "CUDA_VISIBLE_DEVICES=-1");
        // CUDA's own order, and its names for them, are known to torch alone.
        for (const char* setting : {"0", "GPU-8932f937"}) {
            setVariable("CUDA_VISIBLE_DEVICES", setting);
            QCOMPARE(namesIn(situationWith(smi, "[('A6000', 8, 6)]")), "A6000");
        }
    }
};

OPWRIGHT_SUITE(GpusTest)

} // namespace opwright::test

#include "gpus_test.moc"
