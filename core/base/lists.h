#pragma once

#include <QString>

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
    decltype(expand(*items.begin())) results;
    for (const auto& item : items)
        results += expand(item);
    return results;
}

template <typename Item, typename Keep>
QList<Item> filtered(QList<Item> items, Keep keep)
{
    items.removeIf([&](const Item& item) { return !std::invoke(keep, item); });
    return items;
}

} // namespace opwright
