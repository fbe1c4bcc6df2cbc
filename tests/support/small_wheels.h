#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

/// A real wheel with these files, and a command named after it. Returns its path. The "file"
/// named requires is added to its metadata.
QString smallWheel(const Sandbox& box, const QString& name, const QString& version,
                   const QMap<QString, QByteArray>& files, const QString& tag = "py3-none-any");

/// Every file, link and folder below it, with content, mode and a file's time; not the journal's.
QStringList treeListing(const QString& folder);

} // namespace opwright::test
