#pragma once

#include "declaration.h"
#include "situation.h"

namespace opwright {

/// What it takes to get a package into an environment.
enum class Making {
    Plain,       ///< The project's tool installs it, and builds it in isolation if need be.
    Native,      ///< The same, and it has compiled code of its own.
    BesideTorch, ///< Its setup.py imports torch, but compiles nothing against it.
    Compiled,    ///< Opwright builds it.
    ByConda,
};

enum class Standing { Met, Missing, Differs, Stale };

inline QString nameOf(Standing standing)
{
    return std::array{"met", "missing", "differs", "stale"}[static_cast<size_t>(standing)];
}

/// The file that a lock or a resolver has chosen for a release.
struct ReleaseFile {
    QString address; ///< Empty where only its name is known.
    QString index;
    QStringList hashes; ///< The SHA-256 of every file of the release that is allowed.
    bool isWheel = false;
    bool hasBinaries = false; ///< It is a wheel for one platform.
};

/// One package that a project needs, directly or not, with its version settled.
struct Dependency {
    QString name;
    QString version; ///< Empty where only a build can tell.
    Origin::Kind kind = Origin::Kind::Index;
    QString source; ///< The path or address, unless it comes from an index.
    ReleaseFile file;
    bool isEditable = false;
    bool hidesRequirements = false; ///< Only its build shows what it requires.
    Making making = Making::Plain;
    Standing standing = Standing::Missing;
    QString installed; ///< The version that the environment has.
    Phrase reason;     ///< Why it is stale.
    Place place;

    bool isMet() const { return standing == Standing::Met; }
    bool isCompiled() const { return making == Making::Compiled; }
    QString title() const
    {
        return (name + ' ' + (isCompiled() ? version.section('+', 0, 0) : version)).trimmed();
    }
};

/// All that a setup does before Opwright builds anything: the submodules, the environment and the
/// packages that the project's own tool installs.
struct Groundwork {
    /// Its environment is the one that will be there once this is done.
    Situation situation;
    Declaration declaration;
    QList<Dependency> dependencies;
    QStringList undeclared;   ///< Extensions in the tree that the setup leaves out.
    QString declaredTorch;    ///< What the project itself asks of torch.
    QString tool;             ///< The program of Poetry, pixi or conda.
    QString uv;               ///< Set where uv installs the packages. If not, pip does.
    bool lacksPython = false; ///< uv downloads the new environment's Python.
    bool isLockStale = false;
    Findings findings;

    QList<Dependency> pending() const
    {
        return filtered(dependencies, std::not_fn(&Dependency::isMet));
    }
    QList<Dependency> pendingPlain() const
    {
        return filtered(pending(), [](const Dependency& each) {
            return !each.isCompiled() && each.making != Making::ByConda;
        });
    }
    QList<Dependency> pendingOfConda() const
    {
        return filtered(pending(),
                        [](const Dependency& each) { return each.making == Making::ByConda; });
    }
    bool hasPackagesToSupply() const
    {
        return std::ranges::any_of(pending(), &Dependency::isCompiled);
    }
    /// Whether it changes anything.
    bool hasWork() const
    {
        return situation.createsEnvironment() || isLockStale ||
               !declaration.tree.emptySubmodules.isEmpty() || !pendingPlain().isEmpty() ||
               !pendingOfConda().isEmpty();
    }
};

} // namespace opwright
