#pragma once

#include "phrase.h"
#include "project.h"
#include "requirement.h"

namespace opwright {

/// A line of one of a project's files.
struct Place {
    QString file;
    int line = 0; ///< 0 until it has been looked up.

    /// The file, with the line if that is known.
    Phrase shown() const { return line > 0 ? say(Say::AtLine, file, line) : Phrase(file); }
};

/// One thing that a project's files ask for.
struct Declared {
    Requirement requirement; ///< It has no name where the file gives only a path or an address.
    QString source;          ///< An absolute path or an address; empty for an index's package.
    Place place;
    QStringList hashes;
    bool isEditable = false;
    bool isConstraint = false;
};

enum class ProjectKind { Requirements, Uv, Poetry, Pixi, Pylock, Conda };

inline QString nameOf(ProjectKind kind)
{
    return std::array{"pip", "uv", "poetry", "pixi", "pylock", "conda"}[static_cast<size_t>(kind)];
}

/// What an environment.yml asks of conda.
struct CondaWishes {
    QStringList channels;
    QStringList specs;
};

/// What a project's tree holds besides its declarations.
struct ProjectTree {
    QStringList emptySubmodules; ///< Absolute paths, like the next.
    QStringList extensions;      ///< The folders whose setup.py has compiled code.
    QStringList torchImports;    ///< The packages of torch's family that its code imports.
};

/// All that the chosen files of a project ask for, before anything is resolved.
struct Declaration {
    ProjectKind kind = ProjectKind::Requirements;
    QString folder;
    QStringList files;  ///< The chosen files, the leading one first.
    QStringList unused; ///< Other files that declare packages.
    QString lockFile;   ///< It may not exist yet.
    QString pyproject;  ///< Set if uv can read this file's lists by itself.
    QList<Declared> lines;
    QStringList options; ///< The requirements files' options that do not name an index.
    Indexes indexes;
    CondaWishes conda;
    QString python; ///< A specifier.
    ProjectTree tree;
    QStringList included; ///< The files that the chosen ones name.
    QStringList parts;    ///< The chosen extras and groups.

    QString limitsOn(const QString& name) const
    {
        const auto isOnIt = [&](const Declared& each) { return each.requirement.name == name; };
        return nonEmpty(mapped(filtered(lines, isOnIt),
                               [](const Declared& each) { return each.requirement.specifier; }))
            .join(',');
    }
};

} // namespace opwright
