#pragma once

#include "machine.h"
#include "request.h"

namespace opwright {

/// Why an environment is likely to be the one that the user wants, the strongest reason first.
enum class Relevance { Project, Activated, UsedBefore, None };

/// What an environment needs next.
enum class Task { SetUp, AddOps, Repair, Rebuild };

/// The kind of a Python that Opwright has fetched.
constexpr QLatin1StringView ownPythonKind("opwright");

/// One row of a scan: what its files say about a Python environment.
struct Interpreter {
    QString path;
    QString version;
    QString kind;
    std::optional<TorchBuild> torch;
    Phrase problem;
    bool inProject = false;
    QList<InstalledPackage> installed; ///< The packages that have a record come first.
    bool hasOpenInstall = false;
    Relevance relevance = Relevance::None;
    qsizetype place = 0;
    QString project;
    bool canUndo = false;
    bool lostOps = false; ///< Another tool has taken out the ops that Opwright installed.

    /// Known once an assessment has tried to import it.
    bool hasBrokenTorch() const { return problem.is(Say::TorchDidNotImport); }
    bool runs() const
    {
        return problem.isEmpty() || hasBrokenTorch() || problem.is(Say::ExternallyManaged) ||
               problem.is(Say::ReadOnly);
    }
    /// Whether new environments can rely on it. Another environment can be deleted, and would take
    /// them with it.
    bool isLasting() const
    {
        return QStringList{"system", "pyenv", "uv", "registry", "install-manager", ownPythonKind}
            .contains(kind);
    }
    /// Whether users are shown it before they ask for all.
    bool isWorthShowing() const
    {
        return relevance == Relevance::Project || hasOpenInstall || (torch && runs());
    }
    bool comesBefore(const Interpreter& other) const
    {
        const auto rank = [](const Interpreter& row) {
            return std::tuple(!row.isWorthShowing(), row.hasBrokenTorch(), row.relevance, row.place,
                              !row.hasOpenInstall, !row.problem.isEmpty(),
                              !row.torch || row.torch->cuda.isEmpty());
        };
        return rank(*this) < rank(other);
    }
    Task nextTask() const
    {
        if (hasOpenInstall || lostOps)
            return Task::Repair;
        if (!stale().isEmpty())
            return Task::Rebuild;
        return installed.value(0).hasRecord && !installed[0].ops.isEmpty() ? Task::AddOps
                                                                           : Task::SetUp;
    }
    /// What its next task is about.
    Request startingRequest() const
    {
        const bool namesPackage = nextTask() == Task::Rebuild && !hasStaleOps();
        return {.python = path,
                .project = project,
                .packages = {{namesPackage ? stale().first().name : QString()}}};
    }
    QList<InstalledPackage> stale() const
    {
        return filtered(installed, &InstalledPackage::isStale);
    }
    /// Whether a package would refuse its own ops, by its record.
    bool hasStaleOps() const { return stale().value(0).hasRecord; }
};

/// All that a scan finds.
struct Inventory {
    QList<Interpreter> interpreters;
    Machine machine;
    QStringList recordedPackages; ///< Each has a key of its own in a row's JSON.
};

} // namespace opwright
