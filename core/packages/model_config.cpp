#include "model_config.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "settings.h"

#include <cmath>

namespace opwright {
namespace {

/// "key", "key / key" or "key + key".
QRegularExpressionMatch parsedFormula(const QString& formula)
{
    static const QRegularExpression form(R"(\A(\w+)(?: *([/+]) *(\w+))?\z)");
    return form.match(formula);
}

QString modelFileAt(const QString& path)
{
    return QFileInfo(path).isDir() ? path + "/config.json" : path;
}

class SizeReader {
public:
    SizeReader(QString path, const Package& package)
        : m_path(std::move(path)), m_catalog(package.recipe.catalog)
    {
    }

    /// `prefix` is the dotted name of the section, with its last dot.
    QList<ConfiguredOp> opsFor(const QVariantMap& section, const QString& prefix = {}) const
    {
        QList<ConfiguredOp> ops = ownOpFor(section, prefix);
        for (const auto& [key, value] : section.asKeyValueRange()) {
            const QList<ConfiguredOp> inner = opsFor(value.toMap(), prefix + key + '.');
            // transformers leaves out what equals the defaults of the section's own model.
            if (inner.isEmpty() && !value.toMap().isEmpty() &&
                stringsOf(m_catalog.configRules["sections"]).contains(key))
                throw badInput(Cause::ModelConfigUnusableSection,
                               facts() + fact::name(QString(prefix + key)));
            ops += inner;
        }
        return ops;
    }

    Known<Fact::Path, Fact::Allowed> facts() const
    {
        return fact::path(m_path) + fact::allowed(mapped(m_catalog.ops, &Op::name));
    }

private:
    /// By the first formula whose keys the section has.
    QList<ConfiguredOp> ownOpFor(const QVariantMap& section, const QString& prefix) const
    {
        for (const QString& formula : stringsOf(m_catalog.configRules["sizes"])) {
            const QRegularExpressionMatch parsed = parsedFormula(formula);
            const QStringList keys = nonEmpty({parsed.captured(1), parsed.captured(3)});
            const auto isAbsent = [&](const QString& key) { return section[key].isNull(); };
            if (std::ranges::any_of(keys, isAbsent))
                continue;
            const QStringList written = mapped(keys, [&](const QString& key) -> QString {
                return prefix + key + ": " + section[key].toString().left(40);
            });
            const QList<double> values = mapped(
                keys, [&](const QString& key) { return section[key].toString().toDouble(); });
            if (!std::ranges::all_of(values, [](double value) { return value >= 1; }))
                throw badInput(Cause::ModelConfigUnusableValue, facts() + fact::value(written));
            const double size = parsed.captured(2) == "/"
                                    ? std::floor(values.first() / values.last())
                                    : values.first() + values.value(1);
            const QList<Op> serving = filtered(
                m_catalog.ops, [&](const Op& op) { return op.size > 0 && op.size >= size; });
            if (serving.isEmpty())
                throw badInput(Cause::ModelConfigUnusableLarge, facts() + fact::value(written));
            return {{std::ranges::min(serving, {}, &Op::size).name, written}};
        }
        return {};
    }

    QString m_path;
    const Catalog& m_catalog;
};

} // namespace

bool choosesBySize(const Catalog& catalog)
{
    return catalog.configRules.contains("sizes");
}

bool hasSoundSizeRules(const Catalog& catalog)
{
    const QStringList formulas = stringsOf(catalog.configRules["sizes"]);
    return !formulas.isEmpty() &&
           without(catalog.configRules.keys(), QStringList{"sizes", "sections"}).isEmpty() &&
           std::ranges::all_of(
               formulas, [](const QString& each) { return parsedFormula(each).hasMatch(); }) &&
           std::ranges::any_of(catalog.ops, [](const Op& op) { return op.size > 0; });
}

bool describesModel(const QString& path)
{
    QVariantMap tree;
    return !path.isEmpty() && !failureOf([&] { tree = readConfigFile(modelFileAt(path)); }) &&
           (tree.contains("model_type") || tree.contains("architectures"));
}

Configuration readModelConfig(const QString& path, const Package& package)
{
    const QString file = modelFileAt(path);
    const SizeReader reader(file, package);
    QVariantMap tree;
    if (const auto failure = failureOf([&] { tree = readConfigFile(file); })) {
        if (failure->finding.cause == Cause::ConfigUnreadableLine)
            throw Failure(*failure);
        throw Failure(findingFromData(Cause::ModelConfigUnusableFile, failure->finding.facts),
                      Status::BadInput);
    }
    const QList<ConfiguredOp> ops = reader.opsFor(tree);
    if (ops.isEmpty())
        throw badInput(Cause::ModelConfigUnusable, reader.facts());
    return {ops, {}, file};
}

} // namespace opwright
