#pragma once

#include "finding.h"

#include <QRegularExpression>

namespace opwright {

/// Whose wheel it is. The order is that of trust.
enum class Provenance { Pinned, Own, Index, Makers, ThirdParty };

inline QString nameOf(Provenance provenance)
{
    return std::array{"pinned", "own", "index", "makers",
                      "third-party"}[static_cast<size_t>(provenance)];
}

/// Whether a place's text can serve as the name of a wheel's file.
inline bool isNameOfWheel(const QString& text)
{
    static const QRegularExpression name(R"(\A\w[\w.]*(-[\w.+!]+){4,5}\.whl\z)");
    return text.contains(name);
}

/// A wheel that some place lists.
struct PublishedWheel {
    QString fileName;
    QString address; ///< A URL without its login, or a path.
    Provenance provenance = Provenance::Own;
    QString place;    ///< The publisher's name, or the folder or address that has it.
    QString hash;     ///< As published, such as "sha256=1f2e". Empty if there is none.
    qint64 bytes = 0; ///< 0 if that is unknown.
    QString file;     ///< Where it is on this machine; empty until it is downloaded.
    QString sha256;   ///< Of that file.

    bool isRemote() const { return address.contains("://"); }
    QString version() const { return fileName.section('-', 1, 1); }
    QString release() const { return version().section('+', 0, 0); }
    /// Empty unless the published hash is of that kind.
    QString publishedSha256() const { return hash.section("sha256=", 1); }
    /// For the middle of a sentence.
    Phrase giver() const
    {
        return provenance == Provenance::Makers       ? say(Say::ItsMakers, place)
               : provenance == Provenance::ThirdParty ? say(Say::AThirdParty, place)
                                                      : place;
    }
};

struct PassedWheel {
    QString fileName; ///< Both are empty for the package that is installed.
    QString address;
    Finding reason;

    bool operator==(const PassedWheel&) const = default;
};

/// What came of looking for a way to spare one package's build.
struct WheelSearch {
    std::optional<PublishedWheel> chosen;
    QList<PassedWheel> passedOver; ///< Those whose names fit, and that failed all the same.
    Phrases remarks;               ///< Why there are no others.
    QStringList asked;             ///< The places, as they are shown.
    QStringList unreachable;       ///< Those among them that gave no answer.
    QStringList thirdParties;      ///< Those that publish the package, and have not been asked.
    int secondsSaved = 0;          ///< 0 if that is unknown.

    bool awaitsDownload() const { return chosen && chosen->file.isEmpty(); }
};

/// Where the user lets wheels come from, besides their indexes and the makers.
struct WheelChoices {
    QStringList places; ///< Folders and addresses.
    bool fromSource = false;
    bool asksThirdParties = false;

    bool operator==(const WheelChoices&) const = default;
};

} // namespace opwright
