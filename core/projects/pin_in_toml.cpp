#include "pin_in_toml.h"

#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/formats/toml_editor.h"
#include "pin.h"

#include <QVariantMap>

namespace opwright {
namespace {

QVariantList stepsOf(const QStringList& keys)
{
    return {keys.begin(), keys.end()};
}

QVariantList below(QVariantList path, const QVariant& step)
{
    return path << step;
}

/// The path of the package's entry in that table, whether or not it has one.
QVariantList entryIn(const QStringList& table, const TomlEditor& file, const WheelPin& pin)
{
    return below(stepsOf(table), keyFor(pin.package, file.at(stepsOf(table))));
}

/// The paths of the package's items in that list of requirements.
QList<QVariantList> itemsIn(const QStringList& list, const TomlEditor& file, const WheelPin& pin)
{
    const QVariantList items = itemsOf(file.at(stepsOf(list)));
    QList<QVariantList> paths;
    for (int index = 0; index < items.size(); ++index) {
        if (Requirement(items[index].toString()).name == pin.package)
            paths << below(stepsOf(list), index);
    }
    return paths;
}

QList<QStringList> listsRequiring(const TomlEditor& file, const WheelPin& pin)
{
    return filtered(dependencyListsOf(file.at({})),
                    [&](const QStringList& list) { return !itemsIn(list, file, pin).isEmpty(); });
}

/// The key and the value by which the tools take it. They keep its hash in their lock files.
std::pair<QString, QString> sourceOfPin(const WheelPin& pin)
{
    return {pin.address.contains("://") ? "url" : "path",
            pin.address.isEmpty() ? pin.path() : pin.address};
}

/// uv and Poetry both take a list of tables for a package, of which one at most may hold at a time.
/// They differ in the key of the marker. `scope` ties it to one of uv's extras or groups.
void addAlternative(TomlEditor& file, const QVariantList& entry, const QString& markerKey,
                    const WheelPin& pin, const QVariantMap& scope = {})
{
    file.makeList(entry);
    const QVariantList others = itemsOf(file.at(entry));
    const auto [kind, source] = sourceOfPin(pin);
    QVariantMap ours = scope;
    bool isThere = false;
    for (int index = 0; index < others.size(); ++index) {
        const QVariantList path = below(entry, index);
        const QVariantMap other = others[index].toMap();
        const QString marker = other[markerKey].toString();
        const auto scopeOf = [](const QVariantMap& map) {
            return map["extra"].toString() + '/' + map["group"].toString();
        };
        if (scopeOf(other) != scopeOf(scope) && scopeOf(other) != "/" && scopeOf(scope) != "/")
            continue;
        if (marker == pin.marker) {
            for (const auto& [key, name] : scope.asKeyValueRange())
                file.set(below(path, key), name);
            file.set(below(path, kind), source);
            if (const QString earlier = kind == "url" ? "path" : "url"; other.contains(earlier))
                file.remove(below(path, earlier));
            isThere = true;
        } else if (others[index].typeId() == QMetaType::QString) {
            file.set(path, QVariantMap{{"version", others[index]}, {markerKey, pin.otherwise}});
        } else if (const QString narrower = markerBeside(pin, marker); narrower != marker) {
            file.set(below(path, markerKey), narrower);
        }
        if (other["optional"] == "true")
            ours["optional"] = true;
        if (other.contains("extras"))
            ours["extras"] = other["extras"];
    }
    ours.insert({{kind, source}, {markerKey, pin.marker}});
    if (!isThere)
        file.append(entry, ours);
}

/// Gives the list a requirement that holds where the pin does, in place of what held there.
void requireForPin(TomlEditor& file, const QStringList& list, const WheelPin& pin)
{
    QString extras;
    bool isThere = false;
    for (const QVariantList& item : itemsIn(list, file, pin)) {
        const Requirement other(file.at(item).toString());
        extras = other.extras;
        isThere = isThere || other.marker == pin.marker;
        if (const QString narrower = markerBeside(pin, other.marker); narrower != other.marker)
            file.set(item, other.head + " ; " + narrower);
    }
    if (!isThere)
        file.append(stepsOf(list), pin.package + extras + " ; " + pin.marker);
}

bool listsItsDependencies(const TomlEditor& file)
{
    return !file.at({"project"}).isNull() &&
           !itemsOf(file.at({"project", "dynamic"})).contains("dependencies");
}

QList<Requirement> requirementsIn(const QStringList& list, const TomlEditor& file,
                                  const WheelPin& pin)
{
    return mapped(itemsIn(list, file, pin),
                  [&](const QVariantList& item) { return Requirement(file.at(item).toString()); });
}

/// The source of uv's that concerns only that extra or group; empty for any other list.
QVariantMap scopeOf(const QStringList& list)
{
    if (list.first() == "dependency-groups")
        return {{"group", list.last()}};
    return list.contains("optional-dependencies") ? QVariantMap{{"extra", list.last()}}
                                                  : QVariantMap();
}

void pinForUv(TomlEditor& file, const Project& project, const WheelPin& pin)
{
    const QStringList ownGroup{"dependency-groups", "opwright"};
    QList<QStringList> lists = listsRequiring(file, pin);
    lists.removeAll(ownGroup);
    const auto addSource = [&](const QVariantMap& scope) {
        addAlternative(file, entryIn({"tool", "uv", "sources"}, file, pin), "marker", pin, scope);
    };

    // Extras can exclude each other, and one that asks for another release keeps it.
    const QList<QStringList> served = filtered(lists, [&](const QStringList& list) {
        return std::ranges::any_of(requirementsIn(list, file, pin), [&](const Requirement& each) {
            return satisfies(pin.version, each.specifier);
        });
    });
    if (served.size() < lists.size() && !served.isEmpty() &&
        !mapped(served, scopeOf).contains(QVariantMap())) {
        for (const QStringList& list : served)
            addSource(scopeOf(list));
        return;
    }

    // A source hides the version that its requirement asks. So it gets a requirement of its own,
    // and uv objects once the user's no longer agrees with the wheel.
    const QList<Requirement> all = concatenated(
        lists, [&](const QStringList& list) { return requirementsIn(list, file, pin); });
    if (!all.isEmpty() && std::ranges::all_of(all, [](const Requirement& each) {
            return each.address.isEmpty() && each.marker.isEmpty();
        })) {
        if (itemsIn(ownGroup, file, pin).isEmpty())
            file.append(stepsOf(ownGroup), pin.package);
        addSource(scopeOf(ownGroup));
        return;
    }

    for (const QStringList& list : lists) {
        // A source overrides a version, but not an address, nor a marker that excludes it.
        if (std::ranges::any_of(requirementsIn(list, file, pin), [](const Requirement& each) {
                return !each.address.isEmpty() || !each.marker.isEmpty();
            }))
            requireForPin(file, list, pin);
    }
    // Sources count only for what the project requires itself.
    if (lists.isEmpty() && !project.isRequiredDirectly)
        requireForPin(file,
                      listsItsDependencies(file) ? QStringList{"project", "dependencies"}
                                                 : QStringList{"dependency-groups", "dev"},
                      pin);
    addSource({});
}

void pinForPoetry(TomlEditor& file, const WheelPin& pin)
{
    const QStringList main{"tool", "poetry", "dependencies"};
    QList<QStringList> lists = listsRequiring(file, pin);
    QList<QStringList> tables =
        filtered(poetryTablesOf(file.at({})), [&](const QStringList& table) {
            return !file.at(entryIn(table, file, pin)).isNull();
        });
    if (lists.isEmpty() && tables.isEmpty()) {
        tables << main;
        if (!itemsOf(file.at({"project", "dependencies"})).isEmpty())
            lists << QStringList{"project", "dependencies"};
    }
    // The standard lists take no relative path. Poetry's own tables add it to what they require.
    for (const QStringList& list : lists) {
        requireForPin(file, list, pin);
        const QStringList table =
            list.first() == "project"
                ? main
                : QStringList{"tool", "poetry", "group", list.last(), "dependencies"};
        if (!tables.contains(table))
            tables << table;
    }
    for (const QStringList& table : tables)
        addAlternative(file, entryIn(table, file, pin), "markers", pin);
}

void pinForPixi(TomlEditor& file, const Project& project, const WheelPin& pin)
{
    // A platform's entry overrides only that of the same feature.
    const QList<QStringList> features = pixiFeaturesOf(file.at({}), project);
    const auto tableOf = [&](const QStringList& feature) {
        return feature + QStringList{"target", pin.condaPlatform, "pypi-dependencies"};
    };
    QList<QStringList> requiring = filtered(features, [&](const QStringList& feature) {
        const QList<QStringList> lists =
            feature.contains("feature")
                ? QList<QStringList>{{"project", "optional-dependencies", feature.last()},
                                     {"dependency-groups", feature.last()}}
                : QList<QStringList>{{"project", "dependencies"}};
        return !file.at(entryIn(feature + QStringList{"pypi-dependencies"}, file, pin)).isNull() ||
               !file.at(entryIn(tableOf(feature), file, pin)).isNull() ||
               std::ranges::any_of(lists, [&](const QStringList& list) {
                   return !itemsIn(list, file, pin).isEmpty();
               });
    });
    if (requiring.isEmpty())
        requiring << features.value(0);
    for (const QStringList& feature : requiring)
        file.set(entryIn(tableOf(feature), file, pin), QVariantMap{sourceOfPin(pin)});
}

} // namespace

QByteArray withPinInToml(const Project& project, const WheelPin& pin)
{
    TomlEditor file(project.manifestContent, project.manifest);
    if (project.tool == ProjectTool::Uv)
        pinForUv(file, project, pin);
    else if (project.tool == ProjectTool::Poetry)
        pinForPoetry(file, pin);
    else
        pinForPixi(file, project, pin);
    return file.content();
}

} // namespace opwright
