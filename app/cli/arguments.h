#pragma once

#include "core/model/failure.h"
#include "core/model/request.h"

#include <QCommandLineOption>

namespace opwright::cli {

struct Invocation {
    QString command; ///< "help" and "version" included.
    QString operand; ///< An action such as "clear", a log or report, or what "help" is about.
    Request request;
    QString project;
    QString ide;
    bool json = false;
    bool yes = false;
    bool dryRun = false;
    bool deep = false;
    bool listsAllOps = false;
    bool namesEngine = false;
    bool fix = false;
    bool redact = true;
    bool fromIde = false;
    bool all = false;
    bool adds = false;
    bool needsTarget = false;  ///< The command names no environment, so the default is taken.
    QString log;               ///< For a report.
    bool namesPackage = false; ///< An option says which package, release or ops are meant.
    QStringList words;         ///< The user's own command.
    QStringList compared;      ///< Two reports, or none.
    QStringList grants; ///< The kinds of fix that are accepted although --yes does not cover them.

    bool buildsOrInstalls() const
    {
        return command == "build" || command == "install" || command == "rebuild" ||
               command == "setup" || command == "guide";
    }
};

/// `arguments` without the program's name. Throws Failure for bad usage.
Invocation parseArguments(const QStringList& arguments);

struct CommandSpec {
    QString name;
    QString usage;
    QString purpose;
    QStringList options;
    QStringList examples; ///< The words after the command's name.
};

QList<CommandSpec> allCommands();
QList<QCommandLineOption> allOptions();
/// Throws Failure if there is none.
CommandSpec commandNamed(const QString& name);
Failure usageError(const QString& detail);

/// For one command, or the overview if `command` is empty.
QString helpText(const QString& command);

/// Throws Failure for a shell that it does not know.
QString completionScript(const QString& shell);

} // namespace opwright::cli
