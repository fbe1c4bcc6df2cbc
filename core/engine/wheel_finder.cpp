#include "wheel_finder.h"

#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/packages/recipes.h"
#include "core/projects/pin.h"
#include "core/projects/saved_choices.h"
#include "core/python/requirement_states.h"
#include "core/rules/planning.h"
#include "core/rules/project_rules.h"
#include "core/rules/wheel_choice.h"
#include "core/store/probe_cache.h"
#include "core/wheels/download.h"
#include "core/wheels/examine.h"
#include "core/wheels/linkage.h"
#include "core/wheels/listing.h"

#include <QJsonDocument>

namespace opwright {
namespace {

// Each may cost a download of hundreds of megabytes.
constexpr int mostWheelsDownloaded = 5;

class WheelFinder {
public:
    WheelFinder(Situation situation, const Context& context, ProbeResults& probed)
        : m_situation(std::move(situation)), m_context(context), m_probed(probed)
    {
        Package& package = m_situation.package;
        // Its source has not been read, and may have kernels.
        if (!package.recipe.knowsSetup)
            package.ops = packageFrom({}, {.name = package.name, .hasKernels = true}, context).ops;
        m_situation.pace = rememberedPace(context, package.name);
        m_needs = wheelNeedsOf(m_situation);
        search.passedOver = m_situation.wanted.carried.passedOver;
    }

    std::optional<Situation> kept() const
    {
        const auto installed = m_situation.installed();
        const Wanted& wanted = m_situation.wanted;
        // A package that records its ops is installed in order to change them.
        if (!installed || installed->hasRecord || installed->ops.isEmpty() ||
            installed->isStale() || installed->isFromCheckout || installed->isEditable() ||
            !m_situation.environment.owns(*installed) || m_situation.request.setup ||
            wanted.carried.earlier || pinsWheel(m_situation) || wasPassedOver({}))
            return std::nullopt;
        const QJsonObject saved = choicesInMetadata(m_situation.environment, installed->name);
        const QString origin = saved["package"].toString(installed->origin);
        if (!saved["set"].toObject().isEmpty() || origin.contains(QRegularExpression(R"([/\\])")) ||
            !isReleaseWanted(installed->version.section('+', 0, 0), Provenance::Index, m_situation))
            return std::nullopt;
        Situation situation = m_situation;
        situation.isKept = true;
        WheelContents contents{*installed};
        contents.requirements = requirementsInMetadata(readText(installed->metadata + "/METADATA"));
        adoptWheel(situation, contents);
        return misfitOf(situation) ? std::nullopt : std::optional(situation);
    }

    /// A place is not asked as long as one that is nearer has a wheel.
    std::optional<Situation> published()
    {
        std::optional<Situation> found =
            firstThatFits(rankedByName(pinnedWheelsOf(m_situation), m_needs, m_situation));
        if (!found)
            found = firstThatFits(wheelsAt(ownPlaces()));
        return found ? found : firstThatFits(wheelsAt(othersPlaces()));
    }

    WheelSearch search;

private:
    bool wasPassedOver(const QString& address) const
    {
        return mapped(search.passedOver, &PassedWheel::address).contains(address);
    }

    std::optional<Finding> misfitOf(Situation situation) const
    {
        const QStringList& lines = situation.wheel.value().requirements;
        const QList<Requirement> onTorch =
            filtered(QList<Requirement>(lines.begin(), lines.end()),
                     [](const Requirement& each) { return each.name == "torch"; });
        situation.requirementStates =
            statesOf(onTorch, situation.helperPython(), situation.environment, m_context);
        return misfitOfWheel(situation, m_needs);
    }

    QList<WheelPlace> ownPlaces() const
    {
        return mapped(ownPlacesOf(m_situation, m_context), [](const QString& place) {
            return WheelPlace{
                Provenance::Own, withoutCredentials(withoutLogin(place)), {{"own", place}}};
        });
    }

    QList<WheelPlace> othersPlaces()
    {
        QList<WheelPlace> places;
        const QStringList& indexes = m_situation.package.origin.indexes;
        if (!indexes.isEmpty() && !failureOf([&] { requireOnIndex(m_situation.name()); }))
            places.append({Provenance::Index, indexes.join(", ")});
        for (const WheelPlace& place :
             publishersFor(m_situation, releasesToLookFor(m_situation), m_context)) {
            if (place.provenance != Provenance::ThirdParty ||
                m_situation.request.wheels.asksThirdParties)
                places << place;
            else
                search.thirdParties << place.shown;
        }
        return places;
    }

    /// Those that can be had and whose names fit, the likeliest first.
    QList<PublishedWheel> wheelsAt(const QList<WheelPlace>& places)
    {
        const QStringList key = mapped(places, [](const WheelPlace& place) -> QString {
            return place.shown + QJsonDocument(place.question).toJson();
        });
        const QList<WheelListing> listings = m_probed.recall(
            QStringList{"wheels", m_situation.name(), m_situation.environment.python} + key,
            [&] { return listWheels(places, m_situation, m_context); });
        keepToNewestRelease(listings);
        const auto obtainable = [this](const WheelListing& listing) {
            return filtered(listing.wheels, [&](const PublishedWheel& wheel) {
                return listing.problem.isEmpty() || pathExists(placeOnDisk(wheel, m_context));
            });
        };
        QList<PublishedWheel> ranked =
            rankedByName(concatenated(listings, obtainable), m_needs, m_situation);
        const QStringList withFit = mapped(ranked, &PublishedWheel::place);
        for (const WheelListing& each : listings)
            note(each, withFit.contains(each.place.shown));
        return ranked;
    }

    /// An old release is not taken in place of the one that a build would take.
    void keepToNewestRelease(const QList<WheelListing>& listings)
    {
        if (!m_situation.package.version.isEmpty())
            return;
        const auto wantedAmong = [this](const QStringList& releases) {
            return filtered(distinct(releases), [this](const QString& release) {
                return isReleaseWanted(release, Provenance::Index, m_situation);
            });
        };
        const QStringList sources = wantedAmong(concatenated(listings, &WheelListing::sources));
        if (sources.isEmpty())
            return;
        const QStringList ofWheels = wantedAmong(
            mapped(concatenated(listings, &WheelListing::wheels), &PublishedWheel::release));
        m_situation.package.version = std::ranges::max(
            sources + ofWheels, {}, [](const QString& each) { return PackageVersion(each); });
        m_situation.release.origin = say(Say::AsNewest);
    }

    /// Says why a place has no wheel of use.
    void note(const WheelListing& listing, bool hasFit)
    {
        const WheelPlace& place = listing.place;
        const Phrase giver =
            PublishedWheel{.provenance = place.provenance, .place = place.shown}.giver();
        search.asked << place.shown;
        if (!listing.problem.isEmpty()) {
            search.unreachable << place.shown;
            search.remarks << say(Say::PlaceUnreachable, giver, listing.problem);
            return;
        }
        const bool isMissing = place.provenance == Provenance::Own &&
                               !place.shown.contains("://") && !pathExists(place.shown);
        if (listing.wheels.isEmpty())
            search.remarks << (isMissing ? say(Say::PlaceUnreachable, giver, say(Say::NoSuchFile))
                                         : say(Say::NoWheelsThere, giver));
        else if (!hasFit)
            search.remarks << whyNoNameFits(listing.wheels, giver, m_situation);
    }

    std::optional<Situation> firstThatFits(const QList<PublishedWheel>& ranked)
    {
        for (const PublishedWheel& wheel : ranked) {
            const qsizetype downloaded = filtered(search.passedOver, [](const PassedWheel& each) {
                                             return each.address.contains("://");
                                         }).size();
            if (wasPassedOver(wheel.address) ||
                (wheel.isRemote() && downloaded >= mostWheelsDownloaded))
                continue;
            Situation situation = m_situation;
            situation.search.chosen = wheel;
            if (const auto failure = failureOf([&] { take(situation); })) {
                search.passedOver.append({wheel.fileName, wheel.address, failure->finding});
                continue;
            }
            search.chosen = situation.search.chosen;
            search.secondsSaved = secondsForeseen(m_situation, m_needs.ops, m_needs.accelerator);
            return situation;
        }
        return std::nullopt;
    }

    /// Throws Failure if the file is here, and does not fit.
    void take(Situation& situation) const
    {
        PublishedWheel& wheel = situation.search.chosen.value();
        if (const auto contents = contentsOnDisk(wheel)) {
            adoptWheel(situation, *contents);
            if (PackageVersion(situation.package.version) != wheel.release())
                throw Failure(Cause::WheelUnsuitableRelease,
                              fact::built(situation.package.version));
            if (const auto misfit = misfitOf(situation))
                throw Failure(*misfit);
            return;
        }
        situation.wheel = foreseenContents(wheel, m_needs, situation);
        situation.package.version = wheel.release();
        wheel.bytes = wheel.bytes > 0 ? wheel.bytes : sizeOfWheel(wheel, situation, m_context);
    }

    /// Nothing if it has yet to be downloaded.
    std::optional<WheelContents> contentsOnDisk(PublishedWheel& wheel) const
    {
        const QString file = placeOnDisk(wheel, m_context);
        if (wheel.isRemote() && !pathExists(file))
            return std::nullopt;
        const auto [sha256, contents] = m_probed.recall({"wheel", file, stampOf({file})}, [&] {
            return examineWheel(file, m_situation.package, m_context);
        });
        const QString published = wheel.publishedSha256().toLower();
        if (!published.isEmpty() && published != sha256) {
            // The publisher has replaced the file since it was downloaded.
            if (wheel.isRemote() && QFile::remove(file))
                return std::nullopt;
            throw Failure(Cause::WheelUnreadable,
                          fact::path(file) + fact::detail(say(Say::HashDiffers)));
        }
        wheel.file = file;
        wheel.sha256 = sha256;
        wheel.bytes = QFileInfo(file).size();
        return contents;
    }

    Situation m_situation;
    const Context& m_context;
    ProbeResults& m_probed;
    WheelNeeds m_needs;
};

} // namespace

void adoptWheel(Situation& situation, WheelContents contents)
{
    Package& package = situation.package;
    package.version = contents.built.version.section('+', 0, 0);
    contents.unmet = unmetIn(situation.environment, contents.needs);
    if (!package.recipe.record) {
        package.survey.requirements = contents.requirements;
        package.requirements =
            mapped(contents.requirements,
                   [](const QString& line) { return PackageRequirement{line}; }) +
            package.recipe.requirements;
        package.addOpsOf(contents.built);
        // Some wheels for CUDA have the CPU's modules too, which their package then does not load.
        const QList<Op> loaded = filtered(package.ops, [&](const Op& op) {
            return contents.built.holds(op) &&
                   op.variantFor(contents.built.accelerator, package.release());
        });
        contents.built.ops = mapped(loaded, &Op::name);
    }
    situation.wheel = contents;
}

bool spareBuild(Situation& situation, const Context& context, ProbeResults& probed,
                const std::function<void(const Phrase&)>& noteChecking)
{
    const InstallerSettings settings = settingsForWheels(situation, context);
    situation.package.origin.indexes = settings.places();
    if (!situation.installs() || !situation.environment.torch || situation.wanted.isEditable ||
        (situation.project && !situation.project->otherSource.isEmpty()))
        return false;
    const Phrase reason = settings.refusesWheelsOf(situation.name()) ? say(Say::BuiltAsPipIsTold)
                                                                     : reasonToBuild(situation);
    if (!reason.isEmpty()) {
        situation.search.remarks << reason;
        return false;
    }
    WheelFinder finder(situation, context, probed);
    std::optional<Situation> found = finder.kept();
    if (!found) {
        noteChecking(say(Say::LookingForWheels));
        found = finder.published();
    }
    if (found) {
        if (PackageVersion(found->package.version) != situation.package.version)
            found->release = {.origin = found->isKept ? say(Say::AsInstalled) : say(Say::AsWheel)};
        situation = *found;
        Origin& origin = situation.package.origin;
        origin.spec = situation.name() + "==" + situation.package.version;
        if (finder.search.chosen)
            origin.indexes = QStringList{finder.search.chosen->place};
    }
    situation.search = finder.search;
    return found.has_value();
}

} // namespace opwright
