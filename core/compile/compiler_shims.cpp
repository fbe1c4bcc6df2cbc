#include "compiler_shims.h"

#include "core/base/json_values.h"
#include "processor.h"
#include "quick_compile.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace opwright {
namespace {

constexpr QLatin1StringView quickLauncher("opwright-launcher");
constexpr QLatin1StringView quickNvcc("opwright-nvcc");

void writeScript(const QString& path, const QString& line)
{
    writeScratchFile(path, QString("#!/bin/sh\n" + line + '\n').toUtf8());
    QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
}

} // namespace

CompilerShims::CompilerShims(const WheelBuild& build) : m_folder(build.path("shims"))
{
    const PackagePlan& plan = build.plan;
    if (!plan.runsOthersCode() || plan.toolchain.forWindows || !plan.toolchain.compiler)
        return;
    QMap<QString, QString> replaced;
    for (const Correction& correction : plan.corrections + build.cures)
        replaced.insert(correction.replacedFlags);
    const QJsonObject rules{{"copy", build.path("src")},
                            {"original", build.originalFolder()},
                            {"native", nativeFlagFor(plan.toolchain)},
                            {"launcher", plan.usesStockEngine() ? QString() : placeLauncher(build)},
                            {"replace", objectOf(replaced)}};
    writeScratchFile(m_folder + "/rules.json", QJsonDocument(rules).toJson());
    writeScratchFile(m_folder + "/shim.py",
                     readFile(":/ops/python/opwright_target/compiler_shim.py"));

    const Compiler& compiler = *plan.toolchain.compiler;
    for (const auto& [variable, path] : {std::pair("CC", compiler.cPath), {"CXX", compiler.path}}) {
        // By name and PATH, as setuptools splits a path at its spaces.
        const QString name = m_variables[variable] = fileNameOf(path);
        m_compilers[name] = path;
        const QString start =
            posixCommandLine({plan.environment.python, "-IS", m_folder + "/shim.py", path});
        writeScript(m_folder + "/bin/" + name, "exec " + start + R"( "$@")");
    }
}

/// Returns the script that is put before a compiler's command.
QString CompilerShims::placeLauncher(const WheelBuild& build)
{
    const QString settings = m_folder + "/shortcuts.json";
    writeScratchFile(
        settings, QJsonDocument(quick_compile::settingsFor(build, m_folder + "/pruned")).toJson());
    QString launcher = m_folder + "/bin/" + quickLauncher;
    writeScript(launcher, posixCommandLine({build.context.programFolder + "/opwright",
                                            quick_compile::command, settings}) +
                              R"( "$@" || exec "$@")");
    if (const auto& toolkit = build.plan.toolchain.toolkit) {
        writeScript(m_folder + "/bin/" + quickNvcc,
                    "exec " + posixCommandLine({launcher, toolkit->nvcc()}) + R"( "$@")");
        m_forNvcc = {{"CMAKE_CUDA_COMPILER_LAUNCHER", quickLauncher}, {"PYTORCH_NVCC", quickNvcc}};
    }
    return launcher;
}

Variables CompilerShims::leadingHere(Variables variables) const
{
    // A compiler that the user gives the package with --set is the package's own business.
    for (const auto& [variable, name] : m_variables.asKeyValueRange()) {
        if (variables.value(variable) != m_compilers[name])
            continue;
        variables.insert(variable, name);
        variables.prependPaths("PATH", {m_folder + "/bin"});
    }
    for (const auto& [variable, name] : m_forNvcc.asKeyValueRange()) {
        if (variables.value("PATH").startsWith(m_folder) && !variables.contains(variable))
            variables.insert(variable, name);
    }
    return variables;
}

QList<QStringList> CompilerShims::processorFlags() const
{
    QStringList lines =
        distinct(readText(m_folder + "/processor-flags").split('\n', Qt::SkipEmptyParts));
    return mapped(lines, [](const QString& line) { return line.split(' '); });
}

void CompilerShims::recordShortcuts(JobContext& context) const
{
    const QString file = quick_compile::notesIn(m_folder + "/pruned");
    for (const QString& note : readText(file).split('\n', Qt::SkipEmptyParts))
        context.record(note);
    QFile::remove(file);
}

} // namespace opwright
