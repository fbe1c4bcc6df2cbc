#include "run_variables.h"

#include "commands.h"
#include "core/base/json_values.h"
#include "core/python/python_task.h"

#include <QJsonDocument>

namespace opwright {
namespace {

QJsonObject cureForPython(const Correction& cure, const Toolchain& toolchain, const Host& host)
{
    const auto editJson = [](const SourceEdit& edit) {
        return QJsonObject{{"find", edit.find.pattern()}, {"replace", edit.replacement}};
    };
    return {
        {"id", cure.id},
        {"sign", cure.sign.value().pattern()},
        {"reason", std::get<DataText>(cure.reason.what).source},
        {"replace", objectOf(cure.replacedFlags)},
        {"folders", arrayOf(includeDirsOf(cure, toolchain, host))},
        {"compile", arrayOf(cure.compileFlags)},
        {"nvcc", arrayOf(cure.compileFlags + cure.cudaFlags)},
        {"edits", arrayOf(filtered(cure.edits, std::not_fn(&SourceEdit::isAnywhere)), editJson)}};
}

/// Writes what opwright_corrections.py reads, and returns the file.
QString correctionsFile(const PackagePlan& plan, const QString& folder, const Host& host)
{
    const Toolchain& toolchain = plan.toolchain;
    const auto cureJson = [&](const Correction& cure) {
        return cureForPython(cure, toolchain, host);
    };
    const Version oldest =
        toolchain.toolkit ? toolchain.toolkit->architectures.value(0) : Version();
    const QByteArray content =
        QJsonDocument(
            QJsonObject{{"cures", arrayOf(plan.cures, cureJson)},
                        {"oldest_architecture", oldest.majorVersion() * 10 + oldest.minorVersion()},
                        {"architectures", toolchain.architectures.join(';').remove('f')},
                        {"architecture_flags",
                         arrayOf(concatenated(toolchain.architectures, gencodeFlags))}})
            .toJson();
    QString file = folder + "/corrections-" + sha256(content).left(16) + ".json";
    if (readFile(file) != content)
        writeFile(file, content);
    return file;
}

} // namespace

QMap<QString, QString> variablesForCommands(const PackagePlan& plan, const Context& context)
{
    const Environment& environment = plan.environment;
    const Toolchain& toolchain = plan.toolchain;
    Variables wanted = toolchainVariables(plan, toolchain, context);
    for (const Correction& correction : plan.corrections)
        wanted.appendWords(correction.variables);
    // On Windows, only a venv has Python among its scripts, and conda has more programs elsewhere.
    if (plan.machine.isWindows && environment.base.prefix == environment.prefix)
        wanted.prependPaths(
            "PATH", filtered(QStringList{environment.prefix, environment.prefix + "/Library/bin"},
                             pathExists));
    const QString hook = pythonTasksFolder(context) + "/opwright_run";
    wanted.prependPaths("PYTHONPATH", {hook});
    wanted.insert("OPWRIGHT_CORRECTIONS", correctionsFile(plan, hook, context));
    wanted.insert("MAX_JOBS", QString::number(plan.jobs));
    if (environment.base.prefix != environment.prefix ||
        environment.base.condaPrefix == environment.prefix)
        wanted.insert(environment.base.prefix == environment.prefix ? "CONDA_PREFIX"
                                                                    : "VIRTUAL_ENV",
                      QDir::toNativeSeparators(environment.prefix));
    if (environment.torch)
        wanted.prependPaths("CMAKE_PREFIX_PATH", {environment.torch->directory + "/share/cmake"});
    if (toolchain.toolkit)
        wanted.insert("CUDACXX", toolchain.toolkit->nvcc());

    // The user's own settings for Python, pip and uv stay as they are.
    const Variables clean = context.cleanVariables();
    QMap<QString, QString> changed;
    for (const QString& name : wanted.keys()) {
        if (wanted.value(name) != clean.value(name))
            changed[name] = wanted.value(name);
    }
    return changed;
}

} // namespace opwright
