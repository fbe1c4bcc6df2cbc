#pragma once

#include <QByteArray>

#include <optional>

namespace opwright {

/// Takes the change from `before` to `after` out of a file that has been edited since, and keeps
/// the later edits. Nothing if one of those has touched a line of that change.
std::optional<QByteArray> withoutChange(const QByteArray& now, const QByteArray& before,
                                        const QByteArray& after);

} // namespace opwright
