#pragma once

#include "groundwork.h"
#include "situation.h"

namespace opwright {

/// The tools that a build will use, and what is wrong with them.
struct Toolchain {
    Accelerator accelerator = Accelerator::Cpu;
    QStringList architectures;
    std::optional<CudaToolkit> toolkit;
    std::optional<Compiler> compiler;
    Phrases reasons;           ///< Why these were chosen.
    Findings findings;         ///< Concern every op.
    Findings cudaFindings;     ///< Concern the ops that use the toolkit.
    Findings nvccFindings;     ///< Concern the ops that have GPU kernels.
    bool lacksToolkit = false; ///< The ops are for cuda, and no toolkit suits torch.

    bool forWindows = false;
    QString cpuLevel;    ///< Empty for this machine's processor.
    Phrase targetOrigin; ///< Where a default came from.
    Phrase architecturesOrigin;
    bool guessesCpu = false; ///< torch has CUDA, and nothing says where the ops will run.

    bool usesThinHeaders() const { return compiler && compiler->usesThinHeaders(); }
    QString compilerPath() const { return compiler ? compiler->path : QString(); }
    QString toolkitRoot() const { return toolkit ? toolkit->root : QString(); }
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
    QString cxxVersion;  ///< Python's libstdc++ lacks this version, which the library needs.
};

/// By need id; only the needs that are not met.
using LibraryGaps = QMap<QString, LibraryGap>;

enum class Verdict { Ready, Fixable, Unsupported };

QString nameOf(Verdict verdict);

struct OpVerdict {
    QString name;
    Verdict verdict = Verdict::Ready;
    Findings findings; ///< Without those that concern every op of the package.
    bool selected = false;
    Phrases neededBy;       ///< The settings in the user's configuration that load it.
    bool leftOut = false;   ///< "all" was asked for, and it cannot be built.
    bool installed = false; ///< For this accelerator, and still suits torch.
};

struct PackageAssessment {
    Situation situation;
    Toolchain toolchain;
    Findings findings;
    Findings ofEnvironment; ///< The findings that no other tools or ops would change.
    QList<OpVerdict> ops;

    /// Null if this release does not have it for this accelerator, system and compiler.
    const OpVariant* variantOf(const Op& op) const;
    /// Marks the ops that these op names, preset names or "all" stand for, and their companions.
    void select(const QStringList& names);
    /// For what shows only after the verdicts: it concerns every op, or those with GPU kernels.
    void withdrawReadiness(const Findings& reasons, bool kernelsOnly = false);
    QStringList selectedOps() const;
    /// The selected ones that are not ready.
    QStringList blockedOps() const;
    /// The package's own findings, then those of its selected ops, each once.
    Findings findingsOfSelection() const;
    /// Names the ops that are left out, with each reason as a warning. It has an error if one of
    /// them is a usual op, which does not keep the rest from being built.
    Findings omissions() const;
    /// The first error of each op that is left out and could be mended.
    Findings obstacles() const;
};

/// The verdict on a whole request.
struct Assessment {
    /// Each comes after the packages that it needs. Only a setup can have none.
    QList<PackageAssessment> packages;
    std::optional<Groundwork> groundwork; ///< Set for a setup.

    /// The request, the machine and the environment, which all the packages share.
    const Situation& common() const
    {
        return packages.isEmpty() ? groundwork.value().situation : packages.first().situation;
    }
    /// The packages share their tools, and one with kernels uses the most of them.
    const PackageAssessment& fullest() const
    {
        static const PackageAssessment none;
        if (packages.isEmpty())
            return none;
        return *std::ranges::max_element(packages, {}, [](const PackageAssessment& each) {
            return each.situation.package.hasKernels();
        });
    }
    /// What that member gives for each package, with each finding once.
    Findings gather(const std::function<Findings(const PackageAssessment&)>& part) const;
    Findings ofGroundwork() const { return groundwork ? groundwork->findings : Findings(); }
    Findings findings() const { return ofGroundwork() + gather(&PackageAssessment::findings); }
    Findings ofEnvironment() const { return gather(&PackageAssessment::ofEnvironment); }
    Findings findingsOfSelection() const
    {
        return ofGroundwork() + gather(&PackageAssessment::findingsOfSelection);
    }
    Findings omissions() const { return gather(&PackageAssessment::omissions); }
    Findings findingsToShow() const { return findingsOfSelection() + omissions(); }
    /// Why the releases and the tools were chosen.
    Phrases reasons() const
    {
        return distinct(
            concatenated(mapped(packages, &PackageAssessment::toolchain), &Toolchain::reasons));
    }
    QList<Situation> situations() const { return mapped(packages, &PackageAssessment::situation); }
    bool isReady() const;
    bool guessesCpu() const;
    /// Whether there is no GPU here to say what to build for, and nothing else has.
    bool lacksTarget() const;
    /// Gives every package this request, and notes in it the packages' names and selected ops.
    void share(Request request);
};

} // namespace opwright
