#include "fixes.h"

#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/packages/recipes.h"

namespace opwright {
namespace {

enum class Use { Word, Command };

std::optional<Phrase> titleOf(const QString& source, const Facts& facts)
{
    std::vector<Phrase> values;
    for (const QString& name : allCaptured(source, R"(\{(\w+)\})")) {
        values.push_back(facts[factNamed(name)]);
        if (values.back().isEmpty())
            return std::nullopt;
    }
    return Phrase(DataText{source}, values);
}

/// Nothing if a fact is missing.
/// In a command, {name} is quoted for the shell and {!name} is already a command.
std::optional<QString> fill(const QString& pattern, const Facts& facts, Use use = Use::Word)
{
    static const QRegularExpression placeholder(R"(\{(!?)(\w+)\})");
    bool complete = true;
    const QString text = replaced(pattern, placeholder, [&](const QRegularExpressionMatch& match) {
        const QString value = facts.text(factNamed(match.captured(2)));
        complete = complete && !value.isEmpty();
        const bool quote = use == Use::Command && match.capturedLength(1) == 0;
        return quote ? quotedWord(value, facts.text(Fact::Shell)) : value;
    });
    return complete ? std::optional(text) : std::nullopt;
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

Remedy remedyOf(const QJsonValue& json, const Facts& facts)
{
    using Kind = Remedy::Kind;
    Remedy remedy{.into = fill(json["into"].toString(), facts).value_or(QString()),
                  .option = json["option"].toString(),
                  .grant = json["grant"].toString(),
                  .keep = stringsOf(json["keep"])};
    for (const auto& [name, kind] : {std::pair("choose", Kind::Choose),
                                     {"pip", Kind::Pip},
                                     {"conda", Kind::Conda},
                                     {"python", Kind::Python},
                                     {"remove", Kind::Remove},
                                     {"recover", Kind::Recover}}) {
        if (!json[name].isUndefined()) {
            remedy.kind = kind;
            remedy.words = fillWords(json[name], facts);
        }
    }
    // torchvision and its like are built for one torch alone.
    if (remedy.grant == "torch" && !remedy.words.isEmpty() && !remedy.words.contains("--no-deps"))
        remedy.words += facts.text(Fact::TorchCompanions).split(' ', Qt::SkipEmptyParts);
    if (json["system"].isObject()) {
        remedy.kind = Kind::System;
        remedy.grant = "system";
        remedy.words = fillWords(json["system"][facts.text(Fact::Manager)], facts);
    }
    return remedy;
}

/// Nothing if the tool that it takes is not known here.
std::optional<QString> commandOf(const Remedy& remedy, const Facts& facts)
{
    const auto command = [&](const char* tool, const QStringList& before = {},
                             const char* after = "") {
        const QString words = commandLine(before + remedy.words, facts.text(Fact::Shell));
        const auto start = fill(tool, facts, Use::Command);
        const auto end = fill(after, facts, Use::Command);
        return start && end ? std::optional(*start + ' ' + words + *end) : std::nullopt;
    };
    const QString folder = facts.text(Fact::Tools) + '/' + remedy.into;
    const bool ownFolder = !remedy.into.isEmpty();
    switch (remedy.kind) {
    case Remedy::Kind::Pip:
        return command(facts.has(Fact::Pip) ? "{!pip}" : "{python} -m pip install",
                       ownFolder ? QStringList{"--target", folder} : QStringList());
    case Remedy::Kind::Conda:
        // Opwright's own folder can be filled without conda.
        return ownFolder ? command("{!condaCreate}", {"--prefix", folder}).value_or(QString())
                         : command("{!conda}");
    case Remedy::Kind::System:
        return command("{!systemInstall}");
    case Remedy::Kind::Remove:
        return command(facts.has(Fact::Windows) ? "del" : "rm");
    case Remedy::Kind::Recover:
        return command("opwright", {}, " --python {python}");
    default:
        return QString();
    }
}

bool conditionsHold(const QJsonValue& json, const Facts& facts)
{
    const auto known = [&](const QString& name) { return facts.has(factNamed(name)); };
    const auto isInRange = [&](const QString& name) {
        return VersionRange::fromJson(json["when"][name])
            .contains(versionOf(facts.text(factNamed(name))));
    };
    return std::ranges::all_of(stringsOf(json["if"]), known) &&
           std::ranges::all_of(json["when"].toObject().keys(), isInRange) &&
           std::ranges::none_of(stringsOf(json["unless"]), known);
}

/// Nothing if a fact is missing. An option is a name with its value, or a fact that holds options.
std::optional<Fix> ownCommandOf(const Phrase& title, const QJsonValue& json, const Facts& facts)
{
    using enum OwnCommand::Kind;
    const QString name = json["opwright"].toString();
    OwnCommand own{name == "cache clear" ? ClearCache : name == "rebuild" ? Rebuild : SetUp};
    QStringList words{"opwright", name};
    for (const QJsonValue option : json["options"].toArray()) {
        const QStringList given = fillWords(option, facts);
        if (option == "samePackage") {
            words << facts.text(Fact::SamePackage);
            own.options["package"] = facts.text(Fact::OtherPackage);
        } else if (option == "sameChoices" && facts.has(Fact::SameChoices)) {
            words << facts.text(Fact::SameChoices);
        } else if (option.isArray() && !given.isEmpty()) {
            words << "--" + given.first() << commandLine(given.mid(1), facts.text(Fact::Shell));
            own.options[given.first()] = given.value(1);
        } else {
            return std::nullopt;
        }
    }
    const auto command = json["command"].isString()
                             ? fill(json["command"].toString(), facts, Use::Command)
                             : nonEmpty(words).join(' ');
    return Fix{title, command.value_or(QString()), {}, own};
}

std::optional<Fix> fixOf(const QJsonValue& json, const Facts& facts)
{
    const auto title = titleOf(json["title"].toString(), facts);
    if (!title || !conditionsHold(json, facts))
        return std::nullopt;
    if (json["set"].isArray()) {
        const QStringList words = fillWords(json["set"], facts);
        if (words.isEmpty())
            return std::nullopt;
        // A log from Windows can be read on Linux, where the shell at hand says nothing about its
        // user's.
        const QString shell = facts.text(Fact::Shell);
        return Fix{*title, variableCommand(
                               words[0], words[1],
                               facts.has(Fact::Windows) && !isPowerShell(shell) ? "cmd" : shell)};
    }
    if (json["opwright"].isString())
        return ownCommandOf(*title, json, facts);
    const Remedy remedy = remedyOf(json, facts);
    if (remedy.kind == Remedy::Kind::None) {
        const auto command = fill(json["command"].toString(), facts, Use::Command);
        return command ? std::optional(Fix{*title, *command}) : std::nullopt;
    }
    // These change what Opwright builds with, which cannot help another tool's build.
    const bool forOwnBuilds = remedy.kind == Remedy::Kind::Choose || json["into"].isString();
    const auto command = commandOf(remedy, facts);
    if (remedy.words.isEmpty() || !command || (forOwnBuilds && !facts.has(Fact::OwnBuild)))
        return std::nullopt;
    return Fix{*title, *command, facts.has(Fact::Target) ? remedy : Remedy()};
}

QList<Fix> fixesAmong(const QJsonValue& list, const Facts& facts)
{
    static const QJsonObject shared = readJson(":/resources/fixes.json");
    QList<Fix> fixes;
    for (const QJsonValue json : list.toArray()) {
        if (json.isString()) {
            fixes += fixesAmong(shared[json.toString()], facts);
        } else if (auto fix = fixOf(json, facts)) {
            if (const QJsonValue other = json["inWizard"]; !other.isUndefined())
                fix->titleInWizard =
                    other.isNull() ? Phrase() : titleOf(other.toString(), facts).value_or(Phrase());
            if (fix->canApply() || fix->own)
                fix->label = titleOf(json["label"].toString(), facts).value_or(fix->title);
            fix->downloadBytes = json["megabytes"].toInteger() * 1'000'000;
            fixes << *fix;
        }
    }
    return fixes;
}

} // namespace

QList<Fix> fixesOf(const Finding& finding)
{
    const Facts& facts = finding.facts;
    const QString package = !facts.has(Fact::OtherPackage)   ? defaultPackage().name
                            : facts.has(Fact::JudgedPackage) ? facts.text(Fact::JudgedPackage)
                                                             : "torch";
    QList<Fix> fixes =
        fixesAmong(dataOf(finding.cause)["fixes"], facts + fact::newFolder(package + "-env"));
    for (Fix& fix : fixes)
        fix.command = runnable(fix.command, finding.facts.text(Fact::Shell));
    if (finding.facts.has(Fact::Droppable))
        fixes << Fix{.title = say(Say::DropOps),
                     .remedy = {.kind = Remedy::Kind::Drop, .grant = "drop"},
                     .label = say(Say::LeaveOpsOut)};
    return fixes;
}

QList<Offer> offersOf(const Findings& findings)
{
    QList<Offer> offers;
    for (const Finding& finding : withoutNotes(findings)) {
        for (const Fix& fix : fixesOf(finding)) {
            if (const Offer offer{finding, fix}; fix.canApply() && !offers.contains(offer))
                offers << offer;
        }
    }
    return offers;
}

QList<Offer> recommendedOffers(const Findings& findings)
{
    QList<Offer> best;
    for (const Finding& error : errorsAmong(findings)) {
        const QList<Offer> offers = offersOf({error});
        const Offer* offer = firstWhere(offers, [](const Offer& each) {
            return !QStringList{"system", "drop", "break", "publisher"}.contains(
                each.fix.remedy.grant);
        });
        if (offer && !best.contains(*offer))
            best << *offer;
    }
    return best;
}

void offerToDrop(Findings& findingsOfOp)
{
    for (Finding& finding : findingsOfOp)
        finding.facts.set(Fact::Droppable, finding.severity == Severity::Error);
}

} // namespace opwright
