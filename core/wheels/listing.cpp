#include "listing.h"

#include "core/base/json_values.h"
#include "core/store/probe_cache.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QUrl>

namespace opwright {
namespace {

// As long as PyPI lets a page be kept. It also keeps well within GitHub's 60 requests an hour.
constexpr int listingStaysFreshSeconds = 600;
constexpr int listingSeconds = 6;
// A third party's list of releases can have several megabytes.
constexpr int thirdPartySeconds = 30;

Command pythonWith(const InstallerSettings& settings, const Situation& situation)
{
    return {situation.helperPython(), {}, settings.variables(), QDir::rootPath()};
}

TaskResult askPlaces(const QList<WheelPlace>& places, QJsonObject request,
                     const Situation& situation, const Context& context)
{
    const bool isPatient = mapped(places, &WheelPlace::provenance).contains(Provenance::ThirdParty);
    const InstallerSettings settings = settingsForWheels(situation, context);
    request["places"] = arrayOf(places, &WheelPlace::question);
    request["python"] = arrayOf(situation.environment.version.segments());
    request["first_index_wins"] = settings.firstIndexWins();
    request["seconds"] = isPatient ? thirdPartySeconds : listingSeconds;
    Command python = pythonWith(settings, situation);
    python.timeoutSeconds = 2 * thirdPartySeconds;
    return runTask(python, "list_wheels", about(situation.package, request), context);
}

QStringList keyOfListing(const WheelPlace& place, const Situation& situation)
{
    return {"wheels", situation.name(), situation.environment.abiTag(), place.shown,
            QJsonDocument(place.question).toJson()};
}

/// Changes when a file comes into one of pip's own folders of links.
QString stampOfFolders(const WheelPlace& place)
{
    return stampOf(filtered(place.shown.split(", "), QDir::isAbsolutePath));
}

/// A place that is near at hand is quick to ask, and is where a colleague has just put a wheel.
bool isFresh(const QJsonObject& answer, const WheelPlace& place)
{
    static const QRegularExpression nearby(R"(\b(http|file)://)");
    const qint64 age = QDateTime::currentSecsSinceEpoch() - answer["time"].toInteger();
    return age >= 0 && age < listingStaysFreshSeconds && place.provenance != Provenance::Own &&
           !place.shown.contains(nearby) && answer["folders"] == stampOfFolders(place);
}

WheelListing listingFrom(const QJsonObject& answer, const WheelPlace& place)
{
    WheelListing listing{place, {}, stringsOf(answer["sources"])};
    for (const QJsonValue each : answer["wheels"].toArray()) {
        const QString name = each["name"].toString();
        const QUrl address(each["address"].toString());
        // A wheel for any platform has nothing compiled in it.
        if (isNameOfWheel(name) && !name.endsWith("-any.whl"))
            listing.wheels.append(
                {name, address.isLocalFile() ? address.toLocalFile() : each["address"].toString(),
                 place.provenance, place.shown, each["hash"].toString(),
                 each["bytes"].toInteger()});
    }
    return listing;
}

} // namespace

InstallerSettings settingsForWheels(const Situation& situation, const Context& context)
{
    return {situation.environment, context,
            situation.project.value_or(Project()).indexesFor(situation.name())};
}

Command pythonForWheels(const Situation& situation, const Context& context)
{
    return pythonWith(settingsForWheels(situation, context), situation);
}

QList<WheelListing> listWheels(const QList<WheelPlace>& places, const Situation& situation,
                               const Context& context)
{
    QList<WheelListing> listings;
    QList<qsizetype> toAsk;
    for (const WheelPlace& place : places) {
        const QJsonObject last = rememberedProbe(context, keyOfListing(place, situation));
        if (!isFresh(last, place))
            toAsk << listings.size();
        listings << listingFrom(last, place);
    }
    if (toAsk.isEmpty())
        return listings;
    const TaskResult result = askPlaces(
        mapped(toAsk, [&](qsizetype index) { return places[index]; }), {}, situation, context);
    QJsonArray answers = result.answer["places"].toArray();
    for (const qsizetype index : toAsk) {
        QJsonObject answer = answers.isEmpty() ? QJsonObject() : answers.takeAt(0).toObject();
        if (!result.succeeded() || answer.contains("problem")) {
            listings[index].problem = result.cause() == Cause::PipMissing ? say(Say::NoPipToAsk)
                                      : result.succeeded() ? phraseFrom(answer["problem"])
                                                           : result.detail();
            continue;
        }
        answer["time"] = QDateTime::currentSecsSinceEpoch();
        answer["folders"] = stampOfFolders(places[index]);
        rememberProbe(context, keyOfListing(places[index], situation), answer);
        listings[index] = listingFrom(answer, places[index]);
    }
    return listings;
}

qint64 sizeOfWheel(const PublishedWheel& wheel, const Situation& situation, const Context& context)
{
    const QStringList key{"wheel-size", wheel.address, wheel.hash};
    if (const qint64 known = rememberedProbe(context, key).value("bytes").toInteger(); known > 0)
        return known;
    const QJsonObject question{
        {"own", filtered(ownPlacesOf(situation, context), [&](const QString& place) {
                    return isSameIndex(place, wheel.place);
                }).value(0)}};
    const QJsonObject answer =
        askPlaces({{.question = question}}, {{"size_of", wheel.address}}, situation, context)
            .answer;
    rememberProbe(context, key, {{"bytes", answer["bytes"]}});
    return answer["bytes"].toInteger();
}

} // namespace opwright
