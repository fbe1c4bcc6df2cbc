#include "toml_editor.h"

#include "core/base/lists.h"
#include "core/model/failure.h"
#include "document.h"

#include <QRegularExpression>
#include <QVariantMap>

#include <toml++/toml.h>

namespace opwright {
namespace {

bool isIndex(const QVariant& step)
{
    return step.typeId() != QMetaType::QString;
}

QByteArray keyOf(const QVariantList& path)
{
    static const QRegularExpression bare(R"(\A[A-Za-z0-9_-]+\z)");
    return mapped(path,
                  [](const QVariant& step) {
                      return step.toString().contains(bare) ? step.toString().toUtf8()
                                                            : quotedForToml(step.toString());
                  })
        .join('.');
}

QByteArray tomlOf(const QVariant& value)
{
    if (value.typeId() == QMetaType::QVariantList)
        return '[' + mapped(value.toList(), tomlOf).join(", ") + ']';
    if (value.typeId() == QMetaType::Bool)
        return value.toByteArray();
    if (value.typeId() != QMetaType::QVariantMap)
        return quotedForToml(value.toString());
    QByteArrayList entries;
    const QVariantMap map = value.toMap();
    // A marker reads best after what it limits.
    for (const auto& [key, each] : map.asKeyValueRange())
        entries.insert(key == "path" || key == "version" ? 0 : entries.size(),
                       keyOf({key}) + " = " + tomlOf(each));
    return "{ " + entries.join(", ") + " }";
}

QVariant treeWith(const QVariant& tree, const QVariantList& path, const QVariant& value)
{
    if (path.isEmpty())
        return value;
    const auto changed = [&](auto items, const auto& step) -> QVariant {
        items[step] = treeWith(items[step], path.mid(1), value);
        return items;
    };
    return isIndex(path.first()) ? changed(itemsOf(tree), path.first().toInt())
                                 : changed(tree.toMap(), path.first().toString());
}

/// A table that is empty is as good as none.
QVariant withoutEmptyTables(const QVariant& tree)
{
    if (tree.typeId() != QMetaType::QVariantMap)
        return tree;
    QVariantMap map = tree.toMap();
    for (QVariant& value : map)
        value = withoutEmptyTables(value);
    map.removeIf([](const auto& each) { return each.value() == QVariant(QVariantMap()); });
    return map;
}

/// Knows where a file's values stand among its bytes.
class TomlText {
public:
    explicit TomlText(const QByteArray& content)
        : m_content(content), m_root(toml::parse(content.toStdString())),
          m_newLine(content.contains("\r\n") ? "\r\n" : "\n")
    {
    }

    const toml::node* nodeAt(const QVariantList& path) const
    {
        toml::node_view<const toml::node> view(&m_root);
        for (const QVariant& step : path)
            view = isIndex(step) ? view[step.toInt()] : view[step.toString().toStdString()];
        return view.node();
    }
    qsizetype startOf(const toml::node& node) const { return offsetOf(node.source().begin); }
    qsizetype endOf(const toml::node& node) const { return offsetOf(node.source().end); }

    QByteArray withEntry(const toml::table& table, const QByteArray& entry) const
    {
        qsizetype last = startOf(table);
        for (const auto& [key, value] : table) {
            const toml::table* inner = value.as_table();
            // Tables with a heading of their own stand elsewhere.
            if ((!inner || inner->is_inline()) &&
                !m_content.mid(startOf(value), 2).startsWith("[["))
                last = std::max(last, endOf(value));
        }
        if (!table.is_inline())
            return QByteArray(m_content).insert(endOfLine(last), m_newLine + entry);
        return last == startOf(table) ? QByteArray(m_content).insert(
                                            last + 1, ' ' + entry + (table.empty() ? " " : ","))
                                      : QByteArray(m_content).insert(last, ", " + entry);
    }

    QByteArray withTable(const QByteArray& heading, const QByteArray& entry) const
    {
        const QByteArray gap = m_content.isEmpty() || m_content.endsWith(m_newLine + m_newLine)
                                   ? QByteArray()
                                   : m_newLine.repeated(m_content.endsWith('\n') ? 1 : 2);
        return m_content + gap + '[' + heading + ']' + m_newLine + entry + m_newLine;
    }

    QByteArray withItem(const toml::array& list, const QByteArray& item) const
    {
        QByteArray content = m_content;
        if (list.empty())
            return content.insert(startOf(list) + 1, item);
        const qsizetype start = startOf(list.back());
        const qsizetype end = endOf(list.back());
        const qsizetype lineStart = content.lastIndexOf('\n', start) + 1;
        const QByteArray indent = content.mid(lineStart, start - lineStart);
        if (!indent.trimmed().isEmpty() || list.source().end.line == list.back().source().end.line)
            return content.insert(end, ", " + item);
        const bool hasComma = content.mid(end, endOfLine(end) - end).trimmed().startsWith(',');
        content.insert(endOfLine(end), m_newLine + indent + item + (hasComma ? "," : ""));
        return hasComma ? content : content.insert(end, ',');
    }

    /// Texts without the value, of which one is likely to be right.
    QByteArrayList without(const toml::node& node) const
    {
        const qsizetype start = startOf(node);
        const qsizetype end = endOf(node);
        const auto cut = [&](qsizetype from, qsizetype to) {
            return QByteArray(m_content).remove(from, to - from);
        };
        const qsizetype line = m_content.lastIndexOf('\n', start) + 1;
        const qsizetype next = std::min(endOfLine(end) + m_newLine.size(), m_content.size());
        const bool followsGap =
            m_content.left(line).endsWith(m_newLine + m_newLine) && m_content[line] == '[';
        const qsizetype comma = m_content.indexOf(',', end);
        return {cut(followsGap ? line - m_newLine.size() : line, next),
                cut(std::max<qsizetype>(0, m_content.lastIndexOf(',', start)), end),
                cut(start, comma < 0 ? end : comma + (m_content.mid(comma, 2) == ", " ? 2 : 1)),
                cut(start, end)};
    }

private:
    /// Columns count characters, and not the byte order mark.
    qsizetype offsetOf(const toml::source_position& position) const
    {
        qsizetype offset = m_content.startsWith("\xef\xbb\xbf") ? 3 : 0;
        for (toml::source_index line = 1; line < position.line; ++line)
            offset = m_content.indexOf('\n', offset) + 1;
        for (toml::source_index column = 1; column < position.column && offset < m_content.size();
             ++column) {
            while (++offset < m_content.size() && (m_content[offset] & 0xc0) == 0x80) {
            }
        }
        return offset;
    }

    qsizetype endOfLine(qsizetype from) const
    {
        const qsizetype end = m_content.indexOf('\n', from);
        return end < 0 ? m_content.size() : end - (end > 0 && m_content[end - 1] == '\r' ? 1 : 0);
    }

    QByteArray m_content;
    toml::table m_root;
    QByteArray m_newLine;
};

} // namespace

TomlEditor::TomlEditor(QByteArray content, QString name)
    : m_content(std::move(content)), m_name(std::move(name))
{
    const Document document = parseToml(m_content);
    if (!document.problem.isEmpty())
        throw badInput(Cause::ProjectFileUnreadable, fact::path(m_name) +
                                                         fact::line(document.line) +
                                                         fact::detail(document.problem));
    m_tree = document.root;
}

QVariant TomlEditor::at(const QVariantList& path) const
{
    QVariant value = m_tree;
    for (const QVariant& step : path)
        value = isIndex(step) ? itemsOf(value).value(step.toInt())
                              : value.toMap().value(step.toString());
    return value;
}

void TomlEditor::set(const QVariantList& path, const QVariant& value)
{
    const TomlText text(m_content);
    QByteArrayList candidates;
    if (const toml::node* old = text.nodeAt(path)) {
        const qsizetype start = text.startOf(*old);
        adopt({QByteArray(m_content).replace(start, text.endOf(*old) - start, tomlOf(value))}, path,
              value);
        return;
    }
    // In the table itself if it is there, else in a new one, else with a dotted key further up.
    for (qsizetype depth = path.size() - 1; depth >= 0; --depth) {
        const QByteArray entry = keyOf(path.mid(depth)) + " = " + tomlOf(value);
        const toml::node* parent = text.nodeAt(path.mid(0, depth));
        if (parent && parent->is_table())
            candidates << text.withEntry(*parent->as_table(), entry);
        if (depth == path.size() - 1)
            candidates << text.withTable(keyOf(path.mid(0, depth)), entry);
    }
    adopt(candidates, path, value);
}

void TomlEditor::append(const QVariantList& path, const QVariant& item)
{
    const TomlText text(m_content);
    const toml::node* list = text.nodeAt(path);
    const QVariantList longer = itemsOf(at(path)) << item;
    if (list)
        adopt(list->is_array() ? QByteArrayList{text.withItem(*list->as_array(), tomlOf(item))}
                               : QByteArrayList(),
              path, longer);
    else
        set(path, longer);
}

void TomlEditor::remove(const QVariantList& path)
{
    const TomlText text(m_content);
    const toml::node* node = text.nodeAt(path);
    const QVariantList parent = path.first(path.size() - 1);
    QVariantList items = itemsOf(at(parent));
    QVariantMap entries = at(parent).toMap();
    if (!node)
        return;
    if (isIndex(path.last()))
        items.removeAt(path.last().toInt());
    entries.remove(path.last().toString());
    const QVariant wanted = withoutEmptyTables(
        treeWith(m_tree, parent, isIndex(path.last()) ? QVariant(items) : entries));
    adoptFirst(
        text.without(*node),
        [&](const QVariant& tree) { return withoutEmptyTables(tree) == wanted; }, path);
}

void TomlEditor::makeList(const QVariantList& path)
{
    const TomlText text(m_content);
    if (const toml::node* value = text.nodeAt(path); value && !value->is_array())
        adopt({QByteArray(m_content)
                   .insert(text.endOf(*value), ']')
                   .insert(text.startOf(*value), '[')},
              path, QVariantList{at(path)});
}

void TomlEditor::adopt(const QByteArrayList& candidates, const QVariantList& path,
                       const QVariant& value)
{
    // Through the same reader, which has texts for truth values.
    const QVariant wanted =
        treeWith(m_tree, path, valueAt(parseToml("value = " + tomlOf(value)).root, {"value"}));
    adoptFirst(
        candidates, [&](const QVariant& tree) { return tree == wanted; }, path);
}

void TomlEditor::adoptFirst(const QByteArrayList& candidates,
                            const std::function<bool(const QVariant&)>& isRight,
                            const QVariantList& path)
{
    for (const QByteArray& candidate : candidates) {
        if (const QVariant tree = parseToml(candidate).root; isRight(tree)) {
            m_content = candidate;
            m_tree = tree;
            return;
        }
    }
    throw Failure(Cause::ProjectNotPinned,
                  fact::path(m_name) +
                      fact::reason(say(Say::LayoutNotEditable, QString::fromUtf8(keyOf(path)))));
}

} // namespace opwright
