#include "selection.h"

#include "core/base/files.h"
#include "core/engine/engine.h"

#include <QDir>

namespace opwright::gui {
namespace {

bool goesBy(const Wanted& wanted, const QString& key)
{
    return keyOf(wanted) == key || wanted.spec == key || wanted.wheel == key;
}

/// Beside others, the default package needs its name too.
void nameAll(Request& request)
{
    for (Wanted& each : request.packages) {
        if (request.packages.size() > 1 && (each.spec + each.wheel).isEmpty())
            each.spec = keyOf(each);
    }
}

void addConfiguration(Wanted& wanted, const QString& file, bool replaces)
{
    wanted.config = file;
    wanted.ops = distinct((replaces ? QStringList() : wanted.ops) << configuredOpsName);
}

} // namespace

QString keyOf(const Wanted& wanted)
{
    if (!wanted.wheel.isEmpty())
        return wanted.wheel;
    if (!wanted.carried.name.isEmpty())
        return wanted.carried.name;
    return wanted.spec.isEmpty() ? Engine::usualPackage().name : wanted.spec;
}

const Wanted* entryFor(const Request& request, const QString& key)
{
    return firstWhere(request.packages, [&](const Wanted& each) { return goesBy(each, key); });
}

Wanted wantedFor(const QString& text)
{
    const QString path = absolutePath(text);
    // A plain word is a name, even where the current folder has an entry of that name.
    if (!text.contains(QRegularExpression(R"([/\\.~])")) || !pathExists(path))
        return {.spec = text};
    switch (Engine::meaningOf(path)) {
    case PathMeaning::Wheel:
        return {.wheel = path};
    case PathMeaning::Configuration:
        return {.ops = {configuredOpsName}, .config = path};
    default:
        return {.spec = path};
    }
}

bool isFolder(const Wanted& wanted)
{
    return QFileInfo(wanted.source.isEmpty() ? wanted.spec : wanted.source).isDir();
}

bool isDefault(const Request& request)
{
    return !request.setup && request.packages.size() == 1 && request.first().config.isEmpty() &&
           goesBy(request.first(), keyOf({})) &&
           without(request.first().ops, QStringList{trainingName}).isEmpty();
}

void addPackage(Request& request, const Wanted& wanted, bool replaces)
{
    if (!wanted.wheel.isEmpty()) {
        request.packages = {Wanted()};
        request = request.withEnvironmentOnly();
        request.first() = wanted;
        return;
    }
    const bool isConfiguration = !wanted.config.isEmpty() && wanted.spec.isEmpty();
    if (request.setup) {
        if (isConfiguration)
            addConfiguration(request.forEach, wanted.config, false);
        else
            request.setup->added = distinct(request.setup->added << wanted.spec);
        return;
    }
    replaces = replaces && isDefault(request);
    request.packages.removeIf([](const Wanted& each) { return !each.wheel.isEmpty(); });
    const auto present = std::ranges::find_if(
        request.packages, [&](const Wanted& each) { return goesBy(each, keyOf(wanted)); });
    if (present == request.packages.end())
        request.packages = (replaces ? QList<Wanted>() : request.packages) << wanted;
    else if (isConfiguration)
        addConfiguration(*present, wanted.config, replaces);
    nameAll(request);
}

void removePackage(Request& request, const QString& key)
{
    if (request.setup) {
        request.setup->added.removeAll(key);
        request.setup->addsUndeclared = false;
    } else {
        request.packages.removeIf([&](const Wanted& each) { return goesBy(each, key); });
    }
}

QStringList chosenOps(const Request& request, const QString& name)
{
    const Wanted* wanted = entryFor(request, name);
    if (request.setup && !request.forEach.ops.isEmpty())
        return request.forEach.ops;
    // Until a setup has been worked out, its packages are only a placeholder.
    if (!wanted || (request.setup && wanted->carried.name.isEmpty()))
        return {};
    return wanted->ops.isEmpty() ? QStringList{trainingName} : wanted->ops;
}

void chooseOps(Request& request, const QStringList& ops, const Wanted& fresh)
{
    const QString name = keyOf(fresh);
    if (request.setup)
        request.forEach.ops = ops;
    if (ops.isEmpty()) {
        removePackage(request, name);
        return;
    }
    if (!request.setup)
        addPackage(request, fresh, false);
    for (Wanted& each : request.packages) {
        if (goesBy(each, name))
            each.ops = ops;
    }
}

Wanted wantedFor(const Dependency& dependency)
{
    const QString release = dependency.version.section('+', 0, 0);
    return {.spec = !dependency.source.isEmpty() ? dependency.source
                    : release.isEmpty()          ? dependency.name
                                                 : QString(dependency.name + "==" + release),
            .carried = {.name = dependency.name},
            .isEditable = dependency.isEditable};
}

void chooseWholeProject(Request& request, const SetupChoices& choices, const Wanted& forEach)
{
    request.goal = Goal::Install;
    request.outputFolder.clear();
    request.setup = choices;
    request.forEach = forEach;
    request.packages = {Wanted()};
}

void chooseInsteadOfProject(Request& request, const QList<Wanted>& packages)
{
    request.setup.reset();
    request.forEach = {};
    request.packages = packages;
}

} // namespace opwright::gui
