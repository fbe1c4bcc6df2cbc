#pragma once

#include "core/model/plan.h"

namespace opwright {

/// What is wrong with the Python environment itself, whichever ops are chosen.
Findings judgeEnvironment(const Situation& situation, const Toolchain& toolchain,
                          const QList<Requirement>& missing);

/// Nothing if its torch imports.
Findings torchProblem(const Environment& environment, const Machine& machine);
/// Those that do not import, unless they are to be replaced.
Findings brokenRequirementProblem(const Environment& environment,
                                  const QList<Requirement>& replaced);

/// An install that is running or was interrupted; until it ends, nothing else can be judged.
Findings openInstallProblem(const Environment& environment);

/// Whether a wheel suits this environment and this machine.
Findings judgeWheel(const Situation& situation, const WheelContents& wheel);
/// What the machine itself puts in the way of a build or of the runs after it.
Findings judgeMachine(const Situation& situation);

/// What the plan's changes mean for the user's constraints and for the other packages.
Findings judgeDemands(const Situation& situation, const QList<Requirement>& missing);

void chooseAccelerator(const Situation& situation, Toolchain& toolchain);
void chooseArchitectures(const Situation& situation, Toolchain& toolchain);
void chooseCpuLevel(const Situation& situation, Toolchain& toolchain);
/// The chosen names. Those of an earlier build follow a change of accelerator.
QStringList opsForAccelerator(const Situation& situation, const Toolchain& toolchain);

/// Whether the install will also have the project keep its wheel.
bool pinsWheel(const Situation& situation);
/// What the project's files would do to the install, and what keeps them from being changed.
Findings judgeProject(const Situation& situation, const Toolchain& toolchain);
Phrases projectChangesOf(const PackagePlan& plan);
/// The project's manifest with the wheel in it. Both throw Failure.
QByteArray withPinInToml(const Project& project, const WheelPin& pin);
QByteArray withPinInRequirements(const Project& project, const WheelPin& pin);
/// The marker of one of the user's entries, so that it no longer holds where the pin does.
QString markerBeside(const WheelPin& pin, const QString& marker);

/// Adds what is wrong with the toolchain's release, accelerator, toolkit, compiler and
/// architectures to its three lists of findings.
void judgeToolchain(const Situation& situation, Toolchain& toolchain);

bool torchRunsOn(const TorchBuild& torch, const Gpu& gpu);
/// Of the machine's GPUs, without an old display card that torch or the toolkit has dropped. Empty
/// if that leaves none.
QStringList usableArchitectures(const Situation& situation, const Toolchain& toolchain);

/// Whether the kernels that the package builds for these architectures run on that GPU.
bool builtCodeRunsOn(const QStringList& architectures, const Gpu& gpu, const Package& package);

/// torch's own CUDA version, or the oldest later one of that major version that goes with the
/// toolchain's MSVC toolset. Null if there is none.
Version toolkitToGet(const Situation& situation, const Toolchain& toolchain);

/// Adds what is wrong with the toolchain's MSVC toolset: for torch, and with the toolkit, which
/// must accept it and be accepted by it.
void judgeMsvc(const Situation& situation, Toolchain& toolchain);

} // namespace opwright
