#pragma once

#include "assessment.h"

namespace opwright {

/// What a job is likely to take with an empty cache; docs/build-internals.md has the method.
struct Estimate {
    int seconds = 0; ///< Without downloads.
    qint64 workBytes = 0;
    qint64 environmentBytes = 0;
    // Parts of `seconds`:
    int secondsCompiling = 0; ///< 0 for the stock engine, which does not say how far it is.
    int secondsAfter = 0;
};

/// What a job will do about one package.
struct PackagePlan : Situation {
    Toolchain toolchain;
    QStringList ops;
    QList<Correction> corrections;
    QList<Correction> cures; ///< Each waits for the failure that it cures.
    int jobs = 1;
    QString launcher;
    bool pinsWheel = false;
    bool isKeptBeside = false; ///< The project keeps the wheel, but its pin stays on one for GPUs.
    bool hasKernels = false;   ///< The source has code for GPUs, even if this build leaves it out.

    bool opNeeds(const QString& op, const QString& need) const
    {
        return package.opNeeds(op, need, toolchain.accelerator);
    }
    QList<Correction> curesFor(const QString& errors) const
    {
        return filtered(cures, [&](const Correction& cure) {
            return cure.sign && errors.contains(*cure.sign);
        });
    }
    qint64 compilerDownload() const
    {
        return builds() && toolchain.compiler ? toolchain.compiler->downloadBytes : 0;
    }
    /// NVIDIA's libraries, such as "curand", that a module can link with and this torch does not
    /// bring.
    QStringList cudaLibrariesLacking() const
    {
        const QStringList& brought = environment.cudaWheels.partsOfTorch;
        if (brought.isEmpty() || !builds() || !toolchain.toolkit || toolchain.forWindows)
            return {};
        return without(QStringList{"cublas", "cufft", "curand", "cusolver", "cusparse"}, brought);
    }
    bool usesOwnLibaio(const QString& op) const
    {
        return opNeeds(op, "libaio") && machine.programs.hasOwnLibaio;
    }
    bool runsOthersCode() const { return builds() && !package.recipe.knowsSetup; }
    /// Whether the job adds the requirements that only the built wheel shows.
    bool addsLateRequirements() const
    {
        return runsOthersCode() && installs() && !wanted.withoutRequirements;
    }
    /// The package with only the plan's ops.
    Package chosenPart() const
    {
        Package part = package;
        part.ops.removeIf([&](const Op& op) { return !ops.contains(op.name); });
        return part;
    }
    /// A copy for the steps after a build, with the name, the version and the ops that the build
    /// has shown.
    PackagePlan asBuilt(const Package& built) const
    {
        PackagePlan copy = *this;
        copy.package = built;
        copy.ops = mapped(built.ops, &Op::name);
        return copy;
    }
};

/// Everything that a job will do. It is settled before the job starts, and only read afterwards.
struct Plan {
    /// Each comes after the packages that it needs. Only a setup can have none.
    QList<PackagePlan> packages;
    QList<Requirement> requirements;
    Findings omissions; ///< What "all" leaves out, which the result repeats.
    /// All that happens outside Opwright's own folders, and a compiler's download.
    Phrases changes;
    Estimate estimate;
    std::optional<Groundwork> groundwork; ///< Set for a setup.

    /// The request, the machine and the environment, which all the packages share.
    const Situation& common() const
    {
        return packages.isEmpty() ? groundwork.value().situation : packages.first();
    }
    QStringList ops() const { return concatenated(packages, &PackagePlan::ops); }
    bool pinsWheels() const { return std::ranges::any_of(packages, &PackagePlan::pinsWheel); }
    bool keepsAll() const { return std::ranges::all_of(packages, &Situation::isKept); }
    bool changesEnvironment() const
    {
        return (common().installs() && !keepsAll()) || !requirements.isEmpty() ||
               (groundwork && groundwork->hasWork());
    }
    bool needsConsent() const
    {
        return changesEnvironment() || std::ranges::any_of(packages, [](const PackagePlan& each) {
                   return each.compilerDownload() > 0 || each.runsOthersCode();
               });
    }
    /// Consent covers the changes that were shown, and no others.
    bool isCoveredBy(const Phrases& agreed) const { return without(changes, agreed).isEmpty(); }
};

} // namespace opwright
