#pragma once

#include "core/common/version.h"

#include <QMap>
#include <QRegularExpression>
#include <QStringList>

namespace opwright {

/// What the rules of ops/releases.json are matched against.
struct Combination {
    Version release;
    Version torch;
    Version python;
    QString accelerator;
    QString compiler;            ///< Its family.
    bool withoutToolkit = false; ///< Built for cuda, with no toolkit that suits torch.
};

/// A combination that is known not to work.
struct Limit {
    QString cause;
    QString reason;
};

struct Requirement {
    QString name;
    VersionRange versions;
    bool neededToBuild = false;

    /// As pip takes it: "pydantic>=2".
    QString specifier() const;
};

QStringList specifiersOf(const QList<Requirement>& requirements);

struct SourceEdit {
    QRegularExpression files; ///< Of paths in the source.
    QRegularExpression find;
    QString replacement;
};

/// A change to what DeepSpeed's setup.py would do.
struct Correction {
    QString id;
    QString reason;
    QStringList ops; ///< Empty for all.
    QStringList linkFlags;
    bool linkStubs = false;
    bool isolateArchLists = false;
    QMap<QString, QString> replacedFlags;
    QMap<QString, QString> variables;
    QMap<QString, QString> stockVariables; ///< The stock engine's way to replacedFlags.
    QList<SourceEdit> edits;
    QMap<QString, QString> addedFiles;

    bool covers(const QString& op) const { return ops.isEmpty() || ops.contains(op); }
};

/// The releases that have been built and verified, newest first.
QList<Version> provenReleases();
QList<Limit> limitsFor(const Combination& combination);
/// The causes that apply to an op whose architectures start with `oldest`.
QStringList oldArchitectureCauses(const Combination& combination, const QString& op,
                                  const Version& oldest, const Version& toolkit);
QList<Requirement> requirementsFor(const Combination& combination);
QList<Correction> correctionsFor(const Combination& combination, const QStringList& ops);

} // namespace opwright
