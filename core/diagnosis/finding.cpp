#include "finding.h"

#include "causes.h"

#include <stdexcept>

namespace opwright {

Finding makeFinding(const QString& key, const Facts& facts)
{
    const QJsonValue entry = causeEntries()[key];
    if (!entry.isObject())
        throw std::logic_error("No such cause: " + key.toStdString());
    Finding finding{.cause = key.section('/', 0, 0),
                    .summary = summaryOf(entry, facts),
                    .fixes = fixesOf(entry, facts),
                    .key = key,
                    .facts = facts};
    for (const Severity severity : {Severity::Warning, Severity::Note}) {
        if (entry["severity"] == nameOf(severity))
            finding.severity = severity;
    }
    return finding;
}

void addFacts(Findings& findings, const Facts& more)
{
    for (Finding& finding : findings) {
        Facts all = more;
        for (const auto& [name, value] : finding.facts.asKeyValueRange()) {
            if (!value.isEmpty())
                all[name] = value;
        }
        const Finding reworded = makeFinding(finding.key, all);
        finding.summary = reworded.summary;
        finding.fixes = reworded.fixes;
        finding.facts = all;
    }
}

void addMissing(Findings& findings, const Findings& more, const QString& op)
{
    for (const Finding& finding : more) {
        if (!findings.contains(finding))
            findings << finding;
        QStringList& ops = findings[findings.indexOf(finding)].ops;
        if (!op.isEmpty() && !ops.contains(op))
            ops << op;
    }
}

bool hasError(const Findings& findings)
{
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.severity == Severity::Error; });
}

Findings errorsAmong(Findings findings)
{
    findings.removeIf([](const Finding& finding) { return finding.severity != Severity::Error; });
    return findings;
}

QString nameOf(Severity severity)
{
    if (severity == Severity::Error)
        return "error";
    return severity == Severity::Warning ? "warning" : "note";
}

} // namespace opwright
