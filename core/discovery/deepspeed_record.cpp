#include "deepspeed_record.h"

#include "core/common/text.h"

#include <QRegularExpression>

namespace opwright {

InstalledDeepSpeed parseDeepSpeedRecord(const QString& record)
{
    const auto text = [&](const QString& before, const QString& otherwise = {}) {
        const QString value = captured(record, '^' + before + R"( *['"]([^'"]*))");
        return value.isEmpty() ? otherwise : value;
    };
    // A checkout that was never built has no record, and old releases built only for cuda.
    InstalledDeepSpeed installed{.version = text("version *=", "unknown"),
                                 .accelerator = text("accelerator_name *=", "cuda"),
                                 .torch = text(R"(torch_info *=.*['"]version['"]:)"),
                                 .torchCuda = text(R"(torch_info *=.*['"]cuda_version['"]:)")};
    static const QRegularExpression built(R"(['"](\w+)['"]: *(?:True|[1-9]))");
    for (const auto& match : built.globalMatch(captured(record, "^installed_ops *=(.*)")))
        installed.ops << match.captured(1);
    return installed;
}

} // namespace opwright
