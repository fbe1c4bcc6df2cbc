#include "inspect.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/formats/zip_source.h"
#include "core/model/failure.h"
#include "core/store/stored_file.h"
#include "linkage.h"

#include <kzip.h>

namespace opwright {
namespace {

constexpr qint64 mostUnpackedBytes = 4LL << 30;
constexpr qint64 mostTextBytes = 1 << 20;
constexpr qint64 mostModuleBytes = 2000LL << 20;

using WheelFiles = QMap<QString, const KArchiveFile*>;

WheelFiles filesOf(const KZip& archive)
{
    WheelFiles files;
    QList<std::pair<QString, const KArchiveDirectory*>> pending{{QString(), archive.directory()}};
    while (!pending.isEmpty()) {
        const auto [path, folder] = pending.takeLast();
        for (const QString& name : folder->entries()) {
            if (const auto* child = dynamic_cast<const KArchiveDirectory*>(folder->entry(name)))
                pending.append({path + name + '/', child});
            else if (const KArchiveFile* file = folder->file(name))
                files[path + name] = file;
        }
    }
    return files;
}

/// No more than `limit`, whatever size the archive claims.
QByteArray contentOf(const KArchiveFile* file, qint64 limit)
{
    const std::unique_ptr<QIODevice> device(file ? file->createDevice() : nullptr);
    return device ? device->read(std::clamp<qint64>(file->size(), 0, limit)) : QByteArray();
}

/// The build machine's release is only an upper bound; a module names what it really needs.
Version newestGlibcIn(const QByteArray& module)
{
    const QByteArray mark("\0GLIBC_", 7);
    Version newest;
    for (qsizetype at = module.indexOf(mark); at >= 0; at = module.indexOf(mark, at + 1))
        newest = std::max(newest, versionOf(module.mid(at + mark.size(), 10)));
    return newest;
}

Failure unusableWheel(const QString& wheel, const Phrase& detail)
{
    return badInput(Cause::WheelUnreadable, fact::path(wheel) + fact::detail(detail));
}

void requireSafe(const WheelFiles& files, const QString& wheel, const Package& package)
{
    // pip would put any other top-level name into the environment too.
    const QRegularExpression own("\\A" + package.name + R"((-[^/]*\.(dist-info|data))?/)");
    static const QRegularExpression escaping(R"((^|/)\.\.(/|$)|[\\:])");
    qint64 bytes = 0;
    for (const auto& [path, file] : files.asKeyValueRange()) {
        if (path.contains(escaping) || path.startsWith('/') ||
            (package.recipe.record && !path.contains(own)))
            throw unusableWheel(wheel, say(Say::EntryOutside, path));
        bytes += std::clamp<qint64>(file->size(), 0, mostUnpackedBytes + 1);
        if (bytes > mostUnpackedBytes)
            throw unusableWheel(wheel, say(Say::UnpacksTooLarge, sizeText(mostUnpackedBytes)));
    }
}

/// The name of its .dist-info.
QString metadataIn(const WheelFiles& files)
{
    return files.keys()
        .filter(QRegularExpression(R"(\A[^/]+\.dist-info/METADATA\z)"))
        .value(0)
        .section('/', 0, 0);
}

/// A package without a record of its build leaves it to its modules to tell.
void noteModule(const QString& path, const ModuleFacts& facts, const QString& torch,
                WheelContents& contents)
{
    BuildFacts& built = contents.built;
    built.ops << moduleNameOf(path);
    built.torchCuda = std::max(built.torchCuda, facts.cuda);
    // A module that names nothing of torch may still have its layouts compiled in.
    contents.isForAnyTorch &= !facts.needsSameTorch && path.contains(".abi3.");
    if (facts.needsSameTorch)
        built.torch = torch;
    built.architectures = distinct(built.architectures + facts.architectures);
    if (!built.architectures.isEmpty() || !built.torchCuda.isEmpty())
        built.accelerator = Accelerator::Cuda;
}

/// Unpacks each library once, as one can have a gigabyte. `torch` is what the wheel is said to be
/// for, and `own` the modules that Opwright has built.
void readLibraries(const WheelFiles& files, bool hasRecord, const QString& torch,
                   const QStringList& own, WheelContents& contents)
{
    LinkageReader linkage;
    for (const auto& [path, file] : files.asKeyValueRange()) {
        if (!isModulePath(path) && !path.endsWith(".dll") && !path.contains(".so."))
            continue;
        const QByteArray content = contentOf(file, mostModuleBytes);
        // A module that calls nothing of torch shows no sign of it.
        const bool isOwn = own.contains(moduleNameOf(path));
        const ModuleFacts facts = hasRecord ? ModuleFacts() : inspectModule(content, isOwn);
        const bool isModule = isModulePath(path) && (hasRecord || isOwn || facts.usesTorch);
        linkage.read(content, isModule);
        if (!isModule)
            continue;
        if (!hasRecord)
            noteModule(path, facts, torch, contents);
        contents.moduleEndings << captured(path, R"((\.[^/]*)$)");
        contents.glibc = std::max(contents.glibc, newestGlibcIn(content));
    }
    contents.moduleEndings.removeDuplicates();
    contents.needs = linkage.needs();
}

/// The one beside it also has the checksum, and is all that the earliest wheels have.
QJsonObject manifestFor(const QString& wheel, const WheelFiles& files, const Package& package)
{
    QJsonObject beside = readStored(wheel + ".json", manifestFormat);
    if (!beside.isEmpty() && beside.value("sha256") != sha256OfFile(wheel))
        throw unusableWheel(wheel, say(Say::ChecksumDiffers));
    if (const KArchiveFile* inside =
            files.value((package.recipe.record ? package.name : metadataIn(files)) + manifestName))
        return parseStored(contentOf(inside, mostTextBytes), manifestFormat, wheel);
    return beside;
}

} // namespace

QMap<QString, ModuleFacts> inspectModulesIn(const QString& wheel)
{
    KZip archive(wheel);
    if (!archive.open(QIODevice::ReadOnly))
        throw Failure(Cause::BuildFailed, fact::detail(say(Say::BuiltWheelUnreadable)));
    QMap<QString, ModuleFacts> modules;
    const WheelFiles files = filesOf(archive);
    for (const auto& [path, file] : files.asKeyValueRange()) {
        if (isModulePath(path))
            modules[moduleNameOf(path)] = inspectModule(contentOf(file, mostModuleBytes), true);
    }
    return modules;
}

QStringList architecturesInWheel(const QString& wheel)
{
    QStringList names =
        distinct(concatenated(inspectModulesIn(wheel), &ModuleFacts::architectures));
    std::ranges::stable_sort(names, {}, versionOf);
    return names;
}

WheelContents inspectWheel(const QString& wheel, const Package& package)
{
    if (!QFileInfo(wheel).isFile())
        throw unusableWheel(wheel, say(Say::NoSuchFile));
    FileWithReadLimit source(wheel);
    KZip archive(&source);
    if (!wheel.endsWith(".whl") || !archive.open(QIODevice::ReadOnly))
        throw unusableWheel(wheel, say(Say::NoWheel));
    const WheelFiles files = filesOf(archive);
    const auto& layout = package.recipe.record;
    if (layout && !files.contains(package.name + '/' + layout->file))
        throw unusableWheel(wheel, say(Say::NoPackageInWheel));
    requireSafe(files, wheel, package);
    const QString metadata = metadataIn(files);
    const QString fields = contentOf(files.value(metadata + "/METADATA"), mostTextBytes);
    WheelContents contents{
        layout
            ? BuildFacts::fromRecord(
                  contentOf(files.value(package.name + '/' + layout->file), mostTextBytes), *layout)
            : BuildFacts{captured(fields, R"(^Version: *(\S+))")}};
    if (versionOf(contents.built.version).isNull())
        throw unusableWheel(wheel, layout ? say(Say::NoPackageInWheel) : say(Say::NoWheel));
    const QJsonObject manifest = manifestFor(wheel, files, package);
    contents.isForAnyTorch = !layout;
    // Some publishers name the torch only in the file's name.
    const QString ownTorch = captured(manifest["torch"]["version"].toString(), R"(^(\d+\.\d+))");
    readLibraries(files, layout.has_value(),
                  ownTorch.isEmpty() ? torchOfBuild(fileNameOf(wheel).section('-', 1, 1), fields)
                                     : ownTorch,
                  stringsOf(manifest["ops"]), contents);
    contents.requirements = requirementsInMetadata(fields);
    contents.record = contentOf(files.value(metadata + "/RECORD"), largestRecord);
    contents.tags =
        allCaptured(contentOf(files.value(metadata + "/WHEEL"), mostTextBytes), R"(^Tag: *(\S+))");
    if (layout)
        contents.built.architectures = stringsOf(manifest["architectures"]);
    if (const QJsonValue hasKernels = manifest["has_kernels"]; hasKernels.isBool())
        contents.sourceHasKernels = hasKernels.toBool();
    contents.built.readParts(manifest);
    contents.processorFeatures = stringsOf(manifest["cpu_features"]);
    if (const QJsonValue abi = manifest["torch"]["cxx11_abi"]; abi.isBool())
        contents.cxx11Abi = abi.toBool();
    return contents;
}

QString packageOfWheel(const QString& wheel)
{
    return normalisedName(
        captured(fileNameOf(wheel), R"(\A([\w.]+)-\d[^-]*(?:-[^-]+){3,4}\.whl\z)"));
}

} // namespace opwright
