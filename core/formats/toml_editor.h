#pragma once

#include <QVariant>
#include <QVariantList>

namespace opwright {

/// Changes values in the text of a TOML file, and keeps every other byte. A path is a row of keys,
/// and of indexes into lists. Each change throws Failure if the file's layout does not allow it.
class TomlEditor {
public:
    /// `name` is what a failure calls the file.
    TomlEditor(QByteArray content, QString name);

    const QByteArray& content() const { return m_content; }
    QVariant at(const QVariantList& path) const;

    void set(const QVariantList& path, const QVariant& value);
    /// Makes the list if there is none.
    void append(const QVariantList& path, const QVariant& item);
    /// Takes out an entry, an item of a list, or the heading of an empty table.
    void remove(const QVariantList& path);
    /// A value that is no list becomes the one item of a list.
    void makeList(const QVariantList& path);

private:
    /// Takes the first text that differs from the present one by that value alone.
    void adopt(const QByteArrayList& candidates, const QVariantList& path, const QVariant& value);

    void adoptFirst(const QByteArrayList& candidates,
                    const std::function<bool(const QVariant&)>& isRight, const QVariantList& path);

    QByteArray m_content;
    QString m_name;
    QVariant m_tree;
};

} // namespace opwright
