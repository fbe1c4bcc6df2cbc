#include "installed.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace opwright {

BuildFacts BuildFacts::fromRecord(const QString& text, const RecordLayout& layout)
{
    const QString version = captured(text, layout.version);
    // A checkout that was never built has no record, and old releases built only for cuda.
    return {version.isEmpty() ? "unknown" : version,
            acceleratorNamed(captured(text, layout.accelerator)).value_or(Accelerator::Cuda),
            allCaptured(captured(text, layout.ops), layout.builtOp), captured(text, layout.torch),
            captured(text, layout.torchCuda)};
}

bool BuildFacts::holds(const Op& op) const
{
    return ops.contains(op.module) &&
           (!parts.contains(op.module) || parts[op.module].contains(op.name));
}

QStringList BuildFacts::opsAndParts() const
{
    return concatenated(ops, [&](const QString& op) { return parts.value(op, {op}); });
}

QString BuildFacts::moduleOf(const QString& op) const
{
    const QStringList modules =
        filtered(parts.keys(), [&](const QString& module) { return parts[module].contains(op); });
    return modules.value(0, op);
}

void BuildFacts::readParts(const QJsonObject& manifest)
{
    const QJsonObject byModule = manifest["parts"].toObject();
    for (const QString& module : byModule.keys())
        parts[module] = stringsOf(byModule[module]);
}

bool BuildFacts::isForRelease(const TorchBuild& now) const
{
    return torch.isEmpty() || std::ranges::any_of(torch.split(" or "), [&](const QString& each) {
               return majorMinor(versionOf(each)) == majorMinor(versionOf(now.version));
           });
}

bool BuildFacts::suits(const TorchBuild& now) const
{
    const Version cuda = versionOf(torchCuda);
    const bool suitsCuda = accelerator != Accelerator::Cuda ||
                           cuda.isPrefixOf(versionOf(now.cuda)) ||
                           majorMinor(cuda) == majorMinor(versionOf(now.cuda));
    return ops.isEmpty() || torch.isEmpty() || (isForRelease(now) && suitsCuda);
}

} // namespace opwright
