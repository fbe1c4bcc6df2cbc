#include "outline.h"
#include "report_facts.h"

#include <QJsonArray>

namespace opwright {
namespace {

/// Facts of one kind, which stand under one heading.
struct FactSection {
    QString heading;
    NamedValues facts;
    QString pattern = "%1"; ///< Makes a fact's name one that stands without the heading.
    bool hasStates = false; ///< Its values are names from JSON, for which there are words.
};

QList<FactSection> comparableSectionsOf(const QJsonValue& report)
{
    const auto pairs = [](const QJsonValue& items, const char* name, const char* value) {
        return mapped(items.toArray(), [&](const QJsonValue& item) {
            return std::pair(item[name].toString(), item[value].toString());
        });
    };
    const NamedValues standings =
        mapped(report["check"]["ops"].toArray(), [](const QJsonValue& op) {
            return std::pair(op["name"].toString(), standingOfOp(op));
        });
    const QJsonObject packages = report["environment"]["packages"].toObject();
    const NamedValues versions = mapped(packages.keys(), [&](const QString& name) {
        return std::pair(name, packages[name].toString());
    });
    return {{Text::tr("Machine"), machineFactsOf(report)},
            {Text::tr("Environment and toolchain"), setupFactsOf(report, false)},
            {Text::tr("Problems and notes"), pairs(report["findings"], "cause", "severity"),
             Text::tr("Problem %1"), true},
            {Text::tr("Proofs"), pairs(report["proof"]["ops"], "name", "state"),
             Text::tr("Proof of %1"), true},
            {Text::tr("Ops"), standings, Text::tr("State of %1"), true},
            {Text::tr("Packages"), versions, Text::tr("Package %1")}};
}

QList<Difference> differencesIn(const FactSection& first, const FactSection& second)
{
    QList<Difference> rows;
    QHash<QString, qsizetype> places;
    const auto rowFor = [&](const QString& what) -> Difference& {
        if (!places.contains(what)) {
            places[what] = rows.size();
            rows.append({what});
        }
        return rows[places[what]];
    };
    for (const auto& [what, value] : first.facts)
        rowFor(what).first = value;
    for (const auto& [what, value] : second.facts)
        rowFor(what).second = value;
    rows.removeIf([](const Difference& row) { return row.first == row.second; });
    return rows;
}

QList<std::pair<FactSection, QList<Difference>>> differencesBySection(const QJsonObject& first,
                                                                      const QJsonObject& second)
{
    const QList<FactSection> ofFirst = comparableSectionsOf(first);
    const QList<FactSection> ofSecond = comparableSectionsOf(second);
    QList<std::pair<FactSection, QList<Difference>>> sections;
    for (qsizetype index = 0; index < ofFirst.size(); ++index) {
        if (const auto rows = differencesIn(ofFirst[index], ofSecond[index]); !rows.isEmpty())
            sections.append({ofFirst[index], rows});
    }
    return sections;
}

} // namespace

QList<Difference> differencesBetween(const QJsonObject& first, const QJsonObject& second)
{
    QList<Difference> all;
    for (const auto& [section, rows] : differencesBySection(first, second)) {
        for (const Difference& row : rows)
            all.append({section.pattern.arg(row.what), row.first, row.second});
    }
    return all;
}

QList<ReportBlock> outlineOfComparison(const QJsonObject& first, const QJsonObject& second,
                                       const QStringList& names)
{
    using Kind = ReportBlock::Kind;
    QList<ReportBlock> blocks;
    qsizetype count = 0;
    for (const auto& [section, rows] : differencesBySection(first, second)) {
        const auto shown = [hasStates = section.hasStates](const QString& value) {
            return value.isEmpty() ? "-" : hasStates ? wordForJson(value) : value;
        };
        ReportBlock table{.kind = Kind::Table, .headings = {{}, names.value(0), names.value(1)}};
        for (const Difference& row : rows)
            table.rows.append({{row.what, shown(row.first), shown(row.second)}});
        blocks += {{Kind::Heading, section.heading}, table};
        count += rows.size();
    }
    const QString verdict = count == 0 ? Text::tr("The two setups do not differ")
                            : count == 1
                                ? Text::tr("The two setups differ in one thing")
                                : Text::tr("The two setups differ in %1 things").arg(count);
    return QList<ReportBlock>{{Kind::Title, Text::tr("Two setups compared"),
                               Text::tr("%1 and %2").arg(names.value(0), names.value(1))},
                              {Kind::Verdict, verdict, Text::tr("Folders are not compared."),
                               count == 0 ? Mark::Good : Mark::Warning}} +
           blocks;
}

} // namespace opwright
