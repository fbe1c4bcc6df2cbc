#include "compile_commands.h"

#include "core/base/json_values.h"
#include "flags.h"

namespace opwright {

QJsonArray compileCommandsOf(const QList<ModuleCommands>& modules, PathAliases aliases,
                             const PackagePlan& plan)
{
    aliases["src"] = plan.package.origin.path;
    const auto real = [&](const QString& word) {
        static const QRegularExpression aliased(
            R"(\A(-I|/I|-isystem|-include|)(src|ext/\w+)(/.*|)\z)");
        const auto match = aliased.match(word);
        return aliases.contains(match.captured(2))
                   ? match.captured(1) + aliases[match.captured(2)] + match.captured(3)
                   : word;
    };
    QJsonArray entries;
    for (const ModuleCommands& module : modules) {
        for (const QString& source : module.sources) {
            const bool isCuda = isCudaSource(source);
            const QString compiler =
                isCuda ? plan.toolchain.toolkit.value().nvcc() : plan.toolchain.compilerPath();
            const QStringList words =
                QStringList{compiler} + (isCuda ? module.cudaFlags : module.cxxFlags)
                << "-c" << source;
            entries << QJsonObject{{"directory", plan.package.origin.checkout()},
                                   {"file", real(source)},
                                   {"arguments", arrayOf(words, real)}};
        }
    }
    return entries;
}

} // namespace opwright
