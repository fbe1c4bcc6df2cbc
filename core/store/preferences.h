#pragma once

#include "core/base/host.h"
#include "core/model/results.h"

namespace opwright {

Preferences loadPreferences(const Host& host);
/// Leaves the other settings, and a newer release's file, as they are. Throws Failure.
void savePreference(const Host& host, const QString& name, const QString& value);

struct UsedEnvironment {
    QString python;
    QString project;
};

/// The environments that a job has worked in, the latest first. None if their file cannot be read.
QList<UsedEnvironment> usedEnvironments(const Host& host);
/// Does nothing if that file is a newer release's, or cannot be written.
void rememberEnvironment(const Host& host, const UsedEnvironment& used);

} // namespace opwright
