#pragma once

#include "core/install/transaction.h"
#include "core/projects/project_change.h"
#include "core/verify/verify.h"

namespace opwright {

/// Carries out a plan: supplies each package's wheel, installs and proves them all, and pins them.
/// Either all of that stays or none, unless the plan skips what fails.
class Job {
public:
    /// `sources` has a path for each of the plan's packages, and `result` an entry.
    /// The job begins `transaction` unless a setup has.
    Job(const Plan& plan, QStringList sources, std::optional<Transaction>& transaction,
        JobContext& context, JobResult& result)
        : m_plan(plan), m_sources(std::move(sources)), m_context(context), m_result(result),
          m_transaction(transaction)
    {
    }

    /// Returns whether a package that can give way has failed its proof. The job's own changes are
    /// then undone, but not a setup's. Throws Failure for what belongs to no single package.
    [[nodiscard]] bool run();

private:
    /// A package by its place in the plan.
    using Index = qsizetype;

    bool supplyAll();
    void supply(Index index);
    void place(Index index);
    void placeInCheckout(Index index);
    void takeOutAll();
    bool proveAll();
    bool prove(Index index);
    bool keepImportable();
    void pinAndCommit();
    void undo();
    void sumUp();

    /// Runs a step, and gives the package up if the step fails.
    void attempt(Index index, const std::function<void()>& step);
    /// Gives up the packages that need a failed one. Returns whether the job goes on with the
    /// others.
    bool mayGoOn();
    /// The packages that have not been given up.
    QList<Index> living() const;
    /// The package's plan, with what its build has shown and without the ops that have failed.
    PackagePlan asBuilt(Index index) const;
    void startProver(Index index);

    const Plan& m_plan;
    QStringList m_sources;
    JobContext& m_context;
    JobResult& m_result;
    std::optional<Transaction>& m_transaction;
    std::map<Index, ProjectChange>
        m_inPlace; ///< What editable installs have put into their checkouts.
    qsizetype m_swapsBeforePackages = 0;
    bool m_givesWay = false;
    QList<Index> m_placed;
    QMap<Index, QStringList> m_needs; ///< The other packages, by the plan and by the built wheels.
    std::map<Index, Prover> m_provers;
};

} // namespace opwright
