#include "core/model/failure.h"
#include "rules.h"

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

} // namespace

QStringList parseArchitectures(const QString& text)
{
    static const QRegularExpression separator(R"([;,\s]+)");
    static const QRegularExpression entry(R"(^[1-9]\d?\.\da?(\+PTX)?$)");
    QStringList architectures = text.split(separator, Qt::SkipEmptyParts);
    for (const QString& architecture : architectures) {
        if (!entry.match(architecture).hasMatch())
            throw badInput(Cause::BadOptionArchitecture, fact::value(architecture));
    }
    architectures.removeDuplicates();
    std::stable_sort(
        architectures.begin(), architectures.end(),
        [](const QString& a, const QString& b) { return versionOf(a) < versionOf(b); });
    return architectures;
}

void validate(const Choices& choices, const Package& package)
{
    for (const QString& name : choices.ops) {
        if (name != configuredOpsName || choices.config.isEmpty())
            requireKnownOp(name, package);
    }
    requireOneOf("--accelerator", choices.accelerator, {"cuda", "cpu"});
    requireOneOf("--cpu-level", choices.cpuLevel, cpuLevels());
    parseArchitectures(choices.architectures);

    static const QRegularExpression release(R"(\A\d+\.\d+\.\d+\z)");
    if (!choices.release.isEmpty() && !release.match(choices.release).hasMatch())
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
    if (choices.method == BuildMethod::Stock && (!choices.cpuLevel.isEmpty() || hasLauncher)) {
        throw badInput(Cause::BadOptionPair,
                       fact::first(hasLauncher ? "--launcher" : "--cpu-level") +
                           fact::second("--engine stock"));
    }
}

} // namespace opwright
