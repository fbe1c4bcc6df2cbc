#include "core/base/lists.h"
#include "document.h"

#include <QVariantMap>

#include <sstream>
#include <toml++/toml.h>

namespace opwright {
namespace {

QVariant variantOf(const toml::node& node)
{
    if (const toml::table* table = node.as_table()) {
        QVariantMap map;
        for (const auto& [key, value] : *table)
            map[QString::fromStdString(std::string(key.str()))] = variantOf(value);
        return map;
    }
    if (const toml::array* list = node.as_array())
        return mapped(*list, variantOf);
    if (const auto* text = node.as_string())
        return QString::fromStdString(text->get());
    std::ostringstream written;
    written << toml::node_view(&node);
    return QString::fromStdString(written.str());
}

} // namespace

Document parseToml(const QByteArray& content)
{
    try {
        return {variantOf(toml::parse(content.toStdString()))};
    } catch (const toml::parse_error& error) {
        return {{},
                QString::fromStdString(std::string(error.description())),
                static_cast<int>(error.source().begin.line)};
    }
}

} // namespace opwright
