#include "package_version.h"

#include <QRegularExpression>

namespace opwright {
namespace {

auto orderOf(const PackageVersion& version)
{
    // A development release comes before the pre-releases, and the final one after them.
    const char stage = version.dev && !version.post ? '0' : 'z';
    // A number in a local part is greater than any word.
    std::vector<std::pair<qint64, std::string>> local;
    for (const QString& part : version.local) {
        bool isNumber = false;
        const qint64 number = part.toLongLong(&isNumber);
        local.emplace_back(isNumber ? number : -1, isNumber ? "" : part.toStdString());
    }
    const QList<int> numbers = version.release.normalized().segments();
    return std::tuple(version.epoch, std::vector(numbers.begin(), numbers.end()),
                      version.pre.value_or(std::pair(stage, 0)), version.post.value_or(-1),
                      version.dev.value_or(std::numeric_limits<int>::max()), local);
}

} // namespace

PackageVersion::PackageVersion(const QString& text)
{
    static const QRegularExpression pattern(
        R"(\A\s*v?(?:(\d+)!)?(\d+(?:\.\d+)*+)(?:[-_.]?(alpha|beta|a|b|c|rc|preview|pre)[-_.]?(\d*))?)"
        R"((?|-(\d+)|[-_.]?(?:post|rev|r)[-_.]?(\d*))?(?:[-_.]?dev[-_.]?(\d*))?(?:\+([\w.-]+))?)");
    static const QRegularExpression separator("[-_.]");
    const auto match = pattern.match(text.toLower());
    const auto number = [&](int group) {
        return match.hasCaptured(group) ? std::optional(match.captured(group).toInt())
                                        : std::nullopt;
    };
    epoch = number(1).value_or(0);
    release = versionOf(match.captured(2));
    if (match.hasCaptured(3))
        pre = {std::min(match.captured(3).front().toLatin1(), 'c'), match.captured(4).toInt()};
    post = number(5);
    dev = number(6);
    local = match.captured(7).split(separator, Qt::SkipEmptyParts);
}

PackageVersion PackageVersion::withoutLocal() const
{
    PackageVersion version = *this;
    version.local.clear();
    return version;
}

PackageVersion PackageVersion::base() const
{
    PackageVersion version(release);
    version.epoch = epoch;
    return version;
}

std::weak_ordering PackageVersion::operator<=>(const PackageVersion& other) const
{
    return orderOf(*this) <=> orderOf(other);
}

} // namespace opwright
