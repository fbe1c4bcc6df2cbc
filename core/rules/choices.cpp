#include "core/model/failure.h"
#include "rules.h"

#include <QJsonArray>

namespace opwright {
namespace {

void requireOneOf(const QString& option, const QString& value, const QStringList& allowed)
{
    if (!value.isEmpty() && !allowed.contains(value)) {
        throw badInput(Cause::BadOptionValue,
                       fact::option(option) + fact::value(value) + fact::allowed(allowed));
    }
}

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
    std::stable_sort(
        architectures.begin(), architectures.end(),
        [](const QString& a, const QString& b) { return versionOf(a) < versionOf(b); });
    return architectures;
}

void validate(const Choices& choices, const Package& package)
{
    for (const auto& [option, value] :
         {std::pair("--source", choices.source), {"--config", choices.config}}) {
        if (package.isExtension && !value.isEmpty())
            throw badInput(Cause::BadOptionPair, fact::first("--package") + fact::second(option));
    }
    for (const QString& name : choices.settings.keys()) {
        if (!name.contains(QRegularExpression(R"(\A[A-Za-z_]\w*\z)")))
            throw badInput(Cause::BadOptionValue,
                           fact::option("--set") + fact::value(name) + fact::allowed("NAME=VALUE"));
    }
    for (const QString& name : package.isExtension ? QStringList() : choices.ops) {
        if (name != configuredOpsName || choices.config.isEmpty())
            requireKnownOp(name, package);
    }
    requireOneOf("--accelerator", choices.accelerator, {"cuda", "cpu"});
    requireOneOf("--cpu-level", choices.cpuLevel, cpuLevels());
    parseArchitectures(choices.architectures);

    static const QRegularExpression release(R"(\A\d+\.\d+\.\d+\z)");
    if (!choices.release.isEmpty() && choices.release != latestName &&
        !release.match(choices.release).hasMatch())
        throw badInput(Cause::BadOptionRelease, fact::value(choices.release));
    if (!choices.release.isEmpty() && !choices.source.isEmpty())
        throw badInput(Cause::BadOptionPair,
                       fact::first("--" + package.name) + fact::second("--source"));
    const bool hasLauncher = !choices.launcher.isEmpty() && choices.launcher != "none";
    if (choices.compiler == portableName && (choices.method == BuildMethod::Stock || hasLauncher)) {
        throw badInput(Cause::BadOptionPair,
                       fact::first(hasLauncher ? "--launcher" : "--engine stock") +
                           fact::second("--compiler portable"));
    }
    const bool hasLevel = !choices.cpuLevel.isEmpty() && choices.cpuLevel != nativeName &&
                          !package.flags.vectorMacros.isEmpty();
    if (choices.method == BuildMethod::Stock && (hasLevel || hasLauncher)) {
        throw badInput(Cause::BadOptionPair,
                       fact::first(hasLauncher ? "--launcher" : "--cpu-level") +
                           fact::second("--engine stock"));
    }
}

} // namespace opwright
