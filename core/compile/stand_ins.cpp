#include "stand_ins.h"

#include "core/base/json_values.h"
#include "source_edits.h"

namespace opwright {
namespace {

/// The wheel may be shared and translated texts may not be ASCII, so the error names no path and is
/// in English.
QByteArray standInFor(const Op& part, const QString& package)
{
    const QString error = QString("%1 was built without %2, which this call needs. To add it, run: "
                                  "opwright install --package %1 --add --ops %2")
                              .arg(package, part.name);
    return QString("#include <stdexcept>\n#define %1 throw std::runtime_error(\"%2\")\n%3\n")
        .arg(leftOutName, error, part.standIn)
        .toUtf8();
}

} // namespace

bool isFileOf(const Op& part, const QString& path)
{
    return path.contains(QRegularExpression(part.files));
}

void placeStandIns(const WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    const QList<Op> parts = filtered(plan.package.ops, &Op::isPart);
    const QList<Op> chosen = filtered(plan.chosenPart().ops, &Op::isPart);
    if (chosen.size() == parts.size())
        return;
    const QString copy = build.path("src");
    QStringList all = filesOfCopy(copy);
    all.sort();
    for (const Op& part : parts) {
        const QStringList files = all.filter(QRegularExpression(part.files));
        const auto isNeeded = [&](const QString& file) {
            return std::ranges::any_of(chosen, [&](const Op& op) { return isFileOf(op, file); });
        };
        if (files.isEmpty())
            throw Failure(Cause::OpFilesMissing, fact::op(part.name) + fact::value(part.files));
        QByteArray code = standInFor(part, plan.package.name);
        for (const QString& file : filtered(files, std::not_fn(isNeeded)))
            writeIntoCopy(copy, file, std::exchange(code, {}));
    }
}

bool wasEmptied(const QString& file, const WheelBuild& build)
{
    const auto isItsOwn = [&](const Op& op) {
        return op.isPart() && isFileOf(op, file.section('/', 1));
    };
    const QFileInfo found(build.path(file));
    return found.isFile() && found.size() == 0 &&
           std::ranges::any_of(build.plan.package.ops, isItsOwn);
}

void noteParts(const Package& built, QJsonObject& manifest)
{
    QJsonObject byModule;
    for (const Op& part : filtered(built.ops, &Op::isPart))
        byModule[part.module] = byModule[part.module].toArray() << part.name;
    if (byModule.isEmpty())
        return;
    manifest["parts"] = byModule;
    manifest["ops"] = arrayOf(distinct(stringsOf(manifest["ops"])));
}

} // namespace opwright
