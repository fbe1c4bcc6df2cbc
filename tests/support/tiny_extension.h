#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

/// Writes the source of an extension that includes nothing of torch, and so compiles in a moment.
/// Its module NAME._C has f(), which returns value() from `code`. `arguments` go to the extension
/// in its setup.py, and `before` comes before setup(), where it can replace `build` or `modules`.
QString tinySource(const Sandbox& box, const QString& folder, const QString& code,
                   const QString& arguments = {}, const QString& before = {});

/// Puts the source into `index`/tiny as that version's source distribution. Returns its path.
QString publishTiny(const Sandbox& box, const QString& source, const QString& version,
                    const QString& index);

/// What f() of each module in the wheel returns, with spaces between.
QString valuesInWheel(const QString& wheel);

/// A finished wheel of "tiny" with these further files, as if Opwright had built it.
QString tinyWheel(const Sandbox& box, const QString& version, QMap<QString, QByteArray> files = {});

/// Release 1.0 of that package, as its makers would publish it in `folder`: the tag of its `build`
/// is only in the file's name.
QString publishedWheel(const Sandbox& box, const QString& name, const QString& build,
                       const QString& folder, const QByteArray& proof = {});

/// A venv in which a few lines stand for torch, so that only the installer is at work.
QString venvWithStandInTorch(const Sandbox& box, const QString& name);

/// Runs git as a user who has a name.
QString gitIn(const QString& folder, const QStringList& words);

} // namespace opwright::test
