#pragma once

#include <QJsonValue>
#include <QVersionNumber>

namespace opwright {

using Version = QVersionNumber;

/// The release's numbers: "2.11.0a0+cu130" gives 2.11.0. That is how tools and their tables name
/// one another. PackageVersion has the rest of a Python package's version.
inline Version versionOf(const QString& text)
{
    return Version::fromString(text);
}

inline bool isOlder(const Version& left, const Version& right)
{
    return left.normalized() < right.normalized();
}

inline Version majorMinor(const Version& version)
{
    return Version(version.majorVersion(), version.minorVersion());
}

/// Written in data files as {"from": "0.15.3", "before": "0.20"}. Either end can be left open.
struct VersionRange {
    Version from;
    Version before;

    static VersionRange fromJson(const QJsonValue& json)
    {
        return {versionOf(json["from"].toString()), versionOf(json["before"].toString())};
    }

    bool contains(const Version& version) const
    {
        return !isOlder(version, from) && (before.isNull() || isOlder(version, before));
    }
};

} // namespace opwright
