#pragma once

#include "core/formats/dependencies.h"
#include "core/model/declaration.h"

namespace opwright {

/// A line of a requirements file, or of one that it includes.
struct PlacedLine {
    RequirementLine line;
    Place place;
    bool isConstraint = false;
};

/// Follows the lines that include other files, and reads no file twice. Throws Failure.
class RequirementsReader {
public:
    /// Unless `isStrict`, a file that is not there has no lines.
    explicit RequirementsReader(bool isStrict) : m_isStrict(isStrict) {}

    QList<PlacedLine> linesOf(const QString& file, bool isConstraints = false);
    /// The line itself, or the lines of the file that it includes.
    QList<PlacedLine> expanded(const PlacedLine& placed);

    /// The files that have been read.
    const QStringList& files() const { return m_files; }

private:
    bool m_isStrict;
    QStringList m_files;
};

/// Whether the line is an option of the whole file, and no requirement.
bool isOptionLine(const QString& text);

/// A relative path starts at `folder`. Throws Failure for a line that is no requirement.
Declared declaredBy(const PlacedLine& placed, const QString& folder);

} // namespace opwright
