#include "installed_packages.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/binaries.h"
#include "core/formats/distributions.h"
#include "core/formats/owners.h"
#include "core/packages/recipes.h"
#include "core/store/probe_cache.h"

#include <QDir>
#include <QDirIterator>
#include <QUrl>

namespace opwright {
namespace {

/// The folder of an editable install; empty for any other.
QString checkoutOf(const QString& metadata)
{
    if (metadata.endsWith(".egg-link"))
        return readText(metadata).section('\n', 0, 0);
    const QJsonValue origin = readJson(metadata + "/direct_url.json");
    return origin["dir_info"]["editable"].toBool() ? QUrl(origin["url"].toString()).toLocalFile()
                                                   : QString();
}

/// Python imports only from folders with plain names, so a checkout's data is not gone through.
QStringList modulesBelow(const QString& root, const QString& folder, int depth)
{
    QStringList paths;
    const QDir here(root + '/' + folder);
    for (const QString& name : here.entryList({"*.so", "*.pyd"}, QDir::Files))
        paths << folder + name;
    if (depth == 0)
        return paths;
    for (const QString& name : here.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (name == "src" || here.exists(name + "/__init__.py"))
            paths += modulesBelow(root, folder + name + '/', depth - 1);
    }
    return paths;
}

/// By their names: those that torch is linked into, and all that Opwright has built.
QJsonObject modulesOf(const QString& metadata, const QString& checkout)
{
    constexpr int deepest = 5;
    const bool isEgg = metadata.endsWith(".egg");
    const QString root = isEgg ? metadata : checkout.isEmpty() ? parentOf(metadata) : checkout;
    const QStringList own = stringsOf(readJson(metadata + manifestName).value("ops"));
    QStringList paths;
    const QMap<QString, QString> inPlace = filesInPlaceOf(metadata);
    if (!inPlace.isEmpty())
        paths = filtered(inPlace.keys(), isModulePath);
    else if (isEgg || !checkout.isEmpty())
        paths = modulesBelow(root, {}, deepest);
    else if (const QByteArray record = readFile(metadata + "/RECORD");
             record.isEmpty() || record.contains(".so,") || record.contains(".pyd,"))
        paths = filtered(filesListedBy(metadata), isModulePath);

    QJsonObject modules;
    for (const QString& path : paths) {
        const QString name = moduleNameOf(path.startsWith("src/") ? path.mid(4) : path);
        const QString file = inPlace.value(path, root + '/' + path);
        if (const ModuleFacts facts = inspectModuleFile(file, own.contains(name));
            facts.usesTorch || (own.contains(name) && pathExists(file)))
            modules[name] = QJsonObject{{"file", file},
                                        {"same_torch", facts.needsSameTorch},
                                        {"cuda", facts.cuda},
                                        {"architectures", arrayOf(facts.architectures)}};
    }
    return modules;
}

/// The instructions that a build's manifest names and this processor does not have.
QStringList instructionsLackingFor(const QJsonObject& manifest)
{
    const QStringList used = stringsOf(manifest["cpu_features"]);
    return used.isEmpty() ? used : without(used, platform::processorFeatures());
}

InstalledPackage packageOf(const QString& name, const QString& metadata, const QString& checkout,
                           const QJsonObject& modules)
{
    const QString fields = readText(metadata + (metadata.endsWith(".dist-info") ? "/METADATA"
                                                : metadata.endsWith(".egg") ? "/EGG-INFO/PKG-INFO"
                                                                            : "/PKG-INFO"));
    const QJsonObject manifest = readJson(metadata + manifestName);
    InstalledPackage package{
        {.version = captured(fields, R"(^Version: *(\S+))"), .ops = modules.keys()},
        name,
        name,
        (checkout.isEmpty() ? parentOf(metadata) : checkout) + '/' + name,
        metadata};
    package.installer = readText(metadata + "/INSTALLER").simplified().left(40);
    package.isOwnBuild = !manifest.isEmpty();
    package.readParts(manifest);
    bool needsSameTorch = false;
    for (const QString& module : modules.keys()) {
        const QJsonValue facts = modules[module];
        package.modules[module] = facts["file"].toString();
        package.architectures += stringsOf(facts["architectures"]);
        package.torchCuda = std::max(package.torchCuda, facts["cuda"].toString());
        needsSameTorch = needsSameTorch || facts["same_torch"].toBool();
    }
    package.architectures.removeDuplicates();
    package.accelerator = package.architectures.isEmpty() && package.torchCuda.isEmpty()
                              ? Accelerator::Cpu
                              : Accelerator::Cuda;
    if (needsSameTorch)
        package.torch = torchOfBuild(package.version, fields);
    package.lackingInstructions = instructionsLackingFor(manifest);
    package.origin = checkout.isEmpty() ? originOf(metadata) : checkout;
    return package;
}

/// What the package in that folder records about its build goes before what its modules show.
void applyRecord(InstalledPackage& package, const QString& folder, const Recipe& recipe)
{
    const RecordLayout& layout = recipe.record.value();
    static_cast<BuildFacts&>(package) =
        BuildFacts::fromRecord(readSettingsFile(folder + '/' + layout.file), layout);
    const QJsonObject manifest = readJson(folder + manifestName);
    package.name = recipe.name;
    package.title = recipe.title;
    package.folder = folder;
    package.hasRecord = true;
    package.architectures = stringsOf(manifest["architectures"]);
    package.lackingInstructions = instructionsLackingFor(manifest);
    if (!package.metadata.startsWith(parentOf(folder) + '/'))
        package.metadata = distributionsIn(parentOf(folder)).value(recipe.name);
    // The portable compiler's modules show no sign of torch, and a running Python holds them too.
    if (platform::isWindows()) {
        for (QDirIterator files(folder, {"*.pyd"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            package.modules[moduleNameOf(file.mid(parentOf(folder).size() + 1))] = file;
        }
    }
    package.installer = readText(package.metadata + "/INSTALLER").simplified().left(40);
    package.origin = package.isEditable() ? parentOf(folder) : originOf(package.metadata);
    package.isFromCheckout = manifest["from_checkout"].toBool() ||
                             (!package.origin.isEmpty() && !package.origin.endsWith(".tar.gz"));
}

Phrase misfitOf(const InstalledPackage& package, const TorchBuild& torch, const QList<Gpu>& gpus)
{
    if (!package.lackingInstructions.isEmpty())
        return say(Say::BuiltForProcessor, package.lackingInstructions);
    if (package.hasRecord)
        return package.suits(torch) ? Phrase()
                                    : say(Say::BuiltForTorch, package.torch, torch.version);
    if (!package.isForRelease(torch))
        return say(Say::BuiltForTorch, package.torch, torch.version);
    if (!versionOf(package.torchCuda).isPrefixOf(versionOf(torch.cuda)))
        return say(Say::BuiltForCuda, package.torchCuda, torch.version);
    const auto runsOn = [&](const Gpu& gpu) { return codeRunsOn(package.architectures, gpu); };
    if (!package.architectures.isEmpty() && !gpus.isEmpty() && std::ranges::none_of(gpus, runsOn))
        return say(Say::BuiltForGpus, package.architectures, gpus.first().name,
                   gpus.first().capability);
    return {};
}

QMap<QString, InstalledPackage> compiledPackagesIn(const QStringList& folders, const Host& host)
{
    QMap<QString, InstalledPackage> found;
    QSet<QString> seen;
    for (const QString& folder : distinctPaths(folders)) {
        const QMultiMap<QString, QString> distributions = distributionsIn(folder);
        // Which of them have such code is remembered, as that takes opening every library.
        const QStringList key{"extensions", OPWRIGHT_VERSION, folder};
        const QString stamp = stampOf(distributions.values());
        const QJsonObject known = rememberedProbe(host, key);
        const bool isKnown = known["stamp"] == stamp;
        QJsonObject byMetadata = isKnown ? known["modules"].toObject() : QJsonObject();
        QJsonObject toRemember;
        for (const auto& [name, metadata] : distributions.asKeyValueRange()) {
            if (name == "torch" || name.startsWith("nvidia-"))
                continue;
            const QString checkout = checkoutOf(metadata);
            // A checkout can be built again without a trace in the environment.
            const QJsonObject modules = isKnown && checkout.isEmpty()
                                            ? byMetadata[metadata].toObject()
                                            : modulesOf(metadata, checkout);
            if (modules.isEmpty())
                continue;
            toRemember[metadata] = modules;
            if (!seen.contains(name))
                found[name] = packageOf(name, metadata, checkout, modules);
        }
        for (const QString& name : distributions.uniqueKeys())
            seen << name;
        if (!isKnown && !distributions.isEmpty())
            rememberProbe(host, key, {{"stamp", stamp}, {"modules", toRemember}});
    }
    return found;
}

} // namespace

QMap<QString, InstalledPackage> installedPackagesIn(const QStringList& folders,
                                                    const QMap<QString, QString>& recordedFolders,
                                                    const Host& host)
{
    QMap<QString, InstalledPackage> found = compiledPackagesIn(folders, host);
    for (const Recipe& recipe : recordingRecipes()) {
        if (recordedFolders.contains(recipe.name))
            applyRecord(found[recipe.name], recordedFolders[recipe.name], recipe);
        else
            found.remove(recipe.name);
    }
    return found;
}

InstalledPackage installedPackageIn(const QString& sitePackages, const QString& name)
{
    const QString metadata = distributionsIn(sitePackages).value(name);
    const QString checkout = checkoutOf(metadata);
    return packageOf(name, metadata, checkout, modulesOf(metadata, checkout));
}

QString originOf(const QString& metadata)
{
    const QJsonValue origin = readJson(metadata + "/direct_url.json");
    const QString address = origin["url"].toString();
    if (origin["dir_info"].isObject() ||
        (address.startsWith("file:") && address.endsWith(".tar.gz")))
        return QUrl(address).toLocalFile();
    return origin["vcs_info"]["vcs"] == "git" ? addressIn(origin) : QString();
}

void noteMisfit(InstalledPackage& package, const std::optional<TorchBuild>& torch,
                const Machine& machine)
{
    package.misfit = torch ? misfitOf(package, *torch, machine.gpus) : Phrase();
    package.missesGpu = machine.passesOver(package.name, package, torch);
}

} // namespace opwright
