#pragma once

#include "core/compile/cache.h"
#include "units.h"

#include <QDateTime>

namespace opwright {

/// Whole wheels, so that a repeated build neither unpacks the source nor runs setup.py. Only for
/// the archive of a package whose setup.py is known: any other may depend on anything.
///
/// Where there is any doubt it misses, and the object cache decides by the files' content.
class WheelCache {
public:
    /// Before the workshop has anything in it.
    WheelCache(const QString& source, const Workshop& workshop);

    /// Puts the wheel into the workshop's dist/, if none of its inputs has changed.
    bool restore() const;
    /// Keeps the one that is there, with the workshop's inputs. Throws Failure.
    void store() const;

private:
    QString stampOfInputs(const BuildInputs& inputs) const;
    CacheEntry entry(const QString& name) const { return {m_workshop.context, "objects", name}; }

    const Workshop& m_workshop;
    QDateTime m_start = QDateTime::currentDateTime();
    BuildIdentity m_identity;
    QString m_key; ///< Empty for a build that is not kept.
};

} // namespace opwright
