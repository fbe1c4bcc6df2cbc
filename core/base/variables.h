#pragma once

#include <QMap>
#include <QProcessEnvironment>

namespace opwright {

/// A child's environment variables, which threads can share. They cannot share a
/// QProcessEnvironment, nor copies of one: on Unix, reading a value converts it in place, unlocked.
class Variables {
public:
    /// Opwright's own.
    static Variables inherited();

    bool contains(const QString& name) const;
    QString value(const QString& name, const QString& fallback = {}) const;
    QStringList keys() const;
    void insert(const QString& name, const QString& value);
    void insert(const QMap<QString, QString>& values);
    /// After those that each variable has, with a space between.
    void appendWords(const QMap<QString, QString>& words);
    /// Puts folders before those of a variable such as PATH.
    void prependPaths(const QString& name, QStringList folders);
    void remove(const QString& name);

    /// A new one, for one process.
    QProcessEnvironment toProcessEnvironment() const;

private:
    struct Variable {
        QString name;
        QString value;
    };

    QMap<QString, Variable> m_byKey;
};

} // namespace opwright
