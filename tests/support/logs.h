#pragma once

#include "core/model/finding.h"

namespace opwright::test {

struct LogCase {
    QString file;
    QStringList causes; ///< Any of them may rank first. Empty for a healthy log.
};

/// Those in tests/data/cases.
QList<LogCase> logCases();
QString casePath(const QString& name);
Findings findingsOfLog(const QByteArray& log);
/// Without its warnings and notes.
QStringList errorsOfLog(const QByteArray& log);

} // namespace opwright::test
