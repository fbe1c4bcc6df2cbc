#pragma once

#include "core/runtime/binaries.h"
#include "core/runtime/job_context.h"

#include <QDir>

namespace opwright {

/// Builds the plan's ops from a fresh copy of `source`, and adds their results and its cures to
/// `result`. Returns no wheel if one failed, unless the plan skips those. An extension's modules
/// become the plan's ops. Throws Failure for what concerns all ops.
QString buildWheel(Plan& plan, const QString& source, JobContext& context, JobResult& result);

/// What a build has read besides its source.
struct BuildInputs {
    QStringList files;        ///< Also those that it looked for in vain, and the folders searched.
    QList<QStringList> links; ///< The commands.
    bool areKnown = false;
};

/// What a build works in: the source is in `folder`/src, and the wheel goes to `folder`/dist.
struct Workshop {
    Plan& plan;
    JobContext& context;
    QString folder;
    Variables variables;
    bool hasAdoptedModules = false;
    BuildInputs inputs;
    QList<Correction> cures;         ///< Those of the plan that have been applied.
    QList<QStringList> compileFlags; ///< Of its compiles, as far as they concern the processor.
    QJsonObject manifest;            ///< Of the finished wheel.
    int tries = 0;                   ///< After a cure.

    void noteCure(const Correction& cure);
    /// An edit of a recipe's can match its own result, and must not go on for ever.
    bool hasRunOutOfEdits() const { return tries > 20; }
    /// The user's folder that `folder`/src is a copy of; empty if it came from an archive.
    QString originalFolder() const;

    QString path(const QString& name) const { return folder + '/' + name; }
    /// The one with setup.py.
    QString sourceFolder() const
    {
        return QDir::cleanPath(path("src/" + plan.package.source.subdirectory));
    }
};

/// The ops that could not be built, with the reasons.
using OpFailures = QMap<QString, Findings>;

/// The toolchain's, with what the plan's corrections add.
Variables correctedVariables(const Plan& plan, const Context& context);
/// The flags that the plan's corrections add to an op's link.
QStringList correctedLinkFlags(const Plan& plan, const QString& op);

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
Findings architectureGaps(const QStringList& built, const Op& op, const Plan& plan);

/// Compiles, links, imports and runs ops/canary with the plan's toolchain, uncached.
/// A failure turns the ops that it concerns from ready to fixable.
OpResult runCanary(Assessment& assessment, JobContext& context);

// All of these throw Failure.

/// The release in a source archive or checkout, which is read to its end and stays untouched. With
/// a `destination`, that gets a private copy.
Version readSource(const QString& python, const QString& source, const QString& destination,
                   const Context& context);

/// The user's own source, or the source distribution that their index has, which may be cached.
QString obtainSource(const Plan& plan, JobContext& context);

struct Download {
    QString path;
    QString index; ///< That gave it, without its login.
};
/// The source distribution of the context's package, by way of the cache, from where the project
/// takes it and with a hash that the project has for it. With no release, the newest that the
/// project allows.
Download downloadSource(const QString& release, const QString& python,
                        const Environment& environment, const Project& project,
                        const Context& context, const LineSink& sink = {});
/// Puts an extension's source into the cache unless it is the user's own, and reads it. Runs none
/// of it.
PackageSource surveySource(const PackageSpec& spec, const Environment& environment,
                           const Project& project, const Context& context);

/// Makes the plan's ops of the modules that an extension's build has turned out to have.
void adoptModules(const QStringList& modules, bool haveKernels, Workshop& workshop);
/// Gives an extension's wheel its manifest, its proof and a local version. Returns the new wheel.
QString stampWheel(const QString& wheel, Workshop& workshop);

/// The dotted names of the compiled modules in a wheel. Throws Failure if it cannot be read.
QStringList modulesInWheel(const QString& wheel);
/// What each one's bytes say, by that name.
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
QString deliverWheel(const QString& wheel, QJsonObject manifest, const Plan& plan,
                     const Host& host);

/// Delivers a copy of the wheel that has only the surviving ops, and marks the others as failed.
/// Nothing is compiled. Returns its path, which is empty if no op survives. Throws Failure.
QString deliverWithoutFailed(const QString& wheel, QList<OpResult>& ops, const Plan& plan,
                             JobContext& context);

/// Writes the wheel anew in `folder`, as repack.py takes the request, and returns its answer.
QJsonObject repack(const QString& wheel, QJsonObject request, const QString& folder,
                   const Plan& plan, JobContext& context);

constexpr int manifestFormat = 1;

/// What a wheel's name does not say: its ops, and what they were built for.
QJsonObject manifestOf(const Plan& plan);

/// Has setup.py pack the manifest, and give the wheel a local version that differs between builds,
/// as in 0.20.3+torch2.11.cu130.h1a2b3c4d.
void stampSource(Workshop& workshop);
QString localVersionOf(const Plan& plan, const QString& hash);

/// Has setup.py pack one more file, whose name is relative to the source.
void addToWheel(const Workshop& workshop, const QString& name, const QByteArray& content);

} // namespace opwright
