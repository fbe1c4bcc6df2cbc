#include "log_rules.h"

#include "core/base/json_values.h"
#include "core/formats/tables.h"

#include <QHash>

namespace opwright {
namespace {

constexpr int usualNearness = 25;

/// A space stands for any spaces or none, as a wrapped line may have lost one.
QRegularExpression tolerantPattern(QString pattern)
{
    return QRegularExpression(pattern.replace(' ', "\\s*"));
}

/// gcc, clang, nvcc and cl saying so in any language: only the punctuation and the code are fixed.
QString missingFilePattern(const QString& names)
{
    return R"((?:error|C1083|E1696|:\d+:[^:'/\d]+:)[^']*?[\s:'/]?(?<![\w+-])(?<header>)" + names +
           R"()(?:'? (?:: [^\d\s]|file not found)|'$|'[.:]))";
}

class RuleReader {
public:
    LogRules read()
    {
        // By their keys, which decides between rules of one rank that hold on one line.
        QMap<QString, Cause> causes;
        for (const CauseEntry& entry : causeEntries)
            causes[entry.key] = causeNamed(entry.key);
        for (const Cause cause : causes) {
            const QJsonValue entry = dataOf(cause);
            addAll(entry["signs"], {.cause = cause,
                                    .isError = entryOf(cause).severity == Severity::Error,
                                    .follows = stringsOf(entry["follows"])});
        }
        using Role = LogRule::Role;
        for (const auto& [name, role] : {std::pair("followOns", Role::FollowOn),
                                         {"errors", Role::Error},
                                         {"successes", Role::Success},
                                         {"facts", Role::Fact},
                                         {"ops", Role::Op},
                                         {"packages", Role::Package}})
            addAll(m_common[name],
                   {.role = role, .isError = role == Role::Error || role == Role::FollowOn});
        return {m_rules, m_rulesByPhrase, KeywordSearch(m_phrases),
                QRegularExpression(R"((?<=[\s:'/])(?=[\w./+-]++(?:'|\s*:|\s*file|$))(?:)" +
                                   m_headers.join('|') + ')')};
    }

private:
    LogRule::Phrases phrasesOf(const QJsonValue& json)
    {
        LogRule::Phrases found;
        for (const QString& phrase : stringsOf(json)) {
            if (phrase.startsWith('@')) {
                found += phrasesOf(m_common["marks"][phrase.mid(1)]);
                continue;
            }
            if (!m_indexes.contains(phrase)) {
                m_indexes[phrase] = static_cast<int>(m_phrases.size());
                m_phrases << phrase;
                m_rulesByPhrase.emplace_back();
            }
            found << m_indexes[phrase];
        }
        return found;
    }

    void addAll(const QJsonValue& rules, const LogRule& base)
    {
        for (const QJsonValue json : rules.toArray()) {
            LogRule rule = base;
            static const QStringList ranks{QString(), "general", "weak", "guess"};
            rule.rank = static_cast<LogRule::Rank>(ranks.indexOf(json["rank"].toString()));
            const QString file = json["missingFile"].toString();
            rule.needsHeader = !file.isEmpty();
            if (rule.needsHeader)
                m_headers << file;
            rule.match = tolerantPattern(file.isEmpty() ? json["match"].toString()
                                                        : missingFilePattern(file));
            for (const QString& name : json["facts"].toObject().keys())
                rule.facts.set(factNamed(name), json["facts"][name].toString());
            rule.near = phrasesOf(json["near"]);
            rule.notNear = phrasesOf(json["notNear"]);
            rule.within = json["within"].toInt(usualNearness);
            rule.inLog = phrasesOf(json["if"]);
            rule.notInLog = phrasesOf(json["unless"]);
            rule.inWarnings = json["inWarnings"].toBool();
            rule.onLastLine = json["onLastLine"].toBool();
            for (const int phrase : phrasesOf(json["text"]))
                m_rulesByPhrase[phrase] << static_cast<int>(m_rules.size());
            m_rules << rule;
        }
    }

    const QJsonValue m_common = readJson(":/resources/log-rules.json");
    QList<LogRule> m_rules;
    QStringList m_phrases;
    QStringList m_headers;
    QHash<QString, int> m_indexes;
    QList<QList<int>> m_rulesByPhrase;
};

} // namespace

const LogRules& logRules()
{
    static const LogRules rules = RuleReader().read();
    return rules;
}

} // namespace opwright
