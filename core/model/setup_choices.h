#pragma once

#include <QStringList>

namespace opwright {

/// What `setup` is told about a project. Whatever is empty is taken from the last setup of the same
/// environment, or else Opwright chooses it.
struct SetupChoices {
    QStringList files; ///< The files that declare what the project needs.
    QStringList extras;
    QStringList groups;
    QString torch;               ///< A release that takes the place of the project's own.
    QStringList added;           ///< Packages that the project does not declare.
    bool addsUndeclared = false; ///< Every extension in the project's tree is added.
    bool isPythonOpen =
        false; ///< The request's Python is only Opwright's choice for a new environment.
    bool isUnderWay = false; ///< The job that holds the environment is the one that asks.

    bool operator==(const SetupChoices&) const = default;
};

} // namespace opwright
