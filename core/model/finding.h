#pragma once

#include "facts.h"

namespace opwright {

struct LogLine {
    int number = 0; ///< From 1; 0 if it is in no log.
    QString text;
};

/// Something that is wrong or worth knowing. `rules` finds its fixes, and `wording` its sentence.
struct Finding {
    Cause cause = Cause::UnknownError;
    Severity severity = Severity::Error;
    Facts facts;
    LogLine evidence;
    QList<LogLine> followOns; ///< Later errors that this one explains.
    QStringList ops;          ///< The ops concerned, if they are known and are not all.

    /// Whether the finding has that cause, in whichever variant.
    bool is(Cause other) const;
    Finding withSeverity(Severity other) const;
    /// Equal findings tell the same news, whichever op or line they came from.
    bool operator==(const Finding& other) const;
};
using Findings = QList<Finding>;

constexpr const CauseEntry& entryOf(Cause cause)
{
    return causeEntries[static_cast<std::size_t>(cause)];
}
inline Subject subjectOf(const Finding& finding)
{
    return entryOf(finding.cause).subject;
}
/// What scripts know it by, which its variants share.
QString idOf(Cause cause);
// For the names in data and in Python's answers. An unknown one throws std::logic_error.
Cause causeNamed(const QString& key);
Fact factNamed(const QString& name);

/// Compiles only if the cause's summary needs no other facts than these.
template <Fact... given>
struct CauseGiven {
    consteval CauseGiven(Cause checked) : cause(checked)
    {
        for (const Fact needed : entryOf(checked).needed) {
            if (needed != Fact::None && ((needed != given) && ...))
                throw std::logic_error("This cause's summary needs another fact.");
        }
    }
    Cause cause;
};
template <Fact... given>
using CauseWith = std::type_identity_t<CauseGiven<given...>>;

/// Where data names the cause. The causes suite checks that those get their facts.
Finding findingFromData(Cause cause, const Facts& facts);

template <Fact... given>
Finding makeFinding(CauseWith<given...> cause, const Known<given...>& facts = {})
{
    return findingFromData(cause.cause, facts);
}

/// Adds facts to each finding, whose own go before `more`.
Findings withFacts(Findings findings, const Facts& more);
/// Adds those that are new. `op` is noted on each, new or not.
void addMissing(Findings& findings, const Findings& more, const QString& op = {});
bool hasError(const Findings& findings);
bool hasCause(const Findings& findings, Cause cause);
Findings errorsAmong(const Findings& findings);
Findings withoutNotes(const Findings& findings);
void sortBySeverity(Findings& findings);
QString nameOf(Severity severity);

} // namespace opwright
