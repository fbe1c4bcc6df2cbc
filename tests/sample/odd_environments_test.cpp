#include "core/base/json_values.h"
#include "core/store/stored_file.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

namespace opwright::test {

/// Environments that look healthy from their list of packages.
class OddEnvironmentsTest : public QObject {
    Q_OBJECT

    Sample m_sample;

    CliRun check(const QStringList& more = {}, const QStringList& launcher = {}) const
    {
        return runCli(QStringList{"check", "--python", m_sample.python, "--ops", "cpu_lion",
                                  "--accelerator", "cpu", "--json"} +
                          more,
                      launcher);
    }

private Q_SLOTS:
    void init() { m_sample.startOver(); }

    void aRequirementThatIsListedButDoesNotImportIsNamed()
    {
        writeFile(m_sample.packages + "/pydantic_core/__init__.py", "__version__ = '0.1'");
        const CliRun run = check();
        VERIFY_STATUS(run, 1);
        QVERIFY(run.causes().contains("requirement-broken"));
        VERIFY_CONTAINS(run.output, "--force-reinstall pydantic==");
    }

    void onALoginNodeAScriptMustSayWhereItWillRunAndAPersonIsAsked()
    {
        const Sandbox& box = m_sample.box;
        box.script("bin/sinfo", "echo gpu:a100:4");
        setVariable("PATH", box.path("bin") + ':' + qEnvironmentVariable("PATH"));
        const QStringList install{"install", "--source", m_sample.source, "--ops", "cpu_lion"};
        const CliRun script = m_sample.run(install + QStringList{"--yes"});
        VERIFY_STATUS(script, 2);
        VERIFY_CONTAINS(script.output, "--accelerator cpu");
        VERIFY_CONTAINS(script.output, "--arch A100");

        const CliRun person =
            runCli(install + QStringList{"--python", m_sample.python, "--from-ide", "--json"},
                   {box.script("typing", "printf '%s\\n' A101 cpu y | \"$@\"\n")});
        VERIFY_STATUS(person, 0);
        VERIFY_CONTAINS(person.errors, "'A101' is not a GPU");
        QCOMPARE(readJson(m_sample.packages + "/deepspeed" + manifestName).value("cpu_level"),
                 "x86-64-v3");
    }

    void aDollarInThePathIsNoVariable()
    {
        const QString usual =
            std::exchange(m_sample.python, m_sample.box.venvWithRequirements("AD$ann/env"));
        const auto restore = qScopeGuard([&] { m_sample.python = usual; });
        QVERIFY(check({"--engine", "stock"}).causes().contains("path-looks-like-variable"));

        VERIFY_STATUS(m_sample.install("cpu_lion"), 0);
    }

    void opsForInstructionsThatThisProcessorLacksAreStale()
    {
        VERIFY_STATUS(m_sample.install("cpu_lion"), 0);
        const QString manifest = m_sample.packages + "/deepspeed" + manifestName;
        QJsonObject json = readJson(manifest);
        json["cpu_features"] = QJsonArray{"avx2", "avx1024"};
        writeStored(manifest, 1, json);
        VERIFY_CONTAINS(check().output, "lacks (avx1024)");
        VERIFY_CONTAINS(check().output, "--cpu-level x86-64-v3");
    }

    void ourOwnBytecodeIsMadeAgainIfItIsCutShort()
    {
        // Opwright keeps bytecode only for a torch that has none, and this one only has to import.
        writeFile(m_sample.packages + "/torch/__init__.py",
                  "raise ImportError('reached ' + 'its code')");
        VERIFY_CONTAINS(check().output, "reached its code");
        const QStringList cached =
            entriesOf(m_sample.box.path("opwright/cache/bytecode") + m_sample.packages + "/torch");
        QVERIFY(cached.size() == 1 && QFile::resize(cached.first(), 40));
        VERIFY_CONTAINS(check().output, "reached its code");
    }

    void idleCoresCompileWhatTorchWillImport()
    {
        if (platform::resources().cores < 2)
            QSKIP("It needs a second core.");
        writeFile(m_sample.packages + "/torch/parts/__init__.py", "from . import (\n later)");
        writeFile(m_sample.packages + "/torch/parts/later.py", "");
        writeFile(m_sample.packages + "/torch/__init__.py", R"(
import importlib.util, os, time
made = importlib.util.cache_from_source(__path__[0] + "/parts/later.py")
any(os.path.exists(made) or time.sleep(0.1) for _ in range(600))
raise ImportError(f"ahead: {os.path.exists(made)}")
import torch.parts
)");
        VERIFY_CONTAINS(check().output, "ahead: True");
    }

    void aNoexecDiskMattersForTheEnvironmentAlone()
    {
        THOROUGH_ONLY;
        const auto noexec = [&](const QString& folder) {
            makeFolder(folder);
            const QString mount =
                posixCommandLine({"mount", "--bind", "-o", "noexec", folder, folder});
            return QStringList{"unshare", "--map-root-user", "--mount",
                               m_sample.box.script("noexec", mount + " && exec \"$@\"")};
        };
        QVERIFY(check({}, noexec(m_sample.packages)).causes().contains("environment-noexec"));
        VERIFY_STATUS(check({"--deep"}, noexec(m_sample.box.path("opwright"))), 0);
    }
};

OPWRIGHT_SUITE(OddEnvironmentsTest)

} // namespace opwright::test

#include "odd_environments_test.moc"
