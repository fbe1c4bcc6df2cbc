#pragma once

#include "core/model/environment.h"

#include <QSet>

namespace opwright {

/// Gathers what a wheel's libraries need of torch and of libstdc++.
class LinkageReader {
public:
    /// Only the needs of a library that `isLoaded` count, but any may meet another's.
    void read(QByteArrayView library, bool isLoaded);
    Linkage needs() const;

private:
    QSet<QByteArray> m_wanted;
    QSet<QByteArray> m_defined;
    QStringList m_cxxVersions;
};

/// The part that the environment's own libraries do not have. It is empty as long as those are not
/// installed.
Linkage unmetIn(const Environment& environment, const Linkage& needs);

} // namespace opwright
