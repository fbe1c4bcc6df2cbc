#include "requirement.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace opwright {

Requirement::Requirement(const QString& text) : line(text.trimmed())
{
    static const QRegularExpression pattern(
        R"(\A(?<head>(?<name>[A-Za-z\d][\w.-]*+)\s*+(?<extras>\[[^\]]*+\])?\s*+)"
        R"((?:@\s*+(?<address>\S*[^\s;])|(?<specifier>[(<>=!~][^;]*+))?)\s*+(?:;(?<marker>.*))?\z)",
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression padding(R"([\s()\\])");
    const auto match = pattern.match(line);
    name = normalisedName(match.captured("name"));
    head = match.captured("head").trimmed();
    extras = match.captured("extras");
    specifier = match.captured("specifier").remove(padding);
    address = match.captured("address");
    marker = match.captured("marker").trimmed();
}

QStringList shownRequirements(const QList<Requirement>& requirements)
{
    return mapped(requirements,
                  [](const Requirement& each) { return withoutCredentials(each.head); });
}

QString normalisedName(const QString& name)
{
    static const QRegularExpression separators("[-_.]+");
    return name.toLower().replace(separators, "-");
}

} // namespace opwright
