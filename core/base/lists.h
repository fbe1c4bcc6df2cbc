#pragma once

#include <QString>

#include <QStringList>
#include <algorithm>
#include <functional>

namespace opwright {

/// `convert` is a function or a member.
template <typename Items, typename Convert>
auto mapped(const Items& items, Convert convert)
{
    QList<std::decay_t<decltype(std::invoke(convert, *items.begin()))>> results;
    for (const auto& item : items)
        results << std::invoke(convert, item);
    return results;
}

/// The lists that `expand` gives for the items, one after another.
template <typename Items, typename Expand>
auto concatenated(const Items& items, Expand expand)
{
    std::decay_t<decltype(std::invoke(expand, *items.begin()))> results;
    for (const auto& item : items)
        results += std::invoke(expand, item);
    return results;
}

template <typename Item, typename Keep>
QList<Item> filtered(QList<Item> items, Keep keep)
{
    items.removeIf([&](const Item& item) { return !std::invoke(keep, item); });
    return items;
}

/// Each item once, in their order.
template <typename Item>
QList<Item> distinct(const QList<Item>& items)
{
    QList<Item> results;
    for (const Item& item : items) {
        if (!results.contains(item))
            results << item;
    }
    return results;
}

/// For texts that takes no longer than reading them.
inline QStringList distinct(QStringList texts)
{
    texts.removeDuplicates();
    return texts;
}

inline QStringList nonEmpty(QStringList texts)
{
    texts.removeAll(QString());
    return texts;
}

/// `others` is a list, a set or a map.
template <typename Item, typename Others>
QList<Item> without(QList<Item> items, const Others& others)
{
    items.removeIf([&](const Item& item) { return others.contains(item); });
    return items;
}

/// Null if no item matches.
template <typename Item, typename Predicate>
const Item* firstWhere(const QList<Item>& items, Predicate matches)
{
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

} // namespace opwright
