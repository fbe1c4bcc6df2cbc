#include "unpinning.h"

#include <QByteArrayList>

#include <algorithm>

namespace opwright {
namespace {

/// Lines of the changed text, and those that they took the place of.
struct Hunk {
    QByteArrayList before;
    QByteArrayList after;
};

/// A pin changes a few lines, so the nearest lines that agree again are the right ones.
QList<Hunk> hunksBetween(const QByteArrayList& before, const QByteArrayList& after)
{
    constexpr qsizetype farthest = 200;
    QList<Hunk> hunks;
    for (qsizetype old = 0, now = 0; old < before.size() || now < after.size(); ++old, ++now) {
        qsizetype gone = before.size() - old;
        qsizetype added = after.size() - now;
        for (qsizetype skip = 0; skip < std::min({farthest, gone + added, before.size() - old});
             ++skip) {
            const QByteArray& line = before[old + skip];
            const qsizetype at = after.indexOf(line, now) - now;
            // A blank line agrees by chance, unless nothing comes between.
            if (at >= 0 && skip + at < gone + added &&
                (skip + at == 0 || !line.trimmed().isEmpty()))
                std::tie(gone, added) = std::pair(skip, at);
        }
        // Lines that are only gone are found again by the one before them, or else after them.
        const qsizetype anchors = added == 0 ? 1 : 0;
        const qsizetype back = now > 0 ? anchors : 0;
        if (gone + added > 0)
            hunks.append(
                {before.mid(old - back, gone + anchors), after.mid(now - back, added + anchors)});
        old += gone;
        now += added;
    }
    return hunks;
}

qsizetype indexOf(const QByteArrayList& part, const QByteArrayList& lines)
{
    const auto found = std::search(lines.begin(), lines.end(), part.begin(), part.end());
    return part.isEmpty() || found == lines.end() ? -1 : found - lines.begin();
}

QByteArrayList linesOf(const QByteArray& text)
{
    return (text.endsWith('\n') ? text.chopped(1) : text).split('\n');
}

} // namespace

std::optional<QByteArray> withoutChange(const QByteArray& now, const QByteArray& before,
                                        const QByteArray& after)
{
    QByteArrayList lines = linesOf(now);
    const QByteArrayList original = before.isEmpty() ? QByteArrayList() : linesOf(before);
    for (const Hunk& hunk : hunksBetween(original, linesOf(after))) {
        const qsizetype start = indexOf(hunk.after, lines);
        if (start < 0)
            return std::nullopt;
        const QByteArrayList rest = lines.mid(start + hunk.after.size());
        if (indexOf(hunk.after, rest) >= 0)
            return std::nullopt;
        // What the user has written below a table's heading belongs to that table.
        const auto isHeading = [](const QByteArray& line) { return line.startsWith('['); };
        const auto next = std::ranges::find_if(rest, [](const QByteArray& line) {
            return !line.trimmed().isEmpty() && !line.trimmed().startsWith('#');
        });
        QByteArrayList kept = hunk.before;
        const auto heading =
            std::ranges::find_if(hunk.after.rbegin(), hunk.after.rend(), isHeading);
        if (heading != hunk.after.rend() && next != rest.end() && !isHeading(*next))
            kept << *heading;
        lines = lines.first(start) + kept + rest;
    }
    return lines.join('\n') + (now.endsWith('\n') ? "\n" : "");
}

} // namespace opwright
