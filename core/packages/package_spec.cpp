#include "package_spec.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/failure.h"
#include "core/model/requirement.h"

#include <QFileInfo>
#include <QUrl>
#include <QUrlQuery>

namespace opwright {
namespace {

/// As pip writes them: ADDRESS@REVISION#subdirectory=FOLDER.
PackageSpec gitSpec(const QString& address, const QString& fragment)
{
    static const QRegularExpression withRevision(
        R"(\A((?:\w+://[^/]*/|\w+@[\w.-]+:)[^@]*)@(.+)\z)");
    const auto match = withRevision.match(address);
    const PackageSpec spec{PackageSpec::Kind::Git, match.hasMatch() ? match.captured(1) : address,
                           match.captured(2),
                           QUrlQuery(fragment).queryItemValue("subdirectory", QUrl::FullyDecoded)};
    if (spec.revision.startsWith('-') || spec.subdirectory.startsWith('/') ||
        spec.subdirectory.contains(".."))
        throw badInput(Cause::BadOptionPackage, fact::value(spec.revision + spec.subdirectory));
    return spec;
}

} // namespace

PackageSpec parsePackageSpec(const QString& text)
{
    static const QRegularExpression address(
        R"(\A(?:git\+(?=(?:https?|ssh|git|file)://)|(?=https?://|git://|ssh://|\w+@[\w.-]+:))([^#]+)(?:#(.*))?\z)");
    static const QRegularExpression name(R"(\A([A-Za-z\d][\w.-]*)(?:\s*==\s*(\d[\w.!]*))?\z)");
    const QString typed = text.trimmed();
    // git would take a part of such a password for the host, and print it.
    static const QRegularExpression rawPassword(R"(://[^/:@]+:(?!\d+/)[^@]*[/#?][^@]*@)");
    if (typed.contains(rawPassword))
        throw badInput(Cause::BadOptionPassword, fact::value(withoutLogin(typed)));
    // uv.lock writes the revision as a query, and the commit after it.
    static const QRegularExpression locked(
        R"(\A(?:git\+)?(\w+://[^?#]+)(?:\?([^#]*))?#([0-9a-f]{40})\z)");
    if (const auto match = locked.match(typed); match.hasMatch())
        return gitSpec(match.captured(1) + '@' + match.captured(3), match.captured(2));
    if (const auto match = address.match(typed); match.hasMatch())
        return gitSpec(match.captured(1), match.captured(2));

    const QString path = absolutePath(typed);
    const auto match = name.match(typed);
    const bool isSource = pathExists(path + "/setup.py") || pathExists(path + "/pyproject.toml") ||
                          (typed.endsWith(".tar.gz") && pathExists(path));
    if (typed.contains(QRegularExpression(R"(\.(txt|ya?ml|toml|lock)$)")) &&
        QFileInfo(path).isFile())
        throw badInput(Cause::BadOptionDeclaration, fact::path(path) + fact::root(parentOf(path)));
    if (match.hasMatch() && !isSource && !typed.endsWith(".tar.gz") && !typed.endsWith(".whl"))
        return {PackageSpec::Kind::Index, normalisedName(match.captured(1)), match.captured(2)};
    if (!pathExists(path) || path.endsWith(".whl"))
        throw badInput(Cause::BadOptionPackage, fact::value(withoutCredentials(typed)));
    return {PackageSpec::Kind::Path, path};
}

} // namespace opwright
