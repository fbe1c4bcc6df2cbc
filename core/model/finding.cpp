#include "finding.h"

#include "core/base/lists.h"

#include <stdexcept>

namespace opwright {
namespace {

template <typename Name, typename Table, typename KeyOf>
Name named(const QString& key, const Table& table, KeyOf keyOf)
{
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (key == QLatin1StringView(std::invoke(keyOf, table[index])))
            return static_cast<Name>(index);
    }
    throw std::logic_error("resources/ has no " + key.toStdString());
}

} // namespace

QString idOf(Cause cause)
{
    return QString(entryOf(cause).key).section('/', 0, 0);
}

Cause causeNamed(const QString& key)
{
    return named<Cause>(key, causeEntries, &CauseEntry::key);
}

Fact factNamed(const QString& name)
{
    return named<Fact>(name, factNames, std::identity());
}

bool Finding::is(Cause other) const
{
    return idOf(cause) == idOf(other);
}

Finding Finding::withSeverity(Severity other) const
{
    return {cause, other, facts, evidence, followOns, ops};
}

bool Finding::operator==(const Finding& other) const
{
    const auto& shown = entryOf(cause).shown;
    return cause == other.cause &&
           std::ranges::all_of(shown, [&](Fact name) { return facts[name] == other.facts[name]; });
}

Finding findingFromData(Cause cause, const Facts& facts)
{
    return {cause, entryOf(cause).severity, facts};
}

Findings withFacts(Findings findings, const Facts& more)
{
    for (Finding& finding : findings)
        finding.facts = more + finding.facts;
    return findings;
}

void addMissing(Findings& findings, const Findings& more, const QString& op)
{
    for (const Finding& finding : more) {
        if (!findings.contains(finding))
            findings << finding;
        QStringList& ops = findings[findings.indexOf(finding)].ops;
        ops += finding.ops;
        if (!op.isEmpty())
            ops << op;
        ops.removeDuplicates();
    }
}

bool hasError(const Findings& findings)
{
    return !errorsAmong(findings).isEmpty();
}

bool hasCause(const Findings& findings, Cause cause)
{
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.is(cause); });
}

Findings errorsAmong(const Findings& findings)
{
    return filtered(findings, [](const Finding& each) { return each.severity == Severity::Error; });
}

Findings withoutNotes(const Findings& findings)
{
    return filtered(findings, [](const Finding& each) { return each.severity != Severity::Note; });
}

void sortBySeverity(Findings& findings)
{
    std::ranges::stable_sort(findings, {}, &Finding::severity);
}

QString nameOf(Severity severity)
{
    return std::array{"error", "warning", "note"}[static_cast<size_t>(severity)];
}

} // namespace opwright
