#pragma once

#include "core/model/finding.h"
#include "keyword_search.h"

namespace opwright {

/// One way in which a log shows something. docs/architecture.md describes the fields.
struct LogRule {
    enum class Role {
        Cause,
        FollowOn, ///< Says that something failed, but not why.
        Error,    ///< Looks like an error, of no known cause.
        Success,
        Fact,
        Op,      ///< Says which op the following lines are about.
        Package, ///< Names the package of the following lines; if decisive, also of those before.
    };
    enum class Rank {
        Decisive,
        General, ///< Gives way to a decisive rule on the same line.
        Weak,    ///< Folds under any other cause.
        Guess,   ///< A warning that is often the cause, if the log shows no real error.
    };
    /// Indexes into the phrases. Any one of them counts.
    using Phrases = QList<int>;

    Role role = Role::Cause;
    Rank rank = Rank::Decisive;
    Cause cause = Cause::UnknownError;
    bool isError = false;
    QStringList follows; ///< The ids of the causes that it folds under.
    QRegularExpression match;
    bool needsHeader = false; ///< The rule is about a missing header.
    Facts facts;
    Phrases near;
    Phrases notNear;
    int within = 0; ///< How many lines back is near.
    Phrases inLog;
    Phrases notInLog;
    bool inWarnings = false;
    bool onLastLine = false;
};

struct LogRules {
    QList<LogRule> rules;
    QList<QList<int>> rulesByPhrase; ///< The rules that each phrase sets off.
    KeywordSearch search;
    QRegularExpression anyHeader; ///< Matches any header that a rule is about.
};

/// The signs in resources/causes, and resources/log-rules.json.
const LogRules& logRules();

} // namespace opwright
