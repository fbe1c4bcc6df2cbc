#include "core/base/lists.h"
#include "document.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QVariantMap>

#include <sstream>
#include <toml++/toml.h>

namespace opwright {
namespace {

QVariant variantOf(const toml::node& node, int depth = 0)
{
    if (depth > Document::deepest)
        throw Document{
            {}, say(Say::TooDeep, Document::deepest), static_cast<int>(node.source().begin.line)};
    if (const toml::table* table = node.as_table()) {
        QVariantMap map;
        for (const auto& [key, value] : *table)
            map[QString::fromStdString(std::string(key.str()))] = variantOf(value, depth + 1);
        return map;
    }
    if (const toml::array* list = node.as_array())
        return mapped(*list, [&](const toml::node& item) { return variantOf(item, depth + 1); });
    if (const auto* text = node.as_string())
        return QString::fromStdString(text->get());
    std::ostringstream written;
    written << toml::node_view(&node);
    return QString::fromStdString(written.str());
}

} // namespace

QByteArray quotedForToml(const QString& text)
{
    // JSON's escapes are all TOML's too.
    return QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

Document parseToml(const QByteArray& content)
{
    // toml++ limits brackets, but overflows its stack on a key of very many parts.
    static const QRegularExpression longKey(
        QString(R"((?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){%1})")
            .arg(Document::deepest));
    if (const qsizetype at = QString::fromLatin1(content).indexOf(longKey); at >= 0)
        return {{},
                say(Say::TooDeep, Document::deepest),
                static_cast<int>(content.left(at).count('\n')) + 1};
    try {
        return {variantOf(toml::parse(content.toStdString()))};
    } catch (const Document& refused) {
        return refused;
    } catch (const toml::parse_error& error) {
        return {{},
                QString::fromStdString(std::string(error.description())),
                static_cast<int>(error.source().begin.line)};
    }
}

} // namespace opwright
