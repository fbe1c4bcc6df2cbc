#pragma once

#include "core/diagnosis/failure.h"

#include <QCommandLineOption>

namespace opwright::cli {

struct CommandSpec {
    QString name;
    QString usage;
    QString purpose;
    QStringList options;
    QStringList examples; ///< The words after the command's name.
};

QList<QCommandLineOption> allOptions();
/// Throws Failure if there is none.
CommandSpec commandNamed(const QString& name);
Failure usageError(const QString& detail);

/// For one command, or the overview if `command` is empty.
QString helpText(const QString& command);

} // namespace opwright::cli
