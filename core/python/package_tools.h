#pragma once

#include "core/model/machine.h"
#include "core/model/project.h"
#include "core/store/scratch.h"

namespace opwright {

// The words that start each kind of install; the packages follow. Empty if there is no such tool.

QStringList pipInstaller(const Machine& machine, const Environment& environment);
/// Only for a conda environment.
QStringList condaInstaller(const Machine& machine, const Environment& environment);
QStringList condaCreator(const Machine& machine);
QStringList systemInstaller(const QString& packageManager, bool isAdministrator);

/// pip's install, or uv's where the environment has no pip. It runs in `scratch`, so that no module
/// or settings file in the user's folder is picked up.
Command pipCommand(const Machine& machine, const Environment& environment,
                   const QStringList& arguments, const ScratchFolder& scratch,
                   const Context& context, const Indexes& ofProject = {});

/// The arguments that bind such a command to the user's constraints, and to these.
QStringList constraintArguments(const QStringList& lines, const Environment& environment,
                                const ScratchFolder& scratch, const Context& context);

/// For pip or uv on local files, where the user's settings can only be in the way.
Variables withoutPipSettings(Variables variables);

} // namespace opwright
