#include "core/base/files.h"
#include "locators.h"

#include <toml++/toml.h>
#include <yaml-cpp/yaml.h>

namespace opwright {

QStringList condaEnvironmentsIn(const QString& condarc)
{
    static const QRegularExpression home(R"(^\$\{?HOME\}?)");
    QStringList folders;
    try {
        const YAML::Node settings = YAML::Load(readText(condarc).toStdString());
        for (const char* key : {"envs_dirs", "envs_path"}) {
            for (const std::string& folder :
                 settings[key].as<std::vector<std::string>>(std::vector<std::string>()))
                folders << absolutePath(QString::fromStdString(folder).replace(home, "~"));
        }
    } catch (const YAML::Exception&) {
        return {};
    }
    return folders;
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
