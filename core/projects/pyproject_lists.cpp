#include "pyproject_lists.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "pin.h"
#include "project_files.h"

namespace opwright {
namespace {

QStringList textsAmong(const QVariant& list)
{
    return nonEmpty(mapped(itemsOf(list), &QVariant::toString));
}

/// The address or path in one of Poetry's entries; empty for an index's package.
QString addressOfPoetry(const QVariantMap& fields)
{
    if (!fields.contains("git"))
        return fields["url"].toString() + fields["path"].toString();
    const QString revision =
        fields["rev"].toString() + fields["tag"].toString() + fields["branch"].toString();
    const QString below = fields["subdirectory"].toString();
    return "git+" + fields["git"].toString() + (revision.isEmpty() ? "" : '@' + revision) +
           (below.isEmpty() ? "" : "#subdirectory=" + below);
}

QString lineOfPoetry(const QString& name, const QVariant& entry)
{
    const QVariantMap fields = entry.toMap();
    const QStringList names = textsAmong(fields["extras"]);
    const QString extras = names.isEmpty() ? QString() : '[' + names.join(',') + ']';
    QStringList markers = nonEmpty({markerWithoutPins(fields["markers"].toString())});
    for (const QString& clause :
         specifierOfPoetry(fields["python"].toString()).split(',', Qt::SkipEmptyParts))
        markers << clause.trimmed().replace(QRegularExpression(R"(([<>=!~]+)\s*(.*))"),
                                            R"(python_full_version \1 '\2')");
    if (fields.contains("platform"))
        markers << "sys_platform == '" + fields["platform"].toString() + '\'';
    const QString marker = markers.isEmpty() ? QString() : " ; (" + markers.join(") and (") + ')';
    if (fields.contains("path"))
        return (fields["develop"] == "true" ? "-e ./" : "./") + fields["path"].toString() + extras +
               marker;
    const QString address = addressOfPoetry(fields);
    return name + extras +
           (address.isEmpty() ? specifierOfPoetry(fields.value("version", entry).toString())
                              : " @ " + address) +
           marker;
}

} // namespace

PyprojectLists::PyprojectLists(QString file, ProjectKind kind)
    : m_file(std::move(file)), m_kind(kind), m_tree(treeOfProjectFile(m_file))
{
}

QVariant PyprojectLists::at(const QStringList& path) const
{
    return valueAt(m_tree, path);
}

QString PyprojectLists::name() const
{
    return at({"project"}).toMap().value("name", at({"tool", "poetry", "name"})).toString();
}

QString PyprojectLists::python() const
{
    const QString standard = at({"project", "requires-python"}).toString();
    return standard.isEmpty()
               ? specifierOfPoetry(at({"tool", "poetry", "dependencies", "python"}).toString())
               : standard;
}

QStringList PyprojectLists::extras() const
{
    return at({"project", "optional-dependencies"}).toMap().keys() +
           at({"tool", "poetry", "extras"}).toMap().keys() +
           at({"tool", "setuptools", "dynamic", "optional-dependencies"}).toMap().keys();
}

QStringList PyprojectLists::groups() const
{
    QStringList names =
        at({"dependency-groups"}).toMap().keys() + at({"tool", "poetry", "group"}).toMap().keys();
    if (!at({"tool", "uv", "dev-dependencies"}).isNull() ||
        !at({"tool", "poetry", "dev-dependencies"}).isNull())
        names << "dev";
    return distinct(names);
}

QStringList PyprojectLists::groupsFor(const SetupChoices& choices) const
{
    const QVariant usual = at({"tool", "uv", "default-groups"});
    return filtered(groups(), [&](const QString& name) {
        if (mapped(choices.groups, normalisedName).contains(normalisedName(name)))
            return true;
        if (m_kind == ProjectKind::Poetry)
            return name != "opwright" &&
                   at({"tool", "poetry", "group", name, "optional"}) != "true";
        return m_kind == ProjectKind::Uv &&
               (usual.isNull() ? name == "dev"
                               : usual == "all" || textsAmong(usual).contains(name));
    });
}

bool PyprojectLists::isStatic() const
{
    return m_kind != ProjectKind::Poetry && !at({"project"}).isNull() &&
           textsAmong(at({"project", "dynamic"})).filter("dependencies").isEmpty();
}

bool PyprojectLists::isPackage() const
{
    const QVariant said = m_kind == ProjectKind::Poetry ? at({"tool", "poetry", "package-mode"})
                                                        : at({"tool", "uv", "package"});
    if (!said.isNull())
        return said == "true";
    return !name().isEmpty() &&
           (!at({"build-system"}).isNull() ||
            (m_kind != ProjectKind::Uv && pathExists(parentOf(m_file) + "/setup.py")));
}

QStringList PyprojectLists::linesOfGroup(const QString& group, QStringList& seen) const
{
    if (seen.contains(normalisedName(group)))
        return {};
    seen << normalisedName(group);
    const QVariant all = at({"dependency-groups"});
    return concatenated(
        itemsOf(valueAt(all, {keyFor(seen.last(), all)})), [&](const QVariant& item) {
            const QString included = valueAt(item, {"include-group"}).toString();
            return included.isEmpty() ? QStringList{item.toString()} : linesOfGroup(included, seen);
        });
}

QStringList PyprojectLists::linesOfPoetry(const QStringList& table,
                                          const QStringList& optional) const
{
    QStringList lines;
    const QVariantMap entries = at(table).toMap();
    for (const auto& [name, value] : entries.asKeyValueRange()) {
        for (const QVariant& entry :
             itemsOf(value).isEmpty() ? QVariantList{value} : itemsOf(value)) {
            const QVariantMap fields = entry.toMap();
            // A pinned wheel says what was built, and not what the project asks for.
            const bool isPin =
                fields["path"].toString().startsWith(projectWheels + '/') ||
                (isMarkerOfPin(fields["markers"].toString()) &&
                 (fields["url"].toString() + fields["path"].toString()).contains(".whl"));
            if (name != "python" && !isPin &&
                (fields["optional"] != "true" || optional.contains(normalisedName(name))))
                lines << lineOfPoetry(name, entry);
        }
    }
    return lines;
}

QStringList PyprojectLists::requirements(const SetupChoices& choices) const
{
    const auto ofExtra = [&](const QStringList& table, const QString& extra) {
        return textsAmong(at(table + QStringList{keyFor(normalisedName(extra), at(table))}));
    };
    QStringList lines = textsAmong(at({"project", "dependencies"}));
    QStringList optional;
    for (const QString& extra : choices.extras) {
        lines += ofExtra({"project", "optional-dependencies"}, extra);
        optional += mapped(ofExtra({"tool", "poetry", "extras"}, extra), normalisedName);
    }
    lines += linesOfPoetry({"tool", "poetry", "dependencies"}, optional);
    QStringList seen;
    for (const QString& group : groupsFor(choices)) {
        lines += linesOfGroup(group, seen) +
                 linesOfPoetry({"tool", "poetry", "group", group, "dependencies"}, {});
        if (group == "dev")
            lines += textsAmong(at({"tool", "uv", "dev-dependencies"})) +
                     linesOfPoetry({"tool", "poetry", "dev-dependencies"}, {});
    }
    return lines;
}

QStringList PyprojectLists::requirementsFiles(const SetupChoices& choices) const
{
    const QStringList dynamic{"tool", "setuptools", "dynamic"};
    QStringList files = at(dynamic + QStringList{"dependencies", "file"}).toStringList();
    for (const QString& extra : choices.extras)
        files += at(dynamic + QStringList{"optional-dependencies", extra, "file"}).toStringList();
    return files;
}

QString specifierOfPoetry(const QString& text)
{
    static const QRegularExpression clause(R"((?:^|(?<=,))\s*([\^~]|=?)\s*(\d[^\s,]*))");
    if (text.contains('|') || text.trimmed() == "*")
        return {};
    return replaced(text, clause, [](const QRegularExpressionMatch& match) -> QString {
        const QString written = match.captured(2);
        const Version version = versionOf(written);
        if (match.captured(1) != "^" && match.captured(1) != "~")
            return "==" + written +
                   (version.segmentCount() < 3 && !written.endsWith('*') ? ".*" : "");
        const bool keepsMinor =
            version.segmentCount() > 1 && (match.captured(1) == "~" || version.majorVersion() == 0);
        return ">=" + written +
               ",==" + Version(version.segments().mid(0, keepsMinor ? 2 : 1)).toString() + ".*";
    });
}

} // namespace opwright
