#include "dependencies.h"

#include "core/base/text.h"
#include "document.h"

namespace opwright {

QList<RequirementLine> requirementLinesOf(const QString& text)
{
    static const QRegularExpression line(R"((?:[^\\\r\n]++|\\\r?\n|\\)++)");
    static const QRegularExpression tail(R"((?:\A|(?<![\s\\])[\s\\]++)(?:#|--hash\b|\z))");
    QList<RequirementLine> lines;
    for (const auto& match : line.globalMatch(text)) {
        const qsizetype end = match.captured().indexOf(tail);
        static const QRegularExpression hash(R"(--hash[= ]sha256:(\w+))");
        RequirementLine found{match.capturedStart(), match.captured().left(end)};
        for (const auto& each : hash.globalMatch(match.captured()))
            found.hashes << each.captured(1);
        if (end != 0)
            lines << found;
    }
    return lines;
}

Requirement dependencyOn(const RequirementLine& line)
{
    const QString address =
        captured(line.text, R"(^\s*(?:-e\s*|--editable[\s=]*)?((?:\w+\+\w+://\S+|\S+\.whl)))");
    if (address.isEmpty())
        return Requirement(line.text);
    QString name = captured(address, R"([#&]egg=([\w.-]+))");
    if (name.isEmpty())
        name = captured(address, R"((?|([\w.]+)-\d[^/]*\.whl$|/([\w-]+)(?:\.git)?(?:@[^:]*)?$))");
    Requirement requirement(name + " @ " + address + " ;" + line.text.section(';', 1));
    requirement.head.clear();
    return requirement;
}

QList<QStringList> dependencyListsOf(const QVariant& pyproject)
{
    QList<QStringList> paths{{"project", "dependencies"}, {"tool", "uv", "dev-dependencies"}};
    for (const QStringList& parent :
         {QStringList{"project", "optional-dependencies"}, QStringList{"dependency-groups"}}) {
        for (const QString& name : valueAt(pyproject, parent).toMap().keys())
            paths << parent + QStringList{name};
    }
    return paths;
}

QList<QStringList> poetryTablesOf(const QVariant& pyproject)
{
    QList<QStringList> paths{{"tool", "poetry", "dependencies"},
                             {"tool", "poetry", "dev-dependencies"}};
    for (const QString& group : valueAt(pyproject, {"tool", "poetry", "group"}).toMap().keys())
        paths << QStringList{"tool", "poetry", "group", group, "dependencies"};
    return paths;
}

QString keyFor(const QString& name, const QVariant& table)
{
    return filtered(table.toMap().keys(),
                    [&](const QString& key) { return normalisedName(key) == name; })
        .value(0, name);
}

QStringList pixiRootOf(const QString& manifest)
{
    return manifest.endsWith("/pyproject.toml") ? QStringList{"tool", "pixi"} : QStringList();
}

QList<QStringList> pixiFeaturesOf(const QVariant& tree, const Project& project)
{
    const QStringList root = pixiRootOf(project.manifest);
    const QVariant entry =
        valueAt(tree, root + QStringList{"environments", project.pixiEnvironment});
    QList<QStringList> paths =
        mapped(itemsOf(entry) + itemsOf(valueAt(entry, {"features"})), [&](const QVariant& name) {
            return root + QStringList{"feature", name.toString()};
        });
    if (valueAt(entry, {"no-default-feature"}) != "true")
        paths << root;
    return paths;
}

QVariantList pixiEntriesOf(const QVariant& lock, const QString& environment,
                           const QString& platform)
{
    const QVariantMap lists = valueAt(lock, {"environments", environment, "packages"}).toMap();
    // From pixi 0.71 on, a project can give a platform a name of its own.
    QStringList names{platform};
    for (const QVariant& each : itemsOf(valueAt(lock, {"platforms"}))) {
        if (valueAt(each, {"subdir"}) == platform)
            names << valueAt(each, {"name"}).toString();
    }
    return itemsOf(lists.value(
        filtered(names, [&](const QString& name) { return lists.contains(name); }).value(0)));
}

QMap<QString, QString> markerValuesOf(const Machine& machine, const Version& python)
{
    const bool isArm = machine.system.processor == "arm64";
    const bool isWindows = machine.isWindows;
    const char* processor = isArm ? "aarch64" : "x86_64";
    if (isWindows)
        processor = isArm ? "ARM64" : "AMD64";
    return {{"sys_platform", isWindows ? "win32" : "linux"},
            {"platform_system", isWindows ? "Windows" : "Linux"},
            {"os_name", isWindows ? "nt" : "posix"},
            {"platform_machine", processor},
            {"implementation_name", "cpython"},
            {"platform_python_implementation", "CPython"},
            {"python_version", python.isNull() ? QString() : majorMinor(python).toString()},
            {"python_full_version", python.toString()}};
}

QString wheelPlatformOf(const Machine& machine)
{
    return (machine.isWindows ? "win_" : "linux_") +
           markerValuesOf(machine, {})["platform_machine"].toLower();
}

QString condaPlatformOf(const Machine& machine)
{
    if (machine.system.processor == "arm64")
        return machine.isWindows ? "win-arm64" : "linux-aarch64";
    return machine.isWindows ? "win-64" : "linux-64";
}

} // namespace opwright
