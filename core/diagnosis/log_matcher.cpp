#include "log_matcher.h"

#include "log_reader.h"

namespace opwright {
namespace {

using Role = LogRule::Role;

// Every rank of a job repeats its errors; later copies add nothing.
constexpr int mostMatchesPerRule = 24;
constexpr qsizetype longestEvidence = 400;

/// Patterns need to know one kind of quote and slash.
QString normalised(QString text)
{
    for (QChar& character : text) {
        switch (character.unicode()) {
        case u'\\':
            character = '/';
            break;
        case u'：':
            character = ':';
            break;
        case QChar::Nbsp:
            character = ' ';
            break;
        default:
            if (character == '"' || character == '`' ||
                (character.unicode() > 0x7f && QStringView(u"‘’“”„«»\ufffd").contains(character)))
                character = '\'';
        }
    }
    return text;
}

/// Tracebacks and compilers quote code, and with it messages that were never printed.
bool isQuotedCode(const QString& text)
{
    static const QRegularExpression code(
        R"(^(?:-+> *|❱ *)?(?:\d+[ │|]+)?(?:raise [\w.]+(?:\(|$)|assert |except |print\(|abort\(|)"
        R"((?:self|warnings|logger)\.\w+\(|f'|# )|^(?:-+> *|❱ *)?\d+ +[│|])");
    // A pasted traceback can have lost its line breaks.
    static const QRegularExpression exception(R"(\) [\w.]+(?:Error|Exception): )");
    return code.match(text).hasMatch() && !exception.match(text).hasMatch();
}

bool isWarning(const QString& textBefore)
{
    static const QRegularExpression warning(
        R"(Warning[:(]|\bwarn(?:ing)?(?: \w+\d+)?[:(]|\bWARN(?:ING)?\b|: [WI] \w+/|^[WI]\d{4} )");
    return warning.match(textBefore).hasMatch();
}

/// Only plain words are taken from a log, as facts can end up in commands.
Facts plainCaptures(const QRegularExpressionMatch& match)
{
    static const QRegularExpression plain(R"(\A(?!.*\.\.)[A-Za-z0-9_][A-Za-z0-9_.+/-]{0,79}\z)");
    const auto plainText = [&](const QString& name) {
        return plain.match(match.captured(name)).captured();
    };
    Facts facts;
    for (const QString& name : match.regularExpression().namedCaptureGroups()) {
        const QString value = name.isEmpty() ? name : plainText(name);
        if (value.isEmpty() || name.endsWith("Minor"))
            continue;
        // Tools write 3.10 as 310 and 8.9 as 89.
        if (name.endsWith("Major"))
            facts.set(factNamed(name.chopped(5)),
                      value + '.' + plainText(name.chopped(5) + "Minor"));
        else
            facts.set(factNamed(name), value);
    }
    return facts;
}

QString opNamed(QString name, const Package& package)
{
    const Op* op = package.findByModule(name);
    if (name.endsWith("_op"))
        name.chop(3);
    op = op ? op : package.find(name);
    return op ? op->name : QString();
}

QString excerptOf(std::string_view line, size_t start)
{
    const QString whole = decodeLogText(line);
    if (whole.size() <= longestEvidence)
        return withoutLogPrefix(whole);
    const qsizetype from = decodeLogText(line.substr(0, start)).size() - longestEvidence / 3;
    return withoutLogPrefix(whole.mid(std::max<qsizetype>(from, 0), longestEvidence));
}

} // namespace

const QString& LogMatcher::Line::plain() const
{
    if (!decoded)
        decoded = normalised(withoutLogPrefix(decodeLogText(text)));
    return *decoded;
}

void LogMatcher::addLine(int number, std::string_view text)
{
    Line& line = m_lines[m_count % keptLines];
    line.number = number;
    line.text = text;
    line.hits.clear();
    line.decoded.reset();
    line.namesHeader.reset();
    line.letters = m_rules.search.search(text, m_state, line.hits);
    const auto moveToItsFirstLine = [&](KeywordSearch::Hit hit) {
        m_lastSeen[hit.phrase] = m_count;
        qint64 position = m_count;
        while (hit.lettersBefore > 0 && position > std::max<qint64>(0, m_count - lookAhead))
            hit.lettersBefore -= lineAt(--position).letters;
        if (position != m_count)
            m_lines[position % keptLines].hits.push_back(
                {hit.phrase, lineAt(position).text.size()});
        return position != m_count;
    };
    std::erase_if(line.hits, moveToItsFirstLine);
    if (++m_count > lookAhead)
        judge(m_count - 1 - lookAhead);
}

LogSightings LogMatcher::finish()
{
    for (qint64 position = std::max<qint64>(0, m_count - lookAhead); position < m_count; ++position)
        judge(position);
    m_found.sightings.removeIf([&](const Sighting& sighting) {
        const LogRule& rule = *sighting.rule;
        return (!rule.inLog.isEmpty() && !anySeenSince(rule.inLog, 0)) ||
               anySeenSince(rule.notInLog, 0);
    });
    return m_found;
}

bool LogMatcher::isKept(qint64 position) const
{
    return position >= 0 && position < m_count && position >= m_count - keptLines;
}

/// A wrapped line is as long as any around it, or would be with the next word.
bool LogMatcher::wrapsAfter(qint64 position) const
{
    if (!isKept(position) || !isKept(position + 1))
        return false;
    const std::string& next = lineAt(position + 1).text;
    const size_t length = lineAt(position).text.size();
    if (length == 80 || length == 120 || lineAt(position).number == lineAt(position + 1).number)
        return true;
    size_t width = 0;
    for (qint64 other = position - 2; other <= position + 2; ++other)
        width = std::max(width, isKept(other) ? lineAt(other).text.size() : 0);
    const size_t wordStart = std::min(next.find_first_not_of(" >|"), next.size());
    const size_t wordLength = std::min(next.find(' ', wordStart), next.size()) - wordStart;
    return width >= 40 && width <= 260 && length + wordLength + 4 >= width;
}

qint64 LogMatcher::startOfWrapped(qint64 position) const
{
    qint64 first = position;
    while (position - first < lookAhead && wrapsAfter(first - 1))
        --first;
    return first;
}

/// A line between two others that set off the rule is a message of its own. That matters to speed,
/// as every line of a log can be an error.
bool LogMatcher::standsAlone(int rule, qint64 position) const
{
    return setsOff(rule, position - 1) && setsOff(rule, position + 1);
}

bool LogMatcher::setsOff(int rule, qint64 position) const
{
    return isKept(position) &&
           std::ranges::any_of(lineAt(position).hits, [&](const KeywordSearch::Hit& hit) {
               return m_rules.rulesByPhrase[hit.phrase].contains(rule);
           });
}

/// One look in place of a slow pattern for each rule.
bool LogMatcher::namesKnownHeader(const Line& line) const
{
    if (!line.namesHeader)
        line.namesHeader = line.plain().contains(m_rules.anyHeader);
    return *line.namesHeader;
}

/// A match that lies wholly in a neighbour which sets off the rule too is left to that line.
QRegularExpressionMatch LogMatcher::matchUnwrapped(int rule, qint64 position) const
{
    if (!wrapsAfter(position - 1) && !wrapsAfter(position))
        return {};
    QString text;
    qsizetype from = 0;
    qsizetype to = 0;
    bool contested = false;
    for (qint64 each = startOfWrapped(position); each <= position || wrapsAfter(each - 1); ++each) {
        from = each == position ? text.size() : from;
        text += lineAt(each).plain();
        to = each == position ? text.size() : to;
        contested = contested || (each != position && setsOff(rule, each));
    }
    const QRegularExpressionMatch match = m_rules.rules[rule].match.match(text);
    const bool touches = match.capturedStart() < to && match.capturedEnd() > from;
    return touches || !contested ? match : QRegularExpressionMatch();
}

bool LogMatcher::anySeenSince(const LogRule::Phrases& phrases, qint64 position) const
{
    return std::ranges::any_of(
        phrases, [&](int phrase) { return m_lastSeen[phrase] >= std::max<qint64>(0, position); });
}

bool LogMatcher::mayHold(int index, qint64 position) const
{
    const LogRule& rule = m_rules.rules[index];
    return m_matches[index] < mostMatchesPerRule && m_lastTried[index] != position &&
           (!rule.onLastLine || position == m_count - 1) &&
           (rule.near.isEmpty() || anySeenSince(rule.near, position - rule.within)) &&
           !anySeenSince(rule.notNear, position - rule.within);
}

void LogMatcher::judge(qint64 position)
{
    for (const KeywordSearch::Hit& hit : lineAt(position).hits) {
        for (const int rule : m_rules.rulesByPhrase[hit.phrase]) {
            if (mayHold(rule, position))
                apply(rule, position, hit.start);
        }
    }
}

void LogMatcher::apply(int index, qint64 position, size_t start)
{
    m_lastTried[index] = position;
    const LogRule& rule = m_rules.rules[index];
    const Line& line = lineAt(position);
    const std::string_view bytes = line.text;
    const bool isVerdict =
        rule.role != Role::Fact && rule.role != Role::Op && rule.role != Role::Package;
    // Such a name can be on every line.
    if (rule.role == Role::Package && rule.match.pattern().isEmpty()) {
        noteSubject(rule.facts, false, position);
        return;
    }
    const QString& text = line.plain();
    const bool mayBeWrapped = rule.role == Role::Cause && !standsAlone(index, position);
    if (rule.needsHeader && !mayBeWrapped && !namesKnownHeader(line))
        return;
    QRegularExpressionMatch match = rule.match.match(text);
    if (!match.hasMatch() && mayBeWrapped)
        match = matchUnwrapped(index, position);
    if (!match.hasMatch() || (isVerdict && isQuotedCode(text)))
        return;
    if (rule.isError && !rule.inWarnings && isWarning(QString::fromLatin1(bytes.substr(0, start))))
        return;

    Sighting sighting{&rule, position, {line.number}, rule.facts};
    sighting.facts += plainCaptures(match);
    if (isVerdict && rule.role != Role::Success) {
        sighting.line.text = excerptOf(bytes, start);
        sighting.wrapStart = startOfWrapped(position);
        // Opwright's own logs mark each line with its op.
        if (bytes.starts_with('['))
            sighting.op = opNamed(
                QString::fromLatin1(bytes.substr(1, bytes.find_first_of("],") - 1)), m_package);
    }
    if (rule.role != Role::Op && rule.role != Role::Success && rule.role != Role::Package)
        m_matches[index] += rule.role == Role::Fact ? mostMatchesPerRule : 1;
    note(sighting);
}

void LogMatcher::noteSubject(const Facts& subject, bool isDecisive, qint64 position)
{
    const bool isSame = subject.text(Fact::Subject) == m_subject.text(Fact::Subject);
    if (!subject.has(Fact::Subject) || (isSame && !isDecisive))
        return;
    m_subject = isSame ? m_subject + subject : subject;
    for (auto each = m_found.sightings.rbegin();
         each != m_found.sightings.rend() && !each->hasNamedSubject; ++each) {
        if (!isDecisive && each->position != position && each->subject.has(Fact::Subject))
            break;
        each->subject = each->subject.text(Fact::Subject) == subject.text(Fact::Subject)
                            ? each->subject + m_subject
                            : m_subject;
        each->hasNamedSubject = isDecisive;
    }
}

void LogMatcher::note(const Sighting& sighting)
{
    const QString named = opNamed(sighting.facts.text(Fact::Op), m_package);
    switch (sighting.rule->role) {
    case Role::Fact:
        m_found.facts = sighting.facts + m_found.facts;
        return;
    case Role::Op:
        m_op = named;
        if (sighting.facts.has(Fact::Op))
            noteSubject(fact::subject(named.isEmpty()
                                          ? sighting.facts.text(Fact::Op).section('.', 0, 0)
                                          : m_package.name),
                        false, sighting.position);
        return;
    case Role::Package:
        noteSubject(sighting.facts, sighting.rule->rank == LogRule::Rank::Decisive,
                    sighting.position);
        return;
    case Role::Success:
        m_op.clear();
        m_subject = {};
        m_found.lastSuccess = sighting.position;
        if (sighting.facts.has(Fact::Package))
            m_found.lastInstall = sighting.position;
        return;
    default:
        m_found.sightings << sighting;
        m_found.sightings.last().subject = m_subject;
        if (QString& op = m_found.sightings.last().op; op.isEmpty())
            op = sighting.facts.has(Fact::Op) ? named : m_op;
    }
}

} // namespace opwright
