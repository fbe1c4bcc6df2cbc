#pragma once

#include <QMap>
#include <QStringList>

namespace opwright {

/// A requirement as a project or a package writes it: "name[extra]>=1; marker" or "name @ address".
/// `packaging` evaluates its line, and pip or uv gets that line unchanged.
struct Requirement {
    Requirement(const QString& text = {});

    QString line;
    QString name;   ///< Normalised; empty if the line is no requirement.
    QString head;   ///< As written, up to the marker.
    QString extras; ///< With their brackets.
    QString specifier;
    QString address;
    QString marker;

    bool operator==(const Requirement& other) const { return line == other.line; }
};

/// What `packaging` says about a requirement in one environment.
enum class RequirementState {
    Met,
    Unmet,
    Elsewhere, ///< The marker is for another system, another Python or an extra.
    Unknown,   ///< The environment has no `packaging`, so the installer decides.
};

/// By the requirement's line.
using RequirementStates = QMap<QString, RequirementState>;

/// For people to read: without markers and without logins.
QStringList shownRequirements(const QList<Requirement>& requirements);

/// As pip compares names: "Py_CPUinfo" gives "py-cpuinfo".
QString normalisedName(const QString& name);

} // namespace opwright
