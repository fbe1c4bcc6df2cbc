#pragma once

#include "core/model/groundwork.h"
#include "core/model/setup_choices.h"

namespace opwright {

// Which Python and which torch a project's environment gets.

/// The declaration as the setup takes it: with the chosen torch in place of the project's, with the
/// torch that its code imports, and without conda's packages where the target is not conda's.
Declaration adaptedDeclaration(Declaration declaration, const SetupChoices& choices,
                               bool isForConda);

/// Names the packages that only conda could install, and that this environment lacks.
Findings condaPackagesLeft(const Declaration& declaration, const Declaration& adapted,
                           const Environment& environment);

/// What the project asks of torch, in any of its files.
QString declaredTorchOf(const Declaration& declaration);

/// The minor versions of Python that the declaration allows, from the one that most packages have
/// wheels for. `wished` goes first.
QList<Version> pythonsFor(const Declaration& declaration, const Version& wished);

/// The torch that the dependencies will put in, where that is another than the installed one.
std::optional<TorchBuild> foreseenTorch(const QList<Dependency>& dependencies,
                                        const Declaration& declaration, const Situation& situation);

/// Why that torch cannot run on this machine's GPUs, or cannot be compiled for here. Empty if it
/// can.
Phrase obstacleToTorch(const TorchBuild& torch, const Situation& situation, bool needsToolkit);

/// Says that the project's torch will not do, and offers the nearest one that will.
Finding unsuitableTorch(const QString& wanted, const Phrase& reason, const Situation& situation,
                        bool needsToolkit);

} // namespace opwright
