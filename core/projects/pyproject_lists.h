#pragma once

#include "core/model/declaration.h"
#include "core/model/setup_choices.h"

#include <QVariant>

namespace opwright {

/// The lists of requirements in a pyproject.toml, in the standard form and in Poetry's.
class PyprojectLists {
public:
    /// Throws Failure.
    PyprojectLists(QString file, ProjectKind kind);

    QString name() const;
    QString python() const;
    QStringList extras() const;
    QStringList groups() const;
    /// The chosen groups, and those that the project's tool installs unasked.
    QStringList groupsFor(const SetupChoices& choices) const;
    /// Whether the standard lists hold all its requirements.
    bool isStatic() const;
    /// Whether the project is itself installed.
    bool isPackage() const;

    QStringList requirements(const SetupChoices& choices) const;
    /// The files that setuptools takes the lists from.
    QStringList requirementsFiles(const SetupChoices& choices) const;

private:
    QVariant at(const QStringList& path) const;
    QStringList linesOfGroup(const QString& group, QStringList& seen) const;
    QStringList linesOfPoetry(const QStringList& table, const QStringList& optional) const;

    QString m_file;
    ProjectKind m_kind;
    QVariant m_tree;
};

/// Poetry's "^1.2" and "~1.2", and the bare versions of Poetry and pixi, as pip would write them.
QString specifierOfPoetry(const QString& text);

} // namespace opwright
