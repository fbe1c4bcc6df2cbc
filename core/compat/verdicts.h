#pragma once

#include "library_probes.h"

namespace opwright {

enum class Verdict { Ready, Fixable, Unsupported };

struct OpVerdict {
    QString name;
    Verdict verdict = Verdict::Ready;
    Findings findings; ///< Its own; those that concern every op are in Assessment::findings.
    bool selected = false;
    QStringList neededBy; ///< The settings in the user's configuration that load it.
    bool leftOut = false; ///< "all" was asked for, and it cannot be built.
};

struct Assessment {
    Situation situation;
    Toolchain toolchain;
    Findings findings;
    QList<OpVerdict> ops;
    QList<Requirement> missingRequirements;

    QStringList selectedOps() const;
    bool isReady() const;
    /// Those for the whole environment, then the selected ops' own, each once.
    Findings findingsOfSelection() const;
    /// Names the ops that are left out, with each reason as a warning. It has an error if one of
    /// them is recommended, which does not keep the rest from being built.
    Findings omissions() const;
    /// The first error of each op that is left out and could be mended.
    Findings obstacles() const;
};

Assessment judge(const Situation& situation, const Toolchain& toolchain, const LibraryGaps& gaps);

/// Marks the ops that these op names, preset names or "all" stand for, and their companions.
void select(Assessment& assessment, const QStringList& names);

QString nameOf(Verdict verdict);

} // namespace opwright
