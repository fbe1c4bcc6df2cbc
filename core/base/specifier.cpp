#include "specifier.h"

#include <QRegularExpression>

namespace opwright {
namespace {

struct Clause {
    QString comparison;
    Version bound;
    bool isPrefix = false;

    bool startsWith(const Version& version, qsizetype count) const
    {
        for (int index = 0; index < count; ++index) {
            if (version.segmentAt(index) != bound.segmentAt(index))
                return false;
        }
        return true;
    }

    bool holdsFor(const Version& version) const
    {
        const bool isBelow = isOlder(version, bound);
        const bool isEqual = isPrefix ? startsWith(version, bound.segmentCount())
                                      : !isBelow && !isOlder(bound, version);
        if (comparison == "~=")
            return !isBelow && startsWith(version, bound.segmentCount() - 1);
        if (isEqual || comparison == "!=")
            return comparison == "!=" ? !isEqual : comparison.endsWith('=');
        return comparison.startsWith(isBelow ? '<' : '>');
    }
};

QList<Clause> clausesOf(const QString& specifier)
{
    static const QRegularExpression pattern(
        R"((~=|!=|===?|<=?|>=?)\s*v?(\d{1,9}(?:\.\d{1,9})*)(\.\*)?)");
    QList<Clause> clauses;
    for (const auto& match : pattern.globalMatch(specifier))
        clauses << Clause{match.captured(1), versionOf(match.captured(2)), match.hasCaptured(3)};
    return clauses;
}

} // namespace

bool satisfies(const Version& version, const QString& specifier)
{
    return std::ranges::all_of(clausesOf(specifier),
                               [&](const Clause& clause) { return clause.holdsFor(version); });
}

bool overlap(const QString& first, const QString& second)
{
    // If there is one, it is at a bound, just above one or the series that it names, or below them
    // all.
    const QString both = first + ',' + second;
    QList<Version> candidates{Version(0)};
    for (const Clause& clause : clausesOf(both)) {
        QList<int> numbers = clause.bound.segments();
        candidates << Version(numbers.mid(0, numbers.size() - 1) << numbers.last() + 1);
        numbers.resize(std::max<qsizetype>(numbers.size(), 3));
        candidates << clause.bound << Version(numbers << 1);
    }
    return std::ranges::any_of(candidates,
                               [&](const Version& version) { return satisfies(version, both); });
}

} // namespace opwright
