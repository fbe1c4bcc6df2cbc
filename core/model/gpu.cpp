#include "gpu.h"

#include "core/base/lists.h"
#include "core/base/version.h"

namespace opwright {
namespace {

/// Jetsons share machine code with no other GPU, as torch's own table says.
bool isJetson(const Version& capability)
{
    return QStringList{"5.3", "6.2", "7.2", "8.7", "10.1"}.contains(capability.toString());
}

} // namespace

bool codeRunsOn(const QStringList& architectures, const Gpu& gpu, bool ptxAdded)
{
    const Version capability = versionOf(gpu.capability);
    return std::ranges::any_of(architectures, [&](const QString& name) {
        const Version built = versionOf(name);
        if (built >= capability || name.contains('a'))
            return built == capability;
        const bool hasPtx = !name.contains('f') && (ptxAdded || name.endsWith("+PTX"));
        return hasPtx || (built.majorVersion() == capability.majorVersion() && !isJetson(built) &&
                          !isJetson(capability));
    });
}

QStringList notCoveredBy(const QStringList& built, const QStringList& chosen)
{
    return filtered(chosen, [&](const QString& name) { return !codeRunsOn(built, {{}, name}); });
}

QStringList gencodeFlags(const QString& architecture)
{
    const QString name = architecture.section('+', 0, 0).remove('.');
    QStringList flags{QString("-gencode=arch=compute_%1,code=sm_%1").arg(name)};
    if (architecture.endsWith("+PTX"))
        flags << QString("-gencode=arch=compute_%1,code=compute_%1").arg(name);
    return flags;
}

} // namespace opwright
