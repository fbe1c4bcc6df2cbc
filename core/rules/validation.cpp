#include "validation.h"

#include "core/formats/tables.h"
#include "core/model/failure.h"
#include "core/model/machine.h"
#include "core/packages/recipes.h"

#include <QJsonArray>

namespace opwright {
namespace {

void requireKnownOp(const QString& name, const Package& package)
{
    if (name == "all" || package.find(name) || package.findPreset(name))
        return;
    const QStringList similar =
        mapped(package.ops, &Op::name).filter(name.toLower().replace('-', '_').right(4));
    throw badInput(Cause::UnknownOp, fact::op(name) + fact::similar(similar));
}

/// `word` is in capitals. Empty if it means nothing.
QStringList architecturesNamed(const QString& word)
{
    static const QRegularExpression number(
        R"(^(?|()([1-9]\d?)\.(\d)|(SM|COMPUTE)_?([1-9]\d?)(\d))([AF]?)(\+PTX)?$)");
    if (const auto match = number.match(word); match.hasMatch())
        return {match.captured(2) + '.' + match.captured(3) + match.captured(4).toLower() +
                (match.captured(1) == "COMPUTE" ? "+PTX" : match.captured(5))};
    for (const QJsonValue row : toolchainTable("gpuNames").toArray()) {
        if (word.contains(
                QRegularExpression(QRegularExpression::anchoredPattern(row["names"].toString()))))
            return row["arch"].toString().split(';');
    }
    return {};
}

[[noreturn]] void refuseArchitecture(const QString& value, const QString& variable)
{
    throw badInput(Cause::BadOptionArchitecture, fact::value(value) + fact::name(variable));
}

[[noreturn]] void refuse(const QString& first, const QString& second)
{
    throw badInput(Cause::BadOptionPair, fact::first(first) + fact::second(second));
}

void validateTools(const ToolChoices& tools, const Recipe& recipe)
{
    if (!tools.cpuLevel.isEmpty() && !cpuLevels().contains(tools.cpuLevel))
        throw badInput(Cause::BadOptionValue, fact::option("--cpu-level") +
                                                  fact::value(tools.cpuLevel) +
                                                  fact::allowed(cpuLevels()));
    parseArchitectures(tools.architectures);
    const bool isStock = tools.method == BuildMethod::Stock;
    const bool hasLauncher = !tools.launcher.isEmpty() && tools.launcher != "none";
    if (tools.compiler == portableName && (isStock || hasLauncher))
        refuse(hasLauncher ? "--launcher" : "--engine stock", "--compiler portable");
    const bool hasLevel = !tools.cpuLevel.isEmpty() && tools.cpuLevel != nativeName &&
                          !recipe.build.flags.vectorMacros.isEmpty();
    if (isStock && (hasLevel || hasLauncher))
        refuse(hasLauncher ? "--launcher" : "--cpu-level", "--engine stock");
}

} // namespace

QStringList parseArchitectures(const QString& text, const QString& variable, const QList<Gpu>& gpus)
{
    // Shops and nvidia-smi put words around a GPU's model, and spaces into it.
    static const QRegularExpression padding(
        R"(\b(?:NVIDIA|GEFORCE|(?<!\+)TESLA|TI|SUPER|SXM\d?|PCIE|NVL|HBM\w*|\d+GB?|GENERATION|SERVER|)"
        R"(WORKSTATION|EDITION|LAPTOP|GPU|MAX-Q|WITH|DESIGN|SFF|D|V2|3E|AC|JETSON|AGX|NANO|NX|NVGPU|)"
        R"(MIG \S+)\b|[-()])");
    static const QRegularExpression series(R"(\b(RTX|GTX|PRO|TITAN|QUADRO)[ _]+)");
    static const QRegularExpression generation(R"((RTX\d+) +(ADA)|(PRO\d+) +BLACKWELL)");
    static const QRegularExpression separator(R"([;,\s]+)");
    bool namesNative = false;
    QStringList architectures;
    for (const QString& word : text.toUpper()
                                   .replace(padding, " ")
                                   .replace("RTXPRO", "RTX PRO")
                                   .replace(series, R"(\1)")
                                   .replace(generation, R"(\1\2\3)")
                                   .split(separator, Qt::SkipEmptyParts)) {
        // torch's word for this machine's GPUs.
        if (word == "NATIVE") {
            architectures += mapped(gpus, &Gpu::capability);
            namesNative = true;
            continue;
        }
        const QStringList meant = architecturesNamed(word);
        if (meant.isEmpty())
            refuseArchitecture(
                text.mid(std::max<qsizetype>(0, text.indexOf(word, 0, Qt::CaseInsensitive)))
                    .section(separator, 0, 0),
                variable);
        architectures += meant;
    }
    if (architectures.isEmpty() && !namesNative && !QString(text).remove(separator).isEmpty())
        refuseArchitecture(text, variable);
    architectures.removeDuplicates();
    std::ranges::stable_sort(architectures, {}, versionOf);
    return architectures;
}

void validateOps(const Wanted& wanted, const Package& package)
{
    for (const QString& name : package.opsMeant(wanted.ops)) {
        if (name != configuredOpsName || wanted.config.isEmpty())
            requireKnownOp(name, package);
    }
}

void validate(const ToolChoices& tools, const Wanted& wanted, const Package& package)
{

    const Recipe& recipe = package.recipe;
    const bool areOpsLent = wanted.carried.earlier && wanted.carried.earlier->lendsOps;
    if (recipe.releases.option.isEmpty() && !(wanted.source + wanted.release).isEmpty())
        refuse("--package",
               wanted.source.isEmpty() ? "--" + defaultPackage().releaseKey() : "--source");
    if (recipe.catalog.configRules.isEmpty() && !wanted.config.isEmpty())
        refuse("--package", "--config");
    if (package.choosesOps())
        validateOps(wanted, package);
    else if (!wanted.ops.isEmpty() && !areOpsLent)
        refuse("--package", "--ops");
    for (const QString& name : wanted.settings.keys()) {
        if (!name.contains(QRegularExpression(R"(\A[A-Za-z_]\w*\z)")))
            throw badInput(Cause::BadOptionValue,
                           fact::option("--set") + fact::value(name) + fact::allowed("NAME=VALUE"));
    }

    // The recipe's rules are matched against the release before any index is asked for it.
    static const QRegularExpression exact(R"(\A(\d+\.\d+\.\d+|latest|)\z)");
    const QString release = wanted.release.isEmpty() ? package.version : wanted.release;
    if (recipe.knowsSetup && package.origin.isIndex() && !release.contains(exact))
        throw badInput(Cause::BadOptionRelease, fact::value(release));
    if (!wanted.release.isEmpty() && (!package.origin.isIndex() || !wanted.source.isEmpty()))
        refuse("--" + package.releaseKey(), "--source");

    if (wanted.isEditable && package.origin.kind != Origin::Kind::Folder &&
        !QFileInfo(wanted.source).isDir())
        throw badInput(Cause::BadOptionEditable, fact::name(package.name));
    validateTools(tools, recipe);
}

} // namespace opwright
