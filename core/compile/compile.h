#pragma once

#include "core/runtime/binaries.h"
#include "core/runtime/job_context.h"

#include <QDir>

namespace opwright {

/// Builds the plan's ops from a fresh copy of `source`, and fills the result. It gets no wheel if
/// an op has failed, unless the plan skips those. Throws Failure for what concerns all ops.
void buildWheel(const PackagePlan& plan, const QString& source, JobContext& context,
                PackageResult& result);

/// What a build has read besides its source.
struct BuildInputs {
    QStringList files;        ///< Also those that it looked for in vain, and the folders searched.
    QList<QStringList> links; ///< The commands.
    QStringList probed;       ///< Of these paths it has only asked whether they exist.
    bool areKnown = false;
};

/// What a build works in: the source is in `folder`/src, and the wheel goes to `folder`/dist.
struct Workshop {
    const PackagePlan& plan;
    JobContext& context;
    QString folder;
    Variables variables;
    /// The package with only the ops that are being built. The build adds what it learns to this,
    /// and never to the plan.
    Package package = plan.chosenPart();
    bool hasAdoptedModules = false;
    BuildInputs inputs;
    QList<Correction> cures;         ///< Those of the plan that have been applied.
    QList<QStringList> compileFlags; ///< Of its compiles, as far as they concern the processor.
    QJsonObject manifest;            ///< Of the finished wheel.
    int tries = 0;                   ///< After a cure.

    QStringList ops() const { return mapped(package.ops, &Op::name); }
    /// Makes ops of the modules that the build has turned out to have. Throws Failure.
    void adoptModules(const QStringList& modules, bool haveKernels);
    void noteCure(const Correction& cure);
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
QString withLastingPaths(const QString& output, const Workshop& workshop);

/// Runs setup.py once and does its compiling for it. `prepareSource` is called while torch is
/// being imported for that. See docs/how-it-works.md.
OpFailures buildFast(Workshop& workshop, const std::function<void()>& prepareSource);

/// `pip wheel` without build isolation: slow, but it is exactly upstream's build.
OpFailures buildWithPip(Workshop& workshop);
/// Runs one whole build by the package's own means, which prints to the sink and returns whether it
/// succeeded.
using OwnBuild = std::function<bool(const Variables&, const LineSink&)>;
/// Has it keep to the plan's architectures and CPU level, and tries again where a cure applies.
OpFailures buildByOwnMeans(Workshop& workshop, const OwnBuild& build);
/// Where code for these architectures would leave out a chosen one that the op is for.
Findings architectureGaps(const QStringList& built, const Op& op, const PackagePlan& plan);

/// Compiles, links, imports and runs ops/canary with the plan's toolchain, uncached.
/// A failure turns the ops that it concerns from ready to fixable.
OpResult runCanary(PackageAssessment& assessment, JobContext& context);

// All of these throw Failure.

/// What the bytes of each compiled module in a wheel say, by its dotted name. Throws Failure.
QMap<QString, ModuleFacts> inspectModulesIn(const QString& wheel);
/// Those of all its kernels.
QStringList architecturesInWheel(const QString& wheel);

/// Of any wheel of the package, whatever built it. Throws Failure if it is none, or is unsafe to
/// unpack.
WheelContents inspectWheel(const QString& wheel, const Package& package);

/// The name that a wheel's own begins with; empty if that is no wheel's name.
QString packageOfWheel(const QString& wheel);

/// Copies the wheel to the plan's output folder or else the cache, with its manifest and checksum
/// beside it. Returns the new path.
QString deliverWheel(const QString& wheel, QJsonObject manifest, const PackagePlan& plan,
                     const Host& host);

/// Delivers a copy of the wheel that has only the surviving ops, and marks the others as failed.
/// Nothing is compiled. Returns its path, which is empty if no op survives. Throws Failure.
QString deliverWithoutFailed(PackageResult& result, const PackagePlan& plan, JobContext& context);

/// Writes the wheel anew in `folder`, as repack.py takes the request, and returns its answer.
QJsonObject repack(const QString& wheel, QJsonObject request, const QString& folder,
                   const PackagePlan& plan, JobContext& context);

} // namespace opwright
