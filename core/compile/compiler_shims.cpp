#include "compiler_shims.h"

#include "core/base/json_values.h"
#include "processor.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace opwright {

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
        const QString shim = m_folder + "/bin/" + name;
        writeScratchFile(shim, QString("#!/bin/sh\nexec " + start + " \"$@\"\n").toUtf8());
        QFile::setPermissions(shim, QFile::permissions(shim) | QFile::ExeOwner);
    }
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
    return variables;
}

QList<QStringList> CompilerShims::processorFlags() const
{
    QStringList lines =
        distinct(readText(m_folder + "/processor-flags").split('\n', Qt::SkipEmptyParts));
    return mapped(lines, [](const QString& line) { return line.split(' '); });
}

} // namespace opwright
