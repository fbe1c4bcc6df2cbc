#pragma once

#include "core/base/host.h"

namespace opwright {

struct IdeInterpreter {
    QString ide;
    QString program;
    bool isRemote = false; ///< Over SSH, or in WSL or a container.
    QString unknownName;   ///< In place of a program, if the IDE's own list lacks it.
};

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project, const Host& host);
std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project, const Host& host);
/// The settings of PyCharm and IntelliJ IDEA, the newest release's first.
QStringList pycharmFolders(const Host& host);

} // namespace opwright
