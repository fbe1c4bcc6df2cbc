#include "core/packages/config_ops.h"
#include "core/wording/wording.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace opwright::test {

class ConfigTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    /// The rows write ` for a double quote.
    QString fileWith(QString text) const { return m_box.write("ds.json", text.replace('`', '"')); }

    static PackageAssessment judgedFor(const QString& path)
    {
        Situation situation = healthyWorkstation();
        situation.wanted = {.ops = {configuredOpsName}, .config = path};
        situation.configuration = readConfiguration(path, deepSpeed());
        return judged(situation);
    }

private Q_SLOTS:
    void choosesTheOpsThatItLoads_data()
    {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* ops, const QString& text) { QTest::newRow(ops) << text; };
        const QString offload =
            "`zero_optimization`: {`stage`: `auto`, `offload_optimizer`: {`device`: `cpu`}}";
        row("fused_adam", "{`optimizer`: {`type`: `ADAMw`, `params`: {`lr`: `auto`}}}");
        row("cpu_adam", "{`optimizer`: {`type`: `Adam`}, " + offload + '}');
        row("cpu_lion", "{`optimizer`: {`type`: `lion`}, " + offload + '}');
        row("cpu_adagrad",
            "{`optimizer`: {`type`: `AdaGrad`}, `zero_optimization`: {`cpu_offload`: true}}");
        row("cpu_lion fused_lion", "{`optimizer`: {`type`: `Lion`}, `zero_optimization`: "
                                   "{`offload_optimizer`: {`device`: `auto`}}}");
        row("fused_lamb quantizer", "{`optimizer`: {`type`: `Lamb`}, `zero_optimization`: "
                                    "{`zero_quantized_weights`: true}}");
        row("async_io gds pin_memory", "{`zero_optimization`: {`offload_param`: {`device`: "
                                       "`nvme`}}, `aio`: {`use_gds`: true}}");
        row("async_io pin_memory utils", "{`checkpoint`: {`writer`: {`type`: `FAST`}}}");
        row("quantizer", "{`weight_quantization`: {`quantized_initialization`: {`num_bits`: 4}}}");
        row("fused_lion", "{\n optimizer: {\n type: Lion\n }\n fp16: {enabled: true}\n}");
        row("dc", "{`compile`: {`deepcompile`: true}, `optimizer`: {`type`: `Adam`, `params`: "
                  "{`torch_adam`: true}}}");
        row("transformer_inference", "// mine\n{`out`: `a//b, ]#`, /* `optimizer`: {`type`: "
                                     "`Lamb`} */\n `kernel_inject`: true, # on\n `list`: [1,],\n}");
    }

    void choosesTheOpsThatItLoads()
    {
        QFETCH(QString, text);
        QCOMPARE(judgedFor(fileWith(text)).selectedOps().join(' '), QTest::currentDataTag());
    }

    void everyWayOfSavingReadsTheSameAndNamesTheKey()
    {
        const QString text =
            "{\r\n  \"note\": \"é\", // why\r\n  \"optimizer\": {\"type\": \"Lamb\"}\r\n}\r\n";
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            writeFile(m_box.path("saved"),
                      QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text));
            QCOMPARE(textsOf(verdictOf(judgedFor(m_box.path("saved")), "fused_lamb").neededBy),
                     QStringList{"optimizer.type: Lamb"});
        }
        writeFile(m_box.path("saved"), QStringEncoder(QStringEncoder::Utf16LE).encode(text));
        const Failure unmarked = failureOf([&] {
                                     judgedFor(m_box.path("saved"));
                                 }).value_or(Failure(Cause::UnknownError));
        VERIFY_CONTAINS(summaryOf(unmarked.finding), "save it as UTF-8");
    }

    void acceleratesYamlLeadsToItsJsonAndFillsInAuto()
    {
        fileWith("{`optimizer`: {`type`: `Adam`}, `zero_optimization`: {`offload_optimizer`: "
                 "{`device`: `auto`}}}");
        const QString yaml = "compute_environment: LOCAL_MACHINE\ndeepspeed_config:\n  "
                             "deepspeed_config_file: 'ds.json' # ours\n"
                             "  offload_optimizer_device: %1\ntpu_env: []\nhosts:\n- a\n";
        QCOMPARE(judgedFor(m_box.write("configs/a.yaml", yaml.arg("none"))).selectedOps(),
                 QStringList{"fused_adam"});
        QCOMPARE(judgedFor(m_box.write("configs/a.yaml", yaml.arg("cpu"))).selectedOps(),
                 QStringList{"cpu_adam"});
    }

    void anyYamlThatAccelerateReadsIsRead()
    {
        for (const char* yaml :
             {"deepspeed_config: {offload_optimizer_device: cpu}",
              "note: |\n  two\n  lines\ndeepspeed_config:\n    \"offload_optimizer_device\":\n     "
              "   cpu\n",
              "base: &base\n  offload_optimizer_device: cpu\ndeepspeed_config: *base\n"})
            QCOMPARE(judgedFor(m_box.write("a.yaml", yaml)).selectedOps(), QStringList{"cpu_adam"});
        const QString deep = "deepspeed_config: " + QString(100'000, '[');
        QCOMPARE(causeThrownBy([&] { judgedFor(m_box.write("a.yaml", deep)); }),
                 "config-unreadable");
    }

    void oneThatLoadsNothingSaysSo()
    {
        const PackageAssessment assessment =
            judgedFor(fileWith("{`zero_optimization`: {`stage`: 3, `offload_optimizer`: null}}"));
        QCOMPARE(causesOf(assessment.findings), QStringList{"config-needs-no-ops"});
        QVERIFY(isReady(assessment));
    }

    void aBrokenOneGetsItsLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        const auto row = [](const char* cause, const char* text, int line) {
            QTest::newRow(cause) << text << line;
        };
        row("needs a colon", "{\n/* é\n*/ `a`: 1\n`b` 2\n}", 4);
        row("given twice", "{\n`fp16`: {},\n`fp16`: {`enabled`: true}}", 3);
        row("train_batch_size still has the placeholder", "{\n`train_batch_size`: GBSIZE,\n}", 2);
        row("stage still has the placeholder", "{`zero_optimization`: {`stage`: `${STAGE}`}}", 0);
        row("offload_param.device cannot be 'nvme '",
            "{`zero_optimization`: {`offload_param`: {`device`: `nvme `}}}", 0);
        row("offload_param_device cannot be 'gpu'", "deepspeed_config: {offload_param_device: gpu}",
            0);
        row("its deepspeed names, gone.json", "deepspeed: gone.json", 0);
        row("must be doubled", "{`aio`: `C:\\data`}", 1);
        row("names no DeepSpeed configuration", "{`prompt`: `hi`}", 0);
        row("a closing bracket is missing", "{\n`a`: {\n`b`: 1\n}\n\n", 4);
        row("not Python's True", "{\n`a`: True\n}", 2);
        row("straight double quotes", "{\n\n“a”: 1}", 3);
        row("auto needs double quotes", "{\n`a`: 1e-3, `b`: auto}", 2);
        row("a quote is not closed", "{\n`a`: `cpu,\n`b`: 1\n}", 2);
        row("no-break spaces", "deepspeed_config:\n\u00a0\u00a0zero_stage: 2\n", 2);
        row("optimizer.type cannot be 'AdamW.'", "{`optimizer`: {`type`: `AdamW.`}}", 0);
        row("not tabs", "deepspeed_config:\n\tzero_stage: 2\n", 2);
        row("none of DeepSpeed's keys", "compute_environment: LOCAL_MACHINE\n", 0);
        row("it is empty", " // nothing\n", 0);
        row("it is a list", "[1]", 0);
    }

    void aBrokenOneGetsItsLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        const CliRun run = runCli(
            {"check", "--python", Sandbox::systemPython(), "--config", fileWith(text), "--json"});
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.errors, QTest::currentDataTag());
        QCOMPARE(run.json["findings"][0]["line"].toInt(), line);
    }

    void oneCopiedWithItsBackticksIsToldSo()
    {
        const QString file = fileWith({});
        writeFile(file, "\n```json\n{}\n```\n");
        const CliRun run = runCli({"check", "--python", Sandbox::systemPython(), "--config", file});
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.errors, "the backticks");
    }

    void aTrainersFileLeadsToWhatItNames_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("key");
        const auto row = [](const char* name, const char* text, const char* key) {
            QTest::newRow(name) << text << key;
        };
        const char* inFile = "zero_optimization.offload_optimizer.device: cpu";
        row("Accelerate's JSON", "{`deepspeed_config`: {`offload_optimizer_device`: `cpu`}}",
            "offload_optimizer_device: cpu");
        row("axolotl", "base_model: a\ndeepspeed: ds.json # ours", inFile);
        row("a section",
            "training:\n  deepspeed:\n    zero_optimization: {offload_optimizer: {device: cpu}}",
            inFile);
        row("JSON as text",
            "deepspeed: '{`zero_optimization`: {`offload_optimizer`: {`device`: `cpu`}}}'", inFile);
        row("LLaMA-Factory", "dist_config: {name: deepspeed, config_file: ds.json}", inFile);
        row("ms-swift", "deepspeed: zero3_offload", "deepspeed: zero3_offload");
        row("Lightning's name", "trainer: {strategy: deepspeed_stage_2_offload}",
            "strategy: deepspeed_stage_2_offload");
        row("Lightning's class",
            "strategy:\n  class_path: DeepSpeedStrategy\n  init_args: {offload_optimizer: True}",
            "offload_optimizer: true");
        row("Hydra", "strategy: {_target_: lightning.DeepSpeedStrategy, config: ds.json}", inFile);
        row("gpt-neox", "# ours\n{\n `zero-optimization`: {`cpu_offload`: True,},\n}",
            "zero_optimization.cpu_offload: true");
        row("JSON by another name", "{ // ours\n`zero_optimization`: {`cpu_offload`: true}}",
            "zero_optimization.cpu_offload: true");
    }

    void aTrainersFileLeadsToWhatItNames()
    {
        QFETCH(QString, text);
        QFETCH(QString, key);
        fileWith("{`zero_optimization`: {`offload_optimizer`: {`device`: `cpu`}}}");
        const PackageAssessment assessment =
            judgedFor(m_box.write("configs/train.yml", text.replace('`', '"')));
        QCOMPARE(assessment.selectedOps(), QStringList{"cpu_adam"});
        QCOMPARE(textsOf(verdictOf(assessment, "cpu_adam").neededBy), QStringList{key});
    }

    void aTrainerThatKeepsItsOptimizerNeedsNone()
    {
        const QString path = fileWith(
            "{`zero_force_ds_cpu_optimizer`: false, `zero_optimization`: {`cpu_offload`: true}}");
        QVERIFY(verdictOf(judgedFor(path), "cpu_adam").neededBy.isEmpty());
    }

    void aReleaseThatRejectsItIsPassedOverOrNamed()
    {
        for (const char* text :
             {"{`fp16`: {`enabled`: true}, `amp`: null}", "{`optimizer`: {`type`: `OneBitAdam`}}",
              "{`zero_optimization`: {`mics_shard_size`: 4}}"}) {
            Situation situation = judgedFor(fileWith(text)).situation;
            situation.package.version.clear();
            QCOMPARE(judged(situation).situation.package.release(), Version(0, 19, 5));
            VERIFY_CONTAINS(textsOf(judged(situation).toolchain.reasons).join(' '),
                            "0.20.4 was passed over: it rejects");
            situation.package.version = "0.20.4";
            QCOMPARE(causesOf(errorsAmong(judged(situation).findings)),
                     QStringList{"config-not-accepted-by-release"});
        }
    }

    void aProjectsOtherFilesAreNotTakenForOne()
    {
        m_box.write("project/zero_shot_prompts.json",
                    QString("{`prompt`: `hi`}").replace('`', '"'));
        m_box.write("project/ds_plain.json", "{zero_optimization: {stage: 2}}");
        const QString config = m_box.write("project/ds_config.json", "{optimizer: {type: 'Adam'}}");
        QCOMPARE(configsInProject(m_box.path("project"), deepSpeed()), QStringList{config});
    }

    void aLongStringIsReadAndALargeFileIsNot()
    {
        const QString start = "{`optimizer`: {`type`: `Lamb`}, // c\n`note`: `";
        QCOMPARE(
            judgedFor(fileWith(start + QString("http://a ").repeated(50'000) + "`}")).selectedOps(),
            QStringList{"fused_lamb"});
        QCOMPARE(causeThrownBy(
                     [&] { judgedFor(fileWith(start + QString(largestSettings, 'a') + "`}")); }),
                 "config-unreadable");
    }
};

OPWRIGHT_SUITE(ConfigTest)

} // namespace opwright::test

#include "config_test.moc"
