#include "new_environment.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"

namespace opwright {
namespace {

std::optional<TorchOffer> bestForGpus(QList<TorchOffer> offers, const Machine& machine)
{
    offers.removeIf([&](const TorchOffer& offer) {
        const auto unsupported = [&](const Gpu& gpu) {
            return !offer.gpus.contains(versionOf(gpu.capability));
        };
        return std::ranges::any_of(machine.gpus, unsupported) ||
               (!machine.driver.version.isNull() &&
                isOlder(machine.driver.version, oldestDriver(offer.cuda)));
    });
    for (const TorchOffer& offer : offers) {
        for (const CudaToolkit& toolkit : machine.toolkits) {
            if (toolkit.version.majorVersion() == offer.cuda.majorVersion())
                return offer;
        }
    }
    return offers.isEmpty() ? std::nullopt : std::optional(offers.first());
}

/// The index's newer releases, and then the table's. Those take the limits of its newest row.
QList<TorchOffer> offersFor(const Machine& machine)
{
    const QList<TorchOffer> known = torchOffers();
    QList<TorchOffer> newer = mapped(machine.newerTorch, [&](const ListedTorch& listed) {
        TorchOffer offer = known.first();
        offer.version = listed.version;
        offer.cuda = listed.cuda.isNull() ? offer.cuda : listed.cuda;
        offer.python = {};
        return offer;
    });
    // Which drivers and GPUs a later CUDA takes is not known, so it is the last resort.
    const auto hasKnownCuda = [](const TorchOffer& offer) {
        return !oldestDriver(offer.cuda).isNull();
    };
    return filtered(newer, hasKnownCuda) + known + filtered(newer, std::not_fn(hasKnownCuda));
}

} // namespace

std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine,
                                      const QString& limits)
{
    const bool isArm = machine.system.processor == "arm64";
    const QList<TorchOffer> offers = filtered(offersFor(machine), [&](const TorchOffer& offer) {
        return offer.python.contains(python) && satisfies(offer.version, limits) &&
               (machine.system.glibc.isNull() ||
                !isOlder(machine.system.glibc, isArm ? offer.glibcOnArm : offer.glibc));
    });
    const QList<TorchOffer> withCuda = isArm ? filtered(offers, &TorchOffer::hasCudaOnArm) : offers;
    std::optional<TorchOffer> offer = bestForGpus(withCuda, machine);
    // Where none serves them all, an old display card does not decide.
    for (Machine fewer = machine; !offer && fewer.gpus.size() > 1;
         offer = bestForGpus(withCuda, fewer))
        fewer.gpus.erase(std::ranges::min_element(
            fewer.gpus, {}, [](const Gpu& gpu) { return versionOf(gpu.capability); }));
    if (isArm && !offer && !offers.isEmpty() && machine.gpus.isEmpty())
        return TorchOffer{offers.first().version};
    if (!machine.isWindows || offers.isEmpty())
        return offer;
    // PyPI has only CPU builds for Windows.
    if (!offer || machine.gpus.isEmpty())
        return TorchOffer{offers.first().version};
    const QString variant = "cu" + offer->cuda.toString().remove('.');
    offer->version += '+' + variant;
    offer->index = machine.variables.torchIndex + '/' + variant;
    return offer;
}

std::optional<TorchOffer> chooseTorchFor(const Project& project, const Version& python,
                                         const Machine& machine)
{
    if (!satisfies(python, project.limitsOn("python")))
        return std::nullopt;
    const QString limits = project.limitsOn("torch");
    QStringList named =
        filtered(project.locked["torch"],
                 [&](const QString& version) { return satisfies(version, limits); }) +
        allCaptured(limits, R"(==(\d+\.\d+(?:\.\d+)?(?:\+\w+)?)(?![\w.]))");
    // Extras can lock a build for the CPU beside one for CUDA.
    std::stable_partition(named.begin(), named.end(),
                          [](const QString& version) { return !version.endsWith("+cpu"); });
    if (named.isEmpty())
        return chooseTorch(python, machine, limits);

    // Until it is installed, the nearest that is known stands in for what it needs and brings.
    QList<TorchOffer> known = offersFor(machine);
    const auto seriesOf = [](const TorchOffer& each) {
        return majorMinor(versionOf(each.version));
    };
    const Version series = majorMinor(versionOf(named.first()));
    std::ranges::stable_sort(known, std::greater(), seriesOf);
    const auto isNoLater = [&](const TorchOffer& each) { return seriesOf(each) <= series; };
    TorchOffer offer = filtered(known, isNoLater).value(0, known.last());
    // A later release than that one may well have wheels for a later Python.
    if (seriesOf(offer) < series)
        offer.python.before = {};
    if (!offer.python.contains(python))
        return std::nullopt;
    offer.version = named.first();
    const QString variant = offer.version.section('+', 1);
    if (const QString digits = captured(variant, R"(^cu(\d+)$)"); !digits.isEmpty())
        offer.cuda = Version(digits.chopped(1).toInt(), digits.right(1).toInt());
    else if (!variant.isEmpty() || machine.isWindows)
        offer.cuda = {};
    if (!variant.isEmpty())
        offer.index = project.torchIndex.isEmpty() ? machine.variables.torchIndex + '/' + variant
                                                   : project.torchIndex;
    return offer;
}

Version choosePython(const Project& project, const Machine& machine, const Version& wished)
{
    const auto torchOf = [&](const Version& python) {
        const auto offer = chooseTorchFor(project, python, machine);
        return offer ? versionOf(offer->version) : Version();
    };
    if (!wished.isNull() && !torchOf(wished).isNull())
        return wished;
    const Version best = std::ranges::max(
        mapped(stringsOf(toolchainTable("pythonsByWheels")), versionOf), {}, torchOf);
    return torchOf(best).isNull() ? Version() : best;
}

QList<Version> pythonsOnOffer()
{
    const VersionRange range = torchOffers().first().python;
    QList<Version> versions;
    for (int minor = range.before.minorVersion() - 1; minor >= range.from.minorVersion(); --minor)
        versions << Version(range.from.majorVersion(), minor);
    return versions;
}

Environment predictEnvironment(const Environment& base, const QString& folder,
                               const TorchOffer& torch)
{
    const QString python = platform::pythonsInPrefix(folder).first();
    const QString minor = majorMinor(base.version).toString();
    return {.python = python,
            .version = base.version,
            .abi = base.abi,
            .prefix = folder,
            .scriptsDir = parentOf(python),
            .sitePackages = platform::sitePackagesInPrefix(folder, minor).first(),
            .base = {base.base.prefix, base.base.condaPrefix},
            .headers = base.headers,
            .packages = {{"pip", "0"}, {"torch", torch.version}},
            .torch = TorchBuild{
                .version = torch.version, .cuda = torch.cuda.toString(), .index = torch.index}};
}

} // namespace opwright
