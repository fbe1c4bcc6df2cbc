#include "specifier.h"

#include "lists.h"

#include <QRegularExpression>

namespace opwright {
namespace {

struct Clause {
    QString comparison;
    PackageVersion bound;
    bool isPrefix = false;

    bool startsWith(const PackageVersion& version, qsizetype count) const
    {
        for (int index = 0; index < count; ++index) {
            if (version.release.segmentAt(index) != bound.release.segmentAt(index))
                return false;
        }
        return version.epoch == bound.epoch;
    }

    bool holdsFor(const PackageVersion& whole) const
    {
        const PackageVersion version = bound.local.isEmpty() ? whole.withoutLocal() : whole;
        const qsizetype count = bound.release.segmentCount();
        const bool isSameRelease = version.base() == bound.base();
        if (comparison == "~=")
            return version >= bound && startsWith(version, count - 1);
        // "<2" does not let 2.0rc1 in, and ">2" does not let 2.0.post1 in.
        if (comparison == "<")
            return version < bound &&
                   (bound.isPrerelease() || !version.isPrerelease() || !isSameRelease);
        if (comparison == ">")
            return version > bound && (bound.post || !version.post || !isSameRelease);
        if (comparison == "<=" || comparison == ">=")
            return comparison == "<=" ? version <= bound : version >= bound;
        return (isPrefix ? startsWith(version, count) : version == bound) == (comparison != "!=");
    }
};

QList<Clause> clausesOf(const QString& specifier)
{
    static const QRegularExpression pattern(
        R"((~=|!=|===?|<=?|>=?)\s*(v?\d(?:[\w!+-]|\.\w)*+)(\.\*)?)");
    QList<Clause> clauses;
    for (const auto& match : pattern.globalMatch(specifier))
        clauses << Clause{match.captured(1), match.captured(2), match.hasCaptured(3)};
    return filtered(clauses, [](const Clause& clause) { return !clause.bound.release.isNull(); });
}

bool comparisonHolds(const QRegularExpressionMatch& match, const QMap<QString, QString>& values)
{
    QStringList sides{match.captured("left"), match.captured("right")};
    const bool isOfVersions = sides.join(' ').contains("_version");
    for (QString& side : sides) {
        const bool isText = side.startsWith('"') || side.startsWith('\'');
        if (!isText && values.value(side).isEmpty())
            return true;
        side = isText ? side.mid(1).chopped(1) : values[side];
    }
    const QString comparison = match.captured("comparison");
    if (comparison.endsWith("in"))
        return sides[1].contains(sides[0]) == (comparison == "in");
    if (isOfVersions)
        return satisfies(sides[0], comparison + sides[1]);
    return (sides[0] == sides[1]) == (comparison != "!=");
}

} // namespace

bool satisfies(const PackageVersion& version, const QString& specifier)
{
    return std::ranges::all_of(clausesOf(specifier),
                               [&](const Clause& clause) { return clause.holdsFor(version); });
}

bool overlap(const QString& first, const QString& second)
{
    // If there is one, it is at a bound, just above one or the series that it names, or below them
    // all.
    const QString both = first + ',' + second;
    QList<PackageVersion> candidates{Version(0)};
    for (const Clause& clause : clausesOf(both)) {
        QList<int> numbers = clause.bound.release.segments();
        candidates << clause.bound << clause.bound.base();
        if (numbers.last() < std::numeric_limits<int>::max())
            candidates << Version(numbers.mid(0, numbers.size() - 1) << numbers.last() + 1);
        numbers.resize(std::max<qsizetype>(numbers.size(), 3));
        candidates << Version(numbers << 1);
    }
    return std::ranges::any_of(
        candidates, [&](const PackageVersion& version) { return satisfies(version, both); });
}

bool markerHolds(const QString& marker, const QMap<QString, QString>& values)
{
    static const QRegularExpression token(
        R"((?<left>\b[\w.]++|'[^']*+'|"[^"]*+")\s*+(?<comparison>[<>=!~]=*+|\b(?:not\s++)?in\b)\s*+)"
        R"((?<right>[\w.]++|'[^']*+'|"[^"]*+")|[()]|\bor\b)");
    struct Bracket {
        bool anyEarlier = false; ///< An earlier alternative in the bracket holds.
        bool current = true;
    };
    QList<Bracket> open{Bracket()};
    for (const auto& match : token.globalMatch(marker)) {
        const QString word = match.captured();
        if (word == "(") {
            open << Bracket();
        } else if (word == "or") {
            open.last() = {open.last().anyEarlier || open.last().current};
        } else if (word != ")") {
            open.last().current &= comparisonHolds(match, values);
        } else if (open.size() > 1) {
            const Bracket closed = open.takeLast();
            open.last().current &= closed.anyEarlier || closed.current;
        }
    }
    return open.first().anyEarlier || open.first().current;
}

} // namespace opwright
