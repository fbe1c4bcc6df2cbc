#include "core/base/lists.h"
#include "core/formats/tables.h"
#include "log_matcher.h"

namespace opwright {
namespace {

constexpr qsizetype mostFollowOns = 8;

QString causeOf(const Sighting& sighting)
{
    return idOf(sighting.rule->cause);
}

bool isKnownError(const Sighting& sighting)
{
    return sighting.rule->role == LogRule::Role::Cause && sighting.rule->isError;
}

bool isGuess(const Sighting& sighting)
{
    return sighting.rule->rank == LogRule::Rank::Guess;
}

/// One sighting per line: a cause before a mere error, an error before noise, then by rank.
QList<Sighting> bestOfEachLine(QList<Sighting> sightings)
{
    const auto order = [](const Sighting& each) {
        return std::tuple(each.position, each.rule->role, !each.rule->isError, each.rule->rank);
    };
    std::ranges::stable_sort(sightings, {}, order);
    const auto sameLine = [](const Sighting& a, const Sighting& b) {
        // A log that was flattened into one line can still have several causes.
        return a.position == b.position && (!isKnownError(b) || a.line.text == b.line.text);
    };
    sightings.erase(std::unique(sightings.begin(), sightings.end(), sameLine), sightings.end());
    return sightings;
}

Facts subjectOf(const Sighting& sighting, const Package& own)
{
    const QString name = normalisedName(sighting.subject.text(Fact::Subject));
    if (name.startsWith(own.name) || dataOf(sighting.rule->cause)["isOwn"].toBool())
        return fact::pipName(own.name);
    if (name.isEmpty())
        return fact::namesNoPackage(true);
    // A name from a checkout may be someone else's on the index.
    return fact::otherPackage(name) +
           fact::pipName(sighting.subject.has(Fact::IsOnIndex) ? name : QString());
}

Finding findingOf(const Sighting& sighting, const LogSightings& found, const Package& own)
{
    const Facts facts =
        found.facts + sighting.facts + fact::op(sighting.op) + subjectOf(sighting, own);
    const QString other = dataOf(sighting.rule->cause)["ofOtherPackage"].toString();
    // Any old code meets that one, so a log that names no package is no evidence against one.
    const bool isOfOther =
        facts.has(Fact::OtherPackage) ||
        (facts.has(Fact::NamesNoPackage) && other == idOf(Cause::SourceDoesNotFitTorch));
    Finding finding = findingFromData(
        isOfOther && !other.isEmpty() ? causeNamed(other) : sighting.rule->cause, facts);
    if (sighting.rule->role == LogRule::Role::FollowOn)
        finding.cause = Cause::UnknownErrorCutShort;
    finding.evidence = sighting.line;
    if (sighting.position < found.lastInstall && finding.severity == Severity::Error)
        finding.severity = Severity::Warning;
    return finding;
}

bool followsAnother(const Sighting& sighting, const QList<Sighting>& errors)
{
    return std::ranges::any_of(errors, [&](const Sighting& other) {
        const bool outranks =
            sighting.rule->rank == LogRule::Rank::Weak &&
            (other.rule->rank != LogRule::Rank::Weak || other.position < sighting.position);
        return outranks || sighting.rule->follows.contains(causeOf(other));
    });
}

QList<Sighting> rootsAmong(const QList<Sighting>& sightings)
{
    const QList<Sighting> errors = filtered(sightings, isKnownError);
    QList<Sighting> roots;
    QStringList causes;
    for (const Sighting& error : errors) {
        if (!followsAnother(error, errors) && !causes.contains(causeOf(error))) {
            roots << error;
            causes << causeOf(error);
        }
    }
    return roots.isEmpty() ? errors.mid(0, 1) : roots;
}

/// The first that says what went wrong, or else the first that says that something did.
QList<Sighting> firstUnexplained(const QList<Sighting>& sightings, qint64 lastSuccess)
{
    using enum LogRule::Rank;
    for (const auto& [role, rank] : {std::pair(LogRule::Role::Error, Decisive),
                                     {LogRule::Role::FollowOn, Decisive},
                                     {LogRule::Role::FollowOn, General}}) {
        for (const Sighting& sighting : sightings) {
            if (sighting.rule->role == role && sighting.rule->rank == rank &&
                sighting.position > lastSuccess)
                return {sighting};
        }
    }
    return {};
}

/// An error goes under a root of its own cause, or else under the last root before it.
void fold(const Sighting& error, const QList<Sighting>& roots, Findings& findings)
{
    qsizetype owner = 0;
    for (qsizetype index = 0; index < roots.size(); ++index) {
        if (isKnownError(error) && causeOf(roots[index]) == causeOf(error)) {
            owner = index;
            break;
        }
        if (roots[index].position <= error.position)
            owner = index;
    }
    Finding& finding = findings[owner];
    const bool sameCause = causeOf(roots[owner]) == causeOf(error);
    if (!error.op.isEmpty() && !finding.ops.contains(error.op) &&
        (sameCause || finding.ops.isEmpty()))
        finding.ops << error.op;
    const auto repeats = [&](const LogLine& line) { return line.text == error.line.text; };
    if (finding.followOns.size() < mostFollowOns && !repeats(finding.evidence) &&
        std::ranges::none_of(finding.followOns, repeats))
        finding.followOns << error.line;
}

QList<Sighting> chooseRoots(const QList<Sighting>& current, const LogSightings& found)
{
    QList<Sighting> known = rootsAmong(current);
    if (!known.isEmpty() && known.first().rule->rank != LogRule::Rank::Weak)
        return known;
    // A real error says more than the last words after it, and than any guess.
    QList<Sighting> unexplained = firstUnexplained(current, found.lastSuccess);
    const auto isPartOfKnown = [&](const Sighting& error) {
        return std::ranges::any_of(current, [&](const Sighting& other) {
            return isKnownError(other) && other.wrapStart <= error.position &&
                   error.position <= other.position;
        });
    };
    if (!unexplained.isEmpty() && unexplained.first().rule->role == LogRule::Role::Error &&
        !isPartOfKnown(unexplained.first()))
        return unexplained;
    for (const Sighting& sighting : found.sightings) {
        if (isGuess(sighting) && sighting.position > found.lastSuccess)
            return {sighting};
    }
    return known.isEmpty() ? unexplained : known;
}

} // namespace

Findings rootCausesOf(const LogSightings& found, const Package& own)
{
    const QList<Sighting> sightings =
        bestOfEachLine(filtered(found.sightings, std::not_fn(isGuess)));
    // What came before an install that then succeeded cannot explain what failed after it.
    QList<Sighting> current = sightings;
    current.removeIf([&](const Sighting& each) { return each.position < found.lastInstall; });
    const QList<Sighting> roots = chooseRoots(current, found);

    Findings findings =
        mapped(roots, [&](const Sighting& root) { return findingOf(root, found, own); });
    for (const Sighting& sighting : current) {
        // A traceback's frames show only that there is a failure.
        const bool isFrame = sighting.rule->role == LogRule::Role::FollowOn &&
                             sighting.rule->rank == LogRule::Rank::General;
        if (sighting.rule->isError && !isFrame && !roots.isEmpty())
            fold(sighting, roots, findings);
    }
    for (const Sighting& sighting : sightings) {
        const auto sameCause = [&](const Finding& each) { return each.is(sighting.rule->cause); };
        const bool folded = sighting.rule->isError && sighting.position > found.lastInstall;
        if (sighting.rule->role == LogRule::Role::Cause && !folded &&
            std::ranges::none_of(findings, sameCause))
            findings << findingOf(sighting, found, own);
    }
    sortBySeverity(findings);
    return findings;
}

} // namespace opwright
