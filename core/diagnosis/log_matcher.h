#pragma once

#include "core/model/package.h"
#include "log_rules.h"

#include <array>
#include <optional>
#include <string>

namespace opwright {

/// A line on which a rule held.
struct Sighting {
    const LogRule* rule = nullptr;
    qint64 position = 0; ///< Orders lines that share a number.
    LogLine line;
    Facts facts;
    QString op;
    Facts subject;                ///< The package that it is about, as far as the log says.
    bool hasNamedSubject = false; ///< The installer has named it, so it is no guess.
    qint64 wrapStart = 0;         ///< The position of its first part, if the line seems wrapped.
};

struct LogSightings {
    QList<Sighting> sightings; ///< In the log's order.
    Facts facts;               ///< What the log says about the machine that it came from.
    qint64 lastSuccess = -1;
    qint64 lastInstall = -1; ///< The last success that installed or built the package itself.
};

/// Applies the rules to a stream of lines, in memory that does not grow with the log.
class LogMatcher {
public:
    /// `package` knows the names of the ops.
    explicit LogMatcher(Package package) : m_package(std::move(package)) {}

    void addLine(int number, std::string_view text);
    LogSightings finish();

private:
    struct Line {
        int number = 0;
        int letters = 0;
        std::string text;
        std::vector<KeywordSearch::Hit> hits;
        mutable std::optional<QString> decoded;
        mutable std::optional<bool> namesHeader;

        /// What patterns are matched against. Few lines ever need it.
        const QString& plain() const;
    };

    // A line is judged this many lines late, so that its rule can see what follows.
    static constexpr qint64 lookAhead = 4;
    static constexpr qint64 keptLines = 16;

    const Line& lineAt(qint64 position) const { return m_lines[position % keptLines]; }
    bool isKept(qint64 position) const;
    bool wrapsAfter(qint64 position) const;
    qint64 startOfWrapped(qint64 position) const;
    QRegularExpressionMatch matchUnwrapped(int rule, qint64 position) const;
    bool standsAlone(int rule, qint64 position) const;
    bool setsOff(int rule, qint64 position) const;
    bool namesKnownHeader(const Line& line) const;
    bool anySeenSince(const LogRule::Phrases& phrases, qint64 position) const;
    bool mayHold(int rule, qint64 position) const;
    void judge(qint64 position);
    void apply(int rule, qint64 position, size_t start);
    void note(const Sighting& sighting);
    void noteSubject(const Facts& subject, bool isDecisive, qint64 position);

    Package m_package;
    const LogRules& m_rules = logRules();
    KeywordSearch::State m_state = 0;
    std::array<Line, keptLines> m_lines;
    qint64 m_count = 0;
    std::vector<qint64> m_lastSeen = std::vector<qint64>(m_rules.rulesByPhrase.size(), -1);
    std::vector<qint64> m_lastTried = std::vector<qint64>(m_rules.rules.size(), -1);
    std::vector<int> m_matches = std::vector<int>(m_rules.rules.size());
    QString m_op;
    Facts m_subject;
    LogSightings m_found;
};

/// One finding per cause. Errors come first, in the log's order, each with the errors that merely
/// follow from it. If no cause is known for an error, the finding is "unknown-error". `own` is the
/// package that Opwright builds; it has no name if the log is known to be about that.
Findings rootCausesOf(const LogSightings& found, const Package& own);

} // namespace opwright
