#include "core/base/files.h"
#include "core/diagnosis/diagnosis.h"
#include "core/discovery/discovery.h"
#include "core/packages/recipes.h"
#include "core/rules/rules.h"
#include "engine.h"

namespace opwright {

Explanation Engine::explain(QIODevice& log, const Phrase& name, const QString& python) const
{
    const Context context = newContext();
    Situation here{.package = defaultPackage(),
                   .machine = {.programs = {platform::packageManager()}, .shell = context.shell()}};
    if (!python.isEmpty()) {
        here.environment = probeEnvironment(python, context);
        here.machine = scanMachine(context);
    }
    Diagnosis diagnosis = diagnose(log, name, defaultPackage(), *m_cancel);
    if (!python.isEmpty())
        diagnosis.findings = checkedAgainst(diagnosis.findings, here);
    const Facts surroundings = surroundingsOfLog(diagnosis.facts, here);
    for (Finding& finding : diagnosis.findings) {
        // Commands that may be run here go by this machine, whatever the log suggests.
        for (const Fact known : {Fact::Manager, Fact::PythonVersion})
            finding.facts.set(known, surroundings[known]);
    }
    diagnosis.findings = withFacts(diagnosis.findings, surroundings);
    return {diagnosis, here};
}

Explanation Engine::explainFile(const QString& path, const QString& python) const
{
    const bool isInput = path == "-";
    const Phrase name = isInput ? say(Say::StandardInput) : path;
    QFile file(isInput ? QString() : absolutePath(path));
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(isInput ? file.open(platform::binaryStandardInput(), mode) : file.open(mode))) {
        const Phrase detail = QFileInfo(file).isDir() ? say(Say::IsAFolder) : file.errorString();
        throw badInput(Cause::LogUnreadable, fact::path(name) + fact::detail(detail));
    }
    return explain(file, name, python);
}

} // namespace opwright
