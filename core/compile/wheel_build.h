#pragma once

#include "core/job/job_context.h"
#include "core/model/loan.h"

#include <QJsonArray>

namespace opwright {

/// What a build has read besides its source.
struct BuildInputs {
    QStringList files;        ///< Includes the files sought in vain, and the folders searched.
    QList<QStringList> links; ///< The commands.
    QStringList probed;       ///< The build has only asked whether these paths exist.
    bool areKnown = false;
};

/// What a build works in: the source is in `folder`/src, and the wheel goes to `folder`/dist.
struct WheelBuild {
    const PackagePlan& plan;
    JobContext& context;
    QString folder;
    Variables variables;
    /// The package with only the ops that are being built. The build adds what it learns to this,
    /// and never to the plan.
    Package package = plan.chosenPart();
    bool hasAdoptedModules = false;
    BuildInputs inputs;
    QList<Correction> cures;         ///< The plan's cures that have been applied.
    QByteArray patch;                ///< Of those cures.
    QList<QStringList> compileFlags; ///< Each compile's flags for the processor.
    QJsonObject manifest;            ///< The finished wheel's manifest.
    QJsonArray compileCommands;      ///< For an editable install.
    QMap<QString, int> filesByOp;    ///< How many sources each has, where the build has said.
    int tries = 0;                   ///< After a cure.
    Lender lend;
    QMap<QStringList, Loan> loans; ///< By the requirements that were asked for.

    QStringList ops() const { return mapped(package.ops, &Op::name); }
    /// Makes ops of the modules that the build has turned out to have. Throws Failure.
    void adoptModules(const QStringList& modules, bool haveKernels);
    void noteCure(const Correction& cure);
    /// Runs a program that only answers a question, with the build's variables and in English.
    QString outputOf(const QStringList& words) const;
    /// An edit of a recipe's can match its own result, and must not go on for ever.
    bool hasRunOutOfEdits() const { return tries > 20; }
    /// The user's folder that `folder`/src is a copy of; empty if it came from an archive.
    QString originalFolder() const;

    QString path(const QString& name) const { return folder + '/' + name; }
    /// The one with setup.py.
    QString sourceFolder() const
    {
        return QDir::cleanPath(path("src/" + plan.package.origin.subdirectory));
    }
};

/// The ops that could not be built, with the reasons.
using OpFailures = QMap<QString, Findings>;

/// The toolchain's, with what the plan's corrections add.
Variables correctedVariables(const PackagePlan& plan, const Context& context);
/// The flags that the plan's corrections add to an op's link.
QStringList correctedLinkFlags(const PackagePlan& plan, const QString& op, const QString& module);
/// The work folder goes with the job, so errors in `output` are pointed at files that stay: the
/// user's own checkout, or else a copy beside the log.
QString withLastingPaths(const QString& output, const WheelBuild& build);
/// Where code for these architectures would leave out a chosen one that the op is for.
Findings architectureGaps(const QStringList& built, const Op& op, const PackagePlan& plan);

} // namespace opwright
