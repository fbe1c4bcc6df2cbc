#include "core/base/files.h"
#include "rules.h"

namespace opwright {

std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine)
{
    QList<TorchOffer> offers = torchOffers();
    if (machine.isWindows) {
        // The package index has only CPU builds for Windows.
        offers.removeIf([&](const TorchOffer& offer) { return !offer.python.contains(python); });
        return offers.isEmpty() ? std::nullopt : std::optional(TorchOffer{offers.first().version});
    }
    offers.removeIf([&](const TorchOffer& offer) {
        const auto unsupported = [&](const Gpu& gpu) {
            return !offer.gpus.contains(versionOf(gpu.capability));
        };
        return !offer.python.contains(python) || std::ranges::any_of(machine.gpus, unsupported) ||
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
            .condaPrefix = base.condaPrefix,
            .includeDir = base.includeDir,
            .scriptsDir = parentOf(python),
            .sitePackages = platform::sitePackagesInPrefix(folder, minor).first(),
            .hasHeaders = base.hasHeaders,
            .headersAreOwn = base.headersAreOwn,
            .packages = {{"pip", "0"}, {"torch", torch.version}},
            .torch = TorchBuild{torch.version, torch.cuda.toString()}};
}

} // namespace opwright
