#include "process_table.h"

#include "core/base/lists.h"
#include "platform.h"

#include <QHash>

namespace opwright::platform {

QList<qint64> memoryOfTrees(const QList<qint64>& roots)
{
    QMultiHash<qint64, qint64> children;
    for (const ListedProcess& each : roots.isEmpty() ? QList<ListedProcess>() : listProcesses())
        children.insert(each.parent, each.id);
    return mapped(roots, [&](qint64 root) {
        qint64 bytes = 0;
        QList<qint64> members{root};
        for (qsizetype index = 0; index < members.size(); ++index) {
            bytes += memoryOfProcess(members[index]);
            // The number of a parent that has ended may have been given to one of its children.
            members += without(children.values(members[index]), members);
        }
        return bytes;
    });
}

} // namespace opwright::platform
