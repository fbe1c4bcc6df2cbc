#include "core/base/files.h"
#include "core/runtime/document.h"
#include "locators.h"

#include <QVariantMap>

#include <toml++/toml.h>

namespace opwright {

QStringList condaEnvironmentsIn(const QString& condarc)
{
    static const QRegularExpression home(R"(^\$\{?HOME\}?)");
    const QVariantMap settings = parseYaml(readText(condarc)).root.toMap();
    return mapped(
        settings["envs_dirs"].toList() + settings["envs_path"].toList(),
        [](const QVariant& folder) { return absolutePath(folder.toString().replace(home, "~")); });
}

QString poetryEnvironmentsIn(const QString& configToml)
{
    try {
        const toml::table settings = toml::parse(readText(configToml).toStdString());
        return QString::fromStdString(settings["virtualenvs"]["path"].value_or(std::string()));
    } catch (const toml::parse_error&) {
        return {};
    }
}

} // namespace opwright
