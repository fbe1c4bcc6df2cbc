#pragma once

#include "core/model/plan.h"

namespace opwright {

/// Why only a build will do; empty if a wheel may take its place.
Phrase reasonToBuild(const Situation& situation);

/// What a wheel has to be for, in order to take the place of a build.
struct WheelNeeds {
    Accelerator accelerator = Accelerator::Cpu;
    bool isAcceleratorOpen = false; ///< Nothing says where the ops will run.
    bool hasKernels = false;        ///< A build for CUDA is known to have some.
    QStringList architectures;
    QStringList ops; ///< Empty for a package that is built whole.
};

/// `situation` is one of a build, whose package may have kernels for all that is known.
WheelNeeds wheelNeedsOf(const Situation& situation);

/// The releases whose wheels are looked for, the best first. Empty if any will do.
QStringList releasesToLookFor(const Situation& situation);
/// Whether a wheel of that release will do. One of the user's own may be of another release than
/// the one that Opwright would choose by itself.
bool isReleaseWanted(const QString& release, Provenance provenance, const Situation& situation);
/// Those whose names do not rule them out, the likeliest first.
QList<PublishedWheel> rankedByName(const QList<PublishedWheel>& wheels, const WheelNeeds& needs,
                                   const Situation& situation);
/// Why none of the wheels that a place lists is among those.
Phrase whyNoNameFits(const QList<PublishedWheel>& wheels, const Phrase& place,
                     const Situation& situation);
/// What its name and the needs let one expect of a wheel that is yet to be downloaded.
WheelContents foreseenContents(const PublishedWheel& wheel, const WheelNeeds& needs,
                               const Situation& situation);
/// The first reason why the situation's wheel cannot take the place of a build. The situation
/// has the states of the wheel's requirements on torch.
std::optional<Finding> misfitOfWheel(const Situation& situation, const WheelNeeds& needs);

/// Whether consent to the first plan covers the second, which came of a wheel's download or
/// failure. It covers another wheel and a build, but nothing that replaces what the user has.
bool coversFallback(const Plan& agreed, const Plan& next);

} // namespace opwright
