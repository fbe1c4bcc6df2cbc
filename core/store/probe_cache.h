#pragma once

#include "core/base/host.h"
#include "core/base/version.h"

namespace opwright {

QJsonObject rememberedProbe(const Host& host, const QStringList& key);
/// Does nothing if the cache cannot be written: a scan must work without one.
void rememberProbe(const Host& host, const QStringList& key, const QJsonObject& result);

/// No machine is faster than this: a launcher had the objects.
constexpr double fastestPace = 0.15;

double rememberedPace(const Host& host, const QString& package);
void rememberPace(const Host& host, const QString& package, double pace);
/// Why torch did not import when that was last tried; empty if it did, or if the environment's
/// packages have changed since.
QString rememberedTorchError(const Host& host, const QString& python, const Version& version);
void rememberTorchError(const Host& host, const QString& python, const Version& version,
                        const QString& error);
/// Runs a program that only describes itself, or repeats its answer while its file is unchanged.
ProcessResult askProgram(const QString& program, const QStringList& arguments,
                         const Context& context);

} // namespace opwright
