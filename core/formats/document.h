#pragma once

#include "core/model/phrase.h"

#include <QMetaType>
#include <QVariant>
#include <QVariantList>

namespace opwright {

/// What a file of YAML, TOML or Hjson holds: maps, lists, texts and nulls. Numbers stay as they are
/// written, and truth is "true" or "false".
struct Document {
    static constexpr int deepest = 64;
    /// With each alias counted as all that it stands for.
    static constexpr int mostValues = 100'000;

    QVariant root;
    Phrase problem; ///< Set if it could not be read.
    int line = 0;   ///< Where the problem is.
};

/// Empty for anything but a list. QVariant would make one of a text's letters.
inline QVariantList itemsOf(const QVariant& value)
{
    return value.typeId() == QMetaType::QVariantList ? value.toList() : QVariantList();
}

/// Null if there is nothing at that path of keys.
inline QVariant valueAt(QVariant value, const QStringList& path)
{
    for (const QString& key : path)
        value = value.toMap().value(key);
    return value;
}

/// The first document of the text.
Document parseYaml(const QString& text, int mostValues = Document::mostValues);
/// Numbers and dates become texts in their usual form.
Document parseToml(const QByteArray& content);
/// The text as a value of TOML, in double quotes.
QByteArray quotedForToml(const QString& text);
/// Hjson, of which JSON is a part. What it would take for text, but people mean otherwise, is a
/// problem.
Document parseHjson(const QString& text);

} // namespace opwright
