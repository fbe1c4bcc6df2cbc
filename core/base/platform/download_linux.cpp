#include "core/base/host.h"

namespace opwright::platform {

std::optional<QString> download(const QString& address, const QString& file, const Context& context)
{
    const QString curl = context.findProgram("curl");
    Command command = context.commandFor(curl.isEmpty() ? context.findProgram("wget") : curl);
    if (command.program.isEmpty())
        return std::nullopt;
    command.arguments =
        curl.isEmpty() ? QStringList{"-nv", "-T", "60", "-t", "3", "-O", file, "--", address}
                       : QStringList{"-fsSL", "--speed-time", "60", "-o", file, "--url", address};
    const ProcessResult outcome = runProgram(command, context.cancel);
    if (outcome.succeeded())
        return QString();
    const QString said = outcome.output.trimmed().section('\n', 0, 1).simplified();
    return said.isEmpty() ? fileNameOf(command.program) + ": " + QString::number(outcome.code)
                          : said;
}

} // namespace opwright::platform
