#include "places.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/relaxed_json.h"
#include "core/model/failure.h"
#include "core/store/preferences.h"

#include <QUrl>

namespace opwright {
namespace {

QMap<QString, QString> valuesForAddresses(const Situation& situation, const QString& release)
{
    const Environment& environment = situation.environment;
    const QString torch = majorMinor(environment.torchVersion()).toString();
    const Version cuda = environment.torchCuda();
    return {
        {"package", situation.name()},
        {"release", release},
        {"torch", torch},
        {"torch_digits", QString(torch).remove('.')},
        {"cuda", cuda.isNull() ? "cpu" : QString("cu" + majorMinor(cuda).toString().remove('.'))},
        {"cuda_major", QString::number(cuda.majorVersion())},
        {"cxx11_abi", environment.torch.value_or(TorchBuild()).cxx11Abi ? "TRUE" : "FALSE"},
        {"python", environment.abiTag()},
        {"platform", wheelPlatformOf(situation.machine)}};
}

/// The first field that is unknown, or has a value that cannot be used; empty if there is none.
QString faultyFieldOfPublisher(const QJsonObject& publisher)
{
    const QMap<QJsonValue::Type, QStringList> fields{
        {QJsonValue::String, {"title", "index", "links", "releases", "tag", "file", "system"}},
        {QJsonValue::Bool, {"needsCuda"}},
        {QJsonValue::Array, {"packages"}}};
    const QStringList known = valuesForAddresses({}, {}).keys();
    for (const QString& key : publisher.keys()) {
        const QStringList used = allCaptured(publisher[key].toString(), R"(\{(\w*)\})");
        if (!fields[publisher[key].type()].contains(key) || !without(used, known).isEmpty())
            return key;
    }
    const QStringList unused = without(QStringList{"index", "links", "releases"}, publisher);
    return unused.size() == 2 ? QString() : "index";
}

/// The user's go before Opwright's of the same name.
QJsonObject allPublishers(const Host& host)
{
    QJsonObject all = readJson(":/ops/publishers.json").value("publishers").toObject();
    const QString path = host.dataPath("publishers.json");
    if (!pathExists(path))
        return all;
    const RelaxedJson json = parseRelaxedJson(readText(path));
    const auto refuse = [&](const Phrase& detail) {
        throw badInput(Cause::PublishersUnreadable,
                       fact::path(path) + fact::detail(detail) +
                           fact::line(json.line > 0 ? json.line : Phrase()));
    };
    if (!json.problem.isEmpty())
        refuse(json.problem);
    if (!json.object["publishers"].isObject())
        refuse(say(Say::RecipeFieldFaulty, QString("publishers")));
    const QJsonObject users = json.object["publishers"].toObject();
    for (const QString& name : users.keys()) {
        if (const QString field = faultyFieldOfPublisher(users[name].toObject()); !field.isEmpty())
            refuse(say(Say::RecipeFieldFaulty, QString(name + '.' + field)));
        all[name] = users[name];
    }
    return all;
}

QJsonObject questionTo(const QJsonObject& publisher, const Situation& situation,
                       const QStringList& releases)
{
    const auto filled = [&](const char* field, const QString& release) {
        static const QRegularExpression placeholder(R"(\{(\w*)\})");
        const QMap<QString, QString> values = valuesForAddresses(situation, release);
        return replaced(publisher[field].toString(), placeholder,
                        [&](const auto& match) { return values[match.captured(1)]; });
    };
    const auto forEachRelease = [&](const char* field) {
        return arrayOf(nonEmpty(
            mapped(releases, [&](const QString& release) { return filled(field, release); })));
    };
    return {{"index", filled("index", releases.value(0))},
            {"links", filled("links", releases.value(0))},
            {"releases", filled("releases", {})},
            {"tags", forEachRelease("tag")},
            {"files", forEachRelease("file")}};
}

} // namespace

QString absolutePlace(const QString& place, const QString& folder)
{
    if (place.startsWith("file://"))
        return QUrl(place).toLocalFile();
    if (place.contains("://"))
        return place;
    return absolutePath(place.startsWith('~') ? place : QDir(folder).filePath(place));
}

QStringList ownPlacesOf(const Situation& situation, const Host& host)
{
    const auto below = [](const QString& folder, const QStringList& places) {
        return mapped(nonEmpty(places),
                      [&](const QString& place) { return absolutePlace(place, folder); });
    };
    const Project project = situation.project.value_or(Project());
    return distinct(situation.request.wheels.places + below(project.folder, project.wheelPlaces) +
                    below(host.home, loadPreferences(host).wheelPlaces));
}

QList<WheelPlace> publishersFor(const Situation& situation, const QStringList& releases,
                                const Host& host)
{
    const QJsonObject all = allPublishers(host);
    const QStringList& makers = situation.package.recipe.publishers;
    if (const QStringList unknown = without(makers, all); !unknown.isEmpty())
        throw badInput(Cause::PublishersUnreadableUnknown,
                       fact::name(unknown.first()) + fact::path(host.dataPath("publishers.json")));
    const QString system = situation.machine.isWindows ? "windows" : "linux";
    QList<WheelPlace> places;
    for (const QString& name : all.keys()) {
        const QJsonObject publisher = all[name].toObject();
        const bool isMaker = makers.contains(name);
        const bool hasPackage =
            mapped(stringsOf(publisher["packages"]), normalisedName).contains(situation.name());
        if ((isMaker || hasPackage) && publisher["system"].toString(system) == system &&
            !(publisher["needsCuda"].toBool() && situation.environment.torchCuda().isNull()))
            places.append({isMaker ? Provenance::Makers : Provenance::ThirdParty,
                           publisher["title"].toString(name),
                           questionTo(publisher, situation, releases)});
    }
    return places;
}

} // namespace opwright
