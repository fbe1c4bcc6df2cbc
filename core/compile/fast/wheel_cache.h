#pragma once

#include "core/store/cache.h"
#include "identity.h"

#include <QDateTime>

namespace opwright {

/// Whole wheels, so that a repeated build neither unpacks the source nor runs setup.py.
///
/// A wheel is kept only if all that its build has read is known. Where there is any doubt the cache
/// misses, and the object cache decides by the files' content.
class WheelCache {
public:
    /// Before the build has anything in it.
    WheelCache(const QString& source, WheelBuild& build);

    /// Returns the stamped wheel, and gives the build what its build has learnt. Empty if one of
    /// its inputs has changed.
    QString restore() const;
    /// Throws Failure.
    void store(const QString& wheel) const;

private:
    QString stampOfInputs(const BuildInputs& inputs) const;
    CacheEntry entry(const QString& name) const { return {m_build.context, "objects", name}; }

    WheelBuild& m_build;
    QString m_source;
    QString m_sourceStamp;
    QDateTime m_start = QDateTime::currentDateTime();
    BuildIdentity m_identity;
    QString m_key; ///< Empty for a build that is not kept.
};

} // namespace opwright
