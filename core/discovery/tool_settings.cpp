#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/runtime/document.h"
#include "locators.h"

#include <QVariantMap>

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
    return valueAt(parseToml(readText(configToml).toUtf8()).root, {"virtualenvs", "path"})
        .toString();
}

} // namespace opwright
