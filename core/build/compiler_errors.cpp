#include "compiler_errors.h"

#include "core/common/files.h"

#include <QDir>
#include <QRegularExpression>

namespace opwright {
namespace {

QRegularExpressionMatch matchError(const QString& line)
{
    static const QRegularExpression error(
        R"(^\s*(?<file>\S.*?\.(?:cc?|cpp|cuh?|h|hpp|inl))(?|:(\d+)(?::(\d+))?|\((\d+)(?:,(\d+))?\)) ?: )"
        R"((?:fatal |catastrophic )?error:? (?<text>.*))");
    return line.contains("error") ? error.match(line) : QRegularExpressionMatch();
}

QString lastingPath(const QString& reported, const Workshop& workshop)
{
    // The fast engine's compilers run in the work folder, and pip's in the source.
    QString file = QFileInfo(QDir(workshop.folder), reported).canonicalFilePath();
    if (file.isEmpty())
        file = QFileInfo(QDir(workshop.path("src")), reported).canonicalFilePath();
    if (!file.startsWith(workshop.path("src/")))
        return file.isEmpty() ? reported : file;
    const QString name = file.mid(workshop.path("src").size());
    const QByteArray content = readFile(file);
    const QString& source = workshop.plan.choices.source;
    if (!source.isEmpty() && readFile(source + name) == content)
        return source + name;
    const QString copy = workshop.context.logFile().chopped(4) + "-source" + name;
    const bool kept =
        QFile::exists(copy) || (QDir().mkpath(parentOf(copy)) && QFile::copy(file, copy));
    return kept ? copy : reported;
}

} // namespace

std::optional<QString> clickableError(const QString& line)
{
    const auto match = matchError(line);
    if (!match.hasMatch())
        return std::nullopt;
    const QString column = match.hasCaptured(3) ? match.captured(3) : "1";
    return QString("%1:%2:%3: error: %4")
        .arg(match.captured("file"), match.captured(2), column, match.captured("text"));
}

QString withLastingPaths(const QString& output, const Workshop& workshop)
{
    QStringList lines = output.split('\n');
    for (QString& line : lines) {
        if (const auto match = matchError(line); match.hasMatch()) {
            line.replace(match.capturedStart("file"), match.capturedLength("file"),
                         lastingPath(match.captured("file"), workshop));
        }
    }
    return lines.join('\n');
}

} // namespace opwright
