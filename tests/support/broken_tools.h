#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

// Real tools with one part taken away.

/// NVIDIA's wheels beside the torch of OPWRIGHT_TEST_PYTHON.
QString wheelToolkit();
/// That toolkit without one file or folder, such as "include/curand.h".
QString toolkitWithout(const Sandbox& box, const QString& part);
/// The real g++, with a view of the system that has no libaio and nothing in /usr/local.
QString bareCompiler(const Sandbox& box);
/// The words that start a program for which these files and folders are empty.
QStringList hiding(const Sandbox& box, const QStringList& paths);

/// Of the DeepSpeed that an earlier test downloaded.
QString downloadedSource(const QString& release);
QString unpackedCheckout(const Sandbox& box);
QString checkoutWithBrokenLion(const Sandbox& box);

} // namespace opwright::test
