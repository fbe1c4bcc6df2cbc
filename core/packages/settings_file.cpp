#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/document.h"
#include "settings.h"

#include <QIODevice>
#include <QMutex>
#include <QTextStream>

namespace opwright {
namespace {

QByteArray contentOf(const QString& path)
{
    // A pipe can be read only once, and each judgement reads its configuration anew.
    static QMutex mutex;
    static QMap<QString, QByteArray> ofPipes;
    const QMutexLocker lock(&mutex);
    QByteArray content = ofPipes.value(path);
    if (QFile file(path); content.isEmpty()) {
        if (!file.open(QIODevice::ReadOnly))
            throw unreadableConfig(path, say(Say::NoReadableFile));
        content = file.read(largestSettings + 1);
        if (file.isSequential())
            ofPipes[path] = content;
    }
    if (content.size() > largestSettings)
        throw unreadableConfig(path, say(Say::TooLarge, sizeText(largestSettings)));
    return content;
}

/// The name says little: gpt-neox's .yml look like JSON, and a pipe has no name.
Document parse(const QString& text, const QString& suffix)
{
    static const QRegularExpression opensLikeJson(R"(\A(?:\s++|#[^\n]*+)*+[{\[/])");
    // The parsers would take these for part of a key, and so lose it without a word.
    static const QRegularExpression pasted(R"(\A\s*+\K```|^ *+\x{a0})",
                                           QRegularExpression::MultilineOption);
    if (const auto match = pasted.match(text); match.hasMatch()) {
        return {{},
                match.captured().startsWith('`') ? say(Say::MarkdownFence)
                                                 : say(Say::NoBreakIndent),
                static_cast<int>(text.first(match.capturedStart()).count('\n')) + 1};
    }
    if (!suffix.startsWith('y') && text.contains(opensLikeJson))
        return parseHjson(text);
    Document yaml = parseYaml(text);
    if (yaml.problem.isEmpty() || !text.contains('{'))
        return yaml;
    const Document hjson = parseHjson(text);
    return hjson.problem.isEmpty() || suffix.endsWith("json") ? hjson : yaml;
}

QVariant with(const QVariant& section, const QStringList& names, const QString& value)
{
    if (names.isEmpty())
        return value;
    QVariantMap map = section.toMap();
    map[names.first()] = with(map.value(names.first()), names.mid(1), value);
    return map;
}

} // namespace

Failure unreadableConfig(const QString& path, const Phrase& detail, int line)
{
    const auto facts = fact::path(path) + fact::detail(detail) + fact::line(line);
    Failure failure = line > 0 ? badInput(Cause::ConfigUnreadableLine, facts)
                               : badInput(Cause::ConfigUnreadable, facts);
    failure.finding.evidence.number = line;
    return failure;
}

QVariantMap readConfigFile(const QString& path)
{
    QString text = QTextStream(contentOf(path)).readAll();
    if (text.contains(QChar::Null))
        throw unreadableConfig(path, say(Say::ZeroBytes));
    const Document document =
        parse(text.replace("\r\n", "\n").replace('\r', '\n'), QFileInfo(path).suffix().toLower());
    if (!document.problem.isEmpty())
        throw unreadableConfig(path, document.problem, document.line);
    if (document.root.typeId() == QMetaType::QVariantList)
        throw unreadableConfig(path, say(Say::ListOfValues));
    if (document.root.typeId() != QMetaType::QVariantMap)
        throw unreadableConfig(path, document.root.isNull() ? say(Say::EmptyFile)
                                                            : say(Say::NoConfiguration));
    return document.root.toMap();
}

bool isPlaceholder(const QString& value)
{
    static const QRegularExpression placeholder(
        R"(\$[\w{(]|\{\{|^\{\w+\}$|^<.+>$|^\?\?\?$|%[(s]|^[A-Z\d]+_[A-Z\d_]+$)");
    return value.contains(placeholder);
}

std::optional<QVariant> Settings::find(const QString& key) const
{
    QVariant value = tree;
    for (const QString& name : key.split('.')) {
        const QVariantMap section = value.toMap();
        if (!section.contains(name))
            return std::nullopt;
        value = section[name];
    }
    return value;
}

QString Settings::text(const QString& key) const
{
    const QVariant value = find(key).value_or(QVariant());
    return value.typeId() == QMetaType::QVariantMap ? "{}" : value.toString();
}

QString Settings::written(const QString& key) const
{
    const QString value = text(key);
    return origins.value(key, value == "{}" || value.isEmpty() ? key : key + ": " + value);
}

void Settings::set(const QString& key, const QString& value, const QString& origin)
{
    tree = with(tree, key.split('.'), value).toMap();
    origins[key] = origin;
}

} // namespace opwright
