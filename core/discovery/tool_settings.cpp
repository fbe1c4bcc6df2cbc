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
    QStringList folders = mapped(itemsOf(settings["envs_dirs"]) + itemsOf(settings["envs_path"]),
                                 &QVariant::toString);
    folders.removeAll(QString());
    return mapped(folders.replaceInStrings(home, "~"), absolutePath);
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
