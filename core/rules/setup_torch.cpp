#include "setup_torch.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/projects/environment_file.h"
#include "toolchain_rules.h"
#include "validation.h"

namespace opwright {
namespace {

bool isOfTorchFamily(const QString& name)
{
    return QStringList{"torch", "torchvision", "torchaudio"}.contains(name);
}

/// The release in the table that is nearest below this one, or else the oldest.
TorchOffer offerNear(const Version& version)
{
    const QList<TorchOffer> offers = torchOffers();
    const auto isNoLater = [&](const TorchOffer& each) {
        return majorMinor(versionOf(each.version)) <= majorMinor(version);
    };
    return filtered(offers, isNoLater).value(0, offers.last());
}

QString pythonLimitsOf(const VersionRange& range)
{
    return ">=" + range.from.toString() + ",<" + range.before.toString();
}

void addLine(Declaration& declaration, const QString& line)
{
    declaration.lines.append({.requirement = Requirement(line)});
}

/// Leaves the packages that go with torch to pip, and drops the CUDA that conda's torch needs.
void takeTorchFromPip(Declaration& declaration)
{
    static const QRegularExpression ofCuda(
        R"(\A(cuda.*|cudnn|pytorch-cuda|cpuonly|pytorch-mutex)\z)");
    declaration.conda.specs.removeIf([&](const QString& spec) {
        const Requirement each = requirementOfSpec(spec);
        if (isOfTorchFamily(each.name))
            declaration.lines.append({.requirement = each, .place = {declaration.files.first()}});
        return isOfTorchFamily(each.name) || each.name.contains(ofCuda);
    });
}

void replaceTorch(Declaration& declaration, const QString& version)
{
    takeTorchFromPip(declaration);
    for (Declared& each : declaration.lines) {
        if (isOfTorchFamily(each.requirement.name))
            each = {.requirement = Requirement(each.requirement.name),
                    .place = each.place,
                    .isConstraint = each.isConstraint};
    }
    addLine(declaration, "torch==" + version);
    // uv would read the project's own torch from there.
    declaration.pyproject.clear();
    // PyTorch's index for the project's CUDA does not have the chosen release.
    for (QStringList* places :
         {&declaration.indexes.main, &declaration.indexes.extra, &declaration.indexes.links})
        places->removeIf([&](const QString& place) {
            return place.contains("download.pytorch.org") && !version.contains('+');
        });
    const TorchOffer offer = offerNear(versionOf(version));
    if (overlap(declaration.python, pythonLimitsOf(offer.python)))
        return;
    // conda's old releases have no builds for the newer Python.
    declaration.python = "==" + offer.python.from.toString() + ".*";
    for (QString& spec : declaration.conda.specs) {
        const QString name = requirementOfSpec(spec).name;
        spec = name == "python" ? "python=" + offer.python.from.toString() : name;
    }
}

Version cudaOfTag(const QString& version)
{
    const QString digits = captured(version, R"(\+cu(\d{2,3})\b)");
    return digits.isEmpty() ? Version()
                            : Version(digits.chopped(1).toInt(), digits.right(1).toInt());
}

bool runsOnGpu(const Version& cuda, const Version& capability)
{
    for (const QJsonValue row : toolchainTable("gpusByCuda").toArray()) {
        if (VersionRange::fromJson(row["cuda"]).contains(cuda))
            return VersionRange::fromJson(row["gpus"]).contains(capability);
    }
    return true;
}

} // namespace

QString declaredTorchOf(const Declaration& declaration)
{
    const QList<Requirement> ofConda =
        filtered(mapped(declaration.conda.specs, requirementOfSpec),
                 [](const Requirement& each) { return each.name == "torch"; });
    return nonEmpty(mapped(ofConda, &Requirement::specifier) << declaration.limitsOn("torch"))
        .join(',');
}

Declaration adaptedDeclaration(Declaration declaration, const SetupChoices& choices,
                               bool isForConda)
{
    if (!choices.torch.isEmpty())
        replaceTorch(declaration, choices.torch);
    if (!isForConda && declaration.kind == ProjectKind::Conda) {
        takeTorchFromPip(declaration);
        declaration.conda = {};
        declaration.python.clear();
        declaration.kind = ProjectKind::Requirements;
    }
    const auto isPython = [](const QString& spec) {
        return requirementOfSpec(spec).name == "python";
    };
    if (declaration.kind == ProjectKind::Conda &&
        std::ranges::none_of(declaration.conda.specs, isPython))
        declaration.conda.specs << "python";
    if (!declaration.lockFile.isEmpty())
        return declaration;
    const QStringList named =
        mapped(mapped(declaration.conda.specs, requirementOfSpec), &Requirement::name) +
        mapped(filtered(declaration.lines, std::not_fn(&Declared::isConstraint)),
               [](const Declared& each) { return each.requirement.name; });
    for (const QString& name : without(declaration.tree.torchImports, named))
        addLine(declaration, name);
    return declaration;
}

Findings condaPackagesLeft(const Declaration& declaration, const Declaration& adapted,
                           const Environment& environment)
{
    Declaration rest = declaration;
    takeTorchFromPip(rest);
    const QStringList supplied =
        QStringList{"python", "pip"} + environment.packages.keys() +
        mapped(adapted.lines, [](const Declared& each) { return each.requirement.name; });
    const QStringList lacking =
        without(mapped(mapped(rest.conda.specs, requirementOfSpec), &Requirement::name), supplied);
    if (lacking.isEmpty())
        return {};
    return {makeFinding(Cause::ProjectNeedsConda,
                        fact::packages(lacking) + fact::path(declaration.files.first()))};
}

QList<Version> pythonsFor(const Declaration& declaration, const Version& wished)
{
    QList<Version> minors = mapped(stringsOf(toolchainTable("pythonsByWheels")), versionOf);
    if (!wished.isNull())
        minors = distinct(QList<Version>{majorMinor(wished)} + minors);
    return filtered(minors, [&](const Version& minor) {
        return minor >= Version(3, 8) &&
               overlap(declaration.python, "==" + minor.toString() + ".*");
    });
}

std::optional<TorchBuild> foreseenTorch(const QList<Dependency>& dependencies,
                                        const Declaration& declaration, const Situation& situation)
{
    const Machine& machine = situation.machine;
    const bool isForGpus =
        !machine.gpus.isEmpty() || !situation.request.tools.architectures.isEmpty();
    const auto named = [&](const QString& pattern) {
        const QRegularExpression names(QRegularExpression::anchoredPattern(pattern));
        return firstWhere(dependencies,
                          [&](const Dependency& each) { return each.name.contains(names); });
    };
    const Dependency* torch = named("(py)?torch");
    if (!torch || torch->isMet())
        return std::nullopt;
    TorchBuild build{.version = torch->version};
    if (build.version.isEmpty()) {
        const QString limits = declaredTorchOf(declaration);
        build.version =
            filtered(torchOffers(),
                     [&](const TorchOffer& each) { return satisfies(each.version, limits); })
                .value(0, torchOffers().first())
                .version;
    }
    const Version version = versionOf(build.version);
    const Dependency* runtime =
        named("nvidia-cuda-runtime(-cu1.)?|cudatoolkit|pytorch-cuda|cuda-version");
    const bool isOfConda = torch->making == Making::ByConda;
    Version cuda = cudaOfTag(build.version);
    if (cuda.isNull() && runtime && !runtime->version.isEmpty())
        cuda = majorMinor(versionOf(runtime->version));
    // PyPI's wheels before 1.13 carry their CUDA in themselves.
    else if (cuda.isNull() && !isOfConda && !machine.isWindows && !build.version.contains('+') &&
             version < Version(1, 13))
        cuda = Version(10, 2);
    else if (cuda.isNull() && isOfConda && isForGpus && !named("cpuonly") &&
             !torch->source.contains("cpu"))
        cuda = version < Version(2, 1) ? Version(11, 7) : offerNear(version).cuda;
    build.cuda = cuda.toString();
    return build;
}

Phrase obstacleToTorch(const TorchBuild& torch, const Situation& situation, bool needsToolkit)
{
    const Machine& machine = situation.machine;
    const Version cuda = versionOf(torch.cuda);
    if (cuda.isNull() || situation.request.tools.accelerator == Accelerator::Cpu)
        return {};
    const QString& chosen = situation.request.tools.architectures;
    const QList<Gpu> gpus = chosen.isEmpty() ? machine.gpus
                                             : mapped(parseArchitectures(chosen, {}, machine.gpus),
                                                      [](const QString& name) {
                                                          return Gpu{name, name};
                                                      });
    const auto isServed = [&](const Gpu& gpu) {
        return runsOnGpu(cuda, versionOf(gpu.capability));
    };
    if (!gpus.isEmpty() && std::ranges::none_of(gpus, isServed))
        return say(Say::TorchLacksGpu, cuda, gpus.first().name);
    if (!machine.driver.version.isNull() && isOlder(machine.driver.version, oldestDriver(cuda)))
        return say(Say::TorchNeedsDriver, cuda, oldestDriver(cuda), machine.driver.version);
    const auto suits = [&](const CudaToolkit& each) {
        return each.version.majorVersion() == cuda.majorVersion();
    };
    // From CUDA 12 on, a fix can fetch the toolkit without an administrator.
    if (needsToolkit && cuda.majorVersion() < 12 && situation.request.tools.cuda.isEmpty() &&
        std::ranges::none_of(machine.toolkits, suits))
        return say(Say::TorchLacksToolkit, cuda);
    return {};
}

Finding unsuitableTorch(const QString& wanted, const Phrase& reason, const Situation& situation,
                        bool needsToolkit)
{
    const Environment& environment = situation.environment;
    const auto works = [&](const TorchBuild& torch) {
        return obstacleToTorch(torch, situation, needsToolkit).isEmpty();
    };
    const Version own = versionOf(captured(wanted, R"((\d[\d.]*))"));
    QList<TorchOffer> offers = filtered(torchOffers(), [&](const TorchOffer& each) {
        return works({each.version, each.cuda.toString()}) &&
               (situation.createsEnvironment() || each.python.contains(environment.version));
    });
    std::ranges::stable_sort(offers, {}, [&](const TorchOffer& each) {
        const Version version = versionOf(each.version);
        return std::abs((version.majorVersion() - own.majorVersion()) * 100 +
                        version.minorVersion() - own.minorVersion());
    });
    // An installed torch that works needs no download.
    const QString nearest = environment.torch && works(*environment.torch)
                                ? environment.packages.value("torch")
                                : offers.value(0).version;
    return makeFinding(Cause::ProjectTorchUnsuitable,
                       fact::needed("torch" + wanted) + fact::reason(reason) +
                           fact::nearestTorch(nearest == situation.request.setup.value().torch
                                                  ? QString()
                                                  : nearest));
}

} // namespace opwright
