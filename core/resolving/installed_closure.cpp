#include "installed_closure.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/distributions.h"
#include "core/model/failure.h"
#include "core/projects/pin_removal.h"
#include "core/python/python_task.h"
#include "offered.h"

#include <QUrl>

namespace opwright {
namespace {

QJsonObject askAboutInstalled(QJsonObject request, const Environment& environment,
                              const Context& context)
{
    request["versions"] = objectOf(environment.packages);
    const TaskResult result =
        runTask(context.commandFor(environment.python), "closure", request, context);
    if (!result.succeeded())
        throw Failure(result.finding(Cause::PythonBroken, fact::path(environment.python) +
                                                              fact::python(environment.python)));
    return result.answer;
}

InstalledSource sourceIn(const QString& metadata)
{
    const QJsonValue noted = readJson(metadata + "/direct_url.json");
    const QString url = noted["url"].toString();
    if (url.isEmpty()) {
        const QJsonValue choices = readJson(metadata + '/' + savedChoicesName);
        const QString spec = choices["package"].toString() + choices["source"].toString();
        return {spec.contains('/') ? spec : QString(), choices["declared"].toString()};
    }
    if (!noted["vcs_info"].isObject())
        return {url.startsWith("file:") ? QUrl(url).toLocalFile() : url,
                {},
                noted["dir_info"]["editable"].toBool()};
    const QString revision = noted["vcs_info"]["requested_revision"].toString();
    const QString below = noted["subdirectory"].toString();
    return {addressIn(noted), "git+" + url + (revision.isEmpty() ? "" : '@' + revision) +
                                  (below.isEmpty() ? "" : "#subdirectory=" + below)};
}

} // namespace

QMap<QString, InstalledSource> installedSourcesOf(const Environment& environment)
{
    QMap<QString, InstalledSource> sources;
    const QMultiMap<QString, QString> present = distributionsIn(environment.sitePackages);
    for (const auto& [name, metadata] : present.asKeyValueRange()) {
        const InstalledSource found =
            metadata.endsWith(".egg-link")
                ? InstalledSource{readText(metadata).section('\n', 0, 0), {}, true}
                : sourceIn(metadata);
        if (!found.source.isEmpty())
            sources[name] = found;
    }
    return sources;
}

bool isSameSource(const QString& first, const QString& second)
{
    const auto plain = [](const QString& source) {
        static const QRegularExpression padding(R"([#&]egg=[^&]*|\.git(?=$|[@#])|/+$)");
        return pathExists(source) ? QFileInfo(source).canonicalFilePath()
                                  : QUrl::fromPercentEncoding(withoutLogin(source).toUtf8())
                                        .remove(padding)
                                        .replace('&', '#');
    };
    return !first.isEmpty() && plain(first) == plain(second);
}

InstalledClosure installedClosureOf(const Declaration& declaration, const Situation& situation,
                                    const Context& context)
{
    const Environment& environment = situation.environment;
    const QMap<QString, InstalledSource> sources = installedSourcesOf(environment);
    const QMap<QString, QString> markerValues =
        markerValuesOf(situation.machine, environment.version);
    InstalledClosure closure{.isWhole = true};
    QStringList lines;
    QSet<QString> fromSource;
    for (const Declared& each : declaration.lines) {
        const Requirement& requirement = each.requirement;
        if (each.source.isEmpty()) {
            if (!each.isConstraint || environment.packages.contains(requirement.name))
                lines << requirement.head +
                             (requirement.marker.isEmpty() ? "" : " ; " + requirement.marker);
            continue;
        }
        const QStringList names = filtered(sources.keys(), [&](const QString& name) {
            const InstalledSource& own = sources[name];
            return (isSameSource(own.source, each.source) ||
                    isSameSource(own.declared, each.source)) &&
                   (own.isEditable || !each.isEditable || each.source.contains("://"));
        });
        if (!names.isEmpty()) {
            lines << names.first() + requirement.extras;
            fromSource << names.first();
        } else if (markerHolds(requirement.marker, markerValues)) {
            closure.isWhole = false;
        }
    }
    const QJsonObject answer = askAboutInstalled({{"lines", arrayOf(lines)}}, environment, context);
    for (const QJsonValue unmet : answer["unmet"].toArray()) {
        closure.isWhole = false;
        // A pinned wheel requires the torch that it was built for, and is built again for another.
        const QString by = unmet["by"].toString();
        if (sources.contains(by) && !(isOwnVersion(environment.packages[by]) &&
                                      unmet["line"].toString().startsWith("torch==")))
            closure.lateLines << unmet["line"].toString();
    }
    for (const QString& name : stringsOf(answer["names"])) {
        Dependency& dependency =
            closure.dependencies.emplace_back(Dependency{name, environment.packages[name]});
        if (fromSource.contains(name) ||
            (sources.contains(name) && environment.installed.contains(name))) {
            takeFrom(sources[name].source, dependency);
            dependency.isEditable = sources[name].isEditable;
        }
    }
    return closure;
}

void writeStandIns(const QString& folder, const Situation& situation, const Context& context)
{
    makeFolder(folder);
    if (!situation.createsEnvironment())
        askAboutInstalled({{"stand_ins", folder}}, situation.environment, context);
}

} // namespace opwright
