#pragma once

#include "core/base/version.h"
#include "core/model/names.h"

#include <stdexcept>
#include <variant>
#include <vector>

namespace opwright {

/// English from a data file or a Python task, by which its translations are found.
struct DataText {
    QString source;

    bool operator==(const DataText&) const = default;
};

/// Something to tell the user, not yet in any language: an entry of resources/phrases.json or other
/// data with its values, or someone else's text, which stays as it is.
struct Phrase {
    Phrase(QString text = {}) : what(std::move(text)) {}
    Phrase(const char* text) : what(QString(text)) {}
    Phrase(const Version& version) : what(version.toString()) {}
    Phrase(const QStringList& names) : what(names.join(", ")) {}
    Phrase(int number) : what(QString::number(number)) {}
    /// A flag is "yes" or empty.
    Phrase(std::same_as<bool> auto holds) : what(QString(holds ? "yes" : "")) {}
    Phrase(std::variant<QString, DataText, Say> wording, std::vector<Phrase> filling)
        : what(std::move(wording)), values(std::move(filling))
    {
    }

    /// Empty unless it is someone else's text.
    QString literal() const
    {
        const QString* text = std::get_if<QString>(&what);
        return text ? *text : QString();
    }
    bool isEmpty() const { return what.index() == 0 && literal().isEmpty(); }
    bool is(Say id) const { return what == decltype(what)(id); }
    bool operator==(const Phrase&) const = default;

    std::variant<QString, DataText, Say> what;
    std::vector<Phrase> values;
};
using Phrases = QList<Phrase>;

/// Compiles only if the phrase takes that many values.
template <std::size_t count>
struct SayWith {
    consteval SayWith(Say phrase) : id(phrase)
    {
        if (phraseEntries[static_cast<std::size_t>(phrase)].values != count)
            throw std::logic_error("This phrase takes another number of values.");
    }
    Say id;
};

template <typename... Values>
Phrase say(SayWith<sizeof...(Values)> phrase, const Values&... values)
{
    return {phrase.id, std::vector<Phrase>{Phrase(values)...}};
}

} // namespace opwright
