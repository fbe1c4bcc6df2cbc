#include "variables.h"

#include "core/base/platform/platform.h"
#include "lists.h"

#include <QDir>

namespace opwright {
namespace {

QString keyOfVariable(const QString& name)
{
    return platform::isWindows() ? name.toUpper() : name;
}

} // namespace

Variables Variables::inherited()
{
    const auto own = QProcessEnvironment::systemEnvironment();
    Variables variables;
    for (const QString& name : own.keys())
        variables.insert(name, own.value(name));
    return variables;
}

bool Variables::contains(const QString& name) const
{
    return m_byKey.contains(keyOfVariable(name));
}

QString Variables::value(const QString& name, const QString& fallback) const
{
    return m_byKey.value(keyOfVariable(name), {name, fallback}).value;
}

QStringList Variables::keys() const
{
    return mapped(m_byKey, &Variable::name);
}

void Variables::insert(const QString& name, const QString& value)
{
    m_byKey.insert(keyOfVariable(name), {name, value});
}

void Variables::insert(const QMap<QString, QString>& values)
{
    for (const auto& [name, value] : values.asKeyValueRange())
        insert(name, value);
}

void Variables::prependPaths(const QString& name, QStringList folders)
{
    folders += value(name).split(QDir::listSeparator());
    folders.removeAll(QString());
    folders.removeDuplicates();
    if (!folders.isEmpty())
        insert(name, QDir::toNativeSeparators(folders.join(QDir::listSeparator())));
}

void Variables::remove(const QString& name)
{
    m_byKey.remove(keyOfVariable(name));
}

QProcessEnvironment Variables::toProcessEnvironment() const
{
    // Only the differences are applied, so that an inherited value that is no UTF-8 stays as it is.
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys()) {
        if (!contains(name))
            environment.remove(name);
    }
    for (const auto& [name, value] : m_byKey) {
        if (!environment.contains(name) || environment.value(name) != value)
            environment.insert(name, value);
    }
    return environment;
}

void Variables::appendWords(const QMap<QString, QString>& words)
{
    for (const auto& [name, added] : words.asKeyValueRange())
        insert(name, (value(name) + ' ' + added).trimmed());
}

} // namespace opwright
