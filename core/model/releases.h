#pragma once

#include "accelerator.h"
#include "phrase.h"
#include "requirement.h"

#include <QMap>
#include <QRegularExpression>

#include <optional>

namespace opwright {

/// What the rules of a package's releases.json are matched against.
struct Combination {
    Version release;
    Version torch;
    Version python;
    std::optional<Accelerator> accelerator;
    QString compiler;            ///< The compiler's family.
    QString system;              ///< "windows" or "linux".
    bool withoutToolkit = false; ///< Built for cuda, with no toolkit that suits torch.
    Version cuda;                ///< torch's.
    QStringList architectures;   ///< Empty unless it is certain that no others are built.
};

/// When a rule applies. What is left open matches everything.
struct Condition {
    std::optional<VersionRange> releases;
    std::optional<VersionRange> torch;
    std::optional<VersionRange> python;
    std::optional<Accelerator> accelerator;
    QString compiler;
    QString system;
    std::optional<bool> withoutToolkit;
    std::optional<VersionRange> cuda;
    std::optional<VersionRange> gpus; ///< The build must be unable to run on any other GPU.

    bool holdsFor(const Combination& combination) const;
};

template <typename Rule>
QList<Rule> matching(QList<Rule> rules, const Combination& combination)
{
    rules.removeIf([&](const Rule& rule) { return !rule.when.holdsFor(combination); });
    return rules;
}

/// What is known not to work: a whole combination, or some ops if the oldest chosen architecture
/// and the toolkit are among these.
struct Limit {
    Condition when;
    Cause cause;
    Phrase reason;
    QStringList ops;
    VersionRange architectures;
    VersionRange toolkits;
};

/// A requirement with what the package needs it for.
struct PackageRequirement : Requirement {
    bool toBuild = false;
    bool toRun = true;
    bool overrides = false; ///< The requirement replaces earlier ones on the same package.
    Condition when;
};

struct SourceEdit {
    QRegularExpression files; ///< Matches paths in the source.
    QRegularExpression find;
    QString replacement;
    bool isAnywhere = false; ///< A cure applies it also on lines that no error names.
};

/// A change to what the package's setup.py would do.
struct Correction {
    Condition when;
    QString id;
    Phrase reason;
    QStringList ops; ///< Empty for all.
    QStringList compileFlags;
    QStringList cudaFlags; ///< For kernels, after those.
    QStringList linkFlags;
    /// For the include path: "headers" is Opwright's own, and "cccl" the toolkit's with Thrust.
    QStringList folders;
    bool linkStubs = false;
    bool isolateArchLists = false;
    QMap<QString, QString> replacedFlags;
    QMap<QString, QString> variables;
    QMap<QString, QString> stockVariables; ///< The stock engine's way to replacedFlags.
    QList<SourceEdit> edits;
    QMap<QString, QString> addedFiles;
    /// If set, it is a cure: it is applied only where a compiler's or linker's errors match this.
    std::optional<QRegularExpression> sign;
    double shareOfTime = 1; ///< What it leaves of the time that the kernels take.

    /// The errors that another cure waits for may only follow from the wrong flags that this mends.
    bool comesAlone() const { return !replacedFlags.isEmpty() || !when.compiler.isEmpty(); }
    bool covers(const QString& op) const { return ops.isEmpty() || ops.contains(op); }
};

/// What only some of a package's releases do.
enum class Trait {
    AddsPtx,
    MisreadsBlackwell,
    MisreadsArchitectureSuffix,
    NeedsNvccToImport,
    FindsWheelHeaders,
    TunesTriton
};

} // namespace opwright
