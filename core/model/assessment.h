#pragma once

#include "choices.h"
#include "package.h"
#include "project.h"

namespace opwright {

struct ConfiguredOp {
    QString op;
    QStringList keys;      ///< The settings that make the package load it; none if every run does.
    bool optional = false; ///< Loaded only where the release and the accelerator have it.
};

struct Configuration {
    QList<ConfiguredOp> ops;
    QList<Limit> limits; ///< The releases that reject it.
    QString file;        ///< That has the settings, which a trainer's may only name.
};

/// The facts that choosing and judging work from; nothing here touches the machine.
struct Situation {
    Package package;
    Choices choices;
    Machine machine;
    Environment environment;
    Version sourceRelease; ///< Of `choices.source`.
    std::optional<CudaToolkit> chosenToolkit;
    std::optional<Compiler> chosenCompiler;
    Configuration configuration;
    std::optional<WheelContents> wheel; ///< Of `choices.wheel`.
    std::optional<Project> project;
    QStringList indexes; ///< Where a release would come from, without logins.
    /// The files of other packages that the install is known to replace, with their owners.
    QMap<QString, QString> overwritten;
    RequirementStates requirementStates; ///< Of the package's requirements.

    /// Whether it would build a release of the default package that the user has not named.
    bool takesReleaseUnasked() const
    {
        return !package.isExtension && !wheel && choices.source.isEmpty() &&
               (choices.release.isEmpty() || choices.releaseIsInherited);
    }
    /// What tells this build from the environment's others.
    QString sourceName() const { return package.isExtension ? package.source.spec : package.name; }
};

/// The tools that a build will use, and what is wrong with them.
struct Toolchain {
    QString accelerator;
    Version release;
    QStringList architectures;
    std::optional<CudaToolkit> toolkit;
    std::optional<Compiler> compiler;
    Phrases reasons;           ///< Why these were chosen.
    Findings findings;         ///< Concern every op.
    Findings cudaFindings;     ///< Concern the ops that use the toolkit.
    Findings nvccFindings;     ///< Concern the ops that have GPU kernels.
    bool lacksToolkit = false; ///< The ops are for cuda, and no toolkit suits torch.

    bool forWindows = false;
    QString cpuLevel;     ///< Empty for this machine's processor.
    Phrase releaseOrigin; ///< Where a default came from.
    Phrase targetOrigin;
    Phrase architecturesOrigin;
    bool guessesCpu = false; ///< torch has CUDA, and nothing says where the ops will run.

    bool isPortable() const { return compiler && compiler->isPortable(); }
    /// As compilers write them: "8.0+PTX" is "80".
    QStringList architectureNumbers() const
    {
        return QStringList(architectures).replaceInStrings(QRegularExpression(R"(\.|\+PTX)"), {});
    }
    Findings allFindings() const { return findings + cudaFindings + nvccFindings; }
};

/// What the compiler or linker could not find.
struct LibraryGap {
    QString header;
    QString library;
    bool atLoad = false; ///< The linker finds it, but the loader will not.
    QString cxxVersion;  ///< It links, but the libstdc++ that Python loads lacks this version.
};

/// By need id; only the needs that are not met.
using LibraryGaps = QMap<QString, LibraryGap>;

enum class Verdict { Ready, Fixable, Unsupported };

QString nameOf(Verdict verdict);

struct OpVerdict {
    QString name;
    Verdict verdict = Verdict::Ready;
    Findings findings; ///< Its own; those that concern every op are in Assessment::findings.
    bool selected = false;
    Phrases neededBy;       ///< The settings in the user's configuration that load it.
    bool leftOut = false;   ///< "all" was asked for, and it cannot be built.
    bool installed = false; ///< For this accelerator, and still suits torch.
};

struct Assessment {
    Situation situation;
    Toolchain toolchain;
    Findings findings;
    Findings ofEnvironment; ///< Those of `findings` that no other tools or ops would change.
    QList<OpVerdict> ops;
    QList<Requirement> missingRequirements;

    /// Null if this release does not have it for this accelerator, system and compiler.
    const OpVariant* variantOf(const Op& op) const;
    /// Marks the ops that these op names, preset names or "all" stand for, and their companions.
    void select(const QStringList& names);
    /// For what shows only after the verdicts: it concerns every op, or those with GPU kernels.
    void withdrawReadiness(const Findings& reasons, bool kernelsOnly = false);
    QStringList selectedOps() const;
    /// The selected ones that are not ready.
    QStringList blockedOps() const;
    bool isReady() const;
    /// Whether there is no GPU here to say what to build for, and nothing else has.
    bool lacksTarget() const;
    /// Those for the whole environment, then the selected ops' own, each once.
    Findings findingsOfSelection() const;
    /// Names the ops that are left out, with each reason as a warning. It has an error if one of
    /// them is for training, which does not keep the rest from being built.
    Findings omissions() const;
    Findings findingsToShow() const { return findingsOfSelection() + omissions(); }
    /// The first error of each op that is left out and could be mended.
    Findings obstacles() const;
};

} // namespace opwright
