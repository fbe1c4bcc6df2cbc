#include "torch_releases.h"

#include "core/base/json_values.h"
#include "core/python/installer_settings.h"
#include "core/python/python_task.h"

#include <QDir>

namespace opwright {

QList<ListedTorch> torchListedAfter(const Version& known, const Environment& base,
                                    const Context& context)
{
    constexpr int mostSeconds = 90;
    const Command python{
        base.python, {}, InstallerSettings({}, context).variables(), QDir::rootPath(), mostSeconds};
    const QJsonObject request{{"after", arrayOf(majorMinor(known).segments())}};
    const TaskResult result = runTask(python, "torch_releases", request, context);
    return mapped(result.answer["releases"].toArray(), [](const QJsonValue& each) {
        return ListedTorch{each["version"].toString(), versionOf(each["cuda"].toString())};
    });
}

} // namespace opwright
