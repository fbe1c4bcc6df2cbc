#include "core/base/files.h"
#include "core/base/lists.h"
#include "rules.h"

namespace opwright {
namespace {

std::optional<TorchOffer> bestForGpus(QList<TorchOffer> offers, const Machine& machine)
{
    offers.removeIf([&](const TorchOffer& offer) {
        const auto unsupported = [&](const Gpu& gpu) {
            return !offer.gpus.contains(versionOf(gpu.capability));
        };
        return std::ranges::any_of(machine.gpus, unsupported) ||
               (!machine.driver.isNull() && isOlder(machine.driver, oldestDriver(offer.cuda)));
    });
    for (const TorchOffer& offer : offers) {
        for (const CudaToolkit& toolkit : machine.toolkits) {
            if (toolkit.version.majorVersion() == offer.cuda.majorVersion())
                return offer;
        }
    }
    return offers.isEmpty() ? std::nullopt : std::optional(offers.first());
}

} // namespace

std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine)
{
    const QList<TorchOffer> offers = filtered(
        torchOffers(), [&](const TorchOffer& offer) { return offer.python.contains(python); });
    std::optional<TorchOffer> offer = bestForGpus(offers, machine);
    if (!machine.isWindows || offers.isEmpty())
        return offer;
    // PyPI has only CPU builds for Windows.
    if (!offer || machine.gpus.isEmpty())
        return TorchOffer{offers.first().version};
    const QString variant = "cu" + offer->cuda.toString().remove('.');
    offer->version += '+' + variant;
    offer->index = machine.torchIndex + '/' + variant;
    return offer;
}

Environment predictEnvironment(const Environment& base, const QString& folder,
                               const TorchOffer& torch)
{
    const QString python = platform::pythonsInPrefix(folder).first();
    const QString minor = majorMinor(base.version).toString();
    return {.package = base.package,
            .python = python,
            .version = base.version,
            .abi = base.abi,
            .prefix = folder,
            .basePrefix = base.basePrefix,
            .condaPrefix = base.condaPrefix,
            .includeDir = base.includeDir,
            .scriptsDir = parentOf(python),
            .sitePackages = platform::sitePackagesInPrefix(folder, minor).first(),
            .linkLibraryDir = base.linkLibraryDir,
            .hasHeaders = base.hasHeaders,
            .headersAreOwn = base.headersAreOwn,
            .packages = {{"pip", "0"}, {"torch", torch.version}},
            .torch = TorchBuild{
                .version = torch.version, .cuda = torch.cuda.toString(), .index = torch.index}};
}

} // namespace opwright
