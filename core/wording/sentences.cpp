#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/packages/recipes.h"
#include "wording.h"

namespace opwright {
namespace {

QString translated(const QString& source)
{
    return QCoreApplication::translate("Data", source.toUtf8());
}

QString sourceOf(Say id)
{
    static const QJsonValue groups = readJson(":/resources/phrases.json");
    const PhraseEntry& entry = phraseEntries[static_cast<size_t>(id)];
    return groups[entry.group][entry.key].toString();
}

} // namespace

QString withBackslashesIfPath(QString value)
{
    static const QRegularExpression path(R"(\A[A-Za-z]:/[^:*?"<>|\n]*\z)");
    return value.contains(path) ? value.replace('/', '\\') : value;
}

QString textOf(const Phrase& phrase)
{
    const auto* id = std::get_if<Say>(&phrase.what);
    const auto* data = std::get_if<DataText>(&phrase.what);
    if (!id && !data)
        return phrase.literal();
    const QString source = id ? sourceOf(*id) : data->source;
    // The values are in the order of the English placeholders, which a translation may change.
    static const QRegularExpression placeholder(R"(%([1-9])|\{(\w+)\})");
    QStringList names;
    for (const auto& match : placeholder.globalMatch(source))
        names << match.captured(2);
    names.removeAll(QString());
    return replaced(translated(source), placeholder, [&](const QRegularExpressionMatch& match) {
        const size_t index =
            match.hasCaptured(1) ? match.captured(1).toInt() - 1 : names.indexOf(match.captured(2));
        return index < phrase.values.size() ? withBackslashesIfPath(textOf(phrase.values[index]))
                                            : match.captured();
    });
}

QStringList textsOf(const Phrases& phrases)
{
    return mapped(phrases, textOf);
}

QString summaryOf(const Finding& finding)
{
    static const QRegularExpression brackets(R"(\[\[|\]\])");
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QString summary;
    bool optional = false;
    for (const QString& part :
         translated(dataOf(finding.cause)["summary"].toString()).split(brackets)) {
        bool complete = true;
        const QString text = replaced(part, placeholder, [&](const QRegularExpressionMatch& match) {
            const Fact name = factNamed(match.captured(1));
            const Phrase value = name == Fact::Title && !finding.facts.has(name)
                                     ? defaultPackage().title()
                                     : finding.facts[name];
            complete = complete && !value.isEmpty();
            return value.isEmpty() ? "?" : withBackslashesIfPath(textOf(value));
        });
        if (!std::exchange(optional, !optional) || complete)
            summary += text;
    }
    const Phrase place = finding.facts[Fact::DeclaredAt];
    return place.isEmpty()
               ? summary
               : summary + ' ' + Text::tr("(The project asks for it in %1.)").arg(textOf(place));
}

QString durationText(qint64 seconds)
{
    if (seconds < 60)
        return Text::tr("%1 s").arg(seconds);
    if (seconds % 60 == 0)
        return Text::tr("%1 min").arg(seconds / 60);
    return Text::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
}

} // namespace opwright
