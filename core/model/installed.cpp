#include "installed.h"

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
