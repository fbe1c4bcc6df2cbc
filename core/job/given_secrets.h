#pragma once

#include "core/base/host.h"

namespace opwright {

// The secrets among the variables that the user gives a build. Saved choices have only their names.
// Their values are kept in Opwright's data folder, for the user's eyes only, so that a rebuild can
// repeat them and a later report can hide them.

using BuildSettings = QMap<QString, QString>;

/// By its name, or by a login or token in its value.
bool isSecretSetting(const QString& name, const QString& value);
/// "NAME=VALUE" of each, with a mark in place of a secret.
QStringList shownSettings(const BuildSettings& settings);

/// `source` tells the builds of one environment apart. Throws WriteError.
void keepSecrets(const Host& host, const QString& python, const QString& source,
                 const BuildSettings& settings);
BuildSettings keptSecrets(const Host& host, const QString& python, const QString& source);
QList<BuildSettings> allKeptSecrets(const Host& host);

} // namespace opwright
