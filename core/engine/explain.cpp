#include "core/diagnosis/diagnosis.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/machine_scan.h"
#include "core/packages/recipes.h"
#include "core/rules/fix_facts.h"
#include "core/rules/log_checks.h"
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
    const Facts fixFacts = fixFactsOfLog(diagnosis.facts, here);
    for (Finding& finding : diagnosis.findings) {
        // Commands that may be run here go by this machine, whatever the log suggests.
        for (const Fact known : {Fact::Manager, Fact::PythonVersion})
            finding.facts.set(known, fixFacts[known]);
    }
    diagnosis.findings = withFacts(diagnosis.findings, fixFacts);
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
