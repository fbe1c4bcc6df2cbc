#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/rules/siblings.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class FlashRecipeTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    const Package m_flash = packageNamed("flash-attn", Host::current());

private Q_SLOTS:
    void aModelsConfigurationChoosesHeadSizes_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& keys, const QString& expected) {
            QTest::newRow(name) << keys << expected;
        };
        const QString llama = R"("hidden_size": 4096, "num_attention_heads": 32)";
        row("Llama", llama, "hdim128");
        row("a head size of its own", llama + R"(, "head_dim": 256)", "hdim256");
        row("a null", llama + R"(, "head_dim": null)", "hdim128");
        row("rounded up", R"("hidden_size": 2560, "num_attention_heads": 32)", "hdim96");
        row("just above a size", R"("head_dim": 33)", "hdim64");
        row("GPT-2", R"("n_embd": 768, "n_head": 12)", "hdim64");
        row("DeepSeek", llama + R"(, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64)", "hdim192");
        row("Qwen2-VL",
            llama +
                R"(, "vision_config": {"embed_dim": 1280, "hidden_size": 3584, "num_heads": 16})",
            "hdim128 hdim96");
        row("nested twice", R"("thinker_config": {"text_config": {"head_dim": 32}})", "hdim32");
        row("a text model with its defaults",
            R"("text_config": {"model_type": "llama"}, "vision_config": {"head_dim": 64})",
            "section");
        row("too large", R"("head_dim": 512)", "large");
        row("no heads", R"("hidden_size": 4096, "num_attention_heads": 0)", "value");
        row("a word", R"("head_dim": "auto")", "value");
        row("no attention", R"("layers": 2)", "none");
    }

    void aModelsConfigurationChoosesHeadSizes()
    {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        const QString folder = parentOf(m_box.write("model/config.json", '{' + keys + '}'));
        const QMap<Cause, QString> names{{Cause::ModelConfigUnusable, "none"},
                                         {Cause::ModelConfigUnusableSection, "section"},
                                         {Cause::ModelConfigUnusableLarge, "large"},
                                         {Cause::ModelConfigUnusableValue, "value"}};
        QStringList ops;
        const auto failure = failureOf(
            [&] { ops = mapped(readConfiguration(folder, m_flash).ops, &ConfiguredOp::op); });
        QCOMPARE(failure ? names.value(failure->finding.cause) : ops.join(' '), expected);
    }

    void aConfigurationGoesToThePackageThatReadsItsKind()
    {
        const auto takers = [&](const QString& text) {
            const Wanted wanted{.ops = {configuredOpsName},
                                .config = m_box.write("any.json", text)};
            Request request{.packages = {wanted, wanted}};
            distributeChoices(request, {defaultPackage(), m_flash});
            return mapped(request.packages,
                          [](const Wanted& each) { return !each.config.isEmpty(); });
        };
        QCOMPARE(takers(R"({"zero_optimization": {"stage": 2}})"), (QList{true, false}));
        QCOMPARE(takers(R"({"model_type": "llama", "head_dim": 64})"), (QList{false, true}));
    }

    void kernelsAreLeftOutOnlyWhereTheCodeCannotReachTheirGpus_data()
    {
        QTest::addColumn<QString>("architectures");
        QTest::addColumn<QString>("expected");
        QTest::newRow("H100") << "9.0"
                              << "sm90-and-sm100";
        QTest::newRow("H100 and B200") << "9.0;10.0"
                                       << "sm90-and-sm100";
        QTest::newRow("PTX reaches smaller GPUs") << "9.0+PTX"
                                                  << "";
        QTest::newRow("code for the A100 runs on an RTX 3090") << "8.0"
                                                               << "";
        QTest::newRow("code for the RTX 3090 runs on Orin") << "8.6"
                                                            << "sm8x";
        QTest::newRow("RTX 4090") << "8.9"
                                  << "sm8x sm89";
        QTest::newRow("two kinds") << "9.0;12.0"
                                   << "";
        QTest::newRow("not known") << ""
                                   << "";
    }

    void kernelsAreLeftOutOnlyWhereTheCodeCannotReachTheirGpus()
    {
        QFETCH(QString, architectures);
        QFETCH(QString, expected);
        const Combination combination{.release = Version(2, 8, 3),
                                      .system = "linux",
                                      .architectures =
                                          architectures.split(';', Qt::SkipEmptyParts)};
        const QStringList ids =
            mapped(matching(m_flash.recipe.build.corrections, combination), &Correction::id);
        QCOMPARE(ids.filter("only-for-").join(' ').remove("only-for-"), expected);
    }
};

OPWRIGHT_SUITE(FlashRecipeTest)

} // namespace opwright::test

#include "flash_recipe_test.moc"
