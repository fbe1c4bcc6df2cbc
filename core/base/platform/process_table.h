#pragma once

#include <QList>
#include <QString>

namespace opwright::platform {

struct ListedProcess {
    qint64 id = 0;
    qint64 parent = 0;
    QString name; ///< Only on Windows.
};

/// Each system has its own of these two.
QList<ListedProcess> listProcesses();
/// The bytes that it has in memory; 0 once it has ended.
qint64 memoryOfProcess(qint64 id);

} // namespace opwright::platform
