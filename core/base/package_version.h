#pragma once

#include "version.h"

#include <compare>

namespace opwright {

/// A Python package's version, in the order that PEP 440 gives: 1.0.dev1, 1.0rc1, 1.0, 1.0+cpu,
/// 1.0.post1. Trailing zeros do not count, so 1.5 equals 1.5.0.
struct PackageVersion {
    PackageVersion(const QString& text);
    PackageVersion(Version numbers = {}) : release(std::move(numbers)) {}

    bool isPrerelease() const { return pre || dev; }
    PackageVersion withoutLocal() const;
    /// Only the epoch and the release's numbers.
    PackageVersion base() const;

    std::weak_ordering operator<=>(const PackageVersion& other) const;
    bool operator==(const PackageVersion& other) const { return std::is_eq(*this <=> other); }

    int epoch = 0;
    Version release;                         ///< Null if the text is no version.
    std::optional<std::pair<char, int>> pre; ///< 'a', 'b' or 'c', and its number.
    std::optional<int> post;
    std::optional<int> dev;
    QStringList local;
};

} // namespace opwright
