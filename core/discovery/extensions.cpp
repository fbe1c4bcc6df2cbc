#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/runtime/binaries.h"
#include "core/runtime/distributions.h"
#include "core/runtime/owners.h"
#include "core/runtime/storage.h"
#include "discovery.h"

#include <QDir>
#include <QUrl>

namespace opwright {
namespace {

/// Of an editable install; empty for any other.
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
    for (const QString& name :
         depth > 0 ? here.entryList(QDir::Dirs | QDir::NoDotAndDotDot) : QStringList()) {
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
    if (isEgg || !checkout.isEmpty())
        paths = modulesBelow(root, {}, deepest);
    else if (const QByteArray record = readFile(metadata + "/RECORD");
             record.isEmpty() || record.contains(".so,") || record.contains(".pyd,"))
        paths = filtered(filesListedBy(metadata), isModulePath);

    QJsonObject modules;
    for (const QString& path : paths) {
        const QString name = moduleNameOf(path.startsWith("src/") ? path.mid(4) : path);
        if (const ModuleFacts facts = inspectModuleFile(root + '/' + path, own.contains(name));
            facts.usesTorch || own.contains(name))
            modules[name] = QJsonObject{{"file", root + '/' + path},
                                        {"same_torch", facts.needsSameTorch},
                                        {"cuda", facts.cuda},
                                        {"architectures", arrayOf(facts.architectures)}};
    }
    return modules;
}

InstalledPackage extensionOf(const QString& name, const QString& metadata, const QString& checkout,
                             const QJsonObject& modules)
{
    const QString fields = readText(metadata + (metadata.endsWith(".dist-info") ? "/METADATA"
                                                : metadata.endsWith(".egg") ? "/EGG-INFO/PKG-INFO"
                                                                            : "/PKG-INFO"));
    const QJsonObject manifest = readJson(metadata + manifestName);
    InstalledPackage extension{.version = captured(fields, R"(^Version: *(\S+))"),
                               .ops = modules.keys(),
                               .folder = (checkout.isEmpty() ? parentOf(metadata) : checkout) +
                                         '/' + name,
                               .installer = readText(metadata + "/INSTALLER").simplified().left(40),
                               .name = name,
                               .metadata = metadata,
                               .isOwnBuild = !manifest.isEmpty()};
    bool needsSameTorch = false;
    for (const QString& module : modules.keys()) {
        const QJsonValue facts = modules[module];
        extension.modules[module] = facts["file"].toString();
        extension.architectures += stringsOf(facts["architectures"]);
        extension.torchCuda = std::max(extension.torchCuda, facts["cuda"].toString());
        needsSameTorch = needsSameTorch || facts["same_torch"].toBool();
    }
    extension.architectures.removeDuplicates();
    extension.accelerator =
        extension.architectures.isEmpty() && extension.torchCuda.isEmpty() ? "cpu" : "cuda";
    if (needsSameTorch)
        extension.torch = torchOfBuild(extension.version, fields);
    extension.lackingInstructions = instructionsLackingFor(manifest);
    extension.origin = checkout.isEmpty() ? originOf(metadata) : checkout;
    return extension;
}

Phrase misfitOf(const InstalledPackage& extension, const TorchBuild& torch, const QList<Gpu>& gpus)
{
    if (!extension.lackingInstructions.isEmpty())
        return say(Say::BuiltForProcessor, extension.lackingInstructions);
    if (!extension.isForRelease(torch))
        return say(Say::BuiltForTorch, extension.torch, torch.version);
    if (!versionOf(extension.torchCuda).isPrefixOf(versionOf(torch.cuda)))
        return say(Say::BuiltForCuda, extension.torchCuda, torch.version);
    const auto runsOn = [&](const Gpu& gpu) { return codeRunsOn(extension.architectures, gpu); };
    if (!extension.architectures.isEmpty() && !gpus.isEmpty() && std::ranges::none_of(gpus, runsOn))
        return say(Say::BuiltForGpus, extension.architectures, gpus.first().name,
                   gpus.first().capability);
    return {};
}

} // namespace

QString originOf(const QString& metadata)
{
    const QJsonValue origin = readJson(metadata + "/direct_url.json");
    const QString address = origin["url"].toString();
    if (origin["dir_info"].isObject() ||
        (address.startsWith("file:") && address.endsWith(".tar.gz")))
        return QUrl(address).toLocalFile();
    return origin["vcs_info"]["vcs"] == "git" ? addressIn(origin) : QString();
}

QList<InstalledPackage> extensionsIn(const QStringList& folders, const Host& host)
{
    QList<InstalledPackage> found;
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
                found << extensionOf(name, metadata, checkout, modules);
        }
        for (const QString& name : distributions.uniqueKeys())
            seen << name;
        if (!isKnown && !distributions.isEmpty())
            rememberProbe(host, key, {{"stamp", stamp}, {"modules", toRemember}});
    }
    return found;
}

void noteMisfits(QList<InstalledPackage>& extensions, const std::optional<TorchBuild>& torch,
                 const QList<Gpu>& gpus)
{
    for (InstalledPackage& each : extensions)
        each.misfit = torch ? misfitOf(each, *torch, gpus) : Phrase();
}

} // namespace opwright
