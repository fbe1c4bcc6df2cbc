#include "pin_in_requirements.h"

#include "core/base/files.h"
#include "core/formats/dependencies.h"
#include "pin.h"

#include <QDir>
#include <QStringDecoder>
#include <QUrl>

namespace opwright {
namespace {

QString withPinInLines(QString text, const QString& wheels, const WheelPin& pin, bool usesHashes)
{
    const QString newLine = text.contains("\r\n") ? "\r\n" : "\n";
    // With one hash in any of the files, pip insists on them all.
    const QString hash =
        usesHashes || text.contains("--hash") ? " --hash=sha256:" + pin.checksum : QString();
    const QString findLinks = "--find-links " + wheels;
    QStringList missing = pin.address.isEmpty() ? QStringList{findLinks} : QStringList();
    QString extras;
    bool isThere = false;
    const auto ours = [&] {
        const QString url = pin.address.contains("://")
                                ? pin.address
                                : QUrl::fromLocalFile(pin.address).toString(QUrl::FullyEncoded);
        const QString which = pin.address.isEmpty()
                                  ? QString("==" + pin.version)
                                  : QString(" @ " + url + "#sha256=" + pin.checksum);
        return QString(pin.package + extras + which + " ; " + pin.marker + hash);
    };

    const QList<RequirementLine> lines = requirementLinesOf(text);
    // From the end, so that the places of the others hold.
    for (qsizetype index = lines.size() - 1; index >= 0; --index) {
        const auto& [start, line, hashes] = lines[index];
        const Requirement other = dependencyOn(lines[index]);
        if (line.trimmed() == findLinks)
            missing.clear();
        if (other.name != pin.package)
            continue;
        extras = other.extras;
        if (other.marker == pin.marker) {
            static const QRegularExpression itsHash(R"(\G --hash=\S+)");
            text.replace(start,
                         line.size() + itsHash.match(text, start + line.size()).capturedLength(),
                         ours());
            isThere = true;
        } else if (other.head.isEmpty()) {
            // An editable install takes no marker.
            text.insert(start, "# ");
        } else if (hash.isEmpty() && other.address.isEmpty()) {
            // The user's line holds beside the pin, so that pip objects once it asks for another
            // version.
            continue;
        } else if (const QString narrower = markerBeside(pin, other.marker);
                   narrower != other.marker) {
            text.replace(start, line.size(), other.head + " ; " + narrower);
        }
    }
    if (!isThere)
        missing << ours();
    if (!missing.isEmpty() && !text.isEmpty() && !text.endsWith('\n'))
        text += newLine;
    return missing.isEmpty() ? text : text + missing.join(newLine) + newLine;
}

QString withoutPinInLines(QString text, const QString& wheels, const QString& package)
{
    const auto removeLine = [&](qsizetype start) {
        const qsizetype end = text.indexOf('\n', start);
        text.remove(start, end < 0 ? text.size() : end + 1 - start);
    };
    const QList<RequirementLine> lines = requirementLinesOf(text);
    const bool hasOtherPins =
        std::ranges::any_of(mapped(lines, dependencyOn), [&](const Requirement& each) {
            return each.name != package && isMarkerOfPin(each.marker);
        });
    for (qsizetype index = lines.size() - 1; index >= 0; --index) {
        const RequirementLine& line = lines[index];
        const Requirement each = dependencyOn(line);
        const QString wider = markerWithoutPins(each.marker);
        if ((each.name == package && isMarkerOfPin(each.marker)) ||
            (!hasOtherPins && line.text.trimmed() == "--find-links " + wheels))
            removeLine(line.start);
        else if (each.name == package && wider != each.marker)
            text.replace(line.start, line.text.size(), nonEmpty({each.head, wider}).join(" ; "));
    }
    return text;
}

/// `edit` gets the manifest's text, and the folder of wheels as that file would name it.
QByteArray withEditedLines(const Project& project,
                           const std::function<QString(const QString&, const QString&)>& edit)
{
    // Latin-1 keeps the bytes of any file as they are, but for one with two to a character.
    const QByteArray& content = project.manifestContent;
    auto encoding = QStringConverter::encodingForData(content).value_or(QStringConverter::Latin1);
    const QByteArray mark = content.left(encoding == QStringConverter::Utf8 ? 3 : 0);
    if (!mark.isEmpty())
        encoding = QStringConverter::Latin1;
    QString text = QStringDecoder(encoding, QStringConverter::Flag::ConvertInitialBom)(
        content.mid(mark.size()));
    const QString wideMark = text.startsWith(QChar::ByteOrderMark) ? text.left(1) : QString();
    text = edit(text.mid(wideMark.size()),
                QDir(parentOf(project.manifest)).relativeFilePath(project.path(projectWheels)));
    return mark + QByteArray(QStringEncoder(encoding)(wideMark + text));
}

} // namespace

QByteArray withPinInRequirements(const Project& project, const WheelPin& pin)
{
    return withEditedLines(project, [&](const QString& text, const QString& wheels) {
        return withPinInLines(text, wheels, pin, project.usesHashes);
    });
}

QByteArray withoutPinInRequirements(const Project& project, const QString& package)
{
    return withEditedLines(project, [&](const QString& text, const QString& wheels) {
        return withoutPinInLines(text, wheels, package);
    });
}

} // namespace opwright
