#include "causes.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/platform/platform.h"
#include "core/process/child_process.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QRegularExpression>

namespace opwright {
namespace {

enum class Use { Prose, Command };

/// One pass, so that braces in a user's path are never read as a placeholder.
/// In a command, {name} is quoted for the shell and {!name} is already a command.
std::optional<QString> fill(const QString& pattern, const Facts& facts, Use use = Use::Prose)
{
    static const QRegularExpression placeholder(R"(\{(!?)(\w+)\})");
    QString text;
    qsizetype position = 0;
    for (const auto& match : placeholder.globalMatch(pattern)) {
        const QString value = facts.value(match.captured(2));
        if (value.isEmpty())
            return std::nullopt;
        const bool quote = use == Use::Command && match.capturedLength(1) == 0;
        text += pattern.mid(position, match.capturedStart() - position);
        text += quote ? platform::quoteForShell(value) : value;
        position = match.capturedEnd();
    }
    return text + pattern.mid(position);
}

/// Empty if a fact is missing.
QStringList fillWords(const QJsonValue& patterns, const Facts& facts)
{
    QStringList words;
    for (const QString& pattern : stringsOf(patterns)) {
        const auto word = fill(pattern, facts);
        if (!word)
            return {};
        words << *word;
    }
    return words;
}

QString translated(const QJsonValue& text)
{
    return QCoreApplication::translate("Causes", text.toString().toUtf8());
}

Remedy remedyOf(const QJsonValue& json, const Facts& facts)
{
    using Kind = Remedy::Kind;
    Remedy remedy{.into = fill(json["into"].toString(), facts).value_or(QString()),
                  .option = json["option"].toString(),
                  .grant = json["grant"].toString(),
                  .keep = json["keep"].toString()};
    for (const auto& [name, kind] : {std::pair("choose", Kind::Choose),
                                     {"pip", Kind::Pip},
                                     {"conda", Kind::Conda},
                                     {"remove", Kind::Remove},
                                     {"recover", Kind::Recover}}) {
        if (!json[name].isUndefined()) {
            remedy.kind = kind;
            remedy.words = fillWords(json[name], facts);
        }
    }
    if (json["system"].isObject()) {
        remedy.kind = Kind::System;
        remedy.grant = "system";
        remedy.words = fillWords(json["system"][facts.value("manager")], facts);
    }
    return remedy;
}

/// Nothing if the tool that it takes is not known here.
std::optional<QString> commandOf(const Remedy& remedy, Facts facts)
{
    facts["words"] = commandLine(remedy.words);
    facts["folder"] = ownToolPath(remedy.into);
    if (facts.value("pip").isEmpty())
        facts["pip"] = fill("{python} -m pip install", facts, Use::Command).value_or(QString());
    const bool ownFolder = !remedy.into.isEmpty();
    const auto command = [&](const char* pattern) { return fill(pattern, facts, Use::Command); };
    switch (remedy.kind) {
    case Remedy::Kind::Pip:
        return command(ownFolder ? "{!pip} --target {folder} {!words}" : "{!pip} {!words}");
    case Remedy::Kind::Conda:
        // Opwright's own folder can be filled without conda.
        return ownFolder ? command("{!condaCreate} --prefix {folder} {!words}").value_or(QString())
                         : command("{!conda} {!words}");
    case Remedy::Kind::System:
        return command("{!systemInstall} {!words}");
    case Remedy::Kind::Remove:
        return command(platform::isWindows() ? "del {!words}" : "rm {!words}");
    case Remedy::Kind::Recover:
        return command("opwright {!words} --python {python}");
    default:
        return QString();
    }
}

bool conditionsHold(const QJsonValue& json, const Facts& facts)
{
    const auto known = [&](const QString& name) { return !facts.value(name).isEmpty(); };
    const QStringList required = stringsOf(json["if"]);
    const QStringList excluded = stringsOf(json["unless"]);
    return std::all_of(required.begin(), required.end(), known) &&
           std::none_of(excluded.begin(), excluded.end(), known);
}

std::optional<Fix> fixOf(const QJsonValue& json, const Facts& facts)
{
    const auto title = fill(translated(json["title"]), facts);
    if (!title || !conditionsHold(json, facts))
        return std::nullopt;
    if (json["set"].isArray()) {
        const QStringList words = fillWords(json["set"], facts);
        if (words.isEmpty())
            return std::nullopt;
        return Fix{*title,
                   platform::variableCommand(words[0], words[1], facts.contains("windows"))};
    }
    const Remedy remedy = remedyOf(json, facts);
    if (remedy.kind == Remedy::Kind::None) {
        const auto command = fill(json["command"].toString(), facts, Use::Command);
        return command ? std::optional(Fix{*title, *command}) : std::nullopt;
    }
    // These change what Opwright builds with, which cannot help another tool's build.
    const bool forOwnBuilds = remedy.kind == Remedy::Kind::Choose || json["into"].isString();
    const auto command = commandOf(remedy, facts);
    if (remedy.words.isEmpty() || !command || (forOwnBuilds && !facts.contains("ownBuild")))
        return std::nullopt;
    return Fix{*title, *command, facts.contains("target") ? remedy : Remedy()};
}

} // namespace

const QJsonObject& causeEntries()
{
    static const QJsonObject entries = [] {
        QJsonObject all;
        for (const QString& file : entriesOf(":/resources/causes")) {
            const QJsonObject some = readJson(file)["causes"].toObject();
            for (auto it = some.begin(); it != some.end(); ++it)
                all.insert(it.key(), it.value());
        }
        return all;
    }();
    return entries;
}

QString summaryOf(const QJsonValue& entry, const Facts& facts)
{
    static const QRegularExpression brackets(R"(\[\[|\]\])");
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QString summary;
    bool optional = false;
    for (const QString& part : translated(entry["summary"]).split(brackets)) {
        Facts known = facts;
        for (const auto& match : placeholder.globalMatch(optional ? QString() : part)) {
            if (facts.value(match.captured(1)).isEmpty())
                known[match.captured(1)] = "?";
        }
        summary += fill(part, known).value_or(QString());
        optional = !optional;
    }
    return summary;
}

QList<Fix> fixesOf(const QJsonValue& entry, const Facts& facts)
{
    static const QJsonObject shared = readJson(":/resources/fixes.json");
    QList<Fix> fixes;
    for (const QJsonValue json : entry["fixes"].toArray()) {
        if (json.isString())
            fixes += fixesOf(QJsonObject{{"fixes", shared[json.toString()]}}, facts);
        else if (const auto fix = fixOf(json, facts))
            fixes << *fix;
    }
    return fixes;
}

} // namespace opwright
